//! Compares two matchings part by part: adopts what the other does better, and weighs the rest.

use std::collections::HashSet;

use gm_core::{Matching, Node};

use crate::chain::Chain;
use crate::clusters::ClusterSearch;
use crate::cycles::{LEAST_REGION, nodes_of, regions};
use crate::doubt::Doubt;
use crate::mirror;

/// A cluster that loses more log-probability than this raises no doubt.
const MOST_LOSS: f32 = 40.0;

impl Chain<'_> {
    /// Adopts each part of `rival` that is likelier than the present one.
    pub(crate) fn fuse(&mut self, rival: &Matching) {
        let mut cycles = self.cycles(rival);
        for (nodes, change) in regions(&cycles) {
            let is_decided = mirror::knowledge_decides(
                self.model,
                &mut self.scorer,
                [rival, &self.matching],
                &nodes,
            );
            // Between a region and its mirror image, the score is noise.
            if is_decided && self.odds_of_region(rival, &nodes) == 1.0 {
                self.impose(rival, &nodes);
                self.conclude(true);
            } else if change > 0.0 {
                self.adopt_if_likelier(rival, &nodes);
            }
        }
        if !self.moved.is_empty() {
            cycles = self.cycles(rival);
        }
        let mut search = ClusterSearch::new(cycles.len());
        for seed in 0..cycles.len() {
            let Some((cluster, _)) = search.best_with(seed, &cycles).filter(|found| found.1 >= 0.0)
            else {
                continue;
            };
            let is_adopted = self.adopt_if_likelier(rival, &nodes_of(cluster, &cycles));
            for &cycle in cluster.iter().filter(|_| is_adopted) {
                cycles[cycle].is_adopted = true;
                for (other, tie) in std::mem::take(&mut cycles[cycle].ties) {
                    cycles[other].change += tie;
                }
            }
        }
        self.moved.clear();
    }

    fn adopt_if_likelier(&mut self, rival: &Matching, nodes: &[Node]) -> bool {
        let is_adopted = !self.is_ruled_out(rival, nodes) && self.impose(rival, nodes) >= 0.0;
        self.conclude(is_adopted);
        is_adopted
    }

    /// Whether `nodes` are a region in which what the user knows speaks against `rival`.
    fn is_ruled_out(&mut self, rival: &Matching, nodes: &[Node]) -> bool {
        nodes.len() >= LEAST_REGION
            && mirror::knowledge_decides(
                self.model,
                &mut self.scorer,
                [&self.matching, rival],
                nodes,
            )
    }

    /// The parts of `rival` that are nearly as likely as the present ones.
    pub(crate) fn weigh(&mut self, rival: &Matching) -> Vec<Doubt> {
        let cycles = self.cycles(rival);
        let mut search = ClusterSearch::new(cycles.len());
        let (mut doubts, mut weighed) = (Vec::new(), HashSet::new());
        let mut raise = |nodes: &[Node], odds: f32| {
            let of_node = |&node| Doubt { node, partner: rival.partner_of_a(node), odds };
            doubts.extend(nodes.iter().filter(|_| odds > Doubt::LEAST_ODDS).map(of_node));
        };
        for (nodes, _) in regions(&cycles) {
            raise(&nodes, self.odds_of_region(rival, &nodes));
        }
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
                raise(&nodes, self.odds_of(&nodes, change.min(0.0)));
            }
        }
        doubts
    }

    /// The odds that `rival` is right about the `nodes` of a region.
    fn odds_of_region(&mut self, rival: &Matching, nodes: &[Node]) -> f32 {
        if self.is_ruled_out(rival, nodes) {
            return 0.0;
        }
        let pairs = nodes.iter().filter_map(|&i| Some((i, self.matching.partner_of_a(i)?)));
        // Most edges are met from both their ends.
        let lost =
            pairs.map(|(i, a)| self.scorer.fates(&self.matching, i, a).lost).sum::<usize>() / 2;
        let ours = -nodes.iter().map(|&i| self.remove(i)).sum::<f32>();
        let theirs = self.impose(rival, nodes);
        self.undo();
        mirror::odds(self, [ours, theirs], nodes.len(), lost as f32)
    }
}
