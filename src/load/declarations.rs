//! Declaring what kind of predicate something is.

use rustc_hash::FxHashMap;

use super::clauses::claim;
use super::state::loader;
use crate::builtins::{args, builtins, define};
use crate::compile::Callee;
use crate::database::{Procedure, Properties};
use crate::heap::{Atom, Cell, Compound};
use crate::vm::{Exception, Extension, Machine, Throws};

builtins! { "Declarations";
    "dynamic(:Indicators)" => |m, [indicators]| declare(m, indicators, |properties| properties.dynamic = true),
        "The predicates may be changed with assert and retract, and fail while they have no clauses.",
        "dynamic(seen/1), \\+ seen(_)";
    "dynamic(:Indicators, +Options)" => |m, [indicators, _]| declare(m, indicators, |properties| properties.dynamic = true),
        "The same as dynamic/1. The options have no effect.", "dynamic([seen/1], []), \\+ seen(_)";
    "thread_local(:Indicators)" => |m, [indicators]| declare(m, indicators, |properties| properties.dynamic = true),
        "The same as dynamic/1, since there is one thread.", "thread_local(seen/1), \\+ seen(_)";
    "discontiguous(:Indicators)" => |m, [indicators]| declare(m, indicators, |properties| properties.discontiguous = true),
        "The clauses of the predicates need not be together in their file.",
        "discontiguous(p/1), predicate_property(p(_), discontiguous)";
    "multifile(:Indicators)" => |m, [indicators]| declare(m, indicators, |properties| properties.multifile = true),
        "The clauses of the predicates may come from several files.", "multifile(p/1), predicate_property(p(_), multifile)";
    "meta_predicate(:Heads)" => meta_predicate,
        "The arguments marked 0 to 9, :, ^ or // are passed with the caller's module in front.",
        "meta_predicate(m:which(0, -)), assertz(m:which(G, G)), import(m:which/2), which(a, X), X == user:a";
    "module_transparent(:Indicators)" => accept, "Has no effect. Use meta_predicate/1.", "module_transparent(p/1)";
    "public(:Indicators)" => accept, "Notes that the predicates are called from elsewhere. Has no effect.", "public(p/1)";
    "det(:Indicators)" => accept, "Notes that the predicates succeed exactly once. This is not checked.", "det(p/1)";
    "volatile(:Indicators)" => accept, "Has no effect, since there are no saved states.", "volatile(p/1)";
    "non_terminal(:Indicators)" => accept, "Notes that the predicates are grammar rules. Has no effect.", "non_terminal(p/2)";
}

/// The predicates in a declaration, which may have `as Options` after any part.
fn declared(m: &mut Machine, indicators: Cell) -> Throws<Vec<Callee>> {
    let with_options = m.heap.atoms.constant("as");
    let (mut callees, mut pending) = (Vec::new(), args::declared_items(indicators, m.context())?);
    pending.reverse();
    while let Some((item, module)) = pending.pop() {
        match item.unpack(with_options) {
            Some([inner, _]) => {
                pending.extend(args::declared_items(inner, module)?.into_iter().rev())
            }
            None => callees.push(args::indicator(item, module)?),
        }
    }
    Ok(callees)
}

fn accept(m: &mut Machine, [indicators]: [Cell; 1]) -> Throws<bool> {
    declared(m, indicators).map(|_| true)
}

fn declare(m: &mut Machine, indicators: Cell, change: fn(&mut Properties)) -> Throws<bool> {
    let source = loader(m).reading().map_or(0, |load| load.number);
    for callee in declared(m, indicators)? {
        m.ensure_lasting_room(0)?;
        let procedure = claim(m, callee)?;
        procedure.declare(change);
        if procedure.properties.get().source == 0 && procedure.callee == callee {
            procedure.declare(|properties| properties.source = source);
        }
        m.db.invalidate(&procedure);
    }
    Ok(true)
}

/// The arguments of each meta_predicate/1 declaration: small integers and pinned atoms.
#[derive(Default)]
struct Specifiers(FxHashMap<Callee, Vec<Cell>>);

impl Extension for Specifiers {}

/// Which arguments of a meta_predicate/1 head carry a module: bit `i` for argument `i`.
pub fn meta_arguments(head: Compound) -> u64 {
    let has_module = |arg: Cell| {
        arg.is_integer()
            || matches!(
                arg.as_atom(),
                Some(Atom::COLON | Atom::CARET | Atom::DOUBLE_SLASH)
            )
    };
    head.args()
        .rev()
        .fold(0, |bits, arg| bits << 1 | u64::from(has_module(arg)))
}

fn meta_predicate(m: &mut Machine, [heads]: [Cell; 1]) -> Throws<bool> {
    for (item, module) in args::declared_items(heads, m.context())? {
        let (head, callee) = args::head(item, module)?;
        for specifier in head.args() {
            let is_known = match specifier.as_atom() {
                Some(atom) => matches!(
                    &*m.heap.text(atom),
                    ":" | "^" | "//" | "?" | "+" | "-" | "*" | "@" | "++" | "--" | "!"
                ),
                None => (0..=9).contains(&args::integer(specifier)?),
            };
            if !is_known {
                return Err(Exception::domain("meta_argument_specifier", specifier));
            }
            specifier
                .as_atom()
                .into_iter()
                .for_each(|atom| m.heap.atoms.pin(atom));
        }
        if m.db.is_library(callee.module)
            || define::is_protected(&m.heap.text(head.name()), head.arity())
        {
            return Err(define::static_procedure(m, callee));
        }
        m.db.module(callee.module);
        let procedure = m.procedure(callee);
        procedure.declare(|properties| properties.meta_args = meta_arguments(head));
        m.db.invalidate(&procedure);
        m.extensions
            .get::<Specifiers>()
            .0
            .insert(callee, head.args().collect());
    }
    Ok(true)
}

/// What is declared of each argument of a meta-predicate, and nothing for any other predicate. The
/// library only says which arguments carry a module, so they are `:` here.
pub(super) fn specifiers(m: &mut Machine, procedure: &Procedure) -> Throws<Vec<Cell>> {
    let positions = procedure.properties.get().meta_args;
    if positions == 0 {
        return Ok(Vec::new());
    }
    if let Some(declared) = m.extensions.get::<Specifiers>().0.get(&procedure.callee) {
        return Ok(declared.clone());
    }
    let other = m.heap.atom("?")?;
    let specifier = |index: usize| {
        if index < 64 && positions >> index & 1 == 1 {
            Atom::COLON.cell()
        } else {
            other
        }
    };
    Ok((0..procedure.callee.functor.arity())
        .map(specifier)
        .collect())
}
