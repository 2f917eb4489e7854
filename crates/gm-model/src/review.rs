//! A last look at each pair, for the doubt that the model cannot have about itself.
//!
//! The model takes lost edges to be independent. In real pairs they cluster, so a node with many
//! lost edges can lead its nearest rival by a wide margin and still be wrong.

use gm_core::Node;

use crate::chain::Chain;
use crate::rivals::Difference;
use crate::{Walker, knob};

impl Chain<'_> {
    /// The rivals of the partners of `nodes`, with odds that allow for clustered noise.
    pub(crate) fn review(&mut self, nodes: impl Iterator<Item = Node>) -> Vec<Difference> {
        let model = self.model;
        let mut walker = Walker::new(model);
        let mut doubts = Vec::new();
        for i in nodes {
            let Some(b) = self.matching.partner_of_a(i).filter(|&b| model.is_open(i, b)) else {
                continue;
            };
            let temperature = self.temperature(i, b);
            if temperature < 1.2 {
                continue;
            }
            let reach = 5.0 * temperature;
            let limits = (knob!("STEPS", 1000) as usize, knob!("RMOST", 6) as usize, 0.7 * reach);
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
                    let pairs =
                        [(i, Some(a))].into_iter().chain(holder.map(|k| (k, Some(b)))).collect();
                    doubts.push(Difference { pairs, odds: (change / temperature).exp() });
                }
            }
        }
        doubts
    }

    /// How many times less the evidence about a pair counts than the model says.
    pub(crate) fn temperature(&mut self, i: Node, b: Node) -> f32 {
        let losses = self.noise.survival().map(|survival| 1.0 - survival);
        let (least, most) = (losses[0].min(losses[1]), losses[0].max(losses[1]));
        let lost = (self.lost(i, b) as f32 + knob!("LOST0", 1.0))
            * (least / most).powf(knob!("ASYM", 1.0))
            * (most / 0.4).powf(knob!("LP", 0.5));
        (1.0 + knob!("KAPPA", 2.0)
            * (self.noise.correlation.min(knob!("RMAX", 0.1)) + knob!("RMIN", 0.0))
            * lost
            * self.noise.typical_edge().powi(2))
        .sqrt()
    }
}
