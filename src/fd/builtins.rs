//! The built-ins that post constraints and report on variables.

use super::record::{LISTS, Parts};
use super::session::{Session, elements};
use super::solver::{Int, Kind, Network, Relation};
use crate::builtins::builtins;
use crate::heap::Cell;
use crate::vm::{Machine, Outcome};

builtins! { "Posting constraints";
    "'$fd_relate'(+Relation, ?Left, ?Right)" => relate,
        "Posts an arithmetic relation.",
        "'$fd_relate'(#=, X, 1+2), X == 3";
    "'$fd_reify'(+Relation, ?Left, ?Right, ?Truth)" => reify,
        "Ties a truth value to an arithmetic relation.",
        "'$fd_reify'(#<, 1, 2, B), B == 1";
    "'$fd_post'(+Kind, +Variables, +Integers)" => post,
        "Posts a constraint of any kind.",
        "\\+ '$fd_post'(all_different, [1, 1], [])";
    "'$fd_in'(+Variables, +Domain)" => restrict,
        "Narrows domains.",
        "'$fd_in'([X], 3), X == 3";
    "'$fd_unified'(+Attribute, ?Value)" => unified,
        "Follows the binding of a variable that had the attribute.",
        "'$fd_relate'(#>, X, 3), \\+ X = 3";
    "'$fd_parse_domain'(+Domain, -Bounds)" => parse_domain,
        "Lists the ends of a domain's intervals, in order.",
        "'$fd_parse_domain'(3 \\/ 2, [2, 3])";
    "'$fd_bounds'(?X, -Bounds)" => bounds,
        "Lists the ends of the intervals of a variable or an integer.",
        "'$fd_bounds'(_, [inf, sup])";
    "'$fd_measure'(?X, -Min, -Max, -Size, -Degree)" => measure,
        "Describes a variable or an integer.",
        "'$fd_measure'(3, 3, 3, 1, 0)";
}

fn relate(m: &mut Machine, [name, left, right]: [Cell; 3]) -> Outcome {
    Session::run(m, |session| {
        if name == session.bridge.names.kind(Kind::Linear(Relation::Equal)) {
            for (operation, result) in [(left, right), (right, left)] {
                if let Some(constraint) = session.read_simple_equation(operation, result)? {
                    session.post(constraint, None)?;
                    return session.commit();
                }
            }
        }
        let relation = session.read_relation(name, left, right, false)?;
        session.expression.enforce(relation, &mut session.network.store)?;
        session.post_expression()
    })
}

fn reify(m: &mut Machine, [name, left, right, truth]: [Cell; 4]) -> Outcome {
    if truth == Cell::count(1) {
        return relate(m, [name, left, right]);
    }
    Session::run(m, |session| {
        let relation = session.read_relation(name, left, right, true)?;
        let truth = session.var(truth)?;
        session.expression.reify(relation, truth, &mut session.network.store);
        session.post_expression()
    })
}

fn post(m: &mut Machine, [kind, variables, integers]: [Cell; 3]) -> Outcome {
    drop(elements(variables)?);
    Session::run(m, |session| {
        let parts = Parts { kind, variables, integers };
        let constraint = session.bridge.read(&mut session.network.store, &parts)?;
        session.post(constraint, Some(parts))?;
        session.commit()
    })
}

fn restrict(m: &mut Machine, [variables, domain]: [Cell; 2]) -> Outcome {
    let variables = elements(variables)?;
    Session::run(m, |session| {
        let set = session.read_domain(domain)?;
        for term in variables {
            session.restrict(term, &set)?;
        }
        session.commit()
    })
}

fn unified(m: &mut Machine, [attribute, value]: [Cell; 2]) -> Outcome {
    Session::run(m, |session| {
        let names = session.bridge.names;
        let attribute = names.as_attribute(attribute)?;
        let heir = session.var(value)?;
        let store = &mut session.network.store;
        let former = names.read_domain(attribute, store)?;
        let values = store.set(former).into_owned();
        store.intersect(heir, &values)?;
        if value.is_var() {
            let merged = names.ensure_attribute(session.bridge.m, value, store, heir)?;
            merged.inherit(&mut session.bridge.m.heap, attribute)?;
        }
        session.bridge.load_lists(session.network, attribute, &LISTS, Network::add)?;
        session.commit()
    })
}

fn parse_domain(m: &mut Machine, [domain, bounds]: [Cell; 2]) -> Outcome {
    Session::run(m, |session| {
        let set = session.read_domain(domain)?;
        session.unify_bounds(bounds, &set)
    })
}

fn bounds(m: &mut Machine, [term, bounds]: [Cell; 2]) -> Outcome {
    Session::run(m, |session| {
        let var = session.var(term)?;
        let set = session.network.store.set(var).into_owned();
        session.unify_bounds(bounds, &set)
    })
}

fn measure(m: &mut Machine, [term, results @ ..]: [Cell; 5]) -> Outcome {
    Session::run(m, |session| {
        let var = session.var(term)?;
        let (store, names) = (&session.network.store, session.bridge.names);
        let degree = names.attribute(term)?.map_or(0, |attribute| attribute.degree());
        let measures = [store.min(var), store.max(var), store.size(var), Int::Small(degree as i64)];
        for (result, measure) in results.into_iter().zip(measures) {
            let measure = names.bound(&mut session.bridge.m.heap, &measure)?;
            session.unify(result, measure)?;
        }
        Ok(())
    })
}
