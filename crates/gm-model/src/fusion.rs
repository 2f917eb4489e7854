//! Compares two matchings part by part: adopts what the other does better, and weighs the rest.
//!
//! Two matchings differ in cycles, each of which can change without a clash. Which cycles to adopt
//! is a problem with one switch for each, and edges between cycles tie their switches together.

use std::collections::HashSet;

use gm_core::{Matching, Node};

use crate::chain::Chain;
use crate::doubt::Doubt;

/// With at most this many cycles, a cluster may hold them all, as a mirror image does.
const FEW_CYCLES: usize = 200;

/// Else it may hold this many, which keeps the search linear.
const MOST_IN_CLUSTER: usize = 12;

/// A cluster that loses more log-probability than this raises no doubt.
const MOST_LOSS: f32 = 40.0;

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
        let mut cycles = self.cycles(rival);
        let mut search = ClusterSearch::new(cycles.len());
        for seed in 0..cycles.len() {
            let Some((cluster, _)) = search.best_with(seed, &cycles).filter(|found| found.1 >= 0.0)
            else {
                continue;
            };
            let change = self.impose(rival, &nodes_of(cluster, &cycles));
            self.conclude(change >= 0.0);
            for &cycle in cluster.iter().filter(|_| change >= 0.0) {
                cycles[cycle].is_adopted = true;
                for (other, tie) in std::mem::take(&mut cycles[cycle].ties) {
                    cycles[other].change += tie;
                }
            }
        }
        self.moved.clear();
    }

    /// The parts of `rival` that are nearly as likely as the present ones.
    pub(crate) fn weigh(&mut self, rival: &Matching) -> Vec<Doubt> {
        let cycles = self.cycles(rival);
        let mut search = ClusterSearch::new(cycles.len());
        let (mut doubts, mut weighed) = (Vec::new(), HashSet::new());
        for seed in 0..cycles.len() {
            let Some((cluster, _)) =
                search.best_with(seed, &cycles).filter(|found| found.1 > -MOST_LOSS)
            else {
                continue;
            };
            let mut nodes = nodes_of(cluster, &cycles);
            nodes.sort_unstable();
            if weighed.insert(nodes.clone()) {
                // Ties leave out the edges of nodes that only one matching holds, so measure again.
                let change = self.impose(rival, &nodes);
                self.undo();
                let odds = self.odds_of(&nodes, change.min(0.0));
                let of_node = |&node| Doubt { node, partner: rival.partner_of_a(node), odds };
                doubts.extend(nodes.iter().filter(|_| odds > Doubt::LEAST_ODDS).map(of_node));
            }
        }
        doubts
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

fn nodes_of(cluster: &[usize], cycles: &[Cycle]) -> Vec<Node> {
    cluster.iter().flat_map(|&cycle| &cycles[cycle].nodes).copied().collect()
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
    /// Whether a cycle was in a large cluster, which it would only find again.
    is_spent: Vec<bool>,
}

impl ClusterSearch {
    fn new(cycles: usize) -> Self {
        let limit = if cycles <= FEW_CYCLES { cycles } else { MOST_IN_CLUSTER };
        Self {
            limit,
            cluster: Vec::new(),
            border: Vec::new(),
            pull: vec![None; cycles],
            is_spent: vec![false; cycles],
        }
    }

    /// The best cluster found that holds `seed`, and its change in log-probability; none if that is
    /// known already.
    fn best_with(&mut self, seed: usize, cycles: &[Cycle]) -> Option<(&[usize], f32)> {
        if cycles[seed].is_adopted || self.is_spent[seed] {
            return None;
        }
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
        let cluster = &self.cluster[..best.0];
        if cluster.len() > MOST_IN_CLUSTER {
            cluster.iter().for_each(|&cycle| self.is_spent[cycle] = true);
        }
        Some((cluster, best.1))
    }
}
