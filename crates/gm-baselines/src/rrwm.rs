//! The reweighted random walks of Cho, Lee and Lee (2010).

use gm_assign::{EdgeAffinity, Sinkhorn, Slack, pin};
use gm_core::{Matcher, Matching, Problem, Result, Run, Scope, Solution, check_setting};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::check_iterations;

const SCOPE: Scope = Scope::dense("rrwm").with_direction().with_weights().with_known_pairs();

/// A random walk on pairs of nodes, mixed at each step with a jump to a sharpened, doubly stochastic
/// copy of itself. Each iteration takes O(edges × nodes) time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rrwm {
    /// The weight of the jump against the walk. Default: 0.2.
    pub alpha: f64,
    /// How sharply the jump favours the likeliest pairs. Default: 30.
    pub beta: f64,
    /// Sinkhorn sweeps in each jump, each over the rows and the columns. Default: 10.
    pub sweeps: usize,
    /// The most iterations. Default: 50.
    pub iterations: usize,
    /// Stops when the distribution over pairs moves less than this in total. Default: 0.00001.
    pub tolerance: f64,
}

impl Default for Rrwm {
    fn default() -> Self {
        Self { alpha: 0.2, beta: 30.0, sweeps: 10, iterations: 50, tolerance: 1e-5 }
    }
}

impl Matcher for Rrwm {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        check_setting("alpha", self.alpha, 0.0..=1.0)?;
        check_setting("beta", self.beta, 0.0..=60.0)?;
        check_setting("sweeps", self.sweeps, 1..=1000)?;
        check_iterations(self.iterations, self.tolerance)?;
        gm_delaunay::solve_on_edges(SCOPE, problem, run, |problem| {
            let (known, alpha) = (problem.known_pairs(), self.alpha as f32);
            let mut affinity = EdgeAffinity::new(problem.a(), problem.b());
            let mut visits = normalised(Array2::ones(known.sizes()));
            for iteration in 0..self.iterations {
                run.report("walking", iteration, self.iterations);
                let mut next = normalised(affinity.apply(visits.view()));
                let jump = self.jump(&next, known);
                next.zip_mut_with(&jump, |walk, jump| *walk = (1.0 - alpha) * *walk + alpha * jump);
                let change = std::mem::replace(&mut visits, normalised(next)) - &visits;
                if change.mapv_into(f32::abs).sum() < self.tolerance as f32 || run.should_stop() {
                    break;
                }
            }
            gm_assign::round(visits.view(), known, run)
        })
    }
}

impl Rrwm {
    fn jump(&self, walk: &Array2<f32>, known: &Matching) -> Array2<f32> {
        let (mut jump, beta) = (walk.clone(), self.beta as f32);
        let entries = jump.as_slice_mut().expect("the layout is standard");
        gm_simd::vectorised(
            #[inline(always)]
            || {
                let largest = gm_simd::max(entries).max(f32::MIN_POSITIVE);
                for entry in entries {
                    // Centred, to use both halves of the range of single precision.
                    *entry = gm_simd::exp(beta * (*entry / largest - 0.5));
                }
            },
        );
        pin(jump.view_mut(), known);
        let mut sinkhorn = Sinkhorn::new(jump.nrows(), jump.ncols());
        for _ in 0..self.sweeps {
            sinkhorn.sweep(jump.view(), Slack::Padding);
        }
        sinkhorn.apply(jump.view_mut());
        jump
    }
}

fn normalised(mass: Array2<f32>) -> Array2<f32> {
    let total = mass.sum().max(f32::MIN_POSITIVE);
    mass * total.recip()
}
