//! Declaring operators and asking about them.

use super::options::{name, named};
use crate::builtins::{args, builtins};
use crate::heap::{Atom, Cell};
use crate::syntax::{OperatorError, OperatorType};
use crate::vm::{Exception, Machine, OperatorDeclaration, Outcome, Throws, strip_module};

builtins! { "Operators";
    "op(+Priority, +Type, +Names)" => |m, arguments| declare(m, arguments).map(|_| true),
        "Makes an atom, or each in a list, an operator. Type is xfx, xfy, yfx, fy, fx, xf or yf. Priority is at most 1200, and 0 removes the operator.",
        "op(700, xfx, likes), term_to_atom(T, 'ann likes bob'), T == likes(ann, bob)";
    "current_op(?Priority, ?Type, ?Name)" => current_op,
        "Name is an operator.", "current_op(P, T, mod), P-T == 400-yfx";
}

pub(super) fn priority(term: Cell) -> Throws<u16> {
    let priority = u16::try_from(args::integer(term)?).ok();
    priority.filter(|&priority| priority <= 1200).ok_or_else(|| Exception::domain("operator_priority", term))
}

fn operator_type(m: &Machine, term: Cell) -> Throws<OperatorType> {
    named(m, term, "operator_specifier", OperatorType::from_name)
}

/// Does what op/3 does in the source module, and says what that came to.
pub fn declare(m: &mut Machine, [level, kind, names]: [Cell; 3]) -> Throws<Vec<OperatorDeclaration>> {
    let (kind, priority) = (operator_type(m, kind)?, priority(level)?.into());
    let (names, module) = strip_module(names, m.scopes.source_module());
    let names = match names.as_atom() {
        Some(atom) if atom != Atom::NIL => vec![names],
        _ => args::list(names)?,
    };
    let declare_one = |term| {
        let (plain, module) = strip_module(term, module);
        let name = name(m, plain)?.to_string();
        m.heap.charge(size_of::<OperatorDeclaration>() + name.len())?;
        let declaration = OperatorDeclaration { priority, kind, name };
        match m.declare_operator(module, &declaration)? {
            Ok(()) => Ok(declaration),
            Err(OperatorError::ModifyComma) => Err(Exception::permission("modify", "operator", term)),
            Err(_) => Err(Exception::permission("create", "operator", term)),
        }
    };
    names.into_iter().map(declare_one).collect()
}

fn current_op(m: &mut Machine, [level, kind, wanted]: [Cell; 3]) -> Outcome {
    let (wanted, module) = strip_module(wanted, m.scopes.source_module());
    let other = (module != m.scopes.source_module()).then(|| m.operators_of(module));
    let bound = |term: Cell| Some(term).filter(|term| !term.is_var());
    let only = bound(wanted).map(|term| name(m, term)).transpose()?;
    bound(level).map(priority).transpose()?;
    bound(kind).map(|kind| operator_type(m, kind)).transpose()?;
    let mut found: Vec<_> = (other.as_ref().unwrap_or(m.scopes.for_reading()))
        .iter()
        .filter(|(name, _)| only.as_deref().is_none_or(|only| only == *name))
        .collect();
    found.sort_by_key(|&(name, _)| name);
    let mut answers = Vec::new();
    for (name, operator) in found {
        let parts = [Cell::count(operator.priority.into()), m.heap.atom(operator.kind.name())?, m.heap.atom(name)?];
        answers.push(m.heap.structure("op", &parts)?);
    }
    let pattern = m.heap.structure("op", &[level, kind, wanted])?;
    m.unify_each(pattern, &answers)
}
