//! The quadratic energies, each held in factors of n² entries.

use gm_assign::EdgeAffinity;
use gm_core::{Direction, Graph, Node, Problem, Result};
use gm_kernels::Spectrum;
use ndarray::{Array1, Array2};

/// F(M) = −½ Σ M_ai M_bj X_ab Y_ij W_ai W_bj (the paper's equations 2 and 3).
pub(crate) struct QuadraticEnergy {
    affinity: EdgeAffinity<f32>,
    /// W, unless it is all ones.
    likeness: Option<Array2<f32>>,
}

impl QuadraticEnergy {
    /// X and Y are the adjacency matrices.
    pub(crate) fn of_edges(problem: &Problem) -> Self {
        Self { affinity: EdgeAffinity::new(problem.a(), problem.b()), likeness: None }
    }

    /// X and Y are the [contrasts](contrast) of two kernels.
    pub(crate) fn of_kernels([x, y]: [Array2<f64>; 2]) -> Result<Self> {
        Ok(Self { affinity: EdgeAffinity::new(&contrast(x)?, &contrast(y)?), likeness: None })
    }

    /// W_ai = exp(−(H_a − H_i)²), for an attribute H of the nodes of each graph.
    pub(crate) fn weighted_by(self, [of_a, of_b]: [Array1<f64>; 2]) -> Self {
        let likeness = |(a, i): (usize, usize)| {
            let gap = (of_a[a] - of_b[i]) as f32;
            gm_simd::exp(-gap * gap)
        };
        Self { likeness: Some(Array2::from_shape_fn((of_a.len(), of_b.len()), likeness)), ..self }
    }

    /// −∂F/∂M = W ∘ (X (W ∘ M) Y).
    pub(crate) fn descent(&mut self, matches: &Array2<f32>) -> Array2<f32> {
        match &self.likeness {
            None => self.affinity.apply(matches.view()),
            Some(likeness) => self.affinity.apply((matches * likeness).view()) * likeness,
        }
    }
}

/// The kernel between distinct nodes less its mean, which also rewards distant nodes for staying
/// distant, scaled to a spectral radius of √n. The uniform match matrix then turns unstable near an
/// inverse temperature of one, so one schedule suits every kernel and size.
fn contrast(mut kernel: Array2<f64>) -> Result<Graph> {
    let nodes = kernel.nrows();
    let pairs = (0..nodes).flat_map(|a| (0..a).map(move |b| (a, b)));
    let count = pairs.clone().count() as f64;
    let mean: f64 = pairs.clone().map(|pair| kernel[pair] / count).sum();
    kernel -= mean;
    kernel.diag_mut().fill(0.0);
    let spectrum = Spectrum::new(kernel.view())?;
    let radius = spectrum.values().fold(f64::MIN_POSITIVE, |most, value| value.abs().max(most));
    let root = (nodes as f64).sqrt();
    let entries = pairs.map(|(a, b)| (a as Node, b as Node, kernel[[a, b]] / radius * root));
    Graph::from_weighted_edges(nodes, Direction::Undirected, entries)
}
