//! Turns evidence into beliefs that are one-to-one on average.

use gm_assign::{Rows, Sinkhorn, Slack};

use super::matrix::{A, B, Matrix};
use super::strip::{Lanes, Strip, WIDTH, peaks, raise, turn, weighted_sum};

/// Sinkhorn sweeps in a round, at most. Too few let the beliefs swing from round to round.
const MOST_SWEEPS: usize = 8;

/// The sweeps end once the columns' sums are this close to one, on average.
const TOLERANCE: f32 = 0.06;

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

    /// Sets `fresh` to the exponential of `sharpness · evidence + prior`, roughly balanced.
    pub(super) fn exponentiate(
        &self,
        fresh: &mut Matrix,
        evidence: &Matrix,
        sharpness: f32,
        prior: &Matrix,
    ) {
        fresh.write(
            B,
            #[inline(always)]
            |panel, fresh, scratch| {
                let (evidence, prior) = (evidence.panel_by(B, panel, scratch), prior.panel(panel));
                let mut peaks = [f32::MIN; WIDTH];
                for ((evidence, prior), &scale) in evidence.iter().zip(prior).zip(&self.log_scales)
                {
                    raise(&mut peaks, &exponents(evidence, sharpness, prior, scale));
                }
                let terms = evidence.iter().zip(prior).zip(&self.log_scales);
                for (fresh, ((evidence, prior), &scale)) in fresh.iter_mut().zip(terms) {
                    let mut lanes = exponents(evidence, sharpness, prior, scale);
                    for lane in 0..WIDTH {
                        lanes[lane] =
                            gm_simd::rough_exp((lanes[lane] - peaks[lane]).max(LEAST_EXPONENT));
                    }
                    *fresh = Strip::packed(&lanes);
                }
            },
        );
    }

    /// Balances `fresh`, and moves `beliefs` towards that by `step`. Returns the mean of the nodes'
    /// highest beliefs.
    pub(super) fn update(&mut self, beliefs: &mut Matrix, fresh: &Matrix, step: f32) -> f32 {
        self.sinkhorn.reset();
        let tolerance = TOLERANCE * self.log_scales.len() as f32;
        for _ in 0..MOST_SWEEPS {
            if self.sinkhorn.sweep(fresh, Slack::Padding) < tolerance {
                break;
            }
        }
        let (row_scales, column_scales) =
            (self.sinkhorn.row_scales(), self.sinkhorn.column_scales());
        for (log_scale, &scale) in self.log_scales.iter_mut().zip(column_scales) {
            *log_scale += gm_simd::ln(scale);
        }
        let sums_of_peaks = beliefs.write(
            B,
            #[inline(always)]
            |panel, beliefs, _: &mut ()| {
                let row_scales = padded(&row_scales[panel * WIDTH..]);
                let fresh = fresh.panel(panel).iter().zip(column_scales);
                for (beliefs, (fresh, column_scale)) in beliefs.iter_mut().zip(fresh) {
                    let (mut lanes, fresh) = (beliefs.lanes(), fresh.lanes());
                    for lane in 0..WIDTH {
                        // The floor keeps a belief that only fades from becoming subnormal.
                        lanes[lane] = (1.0 - step) * lanes[lane]
                            + fresh[lane] * row_scales[lane] * (step * column_scale)
                            + 1e-20;
                    }
                    *beliefs = Strip::packed(&lanes);
                }
                gm_simd::sum(&peaks(beliefs))
            },
        );
        gm_simd::sum(&sums_of_peaks) / row_scales.len().min(column_scales.len()) as f32
    }
}

#[inline(always)]
fn exponents(evidence: &Strip, sharpness: f32, prior: &Strip, log_scale: f32) -> Lanes {
    let mut lanes = prior.lanes();
    evidence.add_to(&mut lanes, sharpness);
    for lane in &mut lanes {
        *lane += log_scale;
    }
    lanes
}

/// The first of `values`, and zeros where they run out.
#[inline(always)]
fn padded(values: &[f32]) -> Lanes {
    let (mut lanes, count) = ([0.0; WIDTH], values.len().min(WIDTH));
    lanes[..count].copy_from_slice(&values[..count]);
    lanes
}

/// For a matrix that has a strip for each node of B.
impl Rows for &Matrix {
    fn shape(&self) -> (usize, usize) {
        (self.nodes()[A], self.nodes()[B])
    }

    #[inline(always)]
    fn scale_rows(
        &self,
        first: usize,
        column_scales: &[f32],
        scale_of: impl Fn(usize, f32) -> f32,
        scales: &mut [f32],
        sums: &mut [f32],
    ) {
        let mut panels = Vec::with_capacity(scales.len().div_ceil(WIDTH));
        for (scales, first) in scales.chunks_mut(WIDTH).zip((first..).step_by(WIDTH)) {
            let panel = self.panel(first / WIDTH);
            let totals = std::hint::black_box(weighted_sum(panel, column_scales));
            for ((scale, total), row) in scales.iter_mut().zip(totals).zip(first..) {
                *scale = scale_of(row, total);
            }
            panels.push((panel, padded(scales)));
        }
        for (sums, first) in sums.chunks_mut(WIDTH).zip((0..).step_by(WIDTH)) {
            // Turned on their side, the strips' lanes add up without leaving the vectors.
            let mut square = [Strip::default(); WIDTH];
            for (strip, column) in square.iter_mut().zip(first..first + sums.len()) {
                let mut totals = [0.0; WIDTH];
                for (panel, scales) in &panels {
                    let lanes = panel[column].lanes();
                    for lane in 0..WIDTH {
                        totals[lane] += scales[lane] * lanes[lane];
                    }
                }
                *strip = Strip::packed(&totals);
            }
            turn(&square.clone(), &mut square);
            sums.copy_from_slice(&weighted_sum(&square, &[1.0; WIDTH])[..sums.len()]);
        }
    }
}
