//! Takes turns between searching for a cheap permutation and proving that none is cheaper.

use gm_core::{Matching, Proof, Quadratic, Result, Run, Status, Stop};
use gm_sdp::Relaxation;

use crate::branching::Tree;
use crate::search::{Population, Scored};
use crate::twins::Twins;

/// The largest problem on which branching gets as much time as the search. Larger ones seldom close.
const SMALL: usize = 16;
/// The largest problem that is proved in about the time of a brief search.
const TINY: usize = 10;
/// Work, in branches times rows squared, for the first dive and for each turn on a small problem.
/// More proves sooner, and delays the search.
const WORK_PER_TURN: usize = 600_000;
/// The work after which a run without a time limit gives up proving a small problem.
const MOST_WORK: usize = 200_000_000;
/// How many times less a larger problem branches, which is enough where the bound is nearly tight.
const LARGE_THRIFT: usize = 100;
/// The share of a time limit in which the search may delay the semidefinite bound.
const SHARE_BEFORE_RELAXING: f64 = 0.2;

/// Solves quadratic assignment problems. It stops once its answer is proved; else at the run's time
/// limit, or without one when the search has stalled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Qap {
    /// Also computes the semidefinite bound, on up to [`Relaxation::MOST_ROWS`] rows. Default: no.
    pub semidefinite: bool,
    /// Past ten rows, stops after one generation of the search. Default: no.
    pub brief: bool,
}

/// A matching, with its cost and how far that can be from the least.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// The pairs.
    pub matching: Matching,
    /// Their cost, and the bound.
    pub proof: Proof,
}

impl Qap {
    /// The solver with or without the semidefinite bound.
    pub fn with_semidefinite(semidefinite: bool) -> Self {
        Self { semidefinite, ..Self::default() }
    }

    /// The cheapest matching that can be found.
    pub fn solve(&self, costs: &Quadratic, run: &Run) -> Result<Answer> {
        self.solve_from(costs, &Matching::empty(0, 0), run)
    }

    /// As [`Self::solve`], keeping `start` unless something is cheaper.
    pub fn solve_from(&self, costs: &Quadratic, start: &Matching, run: &Run) -> Result<Answer> {
        let twins = Twins::of(costs);
        let mut best = Scored::new(costs, costs.permutation(start));
        let tree = Tree::new(costs, &twins, &mut best, run)?;
        let population = Population::new(costs, &twins);
        let mut state = State { costs, tree, population, best, relaxed: f64::NEG_INFINITY };
        state.try_quickly(run)?;
        if self.semidefinite && costs.size() <= Relaxation::MOST_ROWS {
            state.take_turns(&run.with_share_of_time(SHARE_BEFORE_RELAXING), true)?;
            state.relax(run)?;
        }
        if !self.brief || costs.size() <= TINY {
            state.take_turns(run, run.time_left().is_none())?;
        } else if !state.is_proved() {
            state.population.breed(&mut state.best, run);
        }

        let (objective, bound) = (state.best.cost, state.bound());
        let proof = self.proof(objective, bound, state.is_proved(), costs.size(), run);
        Ok(Answer { matching: costs.matching(&state.best.permutation), proof })
    }

    pub(crate) fn proof(
        &self,
        objective: f64,
        bound: f64,
        proved: bool,
        size: usize,
        run: &Run,
    ) -> Proof {
        // Adding zero turns −0 into 0.
        let objective = objective + 0.0;
        let (bound, status, stop) = match proved {
            true => (objective, Status::Optimal, Stop::Finished),
            false => (bound + 0.0, Status::Unproved, run.stop()),
        };
        let most = Relaxation::MOST_ROWS;
        let note = (self.semidefinite && !proved && size > most).then(|| {
            format!("too large for the semidefinite bound (size {size}, limit {most}), so the bound is the cheap one")
        });
        Proof { objective, bound, status, stop, note }
    }
}

struct State<'c> {
    costs: &'c Quadratic,
    tree: Tree<'c>,
    population: Population<'c>,
    best: Scored,
    /// The semidefinite bound.
    relaxed: f64,
}

impl State<'_> {
    fn bound(&self) -> f64 {
        self.tree.bound().max(self.relaxed)
    }

    fn is_proved(&self) -> bool {
        self.costs.proves(self.bound(), self.best.cost)
    }

    fn is_small(&self) -> bool {
        self.population.real_rows() <= SMALL
    }

    /// The branches that make up `work`.
    fn branches(&self, work: usize) -> usize {
        let size = self.costs.size();
        let thrift = if self.is_small() { 1 } else { LARGE_THRIFT };
        work / (size * size * thrift)
    }

    /// Settles an easy problem without waking another thread.
    fn try_quickly(&mut self, run: &Run) -> Result<()> {
        if !self.is_proved() {
            self.best.keep_better(self.population.polished(&self.best, run));
            self.tree.dive(self.branches(WORK_PER_TURN / 8), &mut self.best, run)?;
        }
        Ok(())
    }

    fn take_turns(&mut self, run: &Run, may_give_up: bool) -> Result<()> {
        while !self.is_proved() && !run.should_stop() {
            let searches = !(may_give_up && self.population.has_stalled());
            let turn = self.branches(WORK_PER_TURN);
            let branches =
                turn > 0 && !(may_give_up && self.tree.examined >= self.branches(MOST_WORK));
            if searches {
                self.population.breed(&mut self.best, run);
            }
            if branches && self.is_small() {
                self.tree.spread(turn, &mut self.best, run)?;
            } else if branches {
                self.tree.dive(turn, &mut self.best, run)?;
            } else if !searches {
                break;
            }
        }
        Ok(())
    }

    fn relax(&mut self, run: &Run) -> Result<()> {
        if !self.is_proved() && !run.should_stop() {
            let relaxation = Relaxation::solve(self.costs, Some(self.best.cost), run)?;
            self.relaxed = relaxation.bound;
            let rounded = Scored::new(self.costs, relaxation.permutation);
            self.best.keep_better(self.population.polished(&rounded, run));
        }
        Ok(())
    }
}
