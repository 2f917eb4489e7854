//! The measures of a matching, by name.

use gm_core::{Matching, Problem, Scores, accuracy};
use serde_json::Value;

/// What `score` reports, in its order. Point sets have no measures of edges.
pub fn measures(
    problem: &Problem,
    matching: &Matching,
    truth: Option<&Matching>,
) -> Vec<(&'static str, Value)> {
    let mut measures = vec![("matched_pairs", matching.len().into())];
    measures.extend(truth.map(|truth| ("accuracy", accuracy(matching, truth).into())));
    if problem.a().points().is_none() || problem.a().edge_count() > 0 {
        let scores = Scores::new(problem.a(), problem.b(), matching);
        measures.extend([
            ("edges_kept", scores.edges_kept.into()),
            ("edge_correctness", scores.edge_correctness.into()),
            ("induced_conserved_structure", scores.induced_conserved_structure.into()),
            ("s3", scores.s3.into()),
            ("common_part_nodes", scores.common_part_nodes.into()),
            ("common_part_edges", scores.common_part_edges.into()),
        ]);
    }
    measures
}
