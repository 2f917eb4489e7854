//! The doubt that the model cannot have about itself.
//!
//! The model takes lost edges to be independent. In real pairs they cluster, so a node with many
//! lost edges can lead its nearest rival by a wide margin and still be wrong. Heating the chains
//! enough to show this would melt the answer, so rivals are weighed against the answer instead.

use gm_core::{Candidate, Matching, Node, Run};
use rayon::prelude::*;

use crate::chain::Chain;
use crate::posterior::add;
use crate::walk::Limits;
use crate::{Walker, tasks_per_scratch};

/// Below this temperature the chains have already seen what a review would.
const LEAST_TEMPERATURE: f32 = 1.2;

/// Rival partners reviewed for each node.
const MOST_REVIEWED: usize = 6;

/// The error in a margin, as a variance in squared edges, for each lost edge of the node at full
/// correlation and loss. Higher makes fewer pairs sure, and more of those right.
const NETWORK_VARIANCE: f32 = 3.0;

/// Estimates above this come from a few badly matched nodes, not from the noise.
const MOST_CORRELATION: f32 = 0.1;

/// As [`NETWORK_VARIANCE`] for a mesh, where every loss is part of a flip.
const MESH_VARIANCE: f32 = 0.13;

/// In a mesh a whole strip can slip by one place, and the longer the strip, the less its margin says.
const MESH_SIZE_EXPONENT: f32 = 0.3;

/// Another partner, or none, that a node of A may have.
pub(crate) struct Doubt {
    pub(crate) node: Node,
    pub(crate) partner: Option<Node>,
    /// How likely that is, against the partner that it has.
    pub(crate) odds: f32,
}

impl Doubt {
    /// Longer odds are dropped.
    pub(crate) const LEAST_ODDS: f32 = 0.005;
}

/// Every doubt about `answer`: the parts of `rivals` that are nearly as likely, and its near swaps.
pub(crate) fn all_about(answer: &Chain, rivals: &[Matching], run: &Run) -> Vec<Doubt> {
    const NODES_PER_TASK: usize = 256;
    let weigh = |chain: &mut Chain, rival: &Matching| {
        if run.should_stop() { Vec::new() } else { chain.weigh(rival) }
    };
    let mut doubts: Vec<Doubt> =
        rivals.par_iter().map_init(|| Chain::like(answer), weigh).flatten_iter().collect();

    let nodes: Vec<Node> = answer.model.a.nodes().collect();
    let tasks = nodes
        .par_chunks(NODES_PER_TASK)
        .with_min_len(tasks_per_scratch(nodes.len() / NODES_PER_TASK));
    let scratch = || (Chain::like(answer), Walker::new(answer.model));
    let review = |(chain, walker): &mut (Chain, Walker), nodes: &[Node]| {
        chain.random = run.random(u64::from(nodes[0]));
        if run.should_stop() { Vec::new() } else { chain.review(walker, nodes) }
    };
    doubts.par_extend(tasks.map_init(scratch, review).flatten_iter());
    doubts
}

impl Chain<'_> {
    /// The swaps of `nodes` that the chains reject, but that clustered noise leaves open.
    fn review(&mut self, walker: &mut Walker, nodes: &[Node]) -> Vec<Doubt> {
        let model = self.model;
        let mut doubts = Vec::new();
        for &i in nodes {
            let Some(b) = self.matching.partner_of_a(i).filter(|&b| model.is_open(i, b)) else {
                continue;
            };
            let temperature = self.temperature(i);
            if temperature < LEAST_TEMPERATURE || self.is_lost_in_crowd(i) {
                continue;
            }
            let reach = -Doubt::LEAST_ODDS.ln() * temperature;
            let limits = Limits { most: MOST_REVIEWED, margin: 0.7 * reach };
            let rivals = walker.candidates(
                (&self.noise, &self.matching),
                i,
                limits,
                |_| true,
                &mut self.random,
            );
            for &(a, _) in rivals.iter().filter(|&&(a, _)| a != b && model.is_open(i, a)) {
                let holder = self.matching.partner_of_b(a);
                let change = self.measure(i, a);
                if change > -reach && change < -1e-3 {
                    let odds = (change / temperature).exp();
                    doubts.push(Doubt { node: i, partner: Some(a), odds });
                    doubts.extend(holder.map(|node| Doubt { node, partner: Some(b), odds }));
                }
            }
        }
        doubts
    }

    /// The odds of giving `nodes` other partners, if that makes this `change` in log-probability.
    pub(crate) fn odds_of(&mut self, nodes: &[Node], change: f32) -> f32 {
        let count = nodes.len() as f32;
        let temperature = nodes.iter().map(|&i| self.temperature(i)).sum::<f32>() / count;
        let spread = if self.model.is_mesh() {
            (count / 2.0).max(1.0).powf(MESH_SIZE_EXPONENT)
        } else {
            1.0
        };
        (change / (temperature * spread)).exp()
    }

    /// How many times less the evidence about the pair of `i` counts than the model says.
    fn temperature(&mut self, i: Node) -> f32 {
        let Some(b) = self.matching.partner_of_a(i) else { return 1.0 };
        let losses = self.noise.survival().map(|survival| 1.0 - survival);
        let (least, most) = (losses[0].min(losses[1]), losses[0].max(losses[1]));
        // One more, since a node that shows no loss may only have been lucky.
        let lost = self.scorer.fates(&self.matching, i, b).lost as f32 + 1.0;
        let variance = lost
            * if self.model.is_mesh() {
                MESH_VARIANCE * most.powf(0.3)
            } else {
                // Where one graph lies whole in the other, its edges are sound witnesses.
                NETWORK_VARIANCE * self.noise.correlation.min(MOST_CORRELATION) * least
                    / most.sqrt()
            };
        (1.0 + variance * self.noise.typical_edge().powi(2)).sqrt()
    }
}

/// Gives each doubt about `answer` the share that the chains did not.
pub(crate) fn admit(candidates: &mut [Vec<Candidate>], answer: &Matching, mut doubts: Vec<Doubt>) {
    doubts.sort_unstable_by(|x, y| {
        (x.node, x.partner).cmp(&(y.node, y.partner)).then(y.odds.total_cmp(&x.odds))
    });
    doubts.dedup_by_key(|doubt| (doubt.node, doubt.partner));
    for of_node in doubts.chunk_by(|x, y| x.node == y.node) {
        let list = &mut candidates[of_node[0].node as usize];
        let share = |partner: Option<Node>| match partner {
            Some(a) => {
                list.iter().find(|listed| listed.node == a).map_or(0.0, |listed| listed.probability)
            }
            None => 1.0 - list.iter().map(|listed| listed.probability).sum::<f32>(),
        };
        let held = share(answer.partner_of_a(of_node[0].node));
        let unseen: Vec<f32> = of_node
            .iter()
            .map(|doubt| (doubt.odds * held - share(doubt.partner)).max(0.0))
            .collect();
        for (doubt, &probability) in of_node.iter().zip(&unseen) {
            doubt.partner.into_iter().for_each(|a| add(list, a, probability));
        }
        let total = 1.0 + unseen.iter().sum::<f32>();
        list.iter_mut().for_each(|listed| listed.probability /= total);
    }
}
