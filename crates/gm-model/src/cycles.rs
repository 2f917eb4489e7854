//! Two matchings differ in cycles, each of which can change without a clash. Which cycles to adopt
//! is a problem with one switch for each, and edges between cycles tie their switches together.

use gm_core::{Matching, Node};

use crate::chain::Chain;

/// A region has at least this many nodes. Smaller parts are left to the clusters.
pub(crate) const LEAST_REGION: usize = 24;

/// Nodes of A whose partners in the other matching only fit together.
pub(crate) struct Cycle {
    pub(crate) nodes: Vec<Node>,
    /// The change in log-probability if this cycle alone were adopted now.
    pub(crate) change: f32,
    /// Other cycles, each with what adopting both adds to their two changes.
    pub(crate) ties: Vec<(usize, f32)>,
    pub(crate) is_adopted: bool,
}

impl Chain<'_> {
    /// Gives `nodes` their partners in `rival`, and returns the change in log-probability.
    pub(crate) fn impose(&mut self, rival: &Matching, nodes: &[Node]) -> f32 {
        let parted: f32 = nodes.iter().map(|&i| self.remove(i)).sum();
        parted
            + nodes
                .iter()
                .filter_map(|&i| Some(self.insert(i, rival.partner_of_a(i)?)))
                .sum::<f32>()
    }

    /// The cycles in which `rival` differs.
    pub(crate) fn cycles(&mut self, rival: &Matching) -> Vec<Cycle> {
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

/// The large groups of cycles that pull on each other, such as one mirrored lobe of a brain: the
/// nodes of each, and about what adopting it would change.
pub(crate) fn regions(cycles: &[Cycle]) -> Vec<(Vec<Node>, f32)> {
    let (mut regions, mut region_of) = (Vec::new(), vec![None; cycles.len()]);
    for first in 0..cycles.len() {
        if *region_of[first].get_or_insert(first) != first {
            continue;
        }
        let (mut members, mut next, mut change) = (vec![first], 0, 0.0);
        while let Some(cycle) = members.get(next).map(|&member| &cycles[member]) {
            for &(other, tie) in &cycle.ties {
                if tie > 0.0 && region_of[other].is_none() {
                    region_of[other] = Some(first);
                    members.push(other);
                }
            }
            next += 1;
        }
        for cycle in members.iter().map(|&member| &cycles[member]) {
            let within = cycle.ties.iter().filter(|tie| region_of[tie.0] == Some(first));
            change += cycle.change + within.map(|tie| tie.1 / 2.0).sum::<f32>();
        }
        let nodes = nodes_of(&members, cycles);
        regions.extend((nodes.len() >= LEAST_REGION).then_some((nodes, change)));
    }
    regions
}

pub(crate) fn nodes_of(cluster: &[usize], cycles: &[Cycle]) -> Vec<Node> {
    cluster.iter().flat_map(|&cycle| &cycles[cycle].nodes).copied().collect()
}
