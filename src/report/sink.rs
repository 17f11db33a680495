//! Where an engine's warnings and errors go.

use crate::term::{Diagnostic, Severity};
use crate::vm::{Extension, Machine};

/// What an engine does with its diagnostics.
#[derive(Default)]
pub struct Reports {
    /// The diagnostics so far, while the host is taking them as values. Otherwise each is written
    /// to `user_error`.
    pub collected: Option<Vec<Diagnostic>>,
    /// Whether those that are written are in colour.
    pub colour: bool,
    /// Whether advice should speak of cells rather than files.
    pub in_notebook: bool,
    /// How many errors there have been.
    pub errors: usize,
    /// How many of them came while a file was loading, and whether one is loading now.
    pub load_errors: usize,
    pub is_loading: bool,
    /// How many warnings there have been.
    pub warnings: usize,
    collected_bytes: usize,
}

impl Extension for Reports {
    fn bytes(&self) -> usize {
        let is_holding = self.collected.as_ref().is_some_and(|all| !all.is_empty());
        if is_holding { self.collected_bytes } else { 0 }
    }
}

/// Reports a warning or an error.
pub fn emit(m: &mut Machine, diagnostic: Diagnostic) {
    let reports = m.extensions.get::<Reports>();
    reports.errors += usize::from(diagnostic.severity == Severity::Error);
    reports.load_errors += usize::from(diagnostic.severity == Severity::Error && reports.is_loading);
    reports.warnings += usize::from(diagnostic.severity == Severity::Warning);
    if let Some(collected) = &mut reports.collected {
        let before = if collected.is_empty() { 0 } else { reports.collected_bytes };
        reports.collected_bytes = before + 2 * size_of::<Diagnostic>() + diagnostic.message.len();
        return collected.push(diagnostic);
    }
    let text = diagnostic.render(reports.colour) + "\n";
    // If even this fails, there is nowhere left to say so.
    let _ = m.streams.put_str(m.streams.user_error(), &text);
}
