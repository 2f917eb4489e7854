//! Anneals the beliefs, and rounds them to a matching.

use gm_assign::SparseCosts;
use gm_core::{Matching, Node, Result, Run};

use super::Subgraphs;
use super::balance::Balance;
use super::evidence::count_votes;
use super::matrix::{A, B, Matrix};
use super::prior::{self, Lean};
use super::strip::{Strip, WIDTH, peaks};

/// Rounds at most. More find matches in noisier graphs.
const ROUNDS: usize = 15;

/// The weight of the evidence rises from this to 1. Higher settles sooner, on poorer answers.
const FIRST_SHARPNESS: f32 = 0.3;

/// How far each round moves the beliefs. Further is quicker, until they swing.
const STEP: f32 = 0.7;

/// The rounds end once the mean highest belief is above this and rises by less than that.
const SETTLED: (f32, f32) = (0.6, 0.01);

/// A row offers the rounding at most this many pairs, and none under this share of its best.
const OFFERED: (usize, f32) = (24, 0.05);

/// A belief for each pair of nodes of two subgraphs.
pub(super) struct Beliefs<'b> {
    graphs: &'b Subgraphs<'b>,
    matrix: Matrix,
    prior: Matrix,
    evidence: Matrix,
    scratch: Matrix,
}

impl<'b> Beliefs<'b> {
    pub(super) fn new(graphs: &'b Subgraphs<'b>) -> Self {
        let nodes = graphs.nodes.each_ref().map(Vec::len);
        let [matrix, prior, evidence, scratch] = std::array::from_fn(|_| Matrix::zeros(nodes));
        Self { graphs, matrix, prior, evidence, scratch }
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
        prior::set(&mut self.prior, self.graphs, &self.matrix, lean, index, run);
        self.anneal(index, run);
        self.rounded(least)
    }

    fn anneal(&mut self, index: usize, run: &Run) {
        let Self { graphs, prior, matrix: beliefs, evidence, scratch } = self;
        let mut balance = Balance::new(graphs.nodes[A].len(), graphs.nodes[B].len());
        balance.exponentiate(scratch, prior, 0.0, prior);
        let mut certainty = balance.update(beliefs, scratch, 1.0);
        for round in (0..ROUNDS).take_while(|_| !run.should_stop()) {
            run.report("weighing all pairs", round, ROUNDS);
            // One side a round costs half as much, and the beliefs remember the other.
            let voters = [B, A][(round + index) % 2];
            count_votes(&graphs.layers, voters, beliefs, scratch, evidence);
            let sharpness = FIRST_SHARPNESS.powf(1.0 - round as f32 / (ROUNDS - 1) as f32);
            balance.exponentiate(scratch, evidence, sharpness, prior);
            let before = std::mem::replace(&mut certainty, balance.update(beliefs, scratch, STEP));
            if certainty > SETTLED.0 && certainty - before < SETTLED.1 {
                break;
            }
        }
    }

    /// The matching with the most belief, among pairs believed with `least` or more.
    fn rounded(&self, least: f32) -> Result<Matching> {
        let Subgraphs { model, nodes: [ours, theirs], .. } = self.graphs;
        let mut costs = SparseCosts::new(theirs.len());
        let mut rows: [Vec<(Node, f64)>; WIDTH] = Default::default();
        for (panel, nodes) in ours.chunks(WIDTH).enumerate() {
            gm_simd::vectorised(
                #[inline(always)]
                || list_likely(self.matrix.panel(panel), least, &mut rows[..nodes.len()]),
            );
            for likely in &mut rows[..nodes.len()] {
                if likely.len() > OFFERED.0 {
                    likely.select_nth_unstable_by(OFFERED.0, |x, y| x.1.total_cmp(&y.1));
                    likely.truncate(OFFERED.0);
                }
                costs.push_row(likely.drain(..), 0.0)?;
            }
        }
        let places = costs.minimise()?;
        let mut matching = model.known().clone();
        places.pairs().for_each(|(row, column)| {
            _ = matching.try_pair(ours[row as usize], theirs[column as usize])
        });
        Ok(matching)
    }
}

/// Lists in `rows` the columns that each lane of `panel` offers, with minus their beliefs.
#[inline(always)]
fn list_likely(panel: &[Strip], least: f32, rows: &mut [Vec<(Node, f64)>]) {
    let mut bars = peaks(panel);
    for bar in &mut bars {
        *bar = least.max(OFFERED.1 * *bar);
    }
    for (strip, column) in panel.iter().zip(0..) {
        let (beliefs, mut offered) = (std::hint::black_box(strip.lanes()), 0_u32);
        for lane in 0..WIDTH {
            offered |= u32::from(beliefs[lane] >= bars[lane]) << lane;
        }
        while let lane = offered.trailing_zeros() as usize
            && let Some(row) = rows.get_mut(lane)
        {
            row.push((column, -f64::from(beliefs[lane])));
            offered &= offered - 1;
        }
    }
}
