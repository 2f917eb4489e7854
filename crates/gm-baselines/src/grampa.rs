//! GRAMPA (Fan, Mao, Wu and Xu 2020).

use gm_core::{Graph, Matcher, Problem, Result, Run, Scope, Solution, check_setting};
use gm_spectral::{Spectrum, product};
use ndarray::{Array2, Axis};
use serde::{Deserialize, Serialize};

use crate::assign;

const SCOPE: Scope = Scope::dense("grampa").with_signed_weights();

/// Graph matching by pairwise eigen-alignments: rounds Σ uᵢ uᵢᵀ J vⱼ vⱼᵀ / ((λᵢ − μⱼ)² + η²), over all
/// pairs of eigenvectors of the two adjacency matrices. Takes O(n³) time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Grampa {
    /// How far apart two eigenvalues may lie and still be compared, where a random graph's reach
    /// from −2 to 2. Default: 0.2.
    pub eta: f64,
}

impl Default for Grampa {
    fn default() -> Self {
        Self { eta: 0.2 }
    }
}

impl Matcher for Grampa {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        check_setting("eta", self.eta, 1e-6..=1e6)?;
        gm_delaunay::solve_on_edges(SCOPE, problem, run, |problem| {
            let (a, b) = (standardised_spectrum(problem.a())?, standardised_spectrum(problem.b())?);
            let (u, v) = (a.vectors(), b.vectors());
            let (u_sums, v_sums) = (u.sum_axis(Axis(0)), v.sum_axis(Axis(0)));
            let weights = Array2::from_shape_fn((u.ncols(), v.ncols()), |(i, j)| {
                u_sums[i] * v_sums[j] / ((a.values()[i] - b.values()[j]).powi(2) + self.eta.powi(2))
            });
            assign(&product(product(u, weights.view()).view(), v.t()), false, run)
        })
    }
}

/// The spectrum of the adjacency matrix, brought to mean zero and variance 1/n.
fn standardised_spectrum(graph: &Graph) -> Result<Spectrum> {
    let (mut matrix, nodes) = (graph.adjacency_matrix(), graph.node_count() as f64);
    matrix -= matrix.sum() / (nodes * nodes);
    matrix /=
        (matrix.fold(0.0, |sum, entry| sum + entry * entry) / nodes).sqrt().max(f64::MIN_POSITIVE);
    Spectrum::new(matrix.view())
}
