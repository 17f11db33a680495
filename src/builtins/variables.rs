//! The variables of a term: finding them, numbering them, and asking what would bind them.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::{args, builtins};
use crate::heap::{Atom, Cell, Heap, OccursCheck};
use crate::vm::{Exception, Machine, Outcome, Step, Throws};

builtins! { "The variables of a term";
    "term_variables(@Term, -Variables)" => |m, [term, list]| unify_all(m, list, &term.variables(), Cell::NIL),
        "Variables are those of Term, each once, from left to right.", "term_variables(f(X, Y, X), Vs), Vs == [X, Y]";
    "term_variables(@Term, -Variables, ?Tail)" => |m, [term, list, tail]| unify_all(m, list, &term.variables(), tail),
        "As term_variables/2, with a list that ends in Tail.", "term_variables(f(X), Vs, [end]), Vs == [X, end]";
    "term_singletons(@Term, -Variables)" => |m, [term, list]| unify_all(m, list, &singletons(term), Cell::NIL),
        "Variables are those that appear just once in Term.", "term_singletons(f(X, Y, X), Vs), Vs == [Y]";
    "term_attvars(@Term, -Variables)" => |m, [term, list]| unify_all(m, list, &attributed_variables(term), Cell::NIL),
        "Variables are the attributed variables in Term and in their attributes.", "put_attr(X, m, 1), term_attvars(f(X, _), Vs), Vs == [X]";
    "nonground(@Term, -Variable)" => |m, [term, var]| Ok(term.subterms().find(|part| part.is_reference()).is_some_and(|first| m.unify(var, first))),
        "Variable is the first variable in Term.", "nonground(f(a, X), V), V == X";
    "is_most_general_term(@Term)" => |_, [term]| Ok(is_most_general(term)),
        "Term is an atom, or a compound or list of distinct variables.", "is_most_general_term(f(_, _)), \\+ is_most_general_term(f(X, X))";
    "numbervars(+Term, +Start, -End)" => |m, [term, start, end]| numbervars(m, [term, start, end, Cell::NIL]),
        "Binds the variables of Term to '$VAR'(Start) and so on, which print as A, B, ...", "numbervars(f(X, _), 0, End), X-End == '$VAR'(0)-2";
    "numbervars(+Term, +Start, -End, +Options)" => numbervars,
        "As numbervars/3. The options are singletons(Bool), functor_name(Name) and attvar(bind, skip or error).",
        "numbervars(f(X), 0, _, [singletons(true)]), X == '$VAR'('_')";
    "var_number(@Term, -Number)" => var_number, "Term is the variable that numbervars/3 gave this number.", "var_number('$VAR'(1), N), N == 1";
    "subsumes_term(@General, @Specific)" => subsumes_term,
        "Binding variables of General alone could make it Specific.", "subsumes_term(f(_), f(a)), \\+ subsumes_term(f(a), f(_))";
    "unifiable(@Left, @Right, -Bindings)" => unifiable,
        "Bindings is the list of Var = Value that unifying the terms would make.", "unifiable(f(X), f(a), Bs), Bs == [X = a]";
    "?=(@Left, @Right)" => |m, [left, right]| Ok(m.heap.identical(left, right) || !m.heap.unifiable(left, right)),
        "The terms are the same or cannot unify, so no binding can change how they compare.", "?=(a, b), \\+ ?=(a, _)";
}

fn unify_all(m: &mut Machine, list: Cell, items: &[Cell], tail: Cell) -> Throws<bool> {
    let items = m.heap.list_with_tail(items, tail)?;
    Ok(m.unify(list, items))
}

fn singletons(term: Cell) -> Vec<Cell> {
    // Going into a shared compound twice is enough to show that its variables repeat.
    let mut visits = FxHashMap::<Cell, u8>::default();
    let mut pending = vec![term];
    while let Some(part) = pending.pop() {
        let count = visits.entry(part).or_default();
        if *count < 2 {
            *count += 1;
            let arguments = part.as_compound().into_iter().flat_map(|own| own.args());
            pending.extend(arguments.filter(|argument| !argument.is_atomic()));
        }
    }
    let mut variables = term.variables();
    variables.retain(|var| visits[var] == 1);
    variables
}

/// The attributed variables in `term` and, depth first, in their attributes.
pub fn attributed_variables(term: Cell) -> Vec<Cell> {
    if term.subterms().all(|part| part.attributes().is_none()) {
        return Vec::new();
    }
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let mut pending = vec![term];
    while let Some(part) = pending.pop() {
        if let Some(attributes) = part.attributes() {
            if seen.insert(part.deref()) {
                found.push(part.deref());
                pending.push(attributes);
            }
        } else if let Some(compound) = part.as_compound().filter(|_| seen.insert(part.deref())) {
            pending.extend(compound.args().rev());
        }
    }
    found
}

fn all_distinct(mut terms: impl Iterator<Item = Cell>) -> bool {
    let mut seen = FxHashSet::default();
    terms.all(|term| term.is_var() && seen.insert(term.deref()))
}

