//! Declaring what kind of predicate something is.

use super::clauses::claim;

use crate::builtins::{args, builtins};
use crate::compile::Callee;
use crate::database::Properties;
use crate::heap::Cell;
use crate::vm::{Machine, Throws};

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
    "module_transparent(:Indicators)" => accept, "Has no effect. Use meta_predicate/1.", "module_transparent(p/1)";
    "public(:Indicators)" => accept, "Notes that the predicates are called from elsewhere. Has no effect.", "public(p/1)";
    "det(:Indicators)" => |m, [indicators]| declare(m, indicators, |properties| properties.det = true),
        "A call of the predicates raises an error if it fails or leaves a choice point.", "det(p/1), predicate_property(p(_), det)";
    "volatile(:Indicators)" => accept, "Has no effect, since there are no saved states.", "volatile(p/1)";
    "redefine_system_predicate(:Head)" => |m, [head]| args::head(head, m.context()).map(|_| true),
        "Has no effect: a program may define any predicate that is not part of ISO Prolog.", "redefine_system_predicate(tab(_))";
    "non_terminal(:Indicators)" => accept, "Notes that the predicates are grammar rules. Has no effect.", "non_terminal(p/2)";
}

/// The predicates in a declaration, which may have `as Options` after any part.
fn declared(m: &mut Machine, indicators: Cell) -> Throws<Vec<Callee>> {
    let with_options = m.heap.atoms.constant("as");
    let (mut callees, mut pending) = (Vec::new(), args::declared_items(indicators, m.context())?);
    pending.reverse();
    while let Some((item, module)) = pending.pop() {
        match item.unpack(with_options) {
            Some([inner, _]) => pending.extend(args::declared_items(inner, module)?.into_iter().rev()),
            None => callees.push(args::indicator(item, module)?),
        }
    }
    Ok(callees)
}

fn accept(m: &mut Machine, [indicators]: [Cell; 1]) -> Throws<bool> {
    declared(m, indicators).map(|_| true)
}

fn declare(m: &mut Machine, indicators: Cell, change: fn(&mut Properties)) -> Throws<bool> {
    for callee in declared(m, indicators)? {
        m.ensure_lasting_room(0)?;
        let procedure = claim(m, callee)?;
        procedure.declare(change);

        m.db.invalidate(&procedure);
    }
    Ok(true)
}
