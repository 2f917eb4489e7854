//! Matches two graphs: finds starts, and samples from them.

use gm_core::{Problem, Result, Run, Solution};
use gm_model::{Effort, Model, knob, sample};

use crate::dense;

pub(crate) fn solve(problem: &Problem, run: &Run) -> Result<Solution> {
    let t = std::time::Instant::now();
    let model = Model::of_graphs(problem);
    let t1 = t.elapsed();
    let all = [&model.a, &model.b].map(|side| side.nodes().collect::<Vec<_>>());
    let start = dense::beliefs(&model, [&all[0], &all[1]], run).rounded(&model, 0.0)?;
    let t2 = t.elapsed();
    let effort = Effort {
        settling_rounds: knob!("SETTLE", 4) as usize,
        counted_rounds: knob!("COUNT", 6) as usize,
        sweeps: knob!("SWEEPS", 8) as usize,
    };
    let posterior = sample(&model, &vec![start; knob!("CHAINS", 2) as usize], effort, run);
    if knob!("DEBUG", 0) > 0.0 {
        eprintln!("model {t1:?} dense {t2:?} sample {:?}", t.elapsed());
    }
    Ok(posterior.into_solution(problem, run)?.with_approach("dense beliefs"))
}
