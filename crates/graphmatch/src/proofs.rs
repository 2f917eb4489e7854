//! The solvers of gm-qap on graphs, started from the default matcher's answer.

use gm_core::{Matcher, Matching, Problem, Result, Run, Scope, Solution};
use gm_infer::Infer;
use gm_qap::{Distance, EditCosts, Labels, Qap};
use serde::{Deserialize, Serialize};

/// Up to this many nodes, the search does as well without the default matcher, and sooner.
pub(crate) const SELF_STARTING_NODES: usize = 24;

/// The share of a time limit that the start may take.
pub(crate) const START_SHARE: f64 = 0.7;

/// The share of a time limit that a method may take before its answer is bounded.
const METHOD_SHARE: f64 = 0.5;

const SCOPE: Scope = Scope::dense("edges")
    .with_most_nodes(gm_core::MAX_NODES)
    .with_direction()
    .with_signed_weights()
    .with_known_pairs();

/// The method `edges`: keeps as many edges as it can, where the default looks for the likeliest
/// partners. Weights only steer its start. With a time limit it uses all the time, unless it proves
/// its answer first.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MostEdges {}

impl Matcher for MostEdges {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        SCOPE.check(problem)?;
        if is_bare_points(problem) {
            return Err(SCOPE.refusal("needs edges"));
        }
        let start = start(problem, problem.a().is_weighted(), run)?;
        let answer = Qap::default().most_edges(problem, start.as_ref(), run)?;
        let solution = Solution::new(problem, answer.matching, run);
        // Under known pairs, the proof says nothing of the matchings without them.
        let is_general = problem.known_pairs().is_empty();
        Ok(if is_general { solution.with_bound(-answer.proof.bound as usize) } else { solution })
    }
}

/// The edit distance from A to B, with a bound and the edits. See [`Qap::distance`].
pub fn distance(
    qap: &Qap,
    problem: &Problem,
    costs: &EditCosts,
    labels: Option<&Labels>,
    run: &Run,
) -> Result<Distance> {
    costs.check()?;
    let start = match labels.map(|labels| labels.attached_to(problem)).transpose()? {
        Some([a, b]) => start(
            &Problem::new(&a, &b)?.with_known_pairs(problem.known_pairs().pairs())?,
            false,
            run,
        )?,
        None => start(problem, false, run)?,
    };
    qap.distance(problem, costs, labels, start.as_ref(), run)
}

/// `solution` with the tightest bound that branching and the semidefinite relaxation give, and a
/// note if the problem is too large for them. The pairs stay as they are.
pub fn tighten_bound(
    problem: &Problem,
    solution: Solution,
    run: &Run,
) -> Result<(Solution, Option<String>)> {
    if is_bare_points(problem) {
        return Ok((solution, Some("point sets have no edges to bound".into())));
    }
    let proof = Qap::with_semidefinite(true).bound_edges(problem, solution.matching(), run)?;
    Ok((solution.with_bound(-proof.bound as usize), proof.note))
}

/// Solves `problem` with `matcher`, and goes on as [`tighten_bound`]. The two share a time limit.
pub fn solve_and_bound(
    matcher: &dyn Matcher,
    problem: &Problem,
    run: &Run,
) -> Result<(Solution, Option<String>)> {
    tighten_bound(problem, matcher.solve(problem, &run.with_share_of_time(METHOD_SHARE))?, run)
}

fn is_bare_points(problem: &Problem) -> bool {
    problem.a().is_bare_points() || problem.b().is_bare_points()
}

fn start(problem: &Problem, at_any_size: bool, run: &Run) -> Result<Option<Matching>> {
    let nodes = problem.a().node_count().max(problem.b().node_count());
    if nodes <= SELF_STARTING_NODES && !at_any_size {
        return Ok(None);
    }
    Ok(Some(
        Infer::default().solve(problem, &run.with_share_of_time(START_SHARE))?.matching().clone(),
    ))
}
