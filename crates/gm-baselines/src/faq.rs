//! The fast approximate quadratic assignment of Vogelstein and others (2015).

use gm_core::{Matcher, Problem, Result, Run, Scope, Solution};
use serde::{Deserialize, Serialize};

use crate::check_iterations;
use crate::frank_wolfe::Ascent;

const SCOPE: Scope = Scope::dense("faq").with_direction().with_signed_weights().with_known_pairs();

/// Frank–Wolfe ascent of the kept edge weight over doubly stochastic matrices, from their centre,
/// rounded at the end. Each iteration solves one linear assignment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Faq {
    /// The most iterations. Default: 30.
    pub iterations: usize,
    /// Stops at a step shorter than this share of the norm of a matching. Default: 0.03.
    pub tolerance: f64,
}

impl Default for Faq {
    fn default() -> Self {
        Self { iterations: 30, tolerance: 0.03 }
    }
}

impl Matcher for Faq {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        check_iterations(self.iterations, self.tolerance)?;
        gm_delaunay::solve_on_edges(SCOPE, problem, run, |problem| {
            let known = problem.known_pairs();
            let (rows, columns) = known.sizes();
            let free = |nodes: usize| (nodes - known.len()).max(1) as f64;
            let mut ascent = Ascent::new(problem, 1.0 / free(rows.max(columns)));
            for iteration in 0..self.iterations {
                run.report("ascending", iteration, self.iterations);
                let step = ascent.step(run)?;
                if step.length < self.tolerance * free(rows.min(columns)).sqrt()
                    || run.should_stop()
                {
                    break;
                }
            }
            gm_assign::round(ascent.soft.view(), known, run)
        })
    }
}
