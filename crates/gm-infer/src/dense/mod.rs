//! The dense form: a belief for every pair, sharpened by the beliefs of its neighbours.
//!
//! This is graduated assignment (Gold and Rangarajan 1996) with a likelihood ratio in place of the
//! count of kept edges, started from node signatures.

mod balance;
mod beliefs;
mod evidence;
mod layer;
mod matrix;
mod prior;
mod strip;

use gm_core::{Matching, Node, Result, Run};
use gm_model::Model;
use rayon::prelude::*;

use beliefs::Beliefs;
use layer::Layer;
use prior::Lean;

/// The most pairs for which beliefs are held. More find matches in noisier graphs, and cost time and
/// 8 bytes each.
pub(crate) const MOST_PAIRS: usize = 1500 * 1500;

/// Up to this many pairs, beliefs take so little time that several more answers are drawn.
const CHEAP_PAIRS: usize = 400 * 400;

/// Answers drawn where they are cheap. A graph with a near symmetry, such as a brain with its two
/// sides, leaves each with some parts mirrored; fusing several mends that.
const CHEAP_ANSWERS: usize = 4;

/// Opposites drawn at a time. More find a mirror image more surely.
const OPPOSITES: usize = 2;

pub(crate) fn is_cheap(model: &Model) -> bool {
    model.a.node_count() * model.b.node_count() <= CHEAP_PAIRS
}

/// Good answers that share little with `best`: other ones for each `attempt`.
pub(crate) fn opposites(
    model: &Model,
    best: &Matching,
    attempt: usize,
    run: &Run,
) -> Result<Vec<Matching>> {
    let graphs = Subgraphs::whole(model);
    let draw = |index| Beliefs::new(&graphs).answer(index, Lean::Against(best), 0.0, run);
    (attempt * OPPOSITES..(attempt + 1) * OPPOSITES).into_par_iter().map(draw).collect()
}

/// Some nodes of A and some of B, with the links among them.
pub(crate) struct Subgraphs<'m> {
    model: &'m Model,
    nodes: [Vec<Node>; 2],
    layers: [Vec<Layer>; 2],
}

impl<'m> Subgraphs<'m> {
    pub(crate) fn on(model: &'m Model, nodes: [Vec<Node>; 2]) -> Self {
        let layers = [Layer::all_of(&model.a, &nodes[0]), Layer::all_of(&model.b, &nodes[1])];
        Self { model, nodes, layers }
    }

    pub(crate) fn whole(model: &'m Model) -> Self {
        Self::on(model, [model.a.nodes().collect(), model.b.nodes().collect()])
    }

    /// The most pairs that an answer can have.
    pub(crate) fn most_pairs(&self) -> usize {
        self.nodes[0].len().min(self.nodes[1].len())
    }

    /// Whether the nodes have at least `links` links each among them, on average.
    pub(crate) fn have_links(&self, links: usize) -> bool {
        let total = |layers: &[Layer]| layers.iter().map(Layer::link_count).sum::<usize>();
        self.layers
            .iter()
            .zip(&self.nodes)
            .all(|(layers, nodes)| total(layers) >= links * nodes.len())
    }

    /// The answer numbered `index`: the pairs that are believed with `least` or more.
    pub(crate) fn answer(&self, index: usize, least: f32, run: &Run) -> Result<Matching> {
        Beliefs::new(self).answer(index, Lean::Slightly, least, run)
    }

    /// Several answers, which differ where the edges leave a choice.
    pub(crate) fn rivals(&self, least: f32, run: &Run) -> Result<Vec<Matching>> {
        let has_other_starts = crate::shapes::suit(self.model);
        if is_cheap(self.model) && !has_other_starts {
            let lane = |first: usize| -> Result<Vec<Matching>> {
                let mut beliefs = Beliefs::new(self);
                let indices = (first..CHEAP_ANSWERS).step_by(2);
                indices.map(|index| beliefs.answer(index, Lean::Boldly, least, run)).collect()
            };
            let (even, odd) = rayon::join(|| lane(0), || lane(1));
            return Ok([even?, odd?].concat());
        }
        let mut beliefs = Beliefs::new(self);
        let mut answer = |index| beliefs.answer(index, Lean::Slightly, least, run);
        if has_other_starts && !is_cheap(self.model) {
            return Ok(vec![answer(0)?]);
        }
        let mut rivals = vec![answer(0)?, answer(1)?];
        // A third tells whether one of the two failed, or the graphs are unrelated.
        if self.model.are_unrelated(&rivals[0], &rivals[1]) {
            rivals.push(answer(2)?);
        }
        Ok(rivals)
    }
}
