//! The kinds of edge that both graphs have.

use std::borrow::Cow;
use std::cmp::Reverse;

use gm_core::{Graph, Matching, Problem, Result};

use super::ENOUGH_WITNESSES;
use crate::levels::MOST_KINDS;

/// Kinds are told apart only if this share of the kept edges keeps its kind. Below it, an edge that
/// changes kind would too often count as two lost ones.
const LEAST_AGREEMENT: f64 = 0.75;

/// The edges of one kind, in A and in B.
pub type Kind<'g> = [Cow<'g, Graph>; 2];

/// The largest shared layers, and all other edges as one more; none if that is just the graphs.
pub(super) fn shared<'g>(problem: &Problem<'g>) -> Result<Vec<Kind<'g>>> {
    let mut shared: Vec<_> = problem.shared_layers().into_iter().map(|layer| layer.1).collect();
    shared.retain(|[a, b]| a.edge_count().min(b.edge_count()) > 0);
    shared.sort_by_key(|[a, b]| Reverse(a.edge_count().min(b.edge_count())));
    shared.truncate(MOST_KINDS - 1);
    let rest = [(0, problem.a()), (1, problem.b())].map(|(side, graph)| {
        let others = graph
            .layers()
            .filter(|layer| shared.iter().all(|kind| !std::ptr::eq(kind[side], layer.1)));
        others.map(|(name, layer)| (name.to_owned(), layer.clone())).collect::<Vec<_>>()
    });
    if shared.is_empty() || (shared.len() == 1 && rest.iter().all(Vec::is_empty)) {
        return Ok(Vec::new());
    }
    let mut kinds: Vec<Kind> = shared.into_iter().map(|kind| kind.map(Cow::Borrowed)).collect();
    if rest.iter().all(|layers| !layers.is_empty()) {
        let [a, b] = rest.map(Graph::from_layers);
        kinds.push([a?, b?].map(Cow::Owned));
    }
    Ok(kinds)
}

/// Whether the edges that `witnesses` keep also keep their kind, or are too few to tell.
pub(super) fn agree(kinds: &[Kind], problem: &Problem, witnesses: &Matching) -> bool {
    let (mut kept, mut alike) = (0, 0);
    for (i, j, _) in problem.a().edges() {
        if let Some((a, b)) = witnesses.partner_of_a(i).zip(witnesses.partner_of_a(j))
            && problem.b().has_edge(a, b)
        {
            kept += 1;
            let in_both = |[ours, theirs]: &Kind| ours.has_edge(i, j) && theirs.has_edge(a, b);
            alike += usize::from(kinds.iter().any(in_both));
        }
    }
    kept < ENOUGH_WITNESSES || alike as f64 >= LEAST_AGREEMENT * kept as f64
}
