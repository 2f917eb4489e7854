//! Matches small components. Anchors do not reach them, and one that is entered by a wrong pair
//! stays wrong, since no outside edge corrects it. So each is grown from several places.

use gm_core::{Matching, Node, Run};
use gm_model::{Model, tasks_per_scratch};
use rayon::prelude::*;

use super::growth::Growth;

/// Nodes of an island from which it is grown in each round, and partners tried for each.
const CENTRES: usize = 3;
const TRIES: usize = 6;

/// Islands that found no good place try again among the nodes that are left.
const ROUNDS: usize = 4;

/// The free nodes, nearest in degree, whose signatures are compared with a centre's.
const MOST_COMPARED: usize = 600;

/// Until the last round, a place must keep this share of the links at its nodes. Wrong places
/// seldom do.
const GOOD_SHARE: f32 = 0.8;

/// A place that keeps this share ends the search.
const CLEAR_SHARE: f32 = 0.92;

/// What a lost link costs, where a kept one adds 1.
const LOST_COST: f32 = 3.0;

/// The pairs of one island, and what they do to the links at its nodes and at their partners.
struct Place {
    pairs: Vec<(Node, Node)>,
    value: f32,
    kept_share: f32,
}

/// `matching`, with each small component of A where it fits best.
pub(crate) fn with_islands(model: &Model, matching: &Matching, run: &Run) -> Matching {
    let mut waiting = model.islands().to_vec();
    if waiting.is_empty() || run.should_stop() {
        return matching.clone();
    }
    run.report("placing small components", 0, 1);
    let mut placed = matching.clone();
    waiting.iter().flatten().for_each(|&i| _ = placed.unpair(i));
    for round in (0..ROUNDS).take_while(|_| !run.should_stop()) {
        let free = FreeNodes::new(model, &placed);
        let search = |growth: &mut Growth, island: Vec<Node>| {
            growth.random = run.random((round as u64) << 32 | u64::from(island[0]));
            let given = island.iter().filter_map(|&i| Some((i, matching.partner_of_a(i)?)));
            given.for_each(|(i, a)| growth.add(i, a));
            let mut best = grown(growth, model, &island);
            let centres = island.iter().cycle().skip(round * CENTRES).take(CENTRES);
            let seeds = centres.flat_map(|&i| free.most_like(i).map(move |a| (i, a)));
            for (i, a) in seeds {
                if best.kept_share >= CLEAR_SHARE || run.should_stop() {
                    break;
                }
                growth.add(i, a);
                best = std::cmp::max_by(grown(growth, model, &island), best, |x, y| {
                    x.value.total_cmp(&y.value)
                });
            }
            (best, island)
        };
        let least = tasks_per_scratch(waiting.len()).max(16);
        let blank = || Growth::holding(model, &placed, run.random(0));
        let mut found: Vec<_> =
            waiting.into_par_iter().with_min_len(least).map_init(blank, search).collect();
        // A large island has one place, which a small one that fits anywhere must not take.
        found.sort_by(|x, y| y.0.value.total_cmp(&x.0.value));
        waiting = Vec::new();
        for (place, island) in found {
            let is_free = place.pairs.iter().all(|&(_, a)| placed.partner_of_b(a).is_none());
            if round + 1 == ROUNDS || (is_free && place.kept_share >= GOOD_SHARE) {
                place.pairs.into_iter().for_each(|(i, a)| _ = placed.try_pair(i, a));
            } else {
                waiting.push(island);
            }
        }
    }
    placed
}

/// Grows the pairs that were just added over the rest of `island`, and takes them all back.
fn grown(growth: &mut Growth, model: &Model, island: &[Node]) -> Place {
    island.iter().for_each(|&i| growth.wake(i));
    growth.grow(usize::MAX);
    let (pairs, with) = (growth.added(), growth.edges_kept());
    growth.go_back();
    let kept = 4.0 * (with - growth.edges_kept()) as f32;
    let ours = island.iter().map(|&i| model.a.degree(i));
    let links = ours.chain(pairs.iter().map(|&(_, a)| model.b.degree(a))).sum::<usize>() as f32;
    let knowledge: f32 = pairs.iter().map(|&(i, a)| model.knowledge().term(i, a)).sum();
    Place { pairs, value: kept - LOST_COST * (links - kept) + knowledge, kept_share: kept / links }
}

/// The free nodes of B, in an order in which like nodes lie close together.
struct FreeNodes<'m> {
    model: &'m Model,
    keyed: Vec<((usize, f32), Node)>,
}

impl<'m> FreeNodes<'m> {
    fn new(model: &'m Model, matching: &Matching) -> Self {
        let [_, of_b] = model.signatures().expect("the model is one of graphs");
        let free = model.b.nodes().filter(|&a| matching.partner_of_b(a).is_none());
        let mut keyed: Vec<_> = free.map(|a| ((model.b.degree(a), of_b.at(a)[0][1]), a)).collect();
        keyed.sort_by(|x, y| x.0.0.cmp(&y.0.0).then(x.0.1.total_cmp(&y.0.1)));
        Self { model, keyed }
    }

    fn most_like(&self, i: Node) -> impl Iterator<Item = Node> + use<> {
        let Self { model, keyed } = self;
        let width = MOST_COMPARED.min(keyed.len());
        let [of_a, _] = model.signatures().expect("the model is one of graphs");
        let place = keyed.partition_point(|x| x.0 < (model.a.degree(i), of_a.at(i)[0][1]));
        let near = &keyed[place.saturating_sub(width / 2).min(keyed.len() - width)..][..width];
        let likeness = |a| model.pair_term(i, a) + model.knowledge().term(i, a);
        let mut near: Vec<_> = near.iter().map(|&(_, a)| (likeness(a), a)).collect();
        if near.len() > TRIES {
            near.select_nth_unstable_by(TRIES, |x, y| y.0.total_cmp(&x.0));
            near.truncate(TRIES);
        }
        near.sort_by(|x, y| y.0.total_cmp(&x.0));
        near.into_iter().map(|found| found.1)
    }
}
