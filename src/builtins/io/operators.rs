//! Declaring operators and asking about them.

use super::options::{name, named};
use crate::builtins::{args, builtins};
use crate::heap::{Atom, Cell};
use crate::syntax::{OperatorError, OperatorType};
use crate::vm::{Exception, Machine, Outcome, Throws, strip_module};

builtins! { "Operators";
    "op(+Priority, +Type, +Names)" => |m, [priority, kind, names]| define(m, priority, kind, names),
        "Makes an atom, or each in a list, an operator. Type is xfx, xfy, yfx, fy, fx, xf or yf. Priority is at most 1200, and 0 removes the operator.",
        "op(700, xfx, likes), term_to_atom(T, 'ann likes bob'), T == likes(ann, bob)";
    "current_op(?Priority, ?Type, ?Name)" => current_op,
        "Name is an operator.", "current_op(P, T, mod), P-T == 400-yfx";
}

/// What an entry in the table of operators costs beyond its name.
const ENTRY_BYTES: usize = 64;

pub(super) fn priority(term: Cell) -> Throws<u16> {
    let priority = u16::try_from(args::integer(term)?).ok();
    priority
        .filter(|&priority| priority <= 1200)
        .ok_or_else(|| Exception::domain("operator_priority", term))
}

fn operator_type(m: &Machine, term: Cell) -> Throws<OperatorType> {
    named(m, term, "operator_specifier", OperatorType::from_name)
}

/// The memory that a program's operators take.
#[derive(Default)]
struct Declared(usize);

impl crate::vm::Extension for Declared {
    fn bytes(&self) -> usize {
        self.0
    }
}

fn define(m: &mut Machine, level: Cell, kind: Cell, names: Cell) -> Throws<bool> {
    let (kind, priority) = (operator_type(m, kind)?, priority(level)?);
    let (names, _) = strip_module(names, Atom::USER);
    let names = match names.as_atom() {
        Some(atom) if atom != Atom::NIL => vec![names],
        _ => args::list(names)?,
    };
    for term in names {
        let text = name(m, strip_module(term, Atom::USER).0)?;
        if priority > 0 && !m.operators.contains(&text) {
            m.ensure_lasting_room(text.len() + ENTRY_BYTES)?;
            m.extensions.get::<Declared>().0 += text.len() + ENTRY_BYTES;
        }
        m.operators
            .define(priority.into(), kind, &text)
            .map_err(|error| match error {
                OperatorError::ModifyComma => Exception::permission("modify", "operator", term),
                _ => Exception::permission("create", "operator", term),
            })?;
    }
    Ok(true)
}

fn current_op(m: &mut Machine, [level, kind, wanted]: [Cell; 3]) -> Outcome {
    let (wanted, _) = strip_module(wanted, Atom::USER);
    let bound = |term: Cell| Some(term).filter(|term| !term.is_var());
    let only = bound(wanted).map(|term| name(m, term)).transpose()?;
    bound(level).map(priority).transpose()?;
    bound(kind).map(|kind| operator_type(m, kind)).transpose()?;
    let mut found: Vec<_> = m
        .operators
        .iter()
        .filter(|(name, _)| only.as_deref().is_none_or(|only| only == *name))
        .collect();
    found.sort_by_key(|&(name, _)| name);
    let mut answers = Vec::new();
    for (name, operator) in found {
        let parts = [
            Cell::count(operator.priority.into()),
            m.heap.atom(operator.kind.name())?,
            m.heap.atom(name)?,
        ];
        answers.push(m.heap.structure("op", &parts)?);
    }
    let pattern = m.heap.structure("op", &[level, kind, wanted])?;
    m.unify_each(pattern, &answers)
}
