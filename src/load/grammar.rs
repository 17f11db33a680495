//! Grammar rules: their translation into clauses, and phrase/2,3.

use crate::builtins::{args, builtins};
use crate::compile::head_and_body;
use crate::heap::{Atom, Cell, Heap, View};
use crate::vm::{Exception, Machine, Outcome, Throws, strip_module};

builtins! { "Grammar rules";
    "phrase(:Body, ?List)" => |m, [body, list]| phrase(m, [body, list, Cell::NIL]),
        "List is a sentence of the grammar rule or rule body.", "phrase(([a], ([b] ; [c])), [a, c])";
    "phrase(:Body, ?List, ?Rest)" => phrase,
        "List starts with a sentence of the grammar rule or rule body, and Rest follows it.",
        "phrase([a], [a, b], Rest), Rest == [b]";
    "call_dcg(:Body, ?State0, ?State)" => call_dcg,
        "As phrase/3, for states that need not be lists.", "call_dcg(succ, 1, X), X == 2";
    "dcg_translate_rule(+Rule, -Clause)" => dcg_translate_rule,
        "Clause is what the grammar rule is loaded as.",
        "dcg_translate_rule((a --> b), Clause), Clause = (a(X, Y) :- Body), Body == b(X, Y)";
}

fn phrase(m: &mut Machine, [body, list, rest]: [Cell; 3]) -> Outcome {
    let is_list = |term: Cell| term.is_var() || term.is_nil() || term.unpack::<2>(Atom::CONS).is_some();
    match [list, rest].into_iter().find(|&term| !is_list(term)) {
        Some(culprit) => Err(Exception::type_error("list", culprit)),
        None => call_dcg(m, [body, list, rest]),
    }
}

fn call_dcg(m: &mut Machine, [body, start, end]: [Cell; 3]) -> Outcome {
    let (body, module) = strip_module(body, m.context());
    match Body::of(body)? {
        Body::Unknown => Err(Exception::instantiation()),
        Body::NonTerminal => m.call_with(body, module, &[start, end]),
        _ if is_huge(body) && !body.is_acyclic() => Err(Exception::representation("cyclic_term")),
        _ => {
            let goal = translate_body(&mut m.heap, body, start, end)?;
            m.call(goal, module)
        }
    }
}

/// Whether a body has so many control constructs that they may go round. This spares a look at
/// its arguments, which may be large.
fn is_huge(body: Cell) -> bool {
    const MAX_CONSTRUCTS: usize = 1 << 12;
    let mut pending = vec![body];
    for _ in 0..MAX_CONSTRUCTS {
        match pending.pop().map(Body::of) {
            None => return false,
            Some(Ok(Body::Sequence(_, left, right) | Body::Choice(left, right))) => pending.extend([left, right]),
            Some(Ok(Body::Not(inner) | Body::In(_, inner))) => pending.push(inner),
            Some(_) => {}
        }
    }
    true
}

fn dcg_translate_rule(m: &mut Machine, [rule, clause]: [Cell; 2]) -> Throws<bool> {
    let Some([head, body]) = rule.unpack(Atom::GRAMMAR_RULE) else {
        return Ok(false);
    };
    let translated = translate_rule(&mut m.heap, head, body)?;
    Ok(m.unify(clause, translated))
}

/// What a part of a rule's body is.
enum Body {
    /// A variable, or a body in a module that is one.
    Unknown,
    /// Two parts that `,`, `->` or `*->` joins.
    Sequence(Atom, Cell, Cell),
    Choice(Cell, Cell),
    Not(Cell),
    In(Cell, Cell),
    /// A goal that consumes nothing.
    Goal(Cell),
    Terminals,
    NonTerminal,
}

impl Body {
    fn of(body: Cell) -> Throws<Body> {
        match body.view() {
            View::Var => return Ok(Body::Unknown),
            View::String(_) | View::Atom(Atom::NIL) => return Ok(Body::Terminals),
            _ => {}
        }
        let call = args::callable(body)?;
        Ok(match (call.name(), call.arity()) {
            (name @ (Atom::COMMA | Atom::ARROW | Atom::SOFT_ARROW), 2) => {
                Body::Sequence(name, call.arg(0), call.arg(1))
            }
            (Atom::SEMICOLON | Atom::BAR, 2) => Body::Choice(call.arg(0), call.arg(1)),
            (Atom::NOT_PROVABLE, 1) => Body::Not(call.arg(0)),
            (Atom::COLON, 2) => Body::In(call.arg(0), call.arg(1)),
            (Atom::CUT, 0) => Body::Goal(body),
            (Atom::CURLY, 0) => Body::Goal(Atom::TRUE.cell()),
            (Atom::CURLY, 1) => Body::Goal(call.arg(0)),
            (Atom::CONS, 2) => Body::Terminals,
            _ => Body::NonTerminal,
        })
    }
}

