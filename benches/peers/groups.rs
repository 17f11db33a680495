//! Reads the group files. A `field: value` line sets a field for the rows below it, and a
//! `name size | field: value | ...` line is a row.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::Result;

pub struct Group {
    pub title: String,
    pub rows: Vec<Row>,
}

pub struct Row {
    group: String,
    pub name: String,
    fields: BTreeMap<String, String>,
}

impl Row {
    pub fn id(&self) -> String {
        format!("{}/{}", self.group, self.name)
    }

    /// A field's value, with each `{other}` replaced by the value of that field.
    pub fn field(&self, name: &str) -> Option<String> {
        let mut text = self.fields.get(name)?.clone();
        // A value may name a field that names another; no chain is longer than the list of fields.
        for _ in 0..self.fields.len() {
            for (other, value) in &self.fields {
                text = text.replace(&format!("{{{other}}}"), value);
            }
        }
        Some(text)
    }
}

/// The groups of a folder, in the order of their file names.
pub fn load(folder: &Path, scale: f64) -> Result<Vec<Group>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let load_one = |path: &Path| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        parse(&name, &fs::read_to_string(path)?, scale)
    };
    paths.iter().map(|path| load_one(path).map_err(|error| format!("{}: {error}", path.display()).into())).collect()
}

fn parse(group: &str, text: &str, scale: f64) -> Result<Group> {
    let mut defaults = BTreeMap::new();
    let mut rows = Vec::new();
    for line in text.lines().map(str::trim) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if let Some((name, value)) = parse_field(line) {
            defaults.insert(name, value);
            continue;
        }
        let malformed = || format!("expected `name size | field: value`, found `{line}`");
        let mut parts = line.split(" | ");
        let (name, size) = parts.next().and_then(|head| head.split_once(' ')).ok_or_else(malformed)?;
        let size: f64 = size.trim().parse().map_err(|_| malformed())?;
        let mut fields = defaults.clone();
        fields.insert("name".into(), name.into());
        fields.insert("size".into(), (size * scale).ceil().to_string());
        for part in parts {
            let (name, value) = parse_field(part.trim()).ok_or_else(malformed)?;
            fields.insert(name, value);
        }
        rows.push(Row { group: group.into(), name: name.into(), fields });
    }
    let title = defaults.remove("title").unwrap_or_else(|| group.into());
    Ok(Group { title, rows })
}

fn parse_field(text: &str) -> Option<(String, String)> {
    let (name, value) = text.split_once(':')?;
    (!name.contains(' ')).then(|| (name.into(), value.trim().into()))
}
