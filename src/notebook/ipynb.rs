//! Reads Jupyter's file format, and notes where each cell's outputs lie so that they can be
//! replaced without touching another byte.

use std::collections::HashMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::document::{Cell, NotebookError};
use crate::session::cell::{Output, saved_text};

/// A JSON object whose values are slices of the file.
type Object<'a> = HashMap<String, &'a RawValue>;

/// The code cells of a notebook.
pub fn read(text: &str) -> Result<Vec<Cell>, NotebookError> {
    let notebook: Object = serde_json::from_str(text).map_err(NotebookError::Json)?;
    if let Some(version) = field(&notebook, "nbformat").as_u64().filter(|&version| version != 4) {
        return Err(NotebookError::Version(version));
    }
    if let Some(language) = other_language(&field(&notebook, "metadata")) {
        return Err(NotebookError::Language(language.to_owned()));
    }
    let cells = notebook.get("cells").and_then(|cells| serde_json::from_str(cells.get()).ok());
    let cells: Vec<Object> = cells.ok_or(NotebookError::NoCellList)?;
    (1..)
        .zip(&cells)
        .filter(|(_, cell)| !matches!(field(cell, "cell_type").as_str(), Some("markdown" | "raw")))
        .map(|(number, cell)| code_cell(text, number, cell))
        .collect()
}

fn field(object: &Object, name: &str) -> Value {
    let value = object.get(name).and_then(|raw| serde_json::from_str(raw.get()).ok());
    value.unwrap_or_default()
}

/// The notebook's language, if it names one and nothing in its metadata says Prolog.
fn other_language(metadata: &Value) -> Option<&str> {
    let (language, kernel) = (&metadata["language_info"], &metadata["kernelspec"]);
    let names = [&language["name"], &kernel["language"], &kernel["name"]];
    let mut names = names.into_iter().filter_map(Value::as_str).filter(|name| !name.is_empty());
    let is_prolog = |name: &str| ["prolog", "swipl", "hornbook"].iter().any(|word| name.to_lowercase().contains(word));
    if names.clone().any(is_prolog) { None } else { names.next() }
}

fn code_cell(text: &str, number: usize, cell: &Object) -> Result<Cell, NotebookError> {
    let damaged = |field| NotebookError::Cell { number, field };
    if field(cell, "cell_type") != "code" {
        return Err(damaged("cell_type"));
    }
    let count = match field(cell, "execution_count") {
        Value::Null => None,
        count => Some(count.as_u64().ok_or(damaged("execution_count"))?),
    };
    let source = saved_text(&field(cell, "source"), "").ok_or(damaged("source"))?;
    let raw = cell.get("outputs").ok_or(damaged("outputs"))?.get();
    let saved: Vec<Value> = serde_json::from_str(raw).map_err(|_| damaged("outputs"))?;
    let outputs: Option<_> = saved.iter().map(Output::from_saved).collect();
    let start = raw.as_ptr().addr() - text.as_ptr().addr();
    Ok(Cell {
        number,
        count,
        source,
        outputs: outputs.ok_or(damaged("outputs"))?,
        outputs_at: Some(start..start + raw.len()),
    })
}
