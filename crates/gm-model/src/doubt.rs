//! The doubt that the model cannot have about itself.
//!
//! The model takes lost edges to be independent. In real pairs they cluster, so a node with many
//! lost edges can lead its nearest rival by a wide margin and still be wrong. Heating the chains
//! enough to show this would melt the answer, so rivals are weighed against the answer instead.

use gm_core::{Candidate, Matching, Node};

use crate::chain::Chain;
use crate::posterior::add;
use crate::walk::Limits;
use crate::{Walker, knob};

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

impl Chain<'_> {
    /// The swaps of `nodes` that the chains reject, but that clustered noise leaves open.
    pub(crate) fn review(
        &mut self,
        walker: &mut Walker,
        nodes: impl Iterator<Item = Node>,
    ) -> Vec<Doubt> {
        let model = self.model;
        let mut doubts = Vec::new();
        for i in nodes {
            let Some(b) = self.matching.partner_of_a(i).filter(|&b| model.is_open(i, b)) else {
                continue;
            };
            let temperature = self.temperature(i);
            if temperature < knob!("TMIN", 1.2) {
                continue;
            }
            let reach = -Doubt::LEAST_ODDS.ln() * temperature;
            let limits = Limits { most: knob!("RMOST", 6) as usize, margin: 0.7 * reach };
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
        let exponent =
            if self.model.is_mesh() { knob!("MDOUBT", 0.3) } else { knob!("DOUBT", 0.0) };
        (change / (temperature * (count / 2.0).max(1.0).powf(exponent))).exp()
    }

    /// How many times less the evidence about the pair of `i` counts than the model says.
    fn temperature(&mut self, i: Node) -> f32 {
        let Some(b) = self.matching.partner_of_a(i) else { return 1.0 };
        let losses = self.noise.survival().map(|survival| 1.0 - survival);
        let (least, most) = (losses[0].min(losses[1]), losses[0].max(losses[1]));
        let lost = self.scorer.lost(&self.noise, &self.matching, i, b) as f32;
        let variance = if self.model.is_mesh() {
            (lost + knob!("MLOST0", 1.0)) * knob!("MK", 0.11) * (most / 0.1).powf(knob!("MP", 0.3))
        } else {
            (lost + knob!("LOST0", 1.0))
                * (least / most)
                * (most / 0.4).powf(knob!("LP", 0.5))
                * knob!("KAPPA", 2.0)
                * (self.noise.correlation.min(knob!("RMAX", 0.1)) + knob!("RMIN", 0.0))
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
