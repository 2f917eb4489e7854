//! What one pair adds to a matching's log-probability.

use gm_core::{Matching, Node};

use crate::{Model, Noise};

/// Scores pairs against a matching. It holds scratch space, so each thread needs its own.
pub struct Scorer<'m> {
    model: &'m Model,
    /// For each node of A and each layer: the link of B that leads to its partner.
    marks: Vec<Mark>,
    stamp: u32,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The stamp that wrote this mark, above the link's level.
    stamp_and_level: u32,
    kept: f32,
}

const LEVEL_BITS: u32 = 5;
const _: () = assert!(crate::levels::LEVELS == 1 << LEVEL_BITS);

impl<'m> Scorer<'m> {
    /// A scorer for `model`.
    pub fn new(model: &'m Model) -> Self {
        // One spare node takes the marks of unmatched neighbours, which saves a branch.
        let marks = vec![Mark::default(); (model.a.node_count() + 1) * model.a.layers()];
        Self { model, marks, stamp: 0 }
    }

    /// What the pair adds to `matching`, prior included. Both nodes must be free.
    #[inline]
    pub fn gain(&mut self, noise: &Noise, matching: &Matching, i: Node, a: Node) -> f32 {
        self.model.prior_odds(matching.len())
            + noise.per_two_pairs * matching.len() as f32
            + self.support(noise, matching, i, a)
    }

    /// The terms of the pair itself and of the edges to its matched neighbours.
    #[inline]
    pub fn support(&mut self, noise: &Noise, matching: &Matching, i: Node, a: Node) -> f32 {
        self.model.pair_term(i, a)
            + noise.loop_term(self.model, i, a)
            + self.edges(noise, matching, i, a)
    }

    fn edges(&mut self, noise: &Noise, matching: &Matching, i: Node, a: Node) -> f32 {
        let model = self.model;
        if self.stamp == u32::MAX >> LEVEL_BITS {
            self.marks.fill(Mark::default());
            self.stamp = 0;
        }
        self.stamp += 1;
        let (layers, spare) = (model.a.layers(), model.a.node_count() as Node);
        let (mut present, mut kept) = (0.0, 0.0);
        for &link in model.b.links(a) {
            let j = matching.partner_of_b(link.node);
            present += only_if(j.is_some(), noise.present(1, link));
            self.marks[j.unwrap_or(spare) as usize * layers + usize::from(link.layer)] = Mark {
                stamp_and_level: self.stamp << LEVEL_BITS | u32::from(link.level),
                kept: noise.kept(1, link),
            };
        }
        for &link in model.a.links(i) {
            present += only_if(matching.partner_of_a(link.node).is_some(), noise.present(0, link));
            let mark = self.marks[link.node as usize * layers + usize::from(link.layer)];
            let both = mark.kept
                + noise.kept(0, link)
                + noise.agreement(link.level, mark.stamp_and_level as u8);
            kept += only_if(mark.stamp_and_level >> LEVEL_BITS == self.stamp, both);
        }
        present + kept
    }

    /// The log of how much likelier `matching` is than the known pairs alone, up to a constant
    /// where there are known pairs.
    pub fn score(&mut self, noise: &Noise, matching: &Matching) -> f64 {
        let model = self.model;
        let pairs = matching.len() as f64;
        let of_pairs = matching.pairs().map(|(i, a)| {
            // Each edge is met from both its ends.
            model.pair_term(i, a)
                + noise.loop_term(model, i, a)
                + self.edges(noise, matching, i, a) / 2.0
        });
        of_pairs.map(f64::from).sum::<f64>()
            + model.log_prior(matching.len())
            + f64::from(noise.per_two_pairs) * pairs * (pairs - 1.0) / 2.0
    }
}

/// `value` or zero, without a branch: whether an edge is kept cannot be predicted.
#[inline(always)]
fn only_if(condition: bool, value: f32) -> f32 {
    f32::from_bits(value.to_bits() & u32::from(condition).wrapping_neg())
}
