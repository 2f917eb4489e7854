//! Peaceman–Rachford splitting for min ⟨L, Y⟩, where Y = V R Vᵀ lies in a box and R is positive
//! semidefinite with trace n + 1. Row 0 of Y is the constant, and row 1 + n·i + k the pair (i, k).

use gm_core::{Quadratic, Result};
use gm_spectral::{Spectrum, product};
use ndarray::{Array1, Array2, ArrayView1, Zip, s};

use super::face::Face;

/// The length of each of the two dual steps. Longer is faster, and 1 may not converge.
const DUAL_STEP: f64 = 0.9;
/// How far the penalty moves towards its target at once. More reacts sooner, and unsettles the
/// iteration more.
const ADAPTATION: f64 = 0.5;
/// The target, as a multiple of the ratio of distances. Less favours the bound over feasibility.
const TRAVEL_WEIGHT: f64 = 0.5;

pub(super) struct Splitting {
    size: usize,
    face: Face,
    /// L, in multiples of `unit`.
    costs: Array2<f64>,
    unit: f64,
    /// The top of the box: zero where two pairs share a node, else one.
    ceiling: Array2<f64>,
    lifted: Array2<f64>,
    multiplier: Array2<f64>,
    penalty: f64,
    /// Y and Z when the penalty last changed.
    landmark: Option<[Array2<f64>; 2]>,
    /// The distance between Y and V R Vᵀ.
    infeasibility: f64,
    /// The length of Y's last step.
    movement: f64,
}

impl Splitting {
    pub(super) fn new(problem: &Quadratic) -> Self {
        let size = problem.size();
        let (face, side) = (Face::new(size), 1 + size * size);
        let pair = |place: usize| place.checked_sub(1).map(|place| (place / size, place % size));
        let costs = Array2::from_shape_fn((side, side), |(p, q)| match pair(p).zip(pair(q)) {
            Some((p, q)) if p == q => problem.linear()[p],
            Some((p, q)) => problem.interaction(p, q) / 2.0,
            None => 0.0,
        });
        let ceiling = Array2::from_shape_fn((side, side), |(p, q)| {
            f64::from(pair(p).zip(pair(q)).is_none_or(|(p, q)| (p.0 == q.0) == (p.1 == q.1)))
        });
        // Only the part of L on the face matters, so the first multiplier cancels the rest.
        let mut on_face = face.restrict(costs.clone());
        on_face[[0, 0]] = 0.0;
        let on_face = face.expand(face.expand(on_face.view()).t());
        let largest = |matrix: &Array2<f64>| matrix.fold(0.0, |top, x| x.abs().max(top));
        let reach = largest(&on_face).max(largest(&costs) * 1e-9).max(f64::MIN_POSITIVE);
        let spread = on_face.mapv(|x| (x / reach).powi(2)).sum().sqrt().max(1.0);
        let unit = reach * spread / size as f64;
        let multiplier = (&on_face - &costs) / unit;
        let share = |place| if place == 0 { 1.0 } else { 1.0 / size as f64 };
        Self {
            lifted: Array2::from_shape_fn((side, side), |(p, q)| share(p) * share(q)) * &ceiling,
            costs: costs / unit,
            penalty: 1.0,
            landmark: None,
            infeasibility: f64::INFINITY,
            movement: f64::INFINITY,
            size,
            face,
            unit,
            ceiling,
            multiplier,
        }
    }

    /// One projection onto the semidefinite matrices, and one onto the box.
    pub(super) fn step(&mut self) -> Result<()> {
        let (softness, pace) = (self.penalty.recip(), DUAL_STEP * self.penalty);
        let target =
            Zip::from(&self.lifted).and(&self.multiplier).map_collect(|y, z| y + z * softness);
        let semidefinite = self.nearest_on_face(target)?;
        let [costs, ceiling, semidefinite] =
            [&self.costs, &self.ceiling, &semidefinite].map(|x| x.as_slice().expect(STANDARD));
        let [lifted, multiplier] =
            [&mut self.lifted, &mut self.multiplier].map(|x| x.as_slice_mut().expect(STANDARD));
        let (mut apart, mut moved) = (0.0, 0.0);
        for (place, (y, z)) in lifted.iter_mut().zip(multiplier).enumerate() {
            let x = semidefinite[place];
            *z += pace * (*y - x);
            let clipped = (x - (costs[place] + *z) * softness).max(0.0).min(ceiling[place]);
            let next = if place == 0 { 1.0 } else { clipped };
            *z += pace * (next - x);
            apart += (next - x).powi(2);
            moved += (next - *y).powi(2);
            *y = next;
        }
        (self.infeasibility, self.movement) = (apart.sqrt(), moved.sqrt());
        Ok(())
    }

