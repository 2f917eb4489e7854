//! Compares two matchings part by part: adopts what the other does better, and weighs the rest.
//!
//! Two matchings differ in cycles, each of which can change without a clash. Which cycles to adopt
//! is a problem with one switch for each, and edges between cycles tie their switches together.

use gm_core::{Matching, Node};

use crate::chain::Chain;
use crate::doubt::Doubt;

/// A cluster may hold this many cycles divided by the number of cycles, which lets whole halves of a
/// small graph change at once and keeps large ones linear.
const CLUSTER_BUDGET: usize = 6000;

/// A cluster may always hold this many cycles.
const LEAST_CLUSTER_LIMIT: usize = 12;

/// Nodes of A whose partners in the other matching only fit together.
struct Cycle {
    nodes: Vec<Node>,
    /// The change in log-probability if this cycle alone were adopted now.
    change: f32,
    /// Other cycles, each with what adopting both adds to their two changes.
    ties: Vec<(usize, f32)>,
    is_adopted: bool,
}

impl Chain<'_> {
    /// Adopts each part of `rival` that is likelier than the present one.
    pub(crate) fn fuse(&mut self, rival: &Matching) {
        self.compare(rival, true, |_, _, _| {});
    }

    /// Adds to `doubts` each part of `rival` that is nearly as likely as the present one.
    pub(crate) fn weigh(&mut self, rival: &Matching, doubts: &mut Vec<Doubt>) {
        self.compare(rival, false, |chain, nodes, change| {
            let odds = chain.odds_of(nodes, change.min(0.0));
            if odds > Doubt::LEAST_ODDS {
                doubts.extend(nodes.iter().map(|&node| Doubt {
                    node,
                    partner: rival.partner_of_a(node),
                    odds,
                }));
            }
        });
    }

    fn compare(
        &mut self,
        rival: &Matching,
        may_adopt: bool,
        mut turned_down: impl FnMut(&mut Self, &[Node], f32),
    ) {
        let mut cycles = self.cycles(rival);
        let mut search = ClusterSearch::new(cycles.len());
        let mut weighed = std::collections::HashSet::new();
        let mut is_weighed = vec![false; cycles.len()];
        for seed in 0..cycles.len() {
            if cycles[seed].is_adopted || is_weighed[seed] {
                continue;
            }
            let (cluster, expected) = search.best_with(seed, &cycles);
            let nodes: Vec<Node> =
                cluster.iter().flat_map(|&cycle| &cycles[cycle].nodes).copied().collect();
            let mut sorted = cluster.to_vec();
            sorted.sort_unstable();
            if expected < 0.0 || !may_adopt {
                if !may_adopt && expected > -40.0 && !weighed.contains(&sorted) {
                    let change = self.impose(rival, &nodes);
                    self.undo();
                    turned_down(self, &nodes, change);
                    weighed.insert(sorted);
                }
                // Every cycle of a large cluster would find the same one again.
                if cluster.len() > LEAST_CLUSTER_LIMIT {
                    cluster.iter().for_each(|&cycle| is_weighed[cycle] = true);
                }

                continue;
            }
            let change = self.impose(rival, &nodes);
            self.conclude(change >= 0.0);
            if change < 0.0 {
                turned_down(self, &nodes, change);
                continue;
            }
            for &cycle in cluster {
                cycles[cycle].is_adopted = true;
                for (other, tie) in std::mem::take(&mut cycles[cycle].ties) {
                    cycles[other].change += tie;
                }
            }
        }
        self.moved.clear();
    }

    fn impose(&mut self, rival: &Matching, nodes: &[Node]) -> f32 {
        let parted: f32 = nodes.iter().map(|&i| self.remove(i)).sum();
        parted
            + nodes
                .iter()
                .filter_map(|&i| Some(self.insert(i, rival.partner_of_a(i)?)))
                .sum::<f32>()
    }

    fn cycles(&mut self, rival: &Matching) -> Vec<Cycle> {
        let mut cycle_of = vec![None; self.model.a.node_count()];
        let mut cycles = Vec::new();
        for first in self.model.a.nodes() {
            if self.matching.partner_of_a(first) == rival.partner_of_a(first)
                || cycle_of[first as usize].is_some()
            {
                continue;
            }
            let (mut nodes, mut waiting) = (Vec::new(), vec![first]);
            while let Some(i) = waiting.pop() {
                if cycle_of[i as usize].replace(cycles.len()).is_none() {
                    nodes.push(i);
                    waiting
                        .extend(rival.partner_of_a(i).and_then(|a| self.matching.partner_of_b(a)));
                    waiting
                        .extend(self.matching.partner_of_a(i).and_then(|a| rival.partner_of_b(a)));
                }
            }
            let change = self.impose(rival, &nodes);
            self.undo();
            cycles.push(Cycle { nodes, change, ties: Vec::new(), is_adopted: false });
        }
        for (index, Cycle { nodes, ties, .. }) in cycles.iter_mut().enumerate() {
            for &i in &*nodes {
                self.scorer.ties(&self.noise, [&self.matching, rival], i, |j, tie| {
                    ties.extend(
                        cycle_of[j as usize]
                            .filter(|&other| other != index)
                            .map(|other| (other, tie)),
                    );
                });
            }
            ties.sort_by_key(|tie| tie.0);
            ties.dedup_by(|later, first| {
                later.0 == first.0 && {
                    first.1 += later.1;
                    true
                }
            });
        }
        cycles
    }
}

