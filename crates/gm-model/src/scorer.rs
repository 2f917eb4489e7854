//! What a pair, or a swap of two, adds to a matching's log-probability.

use gm_core::{Matching, Node};
use rayon::prelude::*;

use crate::{Link, Model, Noise, tasks_per_scratch};

/// Scores pairs against a matching. It holds scratch space, so each thread needs its own.
pub struct Scorer<'m> {
    model: &'m Model,
    /// For each node of B and each layer: its links to the one or two nodes being scored.
    marks: Vec<[Mark; 2]>,
    stamp: u32,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The stamp that wrote this mark, above the link's level.
    stamp_and_level: u32,
    kept: f32,
}

/// Links of both graphs, so that a kept edge counts twice.
pub(crate) struct Fates {
    pub(crate) kept: usize,
    pub(crate) lost: usize,
}

const LEVEL_BITS: u32 = crate::levels::LEVELS.ilog2();

impl<'m> Scorer<'m> {
    /// A scorer for `model`.
    pub fn new(model: &'m Model) -> Self {
        // One spare node, never marked, is the partner of unmatched nodes, which saves a branch.
        let marks = vec![Default::default(); (model.b.node_count() + 1) * model.b.layers()];
        Self { model, marks, stamp: 0 }
    }

    /// What the pair adds to `matching`, prior included. Neither node may have another partner.
    #[inline]
    pub(crate) fn gain(&mut self, noise: &Noise, matching: &Matching, i: Node, a: Node) -> f32 {
        let others = matching.len() - usize::from(matching.partner_of_a(i).is_some());
        noise.pair_odds(self.model, others)
            + (noise.own_terms(self.model, i, a) + self.edges(noise, matching, i, a))
    }

    /// The evidence for the pair, from itself and from the other pairs of `matching`.
    #[inline]
    pub fn support(&mut self, noise: &Noise, matching: &Matching, i: Node, a: Node) -> f32 {
        // Edges that both nodes lack are most of the evidence in a dense graph. They count for less
        // at a node of low degree, which lacks most edges anyway.
        let ours = &self.model.a;
        let share = (ours.degree(i) * ours.node_count()) as f32 / ours.link_count().max(1) as f32;
        let of_absent_edges = noise.per_two_pairs * matching.len() as f32 * share.min(1.0);
        noise.own_terms(self.model, i, a) + self.edges(noise, matching, i, a) + of_absent_edges
    }

    /// The change if the pairs (i, b) and (k, a) of `matching` became (i, a) and (k, b). The same
    /// nodes stay matched, so only kept edges count.
    pub(crate) fn swap(
        &mut self,
        noise: &Noise,
        matching: &Matching,
        [i, k]: [Node; 2],
        [a, b]: [Node; 2],
    ) -> f32 {
        self.mark(noise, [Some(a), Some(b)]);
        let mut change = noise.own_terms(self.model, i, a) - noise.own_terms(self.model, i, b)
            + (noise.own_terms(self.model, k, b) - noise.own_terms(self.model, k, a));
        for &link in self.model.a.links(i) {
            let [mut at_a, at_b] = *self.marks_at(matching.partner_of_a(link.node), link);
            if link.node == k {
                at_a = self.marks_at(Some(b), link)[0];
            }
            change += self.kept(noise, link, at_a) - self.kept(noise, link, at_b);
        }
        for &link in self.model.a.links(k).iter().filter(|link| link.node != i) {
            let [at_a, at_b] = *self.marks_at(matching.partner_of_a(link.node), link);
            change += self.kept(noise, link, at_b) - self.kept(noise, link, at_a);
        }
        change
    }

    /// For each neighbour of `i`: how much more their edge adds if both take their partners from the
    /// same one of two matchings than if they take them from different ones.
    pub(crate) fn ties(
        &mut self,
        noise: &Noise,
        matchings: [&Matching; 2],
        i: Node,
        mut visit: impl FnMut(Node, f32),
    ) {
        self.mark(noise, matchings.map(|matching| matching.partner_of_a(i)));
        for &link in self.model.a.links(i) {
            let [first, second] = matchings.map(|matching| {
                self.marks_at(matching.partner_of_a(link.node), link)
                    .map(|mark| self.kept(noise, link, mark))
            });
            let tie = (first[0] - first[1]) + (second[1] - second[0]);
            if tie != 0.0 {
                visit(link.node, tie);
            }
        }
    }

