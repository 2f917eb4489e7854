//! The dense form: a belief for every pair, sharpened by the beliefs of its neighbours.
//!
//! This is graduated assignment (Gold and Rangarajan 1996) with a likelihood ratio in place of the
//! count of kept edges, started from node signatures.

mod balance;
mod evidence;
mod matrix;
mod products;

use gm_assign::SparseCosts;
use gm_core::{Matching, Node, Result, Run};
use gm_model::{Model, knob};
use rand::RngExt;
use rayon::prelude::*;

use balance::Balance;
use evidence::Evidence;
use matrix::Matrix;
use products::Layer;

/// Rival answers about the subgraphs on `nodes`, which are chosen from A and from B. Each holds the
/// pairs believed with `least` or more.
pub(crate) fn rivals(
    model: &Model,
    nodes: [&[Node]; 2],
    least: f32,
    run: &Run,
) -> Result<Vec<Matching>> {
    let layers = [Layer::all_of(&model.a, nodes[0]), Layer::all_of(&model.b, nodes[1])];
    let has_other_starts = crate::shapes::suit(model);
    let blank = || Beliefs::new(model, nodes, &layers);
    if nodes[0].len() * nodes[1].len() <= 70_000 && !has_other_starts {
        let lane = |first: usize| -> Result<Vec<Matching>> {
            let mut beliefs = blank();
            (first..knob!("STARTS", 4) as usize)
                .step_by(2)
                .map(|index| beliefs.answer(index, least, run))
                .collect()
        };
        let (even, odd) = rayon::join(|| lane(0), || lane(1));
        return Ok([even?, odd?].concat());
    }
    let mut beliefs = blank();
    let mut rivals = vec![beliefs.answer(0, least, run)?];
    if knob!("BIGSTARTS", 2) > 1.0 {
        rivals.push(beliefs.answer(1, least, run)?);
    }
    if !has_other_starts && rivals.len() > 1 && model.are_unrelated(&rivals[0], &rivals[1]) {
        rivals.push(beliefs.answer(2, least, run)?);
    }
    Ok(rivals)
}

/// One of the answers that [`rivals`] would give.
pub(crate) fn answer(
    model: &Model,
    nodes: [&[Node]; 2],
    index: usize,
    least: f32,
    run: &Run,
) -> Result<Matching> {
    let layers = [Layer::all_of(&model.a, nodes[0]), Layer::all_of(&model.b, nodes[1])];
    Beliefs::new(model, nodes, &layers).answer(index, least, run)
}

/// The best answer that shares little with `best`.
pub(crate) fn opposite(model: &Model, best: &Matching, run: &Run) -> Result<Matching> {
    let [ours, theirs] = [&model.a, &model.b].map(|side| side.nodes().collect::<Vec<Node>>());
    let layers = [Layer::all_of(&model.a, &ours), Layer::all_of(&model.b, &theirs)];
    let mut beliefs = Beliefs::new(model, [&ours, &theirs], &layers);
    beliefs.set_prior(0, run);
    beliefs.prior.blocks_mut().for_each(|(first, block)| {
        for (row, i) in block.zip(first as Node..) {
            if let Some(a) = best.partner_of_a(i).filter(|&a| model.is_open(i, a)) {
                row[a as usize] -= knob!("OPP", 4.0);
            }
        }
    });
    beliefs.anneal(0, run);
    beliefs.rounded(0.0)
}

/// A belief for each pair of the chosen nodes of A and of B.
struct Beliefs<'b> {
    model: &'b Model,
    nodes: [&'b [Node]; 2],
    layers: &'b [Vec<Layer>; 2],
    matrix: Matrix,
    /// The log-odds of each pair before any edge is looked at.
    prior: Matrix,
    evidence: Evidence,
}

