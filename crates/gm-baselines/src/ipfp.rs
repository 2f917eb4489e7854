//! The integer projected fixed point method of Leordeanu, Hebert and Sukthankar (2009).

use gm_core::{Matcher, Problem, Result, Run, Scope, Solution};
use serde::{Deserialize, Serialize};

use crate::check_iterations;
use crate::frank_wolfe::Ascent;

const SCOPE: Scope = Scope::dense("ipfp").with_direction().with_signed_weights().with_known_pairs();

/// Steps towards the matching that the gradient of the kept edge weight favours, and answers with
/// the best of those matchings. Each iteration solves one linear assignment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Ipfp {
    /// The most iterations. Default: 50.
    pub iterations: usize,
    /// Stops when that matching scores within this share of the current point. Default: 0.001.
    pub tolerance: f64,
}

impl Default for Ipfp {
    fn default() -> Self {
        Self { iterations: 50, tolerance: 1e-3 }
    }
}

impl Matcher for Ipfp {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        check_iterations(self.iterations, self.tolerance)?;
        gm_delaunay::solve_on_edges(SCOPE, problem, run, |problem| {
            let (rows, columns) = problem.known_pairs().sizes();
            let mut ascent = Ascent::new(problem, 1.0 / (rows * columns) as f64);
            let mut best = (f64::NEG_INFINITY, problem.known_pairs().clone());
            for iteration in 0..self.iterations {
                run.report("ascending", iteration, self.iterations);
                let step = ascent.step(run)?;
                if step.corner_score > best.0 {
                    best = (step.corner_score, step.corner);
                }
                let gap = (step.corner_score - step.last_score).abs();
                if gap <= self.tolerance * step.last_score.abs() || run.should_stop() {
                    break;
                }
            }
            Ok(best.1)
        })
    }
}
