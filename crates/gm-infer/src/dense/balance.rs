//! Turns evidence into beliefs that are one-to-one on average.

use gm_assign::{Sinkhorn, Slack};
use gm_simd::vectorised;
use rayon::prelude::*;

use super::matrix::Matrix;

/// Sinkhorn sweeps in a round, at most. Too few let the beliefs swing from round to round.
const MOST_SWEEPS: usize = 8;

/// The sweeps end once the columns' sums are this close to one, on average.
const TOLERANCE: f32 = 0.02;

/// Exponents are cut off here, so that products of beliefs and scales never become subnormal.
const LEAST_EXPONENT: f32 = -30.0;

pub(super) struct Balance {
    sinkhorn: Sinkhorn,
    /// The log of each column's scale so far, which saves most sweeps in the next round.
    log_scales: Vec<f32>,
}

impl Balance {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        Self { sinkhorn: Sinkhorn::new(rows, columns), log_scales: vec![0.0; columns] }
    }

    /// Moves `beliefs` by `step` towards the balanced exponential of `sharpness · evidence + prior`,
    /// and clears the evidence. Returns the mean of the nodes' highest beliefs.
    pub(super) fn update(
        &mut self,
        beliefs: &mut Matrix,
        evidence: &mut Matrix,
        prior: &Matrix,
        sharpness: f32,
        step: f32,
    ) -> f32 {
        self.exponentiate(evidence, prior, sharpness);
        self.sinkhorn.reset();
        let tolerance = TOLERANCE * self.log_scales.len() as f32;
        for _ in 0..MOST_SWEEPS {
            if self.sinkhorn.sweep(evidence.view(), Slack::Padding) < tolerance {
                break;
            }
        }
        let (row_scales, column_scales) =
            (self.sinkhorn.row_scales(), self.sinkhorn.column_scales());
        for (log_scale, scale) in self.log_scales.iter_mut().zip(column_scales) {
            *log_scale += scale.ln();
        }
        let blocks = beliefs.blocks_mut().zip(evidence.blocks_mut());
        let peaks = blocks.map(|((first, beliefs), (_, fresh))| {
            vectorised(
                #[inline(always)]
                || {
                    let mut peaks = 0.0;
                    for ((beliefs, fresh), row_scale) in
                        beliefs.zip(fresh).zip(&row_scales[first..])
                    {
                        for ((belief, fresh), column_scale) in
                            beliefs.iter_mut().zip(fresh).zip(column_scales)
                        {
                            // The floor keeps a belief that only fades from becoming subnormal.
                            *belief = (1.0 - step) * *belief
                                + step * (std::mem::take(fresh) * row_scale * column_scale)
                                + 1e-20;
                        }
                        peaks += gm_simd::max(beliefs);
                    }
                    peaks
                },
            )
        });
        gm_simd::sum(&peaks.collect::<Vec<f32>>())
            / row_scales.len().min(column_scales.len()) as f32
    }

    fn exponentiate(&self, evidence: &mut Matrix, prior: &Matrix, sharpness: f32) {
        evidence.blocks_mut().for_each(|(first, block)| {
            vectorised(
                #[inline(always)]
                || {
                    for (row, index) in block.zip(first..) {
                        for ((entry, prior), scale) in
                            row.iter_mut().zip(prior.padded_row(index)).zip(&self.log_scales)
                        {
                            *entry = sharpness * *entry + prior + scale;
                        }
                        let peak = gm_simd::max(row);
                        for entry in row {
                            *entry = gm_simd::exp((*entry - peak).max(LEAST_EXPONENT));
                        }
                    }
                },
            );
        });
    }
}
