//! The ascent of ½ xᵀ K x over soft matchings x that FAQ and IPFP share.

use gm_assign::{EdgeAffinity, Rounder, pin};
use gm_core::{Matching, Problem, Result, Run};
use ndarray::Array2;

pub(crate) struct Ascent<'p> {
    known: &'p Matching,
    affinity: EdgeAffinity<f64>,
    rounder: Rounder,
    /// x.
    pub(crate) soft: Array2<f64>,
    /// K x.
    gradient: Array2<f64>,
}

/// What one step found.
pub(crate) struct Step {
    /// The matching that it headed for.
    pub(crate) corner: Matching,
    /// xᵀ K x at that matching.
    pub(crate) corner_score: f64,
    /// xᵀ K x before the step.
    pub(crate) last_score: f64,
    /// The Euclidean length of the step.
    pub(crate) length: f64,
}

impl<'p> Ascent<'p> {
    /// Starts with `share` on each pair whose nodes are both free.
    pub(crate) fn new(problem: &'p Problem, share: f64) -> Self {
        let known = problem.known_pairs();
        let mut soft = Array2::from_elem(known.sizes(), share);
        pin(soft.view_mut(), known);
        let mut affinity = EdgeAffinity::new(problem.a(), problem.b());
        Self {
            known,
            gradient: affinity.apply(soft.view()),
            affinity,
            rounder: Rounder::default(),
            soft,
        }
    }

    /// Moves to the best point on the way to the matching that the gradient favours. The gradient is
    /// linear in x, so it moves along without a second product.
    pub(crate) fn step(&mut self, run: &Run) -> Result<Step> {
        let corner = self.rounder.round(self.gradient.view(), self.known, run)?;
        let target_gradient = self.affinity.apply_to_matching(&corner);
        let at_corner = |matrix: &Array2<f64>| -> f64 {
            corner.pairs().map(|(a, b)| matrix[[a as usize, b as usize]]).sum()
        };

        let (last_score, corner_score) =
            (inner(&self.soft, &self.gradient), at_corner(&target_gradient));
        let slope = at_corner(&self.gradient) - last_score;
        let curvature = corner_score - last_score - 2.0 * slope;
        let stride = if curvature < 0.0 {
            (-slope / curvature).clamp(0.0, 1.0)
        } else {
            f64::from(corner_score >= last_score)
        };
        let gap = inner(&self.soft, &self.soft) - 2.0 * at_corner(&self.soft) + corner.len() as f64;

        self.soft *= 1.0 - stride;
        corner.pairs().for_each(|(a, b)| self.soft[[a as usize, b as usize]] += stride);
        self.gradient.zip_mut_with(&target_gradient, |from, to| {
            *from = (1.0 - stride) * *from + stride * to
        });
        Ok(Step { corner, corner_score, last_score, length: stride * gap.max(0.0).sqrt() })
    }
}

/// Σ x ∘ y.
pub(crate) fn inner(x: &Array2<f64>, y: &Array2<f64>) -> f64 {
    let [x, y] = [x, y].map(|matrix| matrix.as_slice().expect("the layout is standard"));
    gm_simd::vectorised(
        #[inline(always)]
        || gm_simd::dot(x, y),
    )
}
