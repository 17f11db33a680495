//! Warnings about programs that load, but probably do not mean what they say.
//!
//! A warning that is often wrong teaches people to ignore warnings, so each lint is narrow. The
//! loader has each term looked at as it is read, and each rule at the end of its file. Calls to
//! undefined predicates wait until the host says that all files have loaded. Facts are never kept
//! or visited again, and a clause's text is read again only to word a warning.

mod apart;
mod assignment;
mod branches;
mod misshapen;
mod negation;
mod punctuation;
mod recursion;
mod rule;
mod singletons;
mod undefined;
mod unevaluated;

use std::rc::{Rc, Weak};

use rustc_hash::FxHashSet;

pub use apart::clauses_apart;
pub use misshapen::misshapen;
pub use punctuation::check_full_stop;
pub use singletons::check_singletons;

use crate::compile::Callee;
use crate::database::{Clause, ClauseKind};
use crate::report;
use crate::vm::{Extension, Machine};
use rule::Rule;
use undefined::Extent;

/// The most warnings of one kind at a time. Past that, the program has some other trouble.
const MOST: usize = 20;

/// The rules that have been loaded and are still to be checked.
#[derive(Default)]
struct Pending {
    rules: Vec<(Callee, Weak<Clause>)>,
    /// How many of them [`check_rules`] has seen.
    seen: usize,
    /// The words of clauses that could not be read. Their predicates are not reported again.
    unread: FxHashSet<String>,
}

impl Extension for Pending {
    /// A weak reference keeps the shell of an erased clause.
    fn bytes(&self) -> usize {
        self.rules.len() * (size_of::<(Callee, Weak<Clause>)>() + size_of::<Clause>())
    }
}

/// Notes a clause that has been loaded.
pub fn note_clause(m: &mut Machine, callee: Callee, clause: &Rc<Clause>) {
    if clause.kind == ClauseKind::Rule {
        let rules = &mut m.extensions.get::<Pending>().rules;
        rules.push((callee, Rc::downgrade(clause)));
    }
}

/// Notes the text of a clause that has been reported and left out.
pub fn note_unread(m: &mut Machine, text: &str) {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    (m.extensions.get::<Pending>().unread).extend(words.map(str::to_owned));
}

fn still_loaded(noted: &[(Callee, Weak<Clause>)]) -> Vec<Rule> {
    let clauses = (noted.iter()).filter_map(|(callee, clause)| Some((*callee, clause.upgrade()?)));
    let clauses = clauses.filter(|(_, clause)| !clause.is_erased());
    clauses.map(|(callee, clause)| Rule::new(callee, clause)).collect()
}

/// Checks each rule that has been loaded since the last time, by itself.
pub fn check_rules(m: &mut Machine) {
    let pending = m.extensions.get::<Pending>();
    let rules = still_loaded(&pending.rules[pending.seen..]);
    pending.rules.retain(|(_, clause)| clause.strong_count() > 0);
    pending.seen = pending.rules.len();
    let profiles = rule::Profiles::default();
    let lints = [punctuation::arrow_as_goal, unevaluated::check, assignment::check, recursion::check, negation::check];
    let mut warnings: Vec<_> = (lints.into_iter())
        .flat_map(|lint| {
            let (m, profiles) = (&*m, &profiles);
            rules.iter().filter_map(move |rule| lint(m, profiles, rule)).take(MOST)
        })
        .collect();
    warnings.sort_by_key(|warning| warning.primary.as_ref().map(|label| label.span.start));
    for warning in warnings {
        report::emit(m, warning);
    }
}

/// Warns of calls to undefined predicates in the rules that have been loaded since the last time.
/// The host calls this once it has loaded all its files.
pub fn check_program(m: &mut Machine) {
    check_calls(m, Extent::Whole);
}

/// The same after a notebook's cell. Later cells may define anything, so only likely slips count.
pub fn check_cell(m: &mut Machine) {
    check_calls(m, Extent::Part);
}

/// Warns of every call to an undefined predicate, whatever may define it later.
pub fn list_undefined(m: &mut Machine) {
    let own = (m.db.procedures()).filter(|it| !m.db.is_library(it.callee.module) && !m.db.is_sealed(it));
    let clauses = own.flat_map(|it| it.clauses().into_iter().map(|clause| (it.callee, clause)));
    let rules = clauses.filter(|(_, clause)| clause.kind == ClauseKind::Rule);
    let rules = Vec::from_iter(rules.map(|(callee, clause)| Rule::new(callee, clause)));
    for warning in undefined::check(m, &rules, &FxHashSet::default(), Extent::Final) {
        report::emit(m, warning);
    }
}

fn check_calls(m: &mut Machine, extent: Extent) {
    if (m.extensions.find::<Pending>()).is_none_or(|pending| pending.rules.is_empty()) {
        return;
    }
    let pending = std::mem::take(m.extensions.get::<Pending>());
    for warning in undefined::check(m, &still_loaded(&pending.rules), &pending.unread, extent) {
        report::emit(m, warning);
    }
}
