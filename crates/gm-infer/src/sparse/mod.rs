//! The sparse form: a few anchors, from which the matching spreads along the edges. Time and memory
//! grow with the edges.

mod hubless;
mod percolation;

use std::cmp::Reverse;

use gm_core::{Matching, Node, Result, Run};
use gm_model::Model;

use crate::dense::{MOST_PAIRS, Subgraphs};
pub(crate) use hubless::anchors_by_signature;
use percolation::{CLEAR_BARS, EVERY_BAR, percolate};

/// A pair of hubs that is believed this firmly is an anchor. The sampler may still overturn it.
const ANCHOR_BELIEF: f32 = 0.9;

/// A suggested pair may be an anchor although its log-odds are this far below even, since the edges
/// between right anchors soon outvote the wrong ones.
const KNOWLEDGE_ALLOWANCE: f32 = 2.5;

/// Beliefs spread only among hubs that have this many links each to other hubs.
const LEAST_LINKS_AMONG_HUBS: usize = 2;

/// A graph of up to this many nodes is taken whole, however large the other is.
const ALWAYS_WHOLE: usize = 200;

/// How often the hubs that are left over get anchors of their own, at most.
const MOST_FRESH_STARTS: usize = 3;

/// They do only while one in this many of them becomes an anchor.
const HUBS_PER_ANCHOR: usize = 5;

/// Above this many links only the best anchors are spread, since a second answer would double the
/// time and the memory.
const MOST_LINKS_FOR_RIVALS: usize = 1_500_000;

/// Rival sets of anchors: the sure pairs of the dense form on the nodes of highest degree. None if
/// those nodes share too few edges, and no pairs are known.
pub(crate) fn anchors_among_hubs(model: &Model, run: &Run) -> Result<Vec<Matching>> {
    let nothing = Matching::empty(model.a.node_count(), model.b.node_count());
    let mut rivals = match free_hubs(model, &nothing) {
        Some(hubs) => hubs.rivals(ANCHOR_BELIEF, run)?,
        None if model.known().is_empty() => Vec::new(),
        None => vec![nothing],
    };
    // Beliefs that found little would only spread errors, slowly.
    rivals.sort_by_key(|anchors| Reverse(anchors.len()));
    let most = rivals.first().map_or(0, Matching::len);
    rivals.retain(|anchors| 3 * anchors.len() >= 2 * most);
    Ok(rivals)
}

/// A start for each of the `rivals` from [`anchors_among_hubs`].
pub(crate) fn from_hubs(model: &Model, rivals: &[Matching], run: &Run) -> Result<Vec<Matching>> {
    let is_too_large = model.a.link_count() > MOST_LINKS_FOR_RIVALS;
    let rivals = match rivals {
        [one, other] if is_too_large && !model.are_unrelated(one, other) => &rivals[..1],
        all => all,
    };
    rivals.iter().zip(0..).map(|(anchors, index)| spread(model, anchors, index, run)).collect()
}

/// The start that spreads from `anchors` as far as it can.
pub(crate) fn from_anchors(model: &Model, anchors: &Matching, run: &Run) -> Matching {
    percolate(model, anchors, EVERY_BAR, run)
}

/// A start whose anchors are the pairs that priors and attributes alone single out.
pub(crate) fn from_knowledge(model: &Model, run: &Run) -> Matching {
    let knowledge = model.knowledge();
    let by_chance = (model.b.node_count() as f32).ln();
    let lead = |i| {
        let suggested = knowledge.suggested(i);
        let second = suggested.get(1).map_or(0.0, |&a| knowledge.term(i, a));
        let &best = suggested.first()?;
        Some((knowledge.term(i, best) - second.max(by_chance - KNOWLEDGE_ALLOWANCE), i, best))
    };
    let mut leads: Vec<_> = model.a.nodes().filter_map(lead).collect();
    leads.sort_by(|x, y| y.0.total_cmp(&x.0));
    let mut anchors = model.known().clone();
    leads.iter().filter(|lead| lead.0 > 1.0).for_each(|&(_, i, a)| _ = anchors.try_pair(i, a));
    from_anchors(model, &anchors, run)
}

/// A start whose anchors are pairs that `best` contradicts. It is like `best` where they do not reach.
pub(crate) fn from_dissent(
    model: &Model,
    anchors: &Matching,
    best: &Matching,
    run: &Run,
) -> Matching {
    let mut start = from_anchors(model, anchors, run);
    best.pairs().for_each(|(i, a)| _ = start.try_pair(i, a));
    start
}

/// Spreads from `anchors`. A community that hangs by a few edges cannot be entered from outside, so
/// the hubs that are left over get anchors of their own.
fn spread(model: &Model, anchors: &Matching, index: usize, run: &Run) -> Result<Matching> {
    let mut matching = percolate(model, anchors, CLEAR_BARS, run);
    // Where the best hubs gave nothing that spreads, lesser ones will not.
    let fresh_starts = if 2 * matching.len() > 3 * anchors.len() { MOST_FRESH_STARTS } else { 0 };
    for _ in (0..fresh_starts).take_while(|_| !run.should_stop()) {
        let Some(hubs) = free_hubs(model, &matching) else { break };
        let found = hubs.answer(index, ANCHOR_BELIEF, run)?;
        if found.len() * HUBS_PER_ANCHOR < hubs.most_pairs() {
            break;
        }
        found.pairs().for_each(|(i, a)| _ = matching.try_pair(i, a));
        matching = percolate(model, &matching, CLEAR_BARS, run);
    }
    Ok(from_anchors(model, &matching, run))
}

/// As many free nodes of highest degree as the dense form takes; or none, if they have too few links
/// among them.
fn free_hubs<'m>(model: &'m Model, matching: &Matching) -> Option<Subgraphs<'m>> {
    let free: [Vec<Node>; 2] = [
        model
            .a
            .by_degree()
            .iter()
            .copied()
            .filter(|&i| matching.partner_of_a(i).is_none())
            .collect(),
        model
            .b
            .by_degree()
            .iter()
            .copied()
            .filter(|&a| matching.partner_of_b(a).is_none())
            .collect(),
    ];
    let small = free[0].len().min(free[1].len());
    if small == 0 || model.is_mesh() {
        return None;
    }
    // The same share of each graph, since a hub is a hub in both.
    let share = (MOST_PAIRS as f64 / (free[0].len() * free[1].len()) as f64).sqrt().min(1.0);
    let of_small = ((share * small as f64) as usize).max(small.min(ALWAYS_WHOLE));
    let count =
        |nodes: &[Node]| if nodes.len() == small { of_small } else { MOST_PAIRS / of_small };
    let hubs = Subgraphs::on(model, free.map(|nodes| highest(&nodes, count(&nodes)).to_vec()));
    hubs.have_links(LEAST_LINKS_AMONG_HUBS).then_some(hubs)
}

/// The last `count` of nodes that are ordered by degree.
fn highest(by_degree: &[Node], count: usize) -> &[Node] {
    &by_degree[by_degree.len().saturating_sub(count)..]
}
