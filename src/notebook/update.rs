//! Replaces the outputs of some cells in a notebook's file. Every other byte stays, and the file is
//! at all times either the old one or the whole new one.

use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use serde_json::Value;

/// New outputs for the bytes of the old ones.
pub struct Replacement {
    pub at: Range<usize>,
    pub outputs: Value,
}

/// Why a notebook was left as it was.
#[derive(Debug, thiserror::Error)]
pub enum UpdateError {
    /// Only Jupyter's own format can hold every output.
    #[error("a text export cannot be updated")]
    TextExport,
    /// The outputs are not those that a kernel would give.
    #[error("the sandbox refused it a file or the environment: see --allow-write and --no-sandbox")]
    Sandbox,
    /// Writing would lose something.
    #[error("it changed while it was being checked, or is not valid UTF-8")]
    NotAsRead,
    /// The new file could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Applies `replacements`, in the order of the file, to the file that was read as `text`.
pub fn rewrite(path: &Path, text: &str, replacements: &[Replacement]) -> Result<(), UpdateError> {
    // A symbolic link stays one.
    let path = path.canonicalize()?;
    let bytes = fs::read(&path)?;
    let byte_order_mark = bytes
        .strip_suffix(text.as_bytes())
        .filter(|before| before.is_empty() || *before == "\u{feff}".as_bytes())
        .ok_or(UpdateError::NotAsRead)?;
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(byte_order_mark)?;
    file.write_all(splice(text, replacements).as_bytes())?;
    file.as_file().set_permissions(fs::metadata(&path)?.permissions())?;
    file.as_file().sync_all()?;
    file.persist(&path).map_err(io::Error::from)?;
    Ok(())
}

fn splice(text: &str, replacements: &[Replacement]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for Replacement { at, outputs } in replacements {
        let before = &text[copied..at.start];
        result.push_str(before);
        result.push_str(&laid_out(outputs, before));
        copied = at.end;
    }
    result + &text[copied..]
}

/// `outputs` as JSON, with the indentation and line ends of the text that it follows.
fn laid_out(outputs: &Value, before: &str) -> String {
    let Some((earlier, line)) = before.rsplit_once('\n') else {
        return outputs.to_string();
    };
    let margin = &line[..line.len() - line.trim_start().len()];
    // The key is three levels deep: in the notebook, its list of cells, and the cell.
    let step = margin.get(..margin.len() / 3).unwrap_or_default();
    let newline = if earlier.ends_with('\r') { "\r\n" } else { "\n" };
    let pretty = format!("{outputs:#}");
    let lines = pretty.lines().map(|line| {
        let content = line.trim_start();
        step.repeat((line.len() - content.len()) / 2) + content
    });
    lines.collect::<Vec<_>>().join(&format!("{newline}{margin}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn replace_brackets(text: &str) -> [Replacement; 1] {
        let start = text.find("[]").unwrap();
        [Replacement { at: start..start + 2, outputs: json!([{"a": "é"}]) }]
    }

    #[test]
    fn new_outputs_take_the_layout_of_the_file() {
        for (old, new) in [
            ("{\"o\":[],\"x\":1.0}", "{\"o\":[{\"a\":\"é\"}],\"x\":1.0}"),
            ("\n   \"o\": [],", "\n   \"o\": [\n    {\n     \"a\": \"é\"\n    }\n   ],"),
            (
                "\r\n\t\t\t\"o\": []",
                "\r\n\t\t\t\"o\": [\r\n\t\t\t\t{\r\n\t\t\t\t\t\"a\": \"é\"\r\n\t\t\t\t}\r\n\t\t\t]",
            ),
        ] {
            assert_eq!(splice(old, &replace_brackets(old)), new);
        }
    }

    #[test]
    fn a_file_saved_meanwhile_is_left_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "newer []").unwrap();
        let result = rewrite(file.path(), "[]", &replace_brackets("[]"));
        assert!(matches!(result, Err(UpdateError::NotAsRead)));
        assert_eq!(fs::read_to_string(&file).unwrap(), "newer []");
    }
}
