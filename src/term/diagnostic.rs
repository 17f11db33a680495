//! Errors and warnings as values, and their rendering in the manner of rustc.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Position, Source, Span};

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Something worth knowing.
    Note,
    /// Probably a mistake, but the work went on.
    Warning,
    /// Something could not be done.
    Error,
}

/// A place in a source, with a few words on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The text that `span` refers to.
    pub source: Source,
    /// What is underlined.
    pub span: Span,
    /// The words beside the underline, which may be empty.
    pub text: String,
}

impl Label {
    /// The line and column where the label starts.
    pub fn position(&self) -> Position {
        self.source.position(self.span.start)
    }
}

/// A message for the user: what is wrong, where, and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// The cause, in one line.
    pub message: String,
    /// The place at fault.
    pub primary: Option<Label>,
    /// Other places that explain it.
    pub secondary: Vec<Label>,
    /// Background.
    pub notes: Vec<String>,
    /// Fixes.
    pub help: Vec<String>,
}

impl Diagnostic {
    /// A diagnostic with only a message.
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Diagnostic {
            severity,
            message: message.into(),
            primary: None,
            secondary: Vec::new(),
            notes: Vec::new(),
            help: Vec::new(),
        }
    }

    /// An error with only a message.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// A warning with only a message.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// Sets the place at fault. The label may be empty.
    pub fn at(mut self, source: &Source, span: Span, label: impl Into<String>) -> Self {
        let (source, text) = (source.clone(), label.into());
        self.primary = Some(Label { source, span, text });
        self
    }

    /// Adds another place, in any source.
    pub fn with_label(mut self, source: &Source, span: Span, label: impl Into<String>) -> Self {
        let (source, text) = (source.clone(), label.into());
        self.secondary.push(Label { source, span, text });
        self
    }

    /// Adds background.
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Adds a fix.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help.push(help.into());
        self
    }

    /// The text for a terminal, with ANSI colours if asked, and without a final newline.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let excerpts = self.excerpts();
        let mut group = Group::with_title(level.primary_title(&self.message));
        for excerpt in &excerpts {
            group = excerpt.add_to(group);
        }
        let group = group
            .elements(self.notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }

    /// Groups the labels into stretches of nearby text, so that the cost of rendering does not
    /// grow with the size of the source.
    fn excerpts(&self) -> Vec<Excerpt<'_>> {
        let primary = self.primary.iter().map(|l| (AnnotationKind::Primary, l));
        let secondary = self.secondary.iter().map(|l| (AnnotationKind::Context, l));
        let mut excerpts: Vec<Excerpt> = Vec::new();
        for (kind, label) in primary.chain(secondary) {
            let excerpt = Excerpt::new(kind, label);
            match excerpts.iter_mut().find(|other| other.is_near(&excerpt)) {
                Some(other) => other.absorb(excerpt),
                None => excerpts.push(excerpt),
            }
        }
        excerpts
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// The most bytes shown on either side of a label, or between two labels of one excerpt.
const REACH: usize = 2000;

/// A stretch of one source and the labels in it.
struct Excerpt<'a> {
    source: &'a Source,
    shown: Span,
    labels: Vec<(AnnotationKind, Span, &'a str)>,
}

impl<'a> Excerpt<'a> {
    fn new(kind: AnnotationKind, label: &'a Label) -> Self {
        let source = &label.source;
        let start = source.boundary(label.span.start);
        let end = source.boundary(label.span.end.clamp(start, start + REACH));
        let from = source.line_span(start).start.max(start.saturating_sub(REACH));
        let to = source.line_span(end).end.clamp(end, end + REACH);
        Excerpt {
            source,
            shown: Span::new(source.boundary(from), source.boundary(to)),
            labels: vec![(kind, Span::new(start, end), &label.text)],
        }
    }

    fn is_near(&self, other: &Excerpt) -> bool {
        self.source == other.source
            && other.shown.start <= self.shown.end + REACH
            && self.shown.start <= other.shown.end + REACH
    }

    fn absorb(&mut self, other: Excerpt<'a>) {
        self.shown.start = self.shown.start.min(other.shown.start);
        self.shown.end = self.shown.end.max(other.shown.end);
        self.labels.extend(other.labels);
    }

    fn add_to(&self, group: Group<'a>) -> Group<'a> {
        let (source, base) = (self.source, self.shown.start);
        let annotations = self.labels.iter().map(|&(kind, span, text)| {
            let label = Some(text).filter(|text| !text.is_empty());
            kind.span(span.start - base..span.end - base).label(label)
        });
        let snippet =
            Snippet::source(&source.text()[self.shown.range()]).line_start(source.line(base)).annotations(annotations);
        if source.line_span(base).start == base {
            return group.element(snippet.path(source.shown_name()));
        }
        // The snippet starts in the middle of a line, so it cannot work out the column.
        let Position { line, column } = source.position(self.labels[0].1.start);
        let origin = Origin::path(source.shown_name()).line(line).char_column(column);
        group.element(origin).element(snippet)
    }
}