impl<'b> Beliefs<'b> {
    fn new(model: &'b Model, nodes: [&'b [Node]; 2], layers: &'b [Vec<Layer>; 2]) -> Self {
        let (rows, columns) = (nodes[0].len(), nodes[1].len());
        let (matrix, prior) = (Matrix::zeros(rows, columns), Matrix::zeros(rows, columns));
        Self { model, nodes, layers, matrix, prior, evidence: Evidence::new(rows, columns) }
    }

    /// The answer numbered `index`, which leans away from the one before it.
    fn answer(&mut self, index: usize, least: f32, run: &Run) -> Result<Matching> {
        if index > 0 && run.should_stop() {
            return Ok(self.model.known().clone());
        }
        self.set_prior(index, run);
        self.anneal(index, run);
        self.rounded(least)
    }

    fn set_prior(&mut self, index: usize, run: &Run) {
        const RULED_OUT: f32 = -1e4;
        let (model, [ours, theirs], last) = (self.model, self.nodes, &self.matrix);
        let [of_a, of_b] = model.signatures().expect("the model is one of graphs");
        let fill_row = of_a.likeness_rows(of_b, theirs);
        let known = model.known();
        let taken: Vec<_> = theirs
            .iter()
            .enumerate()
            .filter_map(|(column, &a)| Some((column, known.partner_of_b(a)?)))
            .collect();
        // Each row reads this list from a place of its own, which is random enough to break ties.
        let mut random = run.random(index as u64);
        let jitter: Vec<f32> = (0..2 * theirs.len()).map(|_| random.random::<f32>()).collect();
        let places: Vec<usize> =
            ours.iter().map(|_| random.random_range(0..theirs.len())).collect();
        let amount = if index == 0 {
            knob!("NOISE0", 0.1)
        } else {
            if ours.len() * theirs.len() <= 70_000 {
                knob!("NOISE", 3.0)
            } else {
                knob!("NOISEB", 1.0)
            }
        };
        let repel = knob!("REPEL", 0.5) + knob!("REPELI", 0.0) * (index % 2) as f32;
        self.prior.blocks_mut().for_each(|(first, block)| {
            for (row, index) in block.zip(first..) {
                let i = ours[index];
                fill_row(i, row);
                gm_simd::vectorised(
                    #[inline(always)]
                    || {
                        let pw = knob!("PW", 1.2);
                        for ((entry, belief), jitter) in
                            row.iter_mut().zip(last.padded_row(index)).zip(&jitter[places[index]..])
                        {
                            *entry = pw * *entry - repel * belief + amount * jitter;
                        }
                    },
                );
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
        let Self { nodes, layers, prior, matrix: beliefs, evidence, .. } = self;
        let mut balance = Balance::new(nodes[0].len(), nodes[1].len());
        let mut certainty = balance.update(beliefs, &mut evidence.total, prior, 0.0, 1.0);
        let rounds = knob!("ROUNDS", 15) as usize;
        for round in (0..rounds).take_while(|_| !run.should_stop()) {
            run.report("weighing all pairs", round, rounds);
            for (ours, theirs) in layers[0].iter().zip(&layers[1]) {
                // One side a round costs half as much, and the beliefs remember the other.
                match (round + index) % 2 {
                    0 => evidence.add_votes_of_b(beliefs, [ours, theirs]),
                    _ => evidence.add_votes_of_a(beliefs, [ours, theirs]),
                }
            }
            let (t0, t1) = (knob!("T0", 0.3), knob!("T1", 1.0));
            let sharpness = t0 * (t1 / t0).powf(round as f32 / (rounds - 1) as f32);
            let before = std::mem::replace(
                &mut certainty,
                balance.update(beliefs, &mut evidence.total, prior, sharpness, knob!("DAMP", 0.7)),
            );
            if certainty > 0.6 && certainty - before < knob!("CONV", 0.01) {
                break;
            }
        }
    }

    /// The matching with the most belief, among pairs believed with `least` or more.
    fn rounded(&self, least: f32) -> Result<Matching> {
        /// A row offers at most this many pairs, and none under this share of its best.
        const OFFERED: (usize, f32) = (24, 0.05);
        let mut costs = SparseCosts::new(self.nodes[1].len());
        let mut likely: Vec<(Node, f64)> = Vec::new();
        for row in self.matrix.view().rows() {
            let row = row.to_slice().expect("rows are contiguous");
            let bar = least.max(OFFERED.1 * gm_simd::max(row));
            likely.extend(
                (0..)
                    .zip(row)
                    .filter(|entry| *entry.1 >= bar)
                    .map(|(column, &belief)| (column, -f64::from(belief))),
            );
            if likely.len() > OFFERED.0 {
                likely.select_nth_unstable_by(OFFERED.0, |x, y| x.1.total_cmp(&y.1));
                likely.truncate(OFFERED.0);
            }
            costs.push_row(likely.drain(..), 0.0)?;
        }
        let places = costs.minimise()?;
        let pairs = places
            .pairs()
            .map(|(row, column)| (self.nodes[0][row as usize], self.nodes[1][column as usize]));
        Matching::from_pairs(self.model.a.node_count(), self.model.b.node_count(), pairs)
    }
}
