//! Bayesian regression of the displacements that a pose leaves, on the functions of the [`Basis`].

use std::array::from_fn;

use gm_core::Node;
use gm_simd::{add_scaled, dot, vectorised};

use crate::basis::{Basis, KINDS, LINEAR};
use crate::vector::{Vector, minus, plus_scaled, scaled, square};

/// Points that are worked on at once, a few vector registers of them.
const BLOCK: usize = 32;

type Lanes = [f64; BLOCK];

/// A Gaussian opinion on where a point goes.
#[derive(Clone, Copy)]
pub(crate) struct Pull<const D: usize> {
    pub to: Vector<D>,
    pub precision: f64,
}

impl<const D: usize> Pull<D> {
    pub(crate) const NONE: Self = Self { to: [0.0; D], precision: 0.0 };
}

/// Where the other points say that a point goes.
#[derive(Clone, Copy)]
pub(crate) struct Forecast<const D: usize> {
    pub mean: Vector<D>,
    pub variance: f64,
}

pub(crate) struct Warp<const D: usize> {
    /// For each point, its displacement as forecast without its own pull.
    pub forecasts: Vec<Forecast<D>>,
    /// The log-probability of all pulls together, less that of each given the others.
    pub log_coherence: f64,
    /// For each kind of function, the sum of its squared weights in units of their prior variance,
    /// and how many of them the pulls determine.
    pub usage: [(f64, f64); KINDS],
    /// How precisely the pulls fix a linear weight, without its prior.
    pub linear_precision: f64,
    /// How the displacement changes along each axis of the source, by the linear functions.
    pub slopes: [Vector<D>; D],
}

impl<const D: usize> Warp<D> {
    /// Fits the first kinds of function, whose weights have the prior `deviations`, to the
    /// displacement that each of `points` is pulled to.
    pub(crate) fn fit(
        basis: &Basis,
        deviations: &[f64],
        points: &[Node],
        pulls: &[Pull<D>],
    ) -> Self {
        let scales = deviations
            .iter()
            .enumerate()
            .flat_map(|(kind, &deviation)| basis.columns(kind).map(move |_| deviation));
        let regression = Regression { basis, scales: scales.collect(), points, pulls };
        vectorised(
            #[inline(always)]
            || regression.solve(deviations),
        )
    }
}

struct Regression<'r, const D: usize> {
    basis: &'r Basis,
    /// Each function is scaled so that its weight's prior variance is one.
    scales: Vec<f64>,
    points: &'r [Node],
    pulls: &'r [Pull<D>],
}