    /// What becomes of the links from the pair's two nodes to matched nodes.
    pub(crate) fn fates(&mut self, noise: &Noise, matching: &Matching, i: Node, a: Node) -> Fates {
        self.mark(noise, [Some(a)]);
        let (ours, theirs) = (self.model.a.links(i), self.model.b.links(a));
        let is_kept = |&&link: &&Link| {
            let mark = self.marks_at(matching.partner_of_a(link.node), link)[0];
            mark.stamp_and_level >> LEVEL_BITS == self.stamp
        };
        let kept = 2 * ours.iter().filter(is_kept).count();
        let ours = ours.iter().filter_map(|link| matching.partner_of_a(link.node));
        let theirs = theirs.iter().filter_map(|link| matching.partner_of_b(link.node));
        Fates { kept, lost: ours.count() + theirs.count() - kept }
    }

    /// The log-probability of `matching`, against one without pairs.
    pub fn score(&mut self, noise: &Noise, matching: &Matching) -> f64 {
        const NODES_PER_TASK: usize = 8192;
        let (model, pairs) = (self.model, matching.len() as f64);
        let of_task = |scorer: &mut Self, task: usize| -> f64 {
            let nodes = model.a.nodes().skip(task * NODES_PER_TASK).take(NODES_PER_TASK);
            let pairs = nodes.filter_map(|i| Some((i, matching.partner_of_a(i)?)));
            // Each edge is met from both its ends.
            let terms = pairs.map(|(i, a)| {
                noise.own_terms(model, i, a) + scorer.edges(noise, matching, i, a) / 2.0
            });
            terms.map(f64::from).sum()
        };
        let of_pairs = match model.a.node_count().div_ceil(NODES_PER_TASK) {
            1 => of_task(self, 0),
            count => {
                let tasks = (0..count).into_par_iter().with_min_len(tasks_per_scratch(count));
                gm_simd::sum(&tasks.map_init(|| Self::new(model), of_task).collect::<Vec<_>>())
            }
        };
        of_pairs
            + self.model.log_prior(matching.len())
            + f64::from(noise.per_two_pairs) * pairs * (pairs - 1.0) / 2.0
    }

    /// The terms of the edges between the pair and its matched neighbours.
    pub(crate) fn edges(&mut self, noise: &Noise, matching: &Matching, i: Node, a: Node) -> f32 {
        self.mark(noise, [Some(a)]);
        let (mut present, mut kept) = (0.0, 0.0);
        for &link in self.model.b.links(a) {
            present += only_if(matching.partner_of_b(link.node).is_some(), noise.present(1, link));
        }
        for &link in self.model.a.links(i) {
            let partner = matching.partner_of_a(link.node);
            present += only_if(partner.is_some(), noise.present(0, link));
            kept += self.kept(noise, link, self.marks_at(partner, link)[0]);
        }
        present + kept
    }

    /// Marks the neighbours of `nodes` of B, and lets all earlier marks lapse.
    #[inline(always)]
    fn mark<const N: usize>(&mut self, noise: &Noise, nodes: [Option<Node>; N]) {
        if self.stamp == u32::MAX >> LEVEL_BITS {
            self.marks.fill(Default::default());
            self.stamp = 0;
        }
        self.stamp += 1;
        let (stamp, layers, marks) =
            (self.stamp << LEVEL_BITS, self.model.b.layers(), &mut self.marks[..]);
        for (slot, node) in nodes.into_iter().enumerate() {
            for &link in node.map_or(&[][..], |node| self.model.b.links(node)) {
                marks[link.node as usize * layers + usize::from(link.layer)][slot] = Mark {
                    stamp_and_level: stamp | (u32::from(link.level) % (1 << LEVEL_BITS)),
                    kept: noise.kept(1, link),
                };
            }
        }
    }

    #[inline(always)]
    fn marks_at(&self, partner: Option<Node>, link: Link) -> &[Mark; 2] {
        let node = partner.unwrap_or(Node::MAX).min(self.model.b.node_count() as Node);
        &self.marks[node as usize * self.model.b.layers() + usize::from(link.layer)]
    }

    /// What keeping `link` of A adds, if `mark` shows that B has it too.
    #[inline(always)]
    fn kept(&self, noise: &Noise, link: Link, mark: Mark) -> f32 {
        let both = mark.kept
            + noise.kept(0, link)
            + noise.agreement(link.level, mark.stamp_and_level as u8);
        only_if(mark.stamp_and_level >> LEVEL_BITS == self.stamp, both)
    }
}

/// `value` or zero, without a branch: whether an edge is kept cannot be predicted.
#[inline(always)]
fn only_if(condition: bool, value: f32) -> f32 {
    f32::from_bits(value.to_bits() & u32::from(condition).wrapping_neg())
}
