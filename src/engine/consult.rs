//! Giving an engine clauses: from text, from files and from Rust values.

use std::path::Path;

use super::convert::import_all;
use super::{Engine, Error, Result, ToTerm};
use crate::builtins::define;
use crate::database::{End, Origin};
use crate::heap::{Atom, Cell};
use crate::report::Reports;
use crate::stream::{Access, Encoding, Files, StreamError};
use crate::term::{Diagnostic, Severity, Source, Term};
use crate::vm::{Machine, Throws};
use crate::{lint, load};

impl Engine {
    /// Loads a program's text, runs its directives, and returns the warnings.
    ///
    /// If there are errors, the rest of the text still loads and the result is [`Error::Load`].
    /// Each text counts as a file of its own, so a predicate that it defines again is replaced.
    ///
    /// ```
    /// # let mut engine = hornbook::Engine::new()?;
    /// let error = engine.consult("good(1).\nbad(a b).\ngood(2).").unwrap_err();
    /// assert_eq!(error.position().map(|at| at.line), Some(2));
    /// assert_eq!(engine.query("good(X)").values::<i64>("X")?, [1, 2]);
    /// # Ok::<(), hornbook::Error>(())
    /// ```
    pub fn consult(&mut self, text: &str) -> Result<Vec<Diagnostic>> {
        self.unnamed_texts += 1;
        self.consult_named(&format!("text {}", self.unnamed_texts), text)
    }

    /// The same, with a name for diagnostics. The text replaces any earlier one of that name.
    pub fn consult_named(&mut self, name: &str, text: &str) -> Result<Vec<Diagnostic>> {
        let source = Source::new(name, text.strip_prefix('\u{feff}').unwrap_or(text));
        self.collecting(|engine| engine.run(|m| load::text_goal(m, source)))
    }

    /// The same, for a file. The host may name any file: [`Access`] binds only what the program
    /// itself reaches, such as the files that this one includes.
    pub fn consult_file(&mut self, path: impl AsRef<Path>) -> Result<Vec<Diagnostic>> {
        self.collecting(|engine| engine.load_file(path.as_ref()))
    }

    /// Loads a file, and leaves its diagnostics to go wherever the engine sends them.
    pub(crate) fn load_file(&mut self, path: &Path) -> Result<bool> {
        self.run(|m| file_goal(m, path))
    }

    fn collecting(&mut self, load: impl FnOnce(&mut Engine) -> Result<bool>) -> Result<Vec<Diagnostic>> {
        self.m.extensions.get::<Reports>().collected = Some(Vec::new());
        let loaded = load(self);
        lint::check_program(&mut self.m);
        let collected = self.m.extensions.get::<Reports>().collected.take();
        let diagnostics = loaded.map(|_| collected.unwrap_or_default())?;
        if (diagnostics.iter()).any(|diagnostic| diagnostic.severity == Severity::Error) {
            return Err(Error::Load { diagnostics });
        }
        Ok(diagnostics)
    }

    /// Adds a fact at the end of a dynamic predicate. A tuple gives several arguments.
    ///
    /// ```
    /// # let mut engine = hornbook::Engine::new()?;
    /// engine.add_fact("age", ("Ada Lovelace", 36))?;
    /// assert!(engine.query("age('Ada Lovelace', 36)").holds()?);
    /// # Ok::<(), hornbook::Error>(())
    /// ```
    pub fn add_fact(&mut self, name: &str, arguments: impl ToTerm) -> Result<()> {
        self.add_facts(name, [arguments])
    }

    /// Adds a fact for each row. The predicate exists afterwards even if there is no row.
    pub fn add_facts<T: ToTerm>(&mut self, name: &str, rows: impl IntoIterator<Item = T>) -> Result<()> {
        let m = &mut *self.m;
        declare(m, name, T::ARITY).map_err(|error| Error::raised(m, error))?;
        for row in rows {
            add_fact(m, name, &row.to_arguments()?).map_err(|error| Error::raised(m, error))?;
        }
        Ok(())
    }

    /// Adds a whole term, a fact or a rule, at the end of its dynamic predicate, as `assertz/1` does.
    ///
    /// ```
    /// # let mut engine = hornbook::Engine::new()?;
    /// engine.add_clause("even(N) :- N mod 2 =:= 0".parse::<hornbook::Term>().unwrap())?;
    /// assert!(engine.query("even(4)").holds()?);
    /// # Ok::<(), hornbook::Error>(())
    /// ```
    pub fn add_clause(&mut self, clause: impl ToTerm) -> Result<()> {
        let (m, clause) = (&mut *self.m, clause.to_term()?);
        let added = m.tidy().and_then(|()| {
            let clause = m.heap.import(&clause)?;
            add_clause(m, clause)
        });
        added.map_err(|error| Error::raised(m, error))
    }
}

fn file_goal(m: &mut Machine, path: &Path) -> Throws<Cell> {
    let name = path.to_string_lossy();
    if *m.files.access() == Access::Everything || m.files.is_file(path) {
        let file = [Atom::USER.cell(), m.heap.atom(&name)?];
        let file = m.heap.compound(Atom::COLON, &file)?;
        let call = m.heap.structure("consult", &[file])?;
        return Ok(m.heap.compound(Atom::COLON, &[Atom::SYSTEM.cell(), call])?);
    }
    let read = Files::new(Access::Everything).read_source(path, Encoding::Utf8, m.heap.room() / 2);
    load::text_goal(m, Source::new(name, read.map_err(StreamError::from)?.text))
}

fn declare(m: &mut Machine, name: &str, arity: usize) -> Throws<()> {
    let callee = super::host::user_predicate(m, name, arity)?;
    define::dynamic_procedure(m, callee).map(drop)
}

fn add_fact(m: &mut Machine, name: &str, arguments: &[Term]) -> Throws<()> {
    m.tidy()?;
    let arguments = import_all(&mut m.heap, arguments.iter())?;
    let name = m.heap.intern(name)?;
    // The explicit body keeps a fact named `:-` a fact.
    let parts = [m.heap.goal(name, &arguments)?, Atom::TRUE.cell()];
    let clause = m.heap.compound(Atom::NECK, &parts)?;
    add_clause(m, clause)
}

fn add_clause(m: &mut Machine, clause: Cell) -> Throws<()> {
    let (callee, stored) = define::prepare(m, clause, Atom::USER)?;
    m.ensure_lasting_room(stored.bytes())?;
    let procedure = define::dynamic_procedure(m, callee)?;
    m.db.add_clause(&procedure, stored, Origin::default(), End::Back);
    Ok(())
}
