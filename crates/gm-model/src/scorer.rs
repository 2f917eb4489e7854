//! What a pair, or a swap of two, adds to a matching's log-probability.

use gm_core::{Matching, Node};
use rayon::prelude::*;

use crate::marks::Marks;
use crate::{Model, Noise, tasks_per_scratch};

/// Scores pairs against a matching. It holds scratch space, so each thread needs its own.
pub struct Scorer<'m> {
    model: &'m Model,
    marks: Marks<'m>,
}

/// Links of both graphs, so that a kept edge counts twice.
pub(crate) struct Fates {
    pub(crate) kept: usize,
    pub(crate) lost: usize,
}

impl<'m> Scorer<'m> {
    /// A scorer for `model`.
    pub fn new(model: &'m Model) -> Self {
        Self { model, marks: Marks::new(model) }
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
        let model = self.model;
        let own = noise.own_terms(model, i, a) - noise.own_terms(model, i, b)
            + (noise.own_terms(model, k, b) - noise.own_terms(model, k, a));
        let rows = self.marks.rows([Some(a), Some(b)]);
        let mut change = 0;
        for link in model.a.links(i) {
            let [at_a, at_b] = rows.at(matching.partner_of_a(link.node), link.layer);
            let kept = noise.edges.kept(link);
            change += i64::from(kept(at_a) - kept(at_b));
            if link.node == k {
                // Both loops take the edge between the two for lost, but it only turns round.
                change += i64::from(kept(at_b) + kept(rows.at(Some(b), link.layer)[0]));
            }
        }
        for link in model.a.links(k) {
            let [at_a, at_b] = rows.at(matching.partner_of_a(link.node), link.layer);
            let kept = noise.edges.kept(link);
            change += i64::from(kept(at_b) - kept(at_a));
        }
        own + noise.edges.nats(change)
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
        let rows = self.marks.rows(matchings.map(|matching| matching.partner_of_a(i)));
        for link in self.model.a.links(i) {
            let kept = |ours: usize, theirs: usize| {
                let end = matchings[theirs].partner_of_a(link.node);
                noise.edges.kept(link)(rows.at(end, link.layer)[ours])
            };
            let tie = kept(0, 0) + kept(1, 1) - kept(0, 1) - kept(1, 0);
            if tie != 0 {
                visit(link.node, noise.edges.nats(tie));
            }
        }
    }

    /// How many links of `i` lead to a node whose partner has such a link to `a`; and, in a mesh, to
    /// one whose partner is a flip away from having it.
    #[inline]
    pub fn links_kept_and_flipped(&mut self, matching: &Matching, i: Node, a: Node) -> [usize; 2] {
        let (rows, mut counts) = (self.marks.rows([Some(a)]), [0; 2]);
        for link in self.model.a.links(i) {
            let [mark] = rows.at(matching.partner_of_a(link.node), link.layer);
            counts[0] += usize::from(mark.is_link());
            counts[1] += usize::from(mark.is_flip());
        }
        counts
    }

    pub(crate) fn links_kept(&mut self, matching: &Matching, i: Node, a: Node) -> usize {
        self.links_kept_and_flipped(matching, i, a)[0]
    }

    /// What becomes of the links from the pair's two nodes to matched nodes.
    pub(crate) fn fates(&mut self, matching: &Matching, i: Node, a: Node) -> Fates {
        let kept = 2 * self.links_kept(matching, i, a);
        let (ours, theirs) = (self.model.a.links(i), self.model.b.links(a));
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
        let (rows, terms) = (self.marks.rows([Some(a)]), &noise.edges);
        let mut total = 0;
        for link in self.model.b.links(a) {
            total += i64::from(terms.present(1, link, matching.partner_of_b(link.node).is_some()));
        }
        for link in self.model.a.links(i) {
            let end = matching.partner_of_a(link.node);
            let kept = terms.kept(link)(rows.at(end, link.layer)[0]);
            total += i64::from(terms.present(0, link, end.is_some()) + kept);
        }
        terms.nats(total)
    }
}
