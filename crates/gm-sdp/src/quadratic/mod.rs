//! The doubly non-negative relaxation of quadratic assignment (Oliveira, Wolkowicz and Xu 2018;
//! Graham, Hu, Im, Li and Wolkowicz 2022). Unlike there, the penalty adapts as it runs.

mod face;
mod splitting;

use gm_core::{Error, Quadratic, Result, Run};

use splitting::Splitting;

/// Steps between certificates, each of which costs about one step.
const STEPS_PER_ROUND: usize = 10;
/// Rounds between changes of the penalty. Fewer adapt sooner, on noisier evidence.
const ROUNDS_PER_PENALTY: usize = 3;
/// Ends a run that converges slowly. More would gain only the last digits of the bound.
const MOST_ROUNDS: usize = 400;
/// The residual at which the run has converged.
const CONVERGED: f64 = 1e-6;
/// Below this residual, the value of Y says how far the bound can still rise.
const NEARLY_FEASIBLE: f64 = 1e-4;
/// The run ends once the bound can close only this share of the gap. Less takes longer.
const WORTHWHILE_SHARE: f64 = 0.003;

/// A lower bound on a [`Quadratic`] problem, and the best permutation rounded from the relaxation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Relaxation {
    /// No permutation costs less, however early the run was stopped.
    pub bound: f64,
    /// The column of each row.
    pub permutation: Vec<usize>,
    /// The cost of that permutation.
    pub objective: f64,
    /// The steps taken, each one eigendecomposition of (n − 1)² + 1 rows.
    pub steps: usize,
}

impl Relaxation {
    /// The largest problem taken. A step takes O(n⁶) time: a fifth of a second at this size.
    pub const MOST_ROWS: usize = 32;

    /// Raises the bound until it has converged, or proves its own permutation or a `known`
    /// objective optimal, or `run` stops.
    pub fn solve(problem: &Quadratic, known: Option<f64>, run: &Run) -> Result<Self> {
        let (size, most) = (problem.size(), Self::MOST_ROWS);
        if size > most {
            let cause = format!("the semidefinite bound takes at most {most} rows, not {size}");
            return Err(Error::TooLarge(cause));
        }
        let mut splitting = Splitting::new(problem);
        let (bound, objective) = (f64::NEG_INFINITY, f64::INFINITY);
        let mut best = Self { bound, permutation: Vec::new(), objective, steps: 0 };
        for round in 0..MOST_ROUNDS {
            run.report("raising the semidefinite bound", round, MOST_ROUNDS);
            for _ in (0..STEPS_PER_ROUND).take_while(|_| !run.should_stop()) {
                splitting.step()?;
                best.steps += 1;
            }
            let bound = splitting.bound()?;
            best.bound = best.bound.max(problem.certified(bound));
            best.round(problem, &splitting)?;

            let objective = known.map_or(best.objective, |known| known.min(best.objective));
            let reach = bound + 2.0 * (splitting.value() - bound).abs();
            let gain = problem.certified(reach) - best.bound;
            let is_spent = splitting.residual() < NEARLY_FEASIBLE
                && gain <= WORTHWHILE_SHARE * (objective - best.bound);
            let is_done = problem.proves(best.bound, objective) || splitting.residual() < CONVERGED;
            if is_done || is_spent || run.should_stop() {
                break;
            }
            if round % ROUNDS_PER_PENALTY == 0 {
                splitting.balance();
            }
        }
        Ok(best)
    }

    /// Rounds Y's first row, and the rows that fix the first node's partner. Where several
    /// permutations tie, the first row mixes them and the others tell them apart.
    fn round(&mut self, problem: &Quadratic, splitting: &Splitting) -> Result<()> {
        for given in 0..=problem.size() {
            let matching = gm_assign::maximise(splitting.soft_matching(given).view())?;
            let permutation = problem.permutation(&matching);
            let objective = problem.cost(&permutation);
            if objective < self.objective {
                (self.permutation, self.objective) = (permutation, objective);
            }
        }
        Ok(())
    }
}
