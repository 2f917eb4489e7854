//! The dense form: a belief for every pair, sharpened by the beliefs of its neighbours.

mod products;

use gm_assign::{Sinkhorn, Slack, SparseCosts};
use gm_core::{Matching, Node, Result, Run};
use gm_model::{Model, knob};
use gm_simd::vectorised;
use rayon::prelude::*;

use products::{BLOCK, Layer, Matrix, Panels};

/// Exponents are cut off here, so that products of beliefs and scales never become subnormal.
const LEAST_EXPONENT: f32 = -30.0;

/// A belief for each pair of the chosen nodes of A and of B.
pub(crate) struct Beliefs<'n> {
    nodes: [&'n [Node]; 2],
    layers: [Vec<Layer>; 2],
    prior: Matrix,
    matrix: Matrix,
    evidence: Matrix,
    votes: Matrix,
}

/// The subgraphs on some nodes of A and of B, and what is believed about them.
impl<'n> Beliefs<'n> {
    pub(crate) fn new(model: &Model, nodes: [&'n [Node]; 2]) -> Self {
        let blank = || Matrix::zeros(nodes[0].len(), nodes[1].len());
        Self {
            nodes,
            layers: [Layer::all_of(&model.a, nodes[0]), Layer::all_of(&model.b, nodes[1])],
            prior: prior(model, nodes),
            matrix: blank(),
            evidence: blank(),
            votes: blank(),
        }
    }

    /// Rival answers on `nodes`, each from the pairs believed with `least` or more.
    pub(crate) fn rivals(
        model: &Model,
        nodes: [&'n [Node]; 2],
        least: f32,
        run: &Run,
    ) -> Result<Vec<Matching>> {
        let mut beliefs = Self::new(model, nodes);
        let wanted = if nodes[0].len() * nodes[1].len() <= 70_000 && !crate::shapes::suit(model) {
            knob!("STARTS", 6)
        } else {
            knob!("BIGSTARTS", 2)
        } as usize;
        let mut rivals: Vec<Matching> = Vec::new();
        while rivals.len() < wanted
            || (rivals.len() == 2
                && !crate::shapes::suit(model)
                && model.are_unrelated(&rivals[0], &rivals[1]))
        {
            if let Some(last) = rivals.last() {
                if run.should_stop() {
                    break;
                }
                beliefs.discourage(last);
            }
            beliefs.anneal(run);
            rivals.push(beliefs.rounded(model, least)?);
        }
        Ok(rivals)
    }

    fn discourage(&mut self, matching: &Matching) {
        let beliefs = &self.matrix;
        let nodes = self.nodes;
        self.prior.blocks_mut().for_each(|(first, block)| {
            for (lane, row) in block.enumerate() {
                gm_simd::add_scaled(row, -knob!("REPEL", 0.5), beliefs.padded_row(first + lane));
                if let Some(a) = matching.partner_of_a(nodes[0][first + lane])
                    && let Some(c) = nodes[1].iter().position(|&x| x == a)
                {
                    row[c] -= knob!("REPEL2", 0.5);
                }
            }
        });
    }

    pub(crate) fn anneal(&mut self, run: &Run) {
        let Self { nodes, layers, prior, matrix: beliefs, evidence, votes } = self;
        let mut balance = Balance::new(nodes[0].len(), nodes[1].len());
        balance.update(beliefs, evidence, prior, (0.0, 1.0));
        let rounds = knob!("ROUNDS", 15) as usize;
        let mut log_changes = vec![];
        for round in (0..rounds).take_while(|_| !run.should_stop()) {
            run.report("weighing all pairs", round, rounds);
            let mode = knob!("SIDES", 1) as usize;
            let sides = [
                mode == 2 || mode == 0 || round % 2 == 0,
                mode == 2 || (mode == 1 && round % 2 == 1),
            ];
            for (ours, theirs) in layers[0].iter().zip(&layers[1]) {
                if sides[0] {
                    add_evidence_of_b(evidence, beliefs, [ours, theirs]);
                }
                if sides[1] {
                    add_evidence_of_a(evidence, votes, beliefs, [ours, theirs]);
                }
            }
            let (t0, t1) = (knob!("T0", 0.3), knob!("T1", 1.0));
            let sharpness = t0 * (t1 / t0).powf(round as f32 / (rounds - 1) as f32)
                / if mode == 2 { 2.0 } else { 1.0 };
            let mass = balance.update(beliefs, evidence, prior, (sharpness, knob!("DAMP", 0.8)));
            log_changes.push((mass * 100.0).round() as i32);
        }
        if knob!("DEBUG", 0) > 1.0 {
            eprintln!("{log_changes:?}");
        }
    }
}

/// The log-odds of each pair before any edge is looked at.
fn prior(model: &Model, nodes: [&[Node]; 2]) -> Matrix {
    const RULED_OUT: f32 = -1e4;
    let [of_a, of_b] = model.signatures().expect("the model is one of graphs");
    let fill_row = of_a.likeness_rows(of_b, nodes[1]);
    let known = model.known();
    let taken: Vec<_> = nodes[1]
        .iter()
        .enumerate()
        .filter_map(|(column, &a)| Some((column, known.partner_of_b(a)?)))
        .collect();
    let mut prior = Matrix::zeros(nodes[0].len(), nodes[1].len());
    prior.blocks_mut().for_each(|(first, block)| {
        for (row, &i) in block.zip(&nodes[0][first..]) {
            match known.partner_of_a(i) {
                Some(_) => row.fill(RULED_OUT),
                None => fill_row(i, row),
            }
            for &(column, partner) in &taken {
                row[column] = if partner == i { 0.0 } else { RULED_OUT };
            }
        }
    });
    prior
}

/// What a neighbour says about a pair: `linked` is the belief that its partner is linked to the
/// pair's other node, and `by_chance` what degrees alone would give.
#[inline(always)]
fn vote(linked: f32, by_chance: f32, survival: f32) -> f32 {
    let by_chance = by_chance + 1e-6;
    let by_chance = if by_chance < 1.0 { by_chance } else { 1.0 };
    gm_simd::ln(1.0 - survival + survival * linked / by_chance)
}

/// Adds to each pair the votes of the neighbours of its node of B.
fn add_evidence_of_b(evidence: &mut Matrix, beliefs: &Matrix, [ours, theirs]: [&Layer; 2]) {
    let expected = beliefs.weighted_row_sum(ours.in_shares());
    let survival = knob!("SURV", 0.9);
    evidence.blocks_mut().for_each_init(
        || Panels::new(beliefs),
        |panels, (first, block)| {
            vectorised(
                #[inline(always)]
                || {
                    for (lane, row) in (first..first + block.len()).enumerate() {
                        let votes = panels.row_mut(lane);
                        ours.mix_rows(row, beliefs, votes, false);
                        let degree = ours.degrees()[row];
                        for (linked, expected) in votes.iter_mut().zip(&expected) {
                            *linked = vote(*linked, expected * degree, survival);
                        }
                    }
                    panels.mix_columns(theirs);
                    for (lane, row) in block.enumerate() {
                        gm_simd::add_scaled(row, 1.0, panels.row_mut(lane));
                    }
                },
            );
        },
    );
}

/// Adds to each pair the votes of the neighbours of its node of A.
fn add_evidence_of_a(
    evidence: &mut Matrix,
    votes: &mut Matrix,
    beliefs: &Matrix,
    [ours, theirs]: [&Layer; 2],
) {
    let survival = knob!("SURV", 0.9);
    votes.blocks_mut().for_each_init(
        || Panels::new(beliefs),
        |panels, (first, block)| {
            vectorised(
                #[inline(always)]
                || {
                    for lane in 0..block.len() {
                        panels.row_mut(lane).copy_from_slice(beliefs.padded_row(first + lane));
                    }
                    panels.mix_columns(theirs);
                    for (lane, row) in block.enumerate() {
                        let expected =
                            gm_simd::dot(theirs.in_shares(), beliefs.padded_row(first + lane));
                        for ((entry, &linked), degree) in
                            row.iter_mut().zip(&*panels.row_mut(lane)).zip(theirs.degrees())
                        {
                            *entry = vote(linked, expected * degree, survival);
                        }
                    }
                },
            );
        },
    );
    let votes = &*votes;
    evidence.padded_rows_mut().for_each(|(row, entries)| {
        vectorised(
            #[inline(always)]
            || ours.mix_rows(row, votes, entries, true),
        );
    });
}

/// Turns evidence into beliefs that are one-to-one on average.
struct Balance {
    sinkhorn: Sinkhorn,
    /// The log of each column's scale so far, which saves most sweeps in the next round.
    log_scales: Vec<f32>,
}

impl Balance {
    fn new(rows: usize, columns: usize) -> Self {
        Self { sinkhorn: Sinkhorn::new(rows, columns), log_scales: vec![0.0; columns] }
    }

    /// Moves `beliefs` by `step` towards the balanced exponential of the evidence and the prior, and
    /// clears the evidence.
    fn update(
        &mut self,
        beliefs: &mut Matrix,
        evidence: &mut Matrix,
        prior: &Matrix,
        (sharpness, step): (f32, f32),
    ) -> f32 {
        let pw = knob!("PW", 1.0);
        let peaks: Vec<f32> = evidence
            .blocks_mut()
            .flat_map_iter(|(first, block)| {
                let mut peaks = [0.0; BLOCK];
                let rows = block.len();
                vectorised(
                    #[inline(always)]
                    || {
                        for (lane, row) in block.enumerate() {
                            for ((entry, prior), scale) in row
                                .iter_mut()
                                .zip(prior.padded_row(first + lane))
                                .zip(&self.log_scales)
                            {
                                *entry = sharpness * *entry + pw * prior + scale;
                            }
                            let peak = gm_simd::max(row);
                            for entry in row {
                                let exponent = *entry - peak;
                                *entry = gm_simd::exp(if exponent > LEAST_EXPONENT {
                                    exponent
                                } else {
                                    LEAST_EXPONENT
                                });
                            }
                            peaks[lane] = peak;
                        }
                    },
                );
                peaks.into_iter().take(rows)
            })
            .collect();
        let _ = peaks;
        self.sinkhorn.reset();
        for _ in 0..knob!("SINK", 4) as usize {
            self.sinkhorn.sweep(evidence.view(), Slack::Padding);
        }
        let (row_scales, column_scales) =
            (self.sinkhorn.row_scales(), self.sinkhorn.column_scales());
        for (log_scale, scale) in self.log_scales.iter_mut().zip(column_scales) {
            *log_scale = knob!("CARRY", 1.0) * (*log_scale + scale.ln());
        }
        let masses: Vec<f32> = beliefs
            .blocks_mut()
            .zip(evidence.blocks_mut())
            .map(|((first, beliefs), (_, fresh))| {
                vectorised(
                    #[inline(always)]
                    || {
                        let mut mass = 0.0;
                        for ((beliefs, fresh), row_scale) in
                            beliefs.zip(fresh).zip(&row_scales[first..])
                        {
                            for ((belief, fresh), column_scale) in
                                beliefs.iter_mut().zip(&mut *fresh).zip(column_scales)
                            {
                                *belief += step
                                    * (std::mem::take(fresh) * row_scale * column_scale - *belief);
                            }
                            mass += gm_simd::max(beliefs);
                        }
                        mass
                    },
                )
            })
            .collect();
        masses.iter().sum::<f32>() / row_scales.len().min(column_scales.len()) as f32
    }
}

impl Beliefs<'_> {
    /// The matching with the most belief, among pairs believed with `least` or more.
    pub(crate) fn rounded(&self, model: &Model, least: f32) -> Result<Matching> {
        let mut costs = SparseCosts::new(self.nodes[1].len());
        for row in self.matrix.view().rows() {
            let row = row.to_slice().expect("rows are contiguous");
            let bar = least.max(0.05 * gm_simd::max(row));
            let mut likely: Vec<(Node, f64)> = (0..)
                .zip(row)
                .filter(|&(_, &belief)| belief >= bar)
                .map(|(column, &belief)| (column, -f64::from(belief)))
                .collect();
            if likely.len() > 24 {
                likely.select_nth_unstable_by(24, |x, y| x.1.total_cmp(&y.1));
                likely.truncate(24);
            }
            costs.push_row(likely, 0.0)?;
        }
        let places = costs.minimise()?;
        let pairs = places
            .pairs()
            .map(|(row, column)| (self.nodes[0][row as usize], self.nodes[1][column as usize]));
        Matching::from_pairs(model.a.node_count(), model.b.node_count(), pairs)
    }
}
