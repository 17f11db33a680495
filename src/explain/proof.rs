//! The proof of an answer: the calls that have exited, and that backtracking has not undone.

use rustc_hash::FxHashMap;

use super::frame::{Context, Frame, Kind, State};
use super::naming::Naming;
use super::tree::{Node, Role, unfold};
use super::wording::clause_place;
use crate::heap::Compound;
use crate::vm::{Machine, Throws};

pub fn note_exit(m: &mut Machine, context: Context, frame: Frame) -> Throws<()> {
    let proof = (m.heap).list_with_tail(&[frame.cell()], context.get(State::Proof))?;
    context.set(&mut m.heap, State::Proof, proof)
}

/// The proof of the answer that has just been found.
pub fn nodes(m: &Machine, context: Context, budget: usize) -> Vec<Node> {
    let mut calls = FxHashMap::<usize, Vec<Frame>>::default();
    for frame in context.get(State::Proof).items().map(Frame::of) {
        let caller = frame.parent().map_or(0, Frame::id);
        calls.entry(caller).or_default().push(frame);
    }
    let top = context.top();
    let root = match calls.get(&top.id()).map(Vec::as_slice) {
        Some(&[only]) if only.goal() == top.goal() => only,
        _ => top,
    };
    unfold(root, budget, |frame| {
        let mut below = calls.remove(&frame.id()).unwrap_or_default();
        below.reverse();
        let role = match below[..] {
            [] => Role::Success,
            _ => Role::Goal,
        };
        let reason = match (frame.kind(), frame.clause()) {
            (_, Some(clause)) => Some(clause_place(m, clause)),
            _ if is_negation(m, frame) => Some("the goal has no proof".to_owned()),
            (Kind::Library, _) => Some("built in".to_owned()),
            _ => None,
        };
        let naming = Naming::of(top.site().scope()).with_callers(frame);
        let mut node = Node::new(role, naming.goal(m, frame.goal()));
        node.notes.extend(reason);
        (node, below)
    })
}

/// Whether the goal is `\+ Goal` or `not(Goal)`.
pub fn is_negation(m: &Machine, frame: Frame) -> bool {
    let is_not = |call: Compound| &*m.heap.text(call.name()) == "not";
    frame.kind() == Kind::Negation || (frame.kind() == Kind::Library && frame.goal().as_compound().is_some_and(is_not))
}
