//! Anneals the beliefs, and rounds them to a matching.

use gm_assign::SparseCosts;
use gm_core::{Matching, Node, Result, Run};
use rand::RngExt;
use rayon::prelude::*;

use super::Subgraphs;
use super::balance::Balance;
use super::evidence::Evidence;
use super::matrix::Matrix;

/// Rounds at most. More find matches in noisier graphs.
const ROUNDS: usize = 15;

/// The weight of the evidence rises from this to 1. Higher settles sooner, on poorer answers.
const FIRST_SHARPNESS: f32 = 0.3;

/// How far each round moves the beliefs. Further is quicker, until they swing.
const STEP: f32 = 0.7;

/// The rounds end once the mean highest belief is above this and rises by less than that.
const SETTLED: (f32, f32) = (0.6, 0.01);

/// The weight of signatures against the edges.
const SIGNATURE_WEIGHT: f32 = 1.2;

/// What a pair of the last answer loses, so that the next finds its rival where there is one.
const REPULSION: f32 = 0.5;

/// What a pair loses that must be avoided: enough to rule out an answer, not a node without choice.
const STRONG_REPULSION: f32 = 4.0;

/// How an answer is made to differ from others.
#[derive(Clone, Copy)]
pub(super) enum Lean<'l> {
    /// By as little chance as breaks ties, which does not drown a weak signal.
    Slightly,
    /// By enough chance to tip whole parts of the graph another way.
    Boldly,
    /// Away from these pairs, between whole graphs.
    Against(&'l Matching),
}

/// A belief for each pair of nodes of two subgraphs.
pub(super) struct Beliefs<'b> {
    graphs: &'b Subgraphs<'b>,
    matrix: Matrix,
    /// The log-odds of each pair before any edge is looked at.
    prior: Matrix,
    evidence: Evidence,
}

impl<'b> Beliefs<'b> {
    pub(super) fn new(graphs: &'b Subgraphs<'b>) -> Self {
        let (rows, columns) = (graphs.nodes[0].len(), graphs.nodes[1].len());
        let (matrix, prior) = (Matrix::zeros(rows, columns), Matrix::zeros(rows, columns));
        Self { graphs, matrix, prior, evidence: Evidence::new(rows, columns) }
    }

    /// The answer numbered `index`: the pairs that are believed with `least` or more.
    pub(super) fn answer(
        &mut self,
        index: usize,
        lean: Lean,
        least: f32,
        run: &Run,
    ) -> Result<Matching> {
        if index > 0 && run.should_stop() {
            return Ok(self.graphs.model.known().clone());
        }
        self.set_prior(index, lean, run);
        self.anneal(index, run);
        self.rounded(least)
    }

    fn set_prior(&mut self, index: usize, lean: Lean, run: &Run) {
        const RULED_OUT: f32 = -1e4;
        let (Subgraphs { model, nodes: [ours, theirs], .. }, last) = (self.graphs, &self.matrix);
        let [of_a, of_b] = model.signatures().expect("the model is one of graphs");
        let fill_row = of_a.likeness_rows(of_b, theirs);
        let known = model.known();
        let taken = theirs
            .iter()
            .enumerate()
            .filter_map(|(column, &a)| Some((column, known.partner_of_b(a)?)));
        let taken: Vec<_> = taken.collect();
        let chance = match lean {
            Lean::Boldly | Lean::Against(_) if index > 0 => 3.0,
            Lean::Slightly if index > 0 => 1.0,
            _ => 0.1,
        };
        // Each row reads this list from a place of its own, which is random enough.
        let mut random = run.random(index as u64);
        let jitter: Vec<f32> =
            (0..2 * theirs.len()).map(|_| chance * random.random::<f32>()).collect();
        let places: Vec<usize> =
            ours.iter().map(|_| random.random_range(0..theirs.len())).collect();

        self.prior.blocks_mut().for_each(|(first, block)| {
            for (row, index) in block.zip(first..) {
                let i = ours[index];
                fill_row(i, row);
                for ((entry, belief), jitter) in
                    row.iter_mut().zip(last.padded_row(index)).zip(&jitter[places[index]..])
                {
                    *entry = SIGNATURE_WEIGHT * *entry - REPULSION * belief + jitter;
                }
                model.knowledge().add_terms(i, theirs.iter().copied(), row);
                if let Lean::Against(matching) = lean
                    && let Some(a) = matching.partner_of_a(i)
                {
                    row[a as usize] -= STRONG_REPULSION;
                }
                if known.partner_of_a(i).is_some() {
                    row.fill(RULED_OUT);
                }
                for &(column, partner) in &taken {
                    row[column] = if partner == i { 0.0 } else { RULED_OUT };
                }
            }
        });
    }

    fn anneal(&mut self, index: usize, run: &Run) {
        let Self { graphs, prior, matrix: beliefs, evidence } = self;
        let mut balance = Balance::new(graphs.nodes[0].len(), graphs.nodes[1].len());
        let mut certainty = balance.update(beliefs, &mut evidence.total, prior, 0.0, 1.0);
        for round in (0..ROUNDS).take_while(|_| !run.should_stop()) {
            run.report("weighing all pairs", round, ROUNDS);
            for (ours, theirs) in graphs.layers[0].iter().zip(&graphs.layers[1]) {
                // One side a round costs half as much, and the beliefs remember the other.
                match (round + index) % 2 {
                    0 => evidence.add_votes_of_b(beliefs, [ours, theirs]),
                    _ => evidence.add_votes_of_a(beliefs, [ours, theirs]),
                }
            }
            let sharpness = FIRST_SHARPNESS.powf(1.0 - round as f32 / (ROUNDS - 1) as f32);
            let before = certainty;
            certainty = balance.update(beliefs, &mut evidence.total, prior, sharpness, STEP);
            if certainty > SETTLED.0 && certainty - before < SETTLED.1 {
                break;
            }
        }
    }

    /// The matching with the most belief, among pairs believed with `least` or more.
    fn rounded(&self, least: f32) -> Result<Matching> {
        /// A row offers at most this many pairs, and none under this share of its best.
        const OFFERED: (usize, f32) = (24, 0.05);
        let Subgraphs { model, nodes: [ours, theirs], .. } = self.graphs;
        let mut costs = SparseCosts::new(theirs.len());
        let mut likely: Vec<(Node, f64)> = Vec::new();
        for row in self.matrix.view().rows() {
            let row = row.to_slice().expect("rows are contiguous");
            let bar = least.max(OFFERED.1 * gm_simd::max(row));
            let believed = (0..).zip(row).filter(|entry| *entry.1 >= bar);
            likely.extend(believed.map(|(column, &belief)| (column, -f64::from(belief))));
            if likely.len() > OFFERED.0 {
                likely.select_nth_unstable_by(OFFERED.0, |x, y| x.1.total_cmp(&y.1));
                likely.truncate(OFFERED.0);
            }
            costs.push_row(likely.drain(..), 0.0)?;
        }
        let places = costs.minimise()?;
        let mut matching = model.known().clone();
        places.pairs().for_each(|(row, column)| {
            _ = matching.try_pair(ours[row as usize], theirs[column as usize])
        });
        Ok(matching)
    }
}
