//! Finds where terms loop back on themselves, so that writing them ends.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::term::{Shape, TermView};

/// A term that unfolds into at most this many nodes is proved finite without hashing.
const SMALL: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    /// Its arguments are being visited.
    Open,
    Finished,
}

/// Compounds that contain themselves. Every cycle under `roots` passes through one of them.
pub fn cycle_points<V: TermView>(view: &V, roots: &[V::Node]) -> Vec<V::Node> {
    cycle_points_until(view, roots, |_| false)
}

/// Like [`cycle_points`], without entering the arguments for which `stop` holds.
pub(super) fn cycle_points_until<V: TermView>(
    view: &V,
    roots: &[V::Node],
    stop: impl Fn(V::Node) -> bool,
) -> Vec<V::Node> {
    let mut points = Vec::new();
    if roots.iter().all(|&root| view.is_known_finite(root)) || is_small(view, roots) {
        return points;
    }
    let mut visits = FxHashMap::default();
    let mut path = Vec::new();
    for &root in roots {
        let mut entering = Some(root);
        loop {
            if let Some(node) = entering.take()
                && let Shape::Compound(_, arity) = view.shape(node)
            {
                let visit = visits.entry(node).and_modify(|visit| {
                    if std::mem::replace(visit, Visit::Finished) == Visit::Open {
                        points.push(node);
                    }
                });
                visit.or_insert_with(|| {
                    path.push((node, 0..arity));
                    Visit::Open
                });
            }
            let Some((node, args)) = path.last_mut() else {
                break;
            };
            if let Some(index) = args.next() {
                entering = Some(view.arg(*node, index)).filter(|&arg| !stop(arg));
            } else {
                visits.insert(*node, Visit::Finished);
                path.pop();
            }
        }
    }
    points
}

fn is_small<V: TermView>(view: &V, roots: &[V::Node]) -> bool {
    let mut pending: SmallVec<[V::Node; 32]> = SmallVec::from_slice(roots);
    let mut size = 0;
    while let Some(node) = pending.pop() {
        if let Shape::Compound(_, arity) = view.shape(node) {
            size += arity;
            if size > SMALL {
                return false;
            }
            pending.extend((0..arity).rev().map(|index| view.arg(node, index)));
        }
    }
    true
}
