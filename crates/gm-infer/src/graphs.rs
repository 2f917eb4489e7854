//! Matches two graphs: looks for an exact answer, and else finds starts and samples from them.

use gm_core::{Graph, Node, Problem, Result, Run, Solution};
use gm_model::{Effort, Model, Posterior, Rivals};

use crate::starts::Starts;
use crate::{dense, exact, memory, shapes};

/// More of each gives steadier probabilities, and takes longer in proportion.
const EFFORT: Effort = Effort { settling_rounds: 4, counted_rounds: 8, sweeps: 16 };

/// Small graphs spend their time on more starts instead.
const EFFORT_ON_SMALL_GRAPHS: Effort = Effort { settling_rounds: 2, counted_rounds: 4, sweeps: 12 };

pub(crate) fn solve(problem: &Problem, run: &Run) -> Result<Solution> {
    memory::check(problem)?;
    run.report("looking for an exact match", 0, 1);
    if let Some((posterior, approach)) = exact::posterior(problem, run) {
        let posterior = with_symmetries(posterior, problem, run);
        return Ok(posterior.into_likeliest_solution(problem, run).with_approach(approach));
    }
    run.report("describing the nodes", 0, 1);
    let Some(model) = Model::of_graphs(problem, run) else {
        return Ok(Solution::new(problem, problem.known_pairs().clone(), run));
    };
    let starts = Starts::find(&model, run)?;
    let seeks_opposite = dense::is_cheap(&model) && !shapes::suit(&model);
    let effort = if seeks_opposite { EFFORT_ON_SMALL_GRAPHS } else { EFFORT };
    let mut rivals = Rivals::settle(&model, starts.matchings(), effort, run);
    let approach = starts.approach(rivals.winner());
    if seeks_opposite {
        rivals.challenge(&dense::opposite(&model, rivals.best(), run)?);
    } else if shapes::suit(&model) {
        rivals.add(shapes::variations(&model, rivals.best(), run));
    }
    let posterior = with_symmetries(rivals.sample(), problem, run);
    Ok(posterior.into_solution(problem, run)?.with_approach(approach))
}

fn with_symmetries(mut posterior: Posterior, problem: &Problem, run: &Run) -> Posterior {
    if run.should_stop() {
        return Posterior::without_probabilities(posterior.likeliest().clone());
    }
    run.report("finding symmetries", 0, 1);
    let (known_a, known_b): (Vec<Node>, Vec<Node>) = problem.known_pairs().pairs().unzip();
    let orbits = |graph: &Graph, known: &[Node]| gm_exact::orbits(graph, known, run);
    let (of_a, of_b) =
        rayon::join(|| orbits(problem.a(), &known_a), || orbits(problem.b(), &known_b));
    posterior.respect([&|i| of_a.class_of(i), &|a| of_b.class_of(a)]);
    posterior
}
