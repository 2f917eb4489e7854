//! Matches two graphs: looks for an exact answer, and else finds starts and samples from them.

use gm_core::{Graph, Node, Problem, Result, Run, Solution};
use gm_model::{Effort, Model, Posterior, Rivals, knob};

use crate::starts::Starts;
use crate::{exact, memory, shapes};

pub(crate) fn solve(problem: &Problem, run: &Run) -> Result<Solution> {
    let t = std::time::Instant::now();
    let lap = |what: &str| {
        if knob!("DEBUG", 0) > 0.0 {
            eprintln!("  {what} {:?}", t.elapsed());
        }
    };
    memory::check(problem)?;
    run.report("looking for an exact match", 0, 1);
    if let Some((posterior, approach)) = exact::posterior(problem, run) {
        let posterior = with_symmetries(posterior, problem, run);
        return Ok(posterior.into_likeliest_solution(problem, run).with_approach(approach));
    }
    lap("exact");
    run.report("describing the nodes", 0, 1);
    let model = Model::of_graphs(problem);
    lap("model");
    let starts = Starts::find(&model, run)?;
    lap("starts");
    let effort = Effort {
        settling_rounds: knob!("SETTLE", 4) as usize,
        counted_rounds: knob!("COUNT", 6) as usize,
        sweeps: knob!("SWEEPS", 12) as usize,
    };
    let mut rivals = Rivals::settle(&model, starts.matchings(), effort, run);
    lap("settle");
    let approach = starts.approach(rivals.winner());
    if shapes::suit(&model) {
        rivals.add(shapes::variations(&model, rivals.best(), run));
    } else if model.a.node_count() * model.b.node_count() <= 70_000 && knob!("OPP", 4.0) > 0.0 {
        rivals.challenge(&crate::dense::opposite(&model, rivals.best(), run)?);
    }
    lap("vary");
    let posterior = rivals.sample();
    lap("sample");
    let posterior = with_symmetries(posterior, problem, run);
    lap("orbits");
    let s = posterior.into_solution(problem, run)?.with_approach(approach);
    lap("round");
    Ok(s)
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
