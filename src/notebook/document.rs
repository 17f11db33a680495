//! A notebook as `check` sees it, whichever format it was saved in: its code cells in order.

use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use super::{export, ipynb};
use crate::session::cell::{Output, pieces};

/// A code cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// Its place in the file, counted from 1. In a `.ipynb` file, cells of prose count too.
    pub number: usize,
    /// The number beside it, as in `In [7]:`. A cell without one was never run.
    pub count: Option<u64>,
    /// Its code.
    pub source: String,
    /// What it showed.
    pub outputs: Vec<Output>,
    /// Where the outputs lie in the text of a `.ipynb` file.
    pub(super) outputs_at: Option<Range<usize>>,
}

impl Cell {
    /// How to find it, such as `cell 12 (In [5])`.
    pub fn label(&self) -> String {
        let count = self.count.map_or(" ".to_owned(), |count| count.to_string());
        format!("cell {} (In [{count}])", self.number)
    }
}

/// A Prolog notebook.
#[derive(Clone, Debug)]
pub struct Notebook {
    /// Its code cells.
    pub cells: Vec<Cell>,
    pub(super) text: String,
}

/// Why a file could not be checked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NotebookError {
    /// The file could not be read.
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    /// No engine could be made for it.
    #[error("cannot be run: {0}")]
    Start(String),
    /// It should be JSON and is not.
    #[error("not a Jupyter notebook: {0}")]
    Json(serde_json::Error),
    /// It is some other JSON.
    #[error("not a Jupyter notebook: it has no list of cells")]
    NoCellList,
    /// It is some other text.
    #[error("not a notebook: it is not JSON, and no line starts like `In [1]:`")]
    NoCells,
    /// Its format is not version 4.
    #[error("saved in notebook format {0}, not 4: open it in Jupyter and save it again")]
    Version(u64),
    /// A field of a cell is missing or of the wrong type.
    #[error("damaged: cell {number} has no valid \"{field}\"")]
    Cell {
        /// The cell's place in the file.
        number: usize,
        /// The field's name.
        field: &'static str,
    },
    /// Its metadata names another language.
    #[error("not a Prolog notebook: its language is {0}")]
    Language(String),
    /// None of its cells is Prolog.
    #[error("not a Prolog notebook: no cell holds a clause or a query that ends in a full stop")]
    NoProlog,
    /// It has no code cell with an execution count.
    #[error("nothing to compare: no code cell has been run; run the notebook and save it")]
    NeverRun,
    /// Its cells were run, but there are no results.
    #[error("nothing to compare: no cell that was run holds a query or has output")]
    NoResults,
}

/// Whether a file is named as Jupyter names its own.
pub fn is_ipynb(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ipynb"))
}

impl Notebook {
    /// Reads a `.ipynb` file, or a notebook's web page saved as text.
    pub fn read(path: &Path) -> Result<Notebook, NotebookError> {
        Self::decode(&fs::read(path)?, is_ipynb(path))
    }

    /// Reads the bytes of a file. Unless it `is_ipynb`, its first character tells the format.
    pub fn decode(bytes: &[u8], is_ipynb: bool) -> Result<Notebook, NotebookError> {
        let text = encoding_rs::UTF_8.decode(bytes).0.into_owned();
        let is_json = is_ipynb || text.trim_start().starts_with('{');
        let cells = if is_json { ipynb::read(&text)? } else { export::read(&text)? };
        let mut openings = cells.iter().filter_map(|cell| pieces(&cell.source).next()).peekable();
        if openings.peek().is_some() && !openings.any(|piece| piece.is_complete) {
            return Err(NotebookError::NoProlog);
        }
        drop(openings);
        Ok(Notebook { cells, text })
    }
}
