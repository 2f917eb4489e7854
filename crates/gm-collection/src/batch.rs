//! Separate jobs, spread over the cores.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gm_core::{Matcher, Problem, Result, Run, Solution};
use rayon::iter::{ParallelBridge, ParallelIterator};

/// Solves each problem as a call of its own would, on all cores. One that is refused does not spoil
/// the others. A time limit is for the whole call, and is shared out among the problems.
pub fn match_pairs(
    problems: &[Problem],
    matcher: &dyn Matcher,
    run: &Run,
) -> Vec<Result<Solution>> {
    spread(problems, "matching pairs", run, |problem, run| matcher.solve(problem, run))
}

/// Does each job with its share of the time that is left, and reports jobs in place of their steps.
pub(crate) fn spread<J: Sync, T: Send>(
    jobs: &[J],
    phase: &'static str,
    run: &Run,
    work: impl Fn(&J, &Run) -> T + Sync,
) -> Vec<T> {
    let (quiet, done) = (run.clone().with_progress(|_| {}), AtomicUsize::new(0));
    let one = |(place, job): (usize, &J)| {
        let turns = (jobs.len() - place).div_ceil(rayon::current_num_threads());
        let result = work(job, &quiet.with_share_of_time(1.0 / turns as f64));
        run.report(phase, done.fetch_add(1, Relaxed) + 1, jobs.len());
        (place, result)
    };
    // The bridge starts jobs in order, and never one inside another that waits for a thread.
    let mut results: Vec<(usize, T)> = jobs.iter().enumerate().par_bridge().map(one).collect();
    results.sort_unstable_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
