//! Reading a submission, which is a program or a notebook.

use std::fs;
use std::path::Path;

use crate::heap::Cell;
use crate::load;
use crate::notebook::{self, Notebook};
use crate::session::cell::{Kind, only};
use crate::stream::{Encoding, SourceText};
use crate::term::{Diagnostic, Label, Source};
use crate::vm::{Machine, Throws};

/// A larger file is refused. A notebook with many pictures stays well under it.
const MAX_MEGABYTES: u64 = 64;

/// With its number, the name of a cell's text.
const CELL: &str = "cell ";

pub(super) enum Submission {
    Program(Source),
    /// The code cells of a notebook, without the queries that only try something out.
    Cells(Vec<Source>),
}

impl Submission {
    /// The goal that loads it.
    pub fn goal(&self, m: &mut Machine) -> Throws<Cell> {
        match self {
            Submission::Program(source) => load::text_goal(m, source.clone()),
            Submission::Cells(cells) => load::notebook_goal(m, cells),
        }
    }
}

/// How a student finds a place in what they handed in.
pub(super) fn place(label: &Label) -> String {
    let line = label.position().line;
    match label.source.name().strip_prefix(CELL) {
        Some(number) if number.parse::<usize>().is_ok() => format!("{CELL}{number}, line {line}"),
        _ => format!("line {line}"),
    }
}

pub(super) fn read(path: &Path) -> Result<Submission, Box<Diagnostic>> {
    decode(path).map_err(|why| Diagnostic::error(format!("cannot be read: {why}")).into())
}

fn decode(path: &Path) -> Result<Submission, Box<dyn std::error::Error>> {
    // A link could lead to someone else's work.
    let metadata = fs::symlink_metadata(path)?;
    if !metadata.is_file() {
        return Err("it is a link, or is not an ordinary file".into());
    }
    if metadata.len() > MAX_MEGABYTES << 20 {
        return Err(format!("it is larger than {MAX_MEGABYTES} MB").into());
    }
    if !notebook::is_ipynb(path) {
        let text = SourceText::decode(&fs::read(path)?, Encoding::Utf8).text;
        return Ok(Submission::Program(Source::new(path.display().to_string(), text)));
    }
    let cells = Notebook::read(path)?.cells.into_iter().map(|cell| {
        let code = only(&cell.source, |piece| piece.kind() != Kind::Query || piece.is_definition());
        Source::new(format!("{CELL}{}", cell.number), code)
    });
    Ok(Submission::Cells(cells.collect()))
}