/// The clause for `head --> body`, with any terminals that it starts with in its head, where the
/// index sees them.
pub fn compile_rule(heap: &mut Heap, head: Cell, body: Cell) -> Throws<Cell> {
    let clause = translate_rule(heap, head, body)?;
    let first = body.unpack(Atom::COMMA).map_or(body, |[first, _]| first);
    let (own_head, goals) = head_and_body(clause);
    let [test, rest] = goals.unpack(Atom::COMMA).unwrap_or([goals, Atom::TRUE.cell()]);
    match (Body::of(first)?, test.unpack(Atom::EQUALS)) {
        (Body::Terminals, Some([start, list])) if !list.is_var() => {
            heap.bind(start, list);
            Ok(heap.compound(Atom::NECK, &[own_head, rest])?)
        }
        _ => Ok(clause),
    }
}

/// The plain clause for `head --> body`.
fn translate_rule(heap: &mut Heap, head: Cell, body: Cell) -> Throws<Cell> {
    if !head.is_acyclic() || !body.is_acyclic() {
        return Err(Exception::representation("cyclic_term"));
    }
    let (start, end) = (heap.var()?, heap.var()?);
    let (head, goal) = match head.unpack(Atom::COMMA) {
        Some([head, pushback]) => {
            let middle = heap.var()?;
            let goals = [translate_body(heap, body, start, middle)?, translate_body(heap, pushback, end, middle)?];
            (head, heap.compound(Atom::COMMA, &goals)?)
        }
        None => (head, translate_body(heap, body, start, end)?),
    };
    let (plain, module) = strip_module(head, Atom::NIL);
    let mut head = match Body::of(plain)? {
        Body::NonTerminal => extended(heap, plain, start, end)?,
        Body::Unknown | Body::In(..) => return Err(Exception::instantiation()),
        _ => return Err(Exception::permission("define", "dcg_nonterminal", plain)),
    };
    if module != Atom::NIL {
        head = heap.compound(Atom::COLON, &[module.cell(), head])?;
    }
    Ok(heap.compound(Atom::NECK, &[head, goal])?)
}

/// The goal that parses `body` from `start` up to `end`.
fn translate_body(heap: &mut Heap, body: Cell, start: Cell, end: Cell) -> Throws<Cell> {
    let whole = heap.var()?;
    // Each part that is left has a variable in the goal so far, which its own goal is bound to.
    let mut pending = vec![(body.deref(), start, end, whole)];
    while let Some((body, start, end, hole)) = pending.pop() {
        let mut later =
            |heap: &mut Heap, body, start, end| heap.var().inspect(|&hole| pending.push((body, start, end, hole)));
        let goal = match Body::of(body)? {
            Body::Sequence(name, left, right) => {
                let middle = heap.var()?;
                let goals = [later(heap, left, start, middle)?, later(heap, right, middle, end)?];
                heap.compound(name, &goals)?
            }
            Body::Choice(left, right) => {
                let goals = [later(heap, left, start, end)?, later(heap, right, start, end)?];
                heap.compound(Atom::SEMICOLON, &goals)?
            }
            Body::Not(inner) => {
                let anywhere = heap.var()?;
                let inner = later(heap, inner, start, anywhere)?;
                let negation = heap.compound(Atom::NOT_PROVABLE, &[inner])?;
                consuming_nothing(heap, negation, start, end)?
            }
            Body::In(module, inner) => {
                let inner = later(heap, inner, start, end)?;
                heap.compound(Atom::COLON, &[module, inner])?
            }
            Body::Goal(goal) => consuming_nothing(heap, goal, start, end)?,
            Body::Unknown => heap.structure("phrase", &[body, start, end])?,
            Body::Terminals => terminals(heap, body, start, end)?,
            Body::NonTerminal => extended(heap, body, start, end)?,
        };
        heap.bind(hole, goal);
    }
    Ok(whole.deref())
}

fn consuming_nothing(heap: &mut Heap, goal: Cell, start: Cell, end: Cell) -> Throws<Cell> {
    let same = heap.compound(Atom::EQUALS, &[end, start])?;
    Ok(heap.compound(Atom::COMMA, &[goal, same])?)
}

/// The goal that finds a list or a string between `start` and `end`.
fn terminals(heap: &mut Heap, terminals: Cell, start: Cell, end: Cell) -> Throws<Cell> {
    let items = match terminals.view() {
        View::String(text) => text.chars().map(|character| Cell::count(character as usize)).collect(),
        _ if terminals.skip_list().1.is_var() => {
            let append = heap.structure("append", &[terminals, end, start])?;
            return Ok(heap.compound(Atom::COLON, &[Atom::SYSTEM.cell(), append])?);
        }
        _ => args::list(terminals)?,
    };
    let list = heap.list_with_tail(&items, end)?;
    Ok(heap.compound(Atom::EQUALS, &[start, list])?)
}

fn extended(heap: &mut Heap, non_terminal: Cell, start: Cell, end: Cell) -> Throws<Cell> {
    let call = args::callable(non_terminal)?;
    let arguments: Vec<Cell> = call.args().chain([start, end]).collect();
    Ok(heap.compound(call.name(), &arguments)?)
}
