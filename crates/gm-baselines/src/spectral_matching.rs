//! The spectral matching of Leordeanu and Hebert (2005).

use gm_assign::EdgeAffinity;
use gm_core::{Matcher, Problem, Result, Run, Scope, Solution};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::frank_wolfe::inner;
use crate::{assign, check_iterations};

const SCOPE: Scope = Scope::dense("spectral").with_direction().with_weights();

/// Rounds the leading eigenvector of the affinity between pairs of nodes, found by power iteration.
/// On undirected graphs this ranks the nodes of each by eigenvector centrality. Each iteration
/// takes O(edges × nodes) time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SpectralMatching {
    /// The most iterations. Default: 50.
    pub iterations: usize,
    /// Stops when the unit vector moves less than this. Default: 0.00001.
    pub tolerance: f64,
}

impl Default for SpectralMatching {
    fn default() -> Self {
        Self { iterations: 50, tolerance: 1e-5 }
    }
}

impl Matcher for SpectralMatching {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        check_iterations(self.iterations, self.tolerance)?;
        gm_delaunay::solve_on_edges(SCOPE, problem, run, |problem| {
            let mut affinity = EdgeAffinity::<f64>::new(problem.a(), problem.b());
            let mut vector = Array2::ones(problem.known_pairs().sizes());
            for iteration in 0..self.iterations {
                run.report("iterating", iteration, self.iterations);
                let mut next = affinity.apply(vector.view());
                next *= inner(&next, &next).sqrt().max(f64::MIN_POSITIVE).recip();
                let change = std::mem::replace(&mut vector, next) - &vector;
                if inner(&change, &change).sqrt() < self.tolerance || run.should_stop() {
                    break;
                }
            }
            assign(&vector, false, run)
        })
    }
}