fn is_most_general(term: Cell) -> bool {
    let parts: Vec<Cell> = match term.as_callable() {
        _ if term.is_list() => term.items().collect(),
        Some(callable) if term.unpack::<2>(Atom::CONS).is_none() => callable.args().collect(),
        _ => return false,
    };
    parts.iter().all(|part| part.attributes().is_none()) && all_distinct(parts.into_iter())
}

/// What numbervars/4 does with an attributed variable.
#[derive(PartialEq)]
enum OnAttributes {
    Bind,
    Skip,
    Error,
}

fn numbervars(m: &mut Machine, [term, start, end, options]: [Cell; 4]) -> Throws<bool> {
    let mut next = args::integer(start)?;
    let mut name = m.heap.atoms.constant("$VAR");
    let (mut on_attributes, mut mark_singletons) = (OnAttributes::Error, false);
    for option in args::list(options)? {
        let (key, value) = match (option.unpack(Atom::EQUALS), option.as_compound()) {
            (Some([key, value]), _) => (args::atom(key)?, value),
            (_, Some(option)) if option.arity() == 1 => (option.name(), option.arg(0)),
            _ if option.is_var() => return Err(Exception::instantiation()),
            _ => return Err(Exception::domain("numbervar_option", option)),
        };
        let word = value.as_atom().map(|word| m.heap.text(word));
        match (&*m.heap.text(key), word.as_deref()) {
            ("functor_name", _) => name = args::atom(value)?,
            ("singletons", Some("true" | "on")) => mark_singletons = true,
            ("singletons", Some("false" | "off")) => mark_singletons = false,
            ("singletons", _) => return Err(Exception::expected("bool", value)),
            ("attvar", Some("bind")) => on_attributes = OnAttributes::Bind,
            ("attvar", Some("skip")) => on_attributes = OnAttributes::Skip,
            ("attvar", Some("error")) => on_attributes = OnAttributes::Error,
            ("attvar", _) => return Err(Exception::domain("numbervar_option", options)),
            _ => {}
        }
    }
    let mut variables = term.variables();
    let is_plain = |var: &Cell| var.attributes().is_none();
    if on_attributes == OnAttributes::Skip {
        variables.retain(is_plain);
    } else if on_attributes == OnAttributes::Error && !variables.iter().all(is_plain) {
        return Err(Exception::type_error("free_of_attvar", term));
    }
    let mut anonymous = FxHashSet::default();
    if mark_singletons && term.is_acyclic() {
        anonymous.extend(singletons(term));
    }
    for var in variables {
        let label = if anonymous.contains(&var) {
            m.heap.atom("_")?
        } else {
            next = (next.checked_add(1)).ok_or_else(|| Exception::representation("tagged_integer"))?;
            m.heap.int(next - 1)?
        };
        let numbered = m.heap.compound(name, &[label])?;
        m.heap.bind_silently(var, numbered);
    }
    let next = m.heap.int(next)?;
    Ok(m.unify(end, next))
}

fn var_number(m: &mut Machine, [term, number]: [Cell; 2]) -> Throws<bool> {
    let numbered = term.unpack(m.heap.atoms.constant("$VAR"));
    Ok(numbered.is_some_and(|[own]| m.unify(number, own)))
}

fn subsumes_term(m: &mut Machine, [general, specific]: [Cell; 2]) -> Outcome {
    if !general.may_unify(specific) {
        return Ok(Step::Fail);
    }
    let variables = specific.variables();
    let (subsumes, wakes) = m.heap.tentatively(|heap| {
        let subsumes = heap.unify(general, specific) && all_distinct(variables.into_iter());
        (subsumes, !heap.woken.is_empty())
    });
    if subsumes && wakes {
        // A hook may yet refuse, and only Prolog can run it.
        return m.call_system("$hooks_allow", &[general, specific]);
    }
    Ok(subsumes.into())
}

/// The variables that unifying two terms would bind, each with its value, in the order of binding.
pub fn unifier(heap: &mut Heap, left: Cell, right: Cell) -> Option<SmallVec<[[Cell; 2]; 2]>> {
    let (left, right) = (left.deref(), right.deref());
    let is_plain = |value: Cell| value.as_compound().is_none() || heap.occurs_check == OccursCheck::Off;
    match (left.is_var(), right.is_var()) {
        _ if left == right => Some(SmallVec::new()),
        (true, _) if is_plain(right) => Some(smallvec![[left, right]]),
        (_, true) if is_plain(left) => Some(smallvec![[right, left]]),
        _ if !left.may_unify(right) => None,
        _ => heap.tentatively(|heap| {
            let start = heap.tentative_mark();
            let bound = heap.unify(left, right).then(|| heap.bound_since(&start))?;
            Some(bound.into_iter().map(|var| [var, var.target()]).collect())
        }),
    }
}

fn unifiable(m: &mut Machine, [left, right, bindings]: [Cell; 3]) -> Throws<bool> {
    let Some(mut found) = unifier(&mut m.heap, left, right) else {
        return Ok(false);
    };
    found.reverse();
    let list = m.heap.list_of(found, |heap, binding| heap.compound(Atom::EQUALS, &binding))?;
    Ok(m.unify(bindings, list))
}