/// Grows a cluster of cycles greedily, through losses too, and keeps its best stage (as Kernighan
/// and Lin do for graph cuts).
struct ClusterSearch {
    limit: usize,
    cluster: Vec<usize>,
    /// The cycles tied to the cluster and not in it.
    border: Vec<usize>,
    /// What the cluster adds to each cycle's change, if it has been reached.
    pull: Vec<Option<f32>>,
}

impl ClusterSearch {
    fn new(cycles: usize) -> Self {
        let limit = LEAST_CLUSTER_LIMIT.max(CLUSTER_BUDGET / cycles.max(1));
        Self {
            limit: if cycles < 200 { cycles } else { limit },
            cluster: Vec::new(),
            border: Vec::new(),
            pull: vec![None; cycles],
        }
    }

    /// The best cluster found that holds `seed`, and its change in log-probability.
    fn best_with(&mut self, seed: usize, cycles: &[Cycle]) -> (&[usize], f32) {
        self.cluster
            .drain(..)
            .chain(self.border.drain(..))
            .for_each(|cycle| self.pull[cycle] = None);
        self.border.push(seed);
        self.pull[seed] = Some(0.0);
        let (mut total, mut best) = (0.0, (0, f32::MIN));
        while self.cluster.len() < self.limit {
            let changes = self
                .border
                .iter()
                .map(|&cycle| cycles[cycle].change + self.pull[cycle].unwrap_or(0.0));
            // An untied cycle that is free to change would otherwise be taken first, and is not ours.
            let tied = changes.enumerate().filter(|&(place, _)| {
                self.cluster.is_empty() || self.pull[self.border[place]] > Some(0.0)
            });
            let Some((place, change)) = tied.max_by(|x, y| x.1.total_cmp(&y.1)) else { break };
            let next = self.border.swap_remove(place);
            self.cluster.push(next);
            total += change;
            if total > best.1 + 1e-3 {
                best = (self.cluster.len(), total);
            }
            for &(other, tie) in cycles[next].ties.iter().filter(|tie| !cycles[tie.0].is_adopted) {
                *self.pull[other].get_or_insert_with(|| {
                    self.border.push(other);
                    0.0
                }) += tie;
            }
        }
        (&self.cluster[..best.0], best.1)
    }
}
