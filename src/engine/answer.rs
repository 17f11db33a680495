//! One solution of a query, owned by the host.

use std::fmt;

use super::{FromTerm, Prepared, Result};
use crate::syntax::{most_text_bytes, write_bounded};
use crate::term::Term;

/// The values of a query's variables in one solution. It outlives the query and the engine.
#[derive(Clone)]
pub struct Answer {
    query: Prepared,
    /// A value for each variable and then the residual goals, all in one graph.
    terms: Vec<Term>,
}

impl Answer {
    pub(super) fn new(query: Prepared, terms: Vec<Term>) -> Answer {
        Answer { query, terms }
    }

    /// The value of a variable, as a Rust type.
    pub fn get<T: FromTerm>(&self, name: &str) -> Result<T> {
        T::from_term(self.term(name)?)
    }

    /// The value of a variable.
    pub fn term(&self, name: &str) -> Result<&Term> {
        Ok(&self.terms[self.query.index_of(name)?])
    }

    /// Each variable's name and value, in order of appearance.
    pub fn bindings(&self) -> impl ExactSizeIterator<Item = (&str, &Term)> {
        self.query.variables().zip(&self.terms)
    }

    /// The constraints left on the answer's unbound variables, such as `dif(X, a)`.
    pub fn residual_goals(&self) -> &[Term] {
        &self.terms[self.query.variables().len()..]
    }

    /// The memory that its terms take.
    #[cfg(feature = "cli")]
    pub(crate) fn bytes(&self) -> usize {
        self.terms.first().map_or(0, Term::graph_bytes)
    }
}

impl fmt::Debug for Answer {
    /// The program decides how many goals there are, so all terms together have the bound of one.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = fmt::from_fn(|f| {
            let goals = self.residual_goals().iter().map(|goal| ("where", goal));
            f.debug_map().entries(self.bindings().chain(goals)).finish()
        });
        let (most_bytes, is_pretty) = (self.terms.first().map_or(usize::MAX, most_text_bytes), f.alternate());
        write_bounded(
            f,
            most_bytes,
            |out| if is_pretty { write!(out, "{entries:#?}") } else { write!(out, "{entries:?}") },
        )
    }
}