    fn nearest_on_face(&self, target: Array2<f64>) -> Result<Array2<f64>> {
        let spectrum = Spectrum::new(self.face.restrict(target).view())?;
        let weights = nearest_with_sum(spectrum.values(), self.trace());
        let factor =
            &spectrum.vectors().slice(s![.., -(weights.len() as isize)..]) * &weights.sqrt();
        let factor = self.face.expand(factor.view());
        Ok(product(factor.view(), factor.t()))
    }

    fn trace(&self) -> f64 {
        (self.size + 1) as f64
    }

    /// Moves the penalty towards the ratio of the distances that Z and Y have travelled since the
    /// last call. Unlike the ratio of the residuals, that does not oscillate.
    pub(super) fn balance(&mut self) {
        let now = [self.lifted.clone(), self.multiplier.clone()];
        if let Some([lifted, multiplier]) = self.landmark.replace(now) {
            let ratio = TRAVEL_WEIGHT * norm(&(multiplier - &self.multiplier))
                / norm(&(lifted - &self.lifted));
            if ratio.is_normal() {
                self.penalty *= (ratio / self.penalty).clamp(0.25, 4.0).powf(ADAPTATION);
            }
        }
    }

    /// The least of ⟨L + Z, Y⟩ over the box, less (n + 1) λmax(Vᵀ Z V). This is a lower bound for
    /// any symmetric Z, converged or not.
    pub(super) fn bound(&self) -> Result<f64> {
        let multiplier = (&self.multiplier + &self.multiplier.t()) / 2.0;
        let priced = &self.costs + &multiplier;
        let lowest =
            Zip::from(&priced).and(&self.ceiling).fold(0.0, |sum, x, top| sum + x.min(0.0) * top);
        let over_box = lowest + priced[[0, 0]].max(0.0);
        // Covers the sum over the box, the scaling of L, the reflections and the eigenvalue.
        let scale = self.trace() * (norm(&multiplier) + norm(&self.costs)) + lowest.abs();
        let rounding = 8.0 * f64::EPSILON * priced.len() as f64 * scale;
        let spectrum = Spectrum::new(self.face.restrict(multiplier).view())?;
        let top = spectrum.values()[spectrum.values().len() - 1];
        Ok((over_box - self.trace() * top - rounding) * self.unit)
    }

    /// ⟨L, Y⟩, which tends to the value of the relaxation.
    pub(super) fn value(&self) -> f64 {
        Zip::from(&self.costs).and(&self.lifted).fold(0.0, |sum, l, y| sum + l * y) * self.unit
    }

    /// The larger residual, as a share of the norm of a lifted permutation.
    pub(super) fn residual(&self) -> f64 {
        self.infeasibility.max(self.movement) / self.trace()
    }

    /// The weight of each pair: over all, or given the pair in the row `given` of Y.
    pub(super) fn soft_matching(&self, given: usize) -> Array2<f64> {
        let weight = |(row, column)| self.lifted[[given, 1 + row * self.size + column]];
        Array2::from_shape_fn((self.size, self.size), weight)
    }
}

const STANDARD: &str = "the layout is standard";

fn norm(matrix: &Array2<f64>) -> f64 {
    matrix.fold(0.0, |sum, x| sum + x * x).sqrt()
}

/// The positive entries of the nearest non-negative vector to `rising` that adds up to `sum`.
fn nearest_with_sum(rising: ArrayView1<f64>, sum: f64) -> Array1<f64> {
    let (mut count, mut excess) = (0, -sum);
    for &value in rising.iter().rev() {
        if count > 0 && value * count as f64 <= excess {
            break;
        }
        (count, excess) = (count + 1, excess + value);
    }
    rising.slice(s![rising.len() - count..]).mapv(|value| (value - excess / count as f64).max(0.0))
}
