//! Reading a submission, which is a program or a notebook, as one text.

use std::fs;
use std::path::Path;

use crate::stream::{Encoding, SourceText};
use crate::term::{Diagnostic, Source};

/// A larger file is refused. A notebook with many pictures stays well under it.
const MAX_MEGABYTES: u64 = 64;

pub(super) fn read(path: &Path) -> Result<Source, Box<Diagnostic>> {
    let text = text(path).map_err(|why| Diagnostic::error(format!("cannot be read: {why}")))?;
    Ok(Source::new(path.display().to_string(), text))
}

fn text(path: &Path) -> Result<String, Box<dyn std::error::Error>> {
    // A link could lead to someone else's work.
    let metadata = fs::symlink_metadata(path)?;
    if !metadata.is_file() {
        return Err("it is a link, or is not an ordinary file".into());
    }
    if metadata.len() > MAX_MEGABYTES << 20 {
        return Err(format!("it is larger than {MAX_MEGABYTES} MB").into());
    }
    Ok(SourceText::decode(&fs::read(path)?, Encoding::Utf8).text)
}
