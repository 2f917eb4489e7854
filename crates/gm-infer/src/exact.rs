//! Answers that keep every edge: an isomorphism, or the places of a small graph in a larger one.

use gm_core::{Matching, Problem, Run};
use gm_exact::{Isomorphism, isomorphism, placements};
use gm_model::{Model, Noise, Posterior, Scorer};

/// Placements from which probabilities are counted.
const MOST_PLACEMENTS: usize = 200;

/// Each placement is as long as the larger graph, so there are fewer where they would exceed this.
const MOST_NODES_HELD: usize = 20_000_000;

/// A graph of up to this many nodes is searched for in any larger one.
const ALWAYS_SEARCHED: usize = 64;

/// Else the other must have this many times its nodes. Graphs closer in size have like signatures,
/// so beliefs place them sooner than a search does.
const SEARCHED_RATIO: usize = 3;

/// The exact answers, if any are found, and the name of their kind.
pub(crate) fn posterior(problem: &Problem, run: &Run) -> Option<(Posterior, &'static str)> {
    if let Isomorphism::Found(matching) = isomorphism(problem, run) {
        return Some((Posterior::certain(matching), "isomorphism"));
    }
    let sizes = [problem.a().node_count(), problem.b().node_count()];
    let (small, large) = (sizes[0].min(sizes[1]), sizes[0].max(sizes[1]));
    if small == large || (small > ALWAYS_SEARCHED && small * SEARCHED_RATIO > large) {
        return None;
    }
    let most = (MOST_NODES_HELD / large).clamp(2, MOST_PLACEMENTS);
    let found = placements(problem, most, run);
    let has_weights = problem.a().is_weighted() && problem.b().is_weighted();
    let log_weights = match found.matchings.len() {
        0 => return None,
        count if found.induced && !has_weights => vec![0.0; count],
        count => scores(problem, &found.matchings, run).unwrap_or_else(|| vec![0.0; count]),
    };
    // Where the search did not finish, the next placement might be unlike all of these.
    let unseen = if found.exhaustive { 0.0 } else { 1.0 };
    Some((Posterior::of_answers(found.matchings, &log_weights, unseen), "exact subgraph"))
}

/// Weights and extra edges tell placements apart.
fn scores(problem: &Problem, matchings: &[Matching], run: &Run) -> Option<Vec<f64>> {
    let model = Model::of_graphs(problem, run)?;
    let mut scorer = Scorer::new(&model);
    let score = |matching| scorer.score(&Noise::estimate(&model, matching), matching);
    Some(matchings.iter().map(score).collect())
}
