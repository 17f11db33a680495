//! What a cell shows, in Jupyter's terms. The kernel sends these, and `check` reads, compares and
//! writes them, so the two cannot drift apart.

use serde_json::{Map, Value, json};

/// The `ename` of a cell that its user stopped.
pub const INTERRUPTED: &str = "interrupted";

/// The `ename` of a query that reached a limit.
pub const LIMIT: &str = "limit";

/// One output of a cell.
#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// Text written to standard output.
    Stdout(String),
    /// Warnings, and text written to standard error.
    Stderr(String),
    /// The answers to one query.
    Answers {
        /// As the REPL prints them.
        text: String,
        /// As an HTML table.
        table: Option<String>,
    },
    /// A remark or a picture.
    Display {
        /// For front ends that show only text.
        text: String,
        /// The picture's MIME type and text.
        picture: Option<(String, String)>,
    },
    /// An error.
    Error {
        /// Its kind, such as `type_error`.
        name: String,
        /// One line that is the same in every run.
        value: String,
        /// The whole diagnostic.
        report: String,
    },
}

impl Output {
    /// Takes on the text of the next output, as Jupyter does if both are of one stream.
    pub fn join(&mut self, next: &Output) -> bool {
        let ((Output::Stdout(text), Output::Stdout(more)) | (Output::Stderr(text), Output::Stderr(more))) =
            (self, next)
        else {
            return false;
        };
        text.push_str(more);
        true
    }

    /// The type and content of the message that shows this output in the cell run `count`th.
    pub fn to_message(&self, count: u64) -> (&'static str, Value) {
        self.to_json(count, |text| text.into())
    }

    /// This output as Jupyter saves it: keys sorted, and texts split into lines.
    pub fn to_saved(&self, count: u64) -> Value {
        let (kind, mut saved) = self.to_json(count, |text| text.split_inclusive('\n').collect());
        saved["output_type"] = kind.into();
        saved.sort_all_objects();
        saved
    }

    fn to_json(&self, count: u64, long: fn(&str) -> Value) -> (&'static str, Value) {
        let bundle = |plain: &str, rich: Option<(&str, &str)>| {
            let forms = [("text/plain", plain)].into_iter().chain(rich);
            Map::from_iter(forms.map(|(format, text)| (format.to_owned(), long(text))))
        };
        match self {
            Output::Stdout(text) => ("stream", json!({ "name": "stdout", "text": long(text) })),
            Output::Stderr(text) => ("stream", json!({ "name": "stderr", "text": long(text) })),
            Output::Answers { text, table } => {
                let data = bundle(text, table.as_deref().map(|table| ("text/html", table)));
                ("execute_result", json!({ "data": data, "execution_count": count, "metadata": {} }))
            }
            Output::Display { text, picture } => {
                let data = bundle(text, picture.as_ref().map(|(format, text)| (&**format, &**text)));
                ("display_data", json!({ "data": data, "metadata": {} }))
            }
            Output::Error { name, value, report } => {
                let lines: Vec<_> = report.lines().collect();
                ("error", json!({ "ename": name, "evalue": value, "traceback": lines }))
            }
        }
    }

    /// Reads a saved output without its picture, or returns `None` if it is of no type that Jupyter has.
    pub fn from_saved(saved: &Value) -> Option<Self> {
        let data = |format: &str| saved_text(&saved["data"][format], "");
        let field = |name: &str, separator| saved_text(&saved[name], separator);
        Some(match saved["output_type"].as_str()? {
            "stream" if saved["name"] == "stderr" => Output::Stderr(field("text", "")?),
            "stream" => Output::Stdout(field("text", "")?),
            "execute_result" => {
                Output::Answers { text: data("text/plain").unwrap_or_default(), table: data("text/html") }
            }
            "display_data" => Output::Display { text: data("text/plain").unwrap_or_default(), picture: None },
            "error" => Output::Error {
                name: field("ename", "").unwrap_or_default(),
                value: field("evalue", "").unwrap_or_default(),
                report: field("traceback", "\n").unwrap_or_default(),
            },
            _ => return None,
        })
    }
}

/// A text that Jupyter saved either as one string or as a list of them.
pub fn saved_text(value: &Value, separator: &str) -> Option<String> {
    let text = match value {
        Value::Array(lines) => lines.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join(separator),
        other => other.as_str()?.to_owned(),
    };
    Some(text.replace("\r\n", "\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_output_is_read_back_as_saved() {
        let text = || "a\nb".to_owned();
        for output in [
            Output::Stdout(text()),
            Output::Stderr(text()),
            Output::Answers { text: text(), table: Some(text()) },
            Output::Display { text: text(), picture: None },
            Output::Error { name: "e".into(), value: "v".into(), report: text() },
        ] {
            assert_eq!(Output::from_saved(&output.to_saved(1)), Some(output));
        }
    }
}
