//! Matches two graphs: looks for an exact answer, and else finds starts and samples from them.

use gm_core::{Result, Run, Solution};
use gm_model::{Effort, Model, Rivals};

use crate::exact::{Exact, Found};
use crate::starts::Starts;
use crate::weighing::Pass;
use crate::{dense, shapes, sparse};

/// More of each gives steadier probabilities, and takes longer in proportion.
const EFFORT: Effort = Effort { settling_rounds: 4, counted_rounds: 8, sweeps: 16 };

/// Small graphs spend their time on more starts instead.
const EFFORT_ON_SMALL_GRAPHS: Effort = Effort { settling_rounds: 2, counted_rounds: 4, sweeps: 8 };

pub(crate) fn solve(pass: &Pass, run: &Run) -> Result<Solution> {
    let Pass { problem, kinds, knowledge, earlier } = pass;
    run.report("looking for an exact match", 0, 1);
    let exact = Exact::new(pass)?;
    let given = match exact.search(run)? {
        Found::Answer(posterior, approach) => {
            return Ok(posterior.into_likeliest_solution(problem, run).with_approach(approach));
        }
        Found::Start(matching) => Some(matching),
        Found::Nothing => earlier.cloned(),
    };
    run.report("describing the nodes", 0, 1);
    let Some(model) = Model::of_graphs(problem, kinds, knowledge, run) else {
        return Ok(Solution::new(problem, problem.known_pairs().clone(), run));
    };
    let starts = Starts::find(&model, given, run)?;
    let seeks_opposite = dense::is_cheap(&model) && !shapes::suit(&model);
    let effort = if seeks_opposite { EFFORT_ON_SMALL_GRAPHS } else { EFFORT };
    let mut rivals = Rivals::settle(&model, starts.matchings(), effort, run);
    let approach = starts.approach(rivals.winner());
    if seeks_opposite {
        rivals
            .challenge(|rivals, attempt| dense::opposites(&model, rivals.best(), attempt, run))?;
    } else {
        rivals.challenge(|rivals, _| {
            let spread = |anchors| sparse::from_dissent(&model, anchors, rivals.best(), run);
            Ok(rivals.dissent(starts.anchors()).iter().map(spread).collect())
        })?;
    }
    if shapes::suit(&model) {
        rivals.add(shapes::variations(&model, rivals.best(), run));
    }
    let posterior = exact.symmetrised(rivals.sample(), run);
    Ok(posterior.into_solution(problem, run)?.with_approach(approach))
}
