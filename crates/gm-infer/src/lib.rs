//! The default matcher: the likeliest partner of each node, with its probability.
//!
//! ```
//! use gm_core::{Direction, Matcher, Problem, Run, accuracy, seeded};
//! use gm_generate::{Pair, erdos_renyi};
//!
//! let mut random = seeded(1);
//! let graph = erdos_renyi(200, 0.06, Direction::Undirected, &mut random)?;
//! let pair = Pair::thinned(&graph, 0.05, &mut random)?;
//! let solution = gm_infer::Infer::default().solve(&Problem::new(&pair.a, &pair.b)?, &Run::default())?;
//! assert!(accuracy(solution.matching(), &pair.truth) > 0.99);
//! # Ok::<(), gm_core::Error>(())
//! ```

mod dense;
mod exact;
mod graphs;
mod memory;
mod points;
mod shapes;
mod sparse;
mod starts;
mod weighing;

use gm_core::{Matcher, Problem, Result, Run, Solution};
use serde::{Deserialize, Serialize};

/// The default matcher. It chooses its way from the input and estimates the noise, so there is
/// nothing to tune.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Infer {
    /// Whether one point set may be a mirror image of the other. Off by default.
    pub mirror: bool,
}

impl Matcher for Infer {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        if points::takes(problem) {
            return weighing::solve(problem, |pass| points::solve(pass, self.mirror, run), run);
        }
        memory::check(problem)?;
        weighing::solve(problem, |pass| graphs::solve(pass, run), run)
    }
}
