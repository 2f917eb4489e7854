//! Umeyama (1988).

use gm_core::{Graph, Matcher, Problem, Result, Run, Scope, Solution};
use gm_spectral::{Spectrum, product};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::assign;

const SCOPE: Scope = Scope::dense("umeyama").with_signed_weights();

/// Pairs the nodes of two graphs of equal size by the magnitudes of their entries in all the
/// eigenvectors of the adjacency matrix. It recovers an exact copy whose eigenvalues are distinct
/// and whose nodes differ in those magnitudes. Takes O(n³) time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Umeyama {
    /// Keeps only pairs that are each other's first choice. Default: false.
    pub mutual: bool,
}

impl Matcher for Umeyama {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        if problem.a().node_count() != problem.b().node_count() {
            return Err(SCOPE.refusal("needs graphs of equal size"));
        }
        gm_delaunay::solve_on_edges(SCOPE, problem, run, |problem| {
            let (u, v) = (magnitudes(problem.a())?, magnitudes(problem.b())?);
            assign(&product(u.view(), v.t()), self.mutual, run)
        })
    }
}

fn magnitudes(graph: &Graph) -> Result<Array2<f64>> {
    Ok(Spectrum::new(graph.adjacency_matrix().view())?.vectors().mapv(f64::abs))
}
