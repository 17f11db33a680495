//! Makes `docs/reference.md` from the declarations, and checks that the file is current.

use std::fs;
use std::path::Path;

use super::manual::{Topic, topics};

/// The text of `docs/reference.md`.
fn reference() -> String {
    let mut sections: indexmap::IndexMap<String, Vec<Topic>> = indexmap::IndexMap::new();
    for topic in topics() {
        sections.entry(topic.section.clone()).or_default().push(topic);
    }
    sections.sort_by_cached_key(|title, _| (title.starts_with("library("), title.clone()));
    let mut page = String::from(
        "# Reference\n\n\
         Every predicate and arithmetic function, generated from the declarations. `help(Name)` shows an entry with an example.\n\n\
         An argument marked `+` is given, `-` is a result, `?` is either, `@` is left as it is, and `:` is a goal or belongs to a module. \
         `//` marks a grammar rule. A library needs no import unless its section says so.\n",
    );
    let cell = |text: &str| text.replace('|', "\\|");
    let prose = |text: &str| {
        let escape = |c: char| {
            if "\\`*_<[|~$".contains(c) { format!("\\{c}") } else { c.to_string() }
        };
        text.chars().map(escape).collect::<String>()
    };
    for (title, topics) in sections {
        page += &format!("\n## {title}\n\n");
        if let Some(library) = topics[0].import {
            page += &format!("Load it with `:- use_module(library({library})).`\n\n");
        }
        page += "| Name | Meaning |\n|---|---|\n";
        page.extend(topics.iter().map(|topic| format!("| `{}` | {} |\n", cell(&topic.head), prose(&topic.help))));
    }
    page
}

#[test]
fn the_reference_is_up_to_date() {
    let (path, page) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference.md"), reference());
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(page.lines()),
        "docs/reference.md is stale: run `BLESS=1 cargo test --lib reference`"
    );
}
