//! Chooses how the machine dispatches, and indexes the prelude.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // Only the optimiser turns one instruction's call of the next into a jump.
    println!("cargo::rustc-check-cfg=cfg(sibling_calls)");
    let optimised = env::var("OPT_LEVEL").is_ok_and(|level| level == "2" || level == "3");
    let suitable = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64" || arch == "aarch64");
    if optimised && suitable {
        println!("cargo::rustc-cfg=sibling_calls");
    }

    println!("cargo::rerun-if-changed=prelude");
    let mut table = String::from("&[\n");
    index_folder(Path::new("prelude"), "", &mut table)?;
    table.push(']');
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("prelude.rs"), table)
}

/// Adds a `PreludeFile` for each file, so that start-up need not search the prelude's text.
fn index_folder(folder: &Path, prefix: &str, table: &mut String) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let name = format!("{prefix}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            index_folder(&path, &format!("{name}/"), table)?;
        } else if path.extension().is_some_and(|extension| extension == "pl") {
            let text = fs::read_to_string(&path)?;
            let heads: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("%! ")).collect();
            let directives = text.lines().filter_map(|line| line.strip_prefix(":- "));
            let operators: Vec<_> = directives.filter(|goal| goal.starts_with("op(")).collect();
            let path = fs::canonicalize(path)?;
            let _ = writeln!(
                table,
                "PreludeFile {{ name: {name:?}, text: include_str!({path:?}), heads: &{heads:?}, operators: &{operators:?} }},"
            );
        }
    }
    Ok(())
}