impl<const D: usize> Regression<'_, D> {
    #[inline(always)]
    fn solve(&self, deviations: &[f64]) -> Warp<D> {
        let size = self.scales.len();
        let mut block = vec![[0.0; BLOCK]; size];
        let (mut factor, mut weights) = self.normal_equations(&mut block);
        cholesky(&mut factor, size);
        let factor: Vec<&[f64]> = factor.chunks_exact(size).collect();
        for k in 0..size {
            let rest =
                (0..k).fold(weights[k], |rest, j| plus_scaled(rest, -factor[k][j], weights[j]));
            weights[k] = scaled(1.0 / factor[k][k], rest);
        }

        let mut log_coherence = -(D as f64) * (0..size).map(|k| factor[k][k].ln()).sum::<f64>();
        let mut forecasts = Vec::with_capacity(self.points.len());
        for (points, pulls) in self.points.chunks(BLOCK).zip(self.pulls.chunks(BLOCK)) {
            if self.points.len() > BLOCK {
                self.gather(points, &mut block);
            }
            let variances = whiten(&factor, &mut block);
            let mut means = [[0.0; BLOCK]; D];
            for (row, weight) in block.iter().zip(&weights) {
                (0..D).for_each(|axis| add_scaled(&mut means[axis], weight[axis], row));
            }
            for (lane, pull) in pulls.iter().enumerate() {
                let misfit = minus(pull.to, from_fn(|axis| means[axis][lane]));
                let by_others = (1.0 - pull.precision * variances[lane]).max(1e-9);
                log_coherence += 0.5
                    * (pull.precision * square(misfit) * (1.0 / by_others - 1.0)
                        - D as f64 * f64::from(gm_simd::ln(by_others as f32)));
                forecasts.push(Forecast {
                    mean: plus_scaled(pull.to, -1.0 / by_others, misfit),
                    variance: variances[lane] / by_others,
                });
            }
        }

        for k in (0..size).rev() {
            weights[k] = scaled(1.0 / factor[k][k], weights[k]);
            (0..k).for_each(|j| weights[j] = plus_scaled(weights[j], -factor[k][j], weights[k]));
        }
        let mut variances = Vec::with_capacity(size + BLOCK);
        for first in (0..size).step_by(BLOCK) {
            block
                .iter_mut()
                .enumerate()
                .for_each(|(k, row)| *row = from_fn(|lane| f64::from(k == first + lane)));
            variances.extend(whiten(&factor, &mut block));
        }
        let usage: [(f64, f64); KINDS] = from_fn(|kind| {
            let columns = self.basis.columns(kind).filter(|&k| k < size);
            columns.fold((0.0, 0.0), |sums, k| {
                (sums.0 + square(weights[k]), sums.1 + 1.0 - variances[k])
            })
        });
        log_coherence -= 0.5 * usage.iter().map(|usage| usage.0).sum::<f64>();
        let determined = usage[LINEAR].1 / D as f64;
        let linear_precision =
            determined / (1.0 - determined).max(1e-12) / deviations[LINEAR].powi(2);
        let slopes = from_fn(|axis| {
            scaled(deviations[LINEAR], weights[self.basis.columns(LINEAR).start + axis])
        });
        Warp { forecasts, log_coherence, usage, linear_precision, slopes }
    }

    #[inline(always)]
    fn gather(&self, points: &[Node], block: &mut [Lanes]) {
        for (lane, &point) in points.iter().enumerate() {
            for ((row, value), scale) in
                block.iter_mut().zip(self.basis.row(point)).zip(&self.scales)
            {
                row[lane] = value * scale;
            }
        }
    }

    /// The lower triangle of the weights' precision, row by row, and its product with their mean.
    #[inline(always)]
    fn normal_equations(&self, block: &mut [Lanes]) -> (Vec<f64>, Vec<Vector<D>>) {
        let size = block.len();
        let (mut precision, mut pulled) = (vec![0.0; size * size], vec![[0.0; D]; size]);
        (0..size).for_each(|k| precision[k * size + k] = 1.0);
        for (points, pulls) in self.points.chunks(BLOCK).zip(self.pulls.chunks(BLOCK)) {
            self.gather(points, block);
            let strengths: Lanes =
                from_fn(|lane| pulls.get(lane).map_or(0.0, |pull| pull.precision));
            let goals: [Lanes; D] =
                from_fn(|axis| from_fn(|lane| pulls.get(lane).map_or(0.0, |pull| pull.to[axis])));
            for (k, sums) in precision.chunks_exact_mut(size).enumerate() {
                let weighted: Lanes = from_fn(|lane| block[k][lane] * strengths[lane]);
                for (sum, row) in sums.iter_mut().zip(&block[..=k]) {
                    *sum += dot(&weighted, row);
                }
                (0..D).for_each(|axis| pulled[k][axis] += dot(&weighted, &goals[axis]));
            }
        }
        (precision, pulled)
    }
}

/// Replaces the lower triangle of I + (a positive semidefinite matrix) with its Cholesky factor.
#[inline(always)]
fn cholesky(matrix: &mut [f64], size: usize) {
    let mut column = vec![0.0; size];
    for k in 0..size {
        // Only rounding can take a pivot below one.
        let pivot = matrix[k * size + k].max(1.0).sqrt();
        matrix[k * size + k] = pivot;
        for row in k + 1..size {
            column[row] = matrix[row * size + k] / pivot;
            matrix[row * size + k] = column[row];
            gm_simd::add_scaled(
                &mut matrix[row * size..][k + 1..=row],
                -column[row],
                &column[k + 1..],
            );
        }
    }
}

/// Multiplies each lane of `block` by the inverse of `factor`, and returns its square length.
#[inline(always)]
fn whiten(factor: &[&[f64]], block: &mut [Lanes]) -> Lanes {
    let mut squares = [0.0; BLOCK];
    for (k, coefficients) in factor.iter().enumerate() {
        let mut row = block[k];
        for (earlier, &coefficient) in block[..k].iter().zip(*coefficients) {
            add_scaled(&mut row, -coefficient, earlier);
        }
        let inverse = 1.0 / coefficients[k];
        for lane in 0..BLOCK {
            row[lane] *= inverse;
            squares[lane] += row[lane] * row[lane];
        }
        block[k] = row;
    }
    squares
}
