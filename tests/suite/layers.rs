//! The source keeps to the table of layers in `docs/architecture.md`.

use std::collections::HashMap;
use std::fs;

use crate::support::in_project;

/// Each module in the table, with the number of its row.
fn layers() -> HashMap<&'static str, usize> {
    let rows = include_str!("../../docs/architecture.md")
        .lines()
        .skip_while(|line| *line != "## Layers")
        .skip_while(|line| !line.starts_with("| `"))
        .map_while(|line| line.split('|').nth(1));
    let names = |(row, cell): (usize, &'static str)| (cell.split('`').skip(1).step_by(2)).map(move |name| (name, row));
    rows.enumerate().flat_map(names).collect()
}

/// The first name of each path from the crate's root, outside comments.
fn imports(source: &str) -> Vec<String> {
    let code = source.lines().filter(|line| !line.trim().starts_with("//"));
    let code = String::from_iter(code);
    let paths = code.split("crate::").skip(1).flat_map(|rest| {
        let group = rest.strip_prefix('{').and_then(|it| it.split_once('}'));
        group.map_or_else(|| vec![rest], |(group, _)| group.split(',').collect())
    });
    let is_in_name = |c: &char| c.is_alphanumeric() || *c == '_';
    let first_name = |path: &str| path.trim().chars().take_while(is_in_name).collect();
    paths.map(first_name).collect()
}

#[test]
fn imports_are_found_alone_and_in_groups() {
    let source = "use crate::vm::{Run, Step};\n// crate::cli\nuse crate::{lint, load::claim};";
    assert_eq!(imports(source), ["vm", "lint", "load"]);
}

#[test]
fn a_module_imports_only_from_the_rows_above_it() {
    let (layers, root) = (layers(), in_project("src"));
    let pattern = format!("{}/**/*.rs", glob::Pattern::escape(root.to_str().unwrap()));
    let files = Vec::from_iter(glob::glob(&pattern).unwrap().map(Result::unwrap));
    assert!(files.len() > layers.len());
    for file in files {
        let path = file.strip_prefix(&root).unwrap().with_extension("");
        let parts = Vec::from_iter(path.iter().map(|part| part.to_str().unwrap()));
        let module = parts[0];
        // A unit test may need a whole engine.
        if matches!(module, "lib" | "main") || parts.iter().any(|part| part.ends_with("tests")) {
            continue;
        }
        let row = layers.get(module);
        assert!(row.is_some(), "{module} is not in the table");
        for import in imports(&fs::read_to_string(&file).unwrap()) {
            // What is not a module is a name of the API.
            let source = layers.get(&*import).or(layers.get("engine"));
            assert!(import == module || source < row, "{} imports {import}", file.display());
        }
    }
}
