//! Annealing along the edges, for graphs too large for a table of all swaps.

use gm_core::{Matching, Node, Random, Run};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::overlap::Overlap;

/// The first temperature of each chain, in kept edges. The cool one repairs a good start, and the
/// warm one rebuilds a poor one.
const HEATS: [f64; 2] = [0.12, 0.35];
/// Neighbours visited by a chain, for each node, within the limits below. More keeps more edges.
const VISITS_PER_NODE: usize = 4000;
const MOST_VISITS: usize = 40_000_000;
/// Temperatures on the way down.
const STAGES: usize = 200;

/// The best matching found from `start`. If it `persists`, ever longer rounds fill the time limit.
pub(super) fn climb(overlap: &Overlap, start: Matching, persists: bool, run: &Run) -> Matching {
    let a = overlap.problem.a();
    let visits = (VISITS_PER_NODE * a.node_count()).min(MOST_VISITS);
    let mut proposals = visits / (1 + a.outgoing().arc_count() / a.node_count());
    let (mut best, bound) = (start, overlap.counted_bound());
    for round in 0.. {
        let anneal = |(chain, &heat): (usize, &f64)| {
            let random = run.random((round * HEATS.len() + chain) as u64);
            Chain { overlap, matching: best.clone(), random }.anneal(heat, proposals, run)
        };
        let found: Vec<_> = HEATS.par_iter().enumerate().map(anneal).collect();
        let costed =
            std::iter::once(best).chain(found).map(|matching| (overlap.cost(&matching), matching));
        let (cost, cheapest) = costed.min_by(|x, y| x.0.total_cmp(&y.0)).expect("there is a start");
        best = cheapest;
        if cost <= bound || !persists || run.should_stop() {
            break;
        }
        proposals += proposals / 2;
    }
    best
}

struct Chain<'o> {
    overlap: &'o Overlap<'o>,
    matching: Matching,
    random: Random,
}

impl Chain<'_> {
    fn anneal(mut self, heat: f64, proposals: usize, run: &Run) -> Matching {
        for stage in (0..STAGES).take_while(|_| !run.should_stop()) {
            run.report("keeping more edges", stage, STAGES);
            let temperature =
                heat * self.overlap.edge_saving * (1.0 - stage as f64 / STAGES as f64);
            for _ in 0..proposals.div_ceil(STAGES) {
                let (a, b) = self.propose();
                let tolerated = temperature * self.random.random::<f64>().ln();
                self.try_swap(a, b, tolerated);
            }
        }
        self.drop_costly_pairs();
        self.matching
    }

    /// A pair that would keep some edge, or now and then any pair.
    fn propose(&mut self) -> (Node, Node) {
        let (a, b, random) = (self.overlap.problem.a(), self.overlap.problem.b(), &mut self.random);
        let node = random.random_range(a.nodes());
        let [there, back] = if random.random() {
            [a.outgoing(), b.incoming()]
        } else {
            [a.incoming(), b.outgoing()]
        };
        let neighbour = there.neighbours(node).choose(random).filter(|_| random.random_ratio(7, 8));
        let image = neighbour.and_then(|&neighbour| self.matching.partner_of_a(neighbour));
        let partner = image.and_then(|image| back.neighbours(image).choose(random).copied());
        (node, partner.unwrap_or_else(|| random.random_range(b.nodes())))
    }

    /// Pairs `a` with `b`, and their partners with each other, if that saves at least `tolerated`.
    fn try_swap(&mut self, a: Node, b: Node, tolerated: f64) {
        let known = self.overlap.problem.known_pairs();
        let (held, holder) = (self.matching.partner_of_a(a), self.matching.partner_of_b(b));
        if held == Some(b) || known.partner_of_a(a).or(known.partner_of_b(b)).is_some() {
            return;
        }
        let old = [Some(a).zip(held), holder.zip(Some(b))];
        let new = [Some((a, b)), holder.zip(held)];
        let mut saved = -old.into_iter().flatten().map(|pair| self.remove(pair)).sum::<f64>();
        for (a, b) in new.into_iter().flatten() {
            saved += self.overlap.saving_of(&self.matching, a, b);
            self.matching.try_pair(a, b);
        }
        if saved < tolerated {
            for (a, _) in new.into_iter().flatten() {
                self.matching.unpair(a);
            }
            for (a, b) in old.into_iter().flatten() {
                self.matching.try_pair(a, b);
            }
        }
    }

    /// Returns what the pair saved.
    fn remove(&mut self, (a, b): (Node, Node)) -> f64 {
        self.matching.unpair(a);
        self.overlap.saving_of(&self.matching, a, b)
    }

    fn drop_costly_pairs(&mut self) {
        if self.overlap.may_leave_both() {
            let known = self.overlap.problem.known_pairs();
            for (a, b) in self.matching.clone().pairs() {
                if self.remove((a, b)) >= 0.0 || known.partner_of_a(a).is_some() {
                    self.matching.try_pair(a, b);
                }
            }
        }
    }
}
