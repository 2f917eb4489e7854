//! How a method that reads edges takes point sets.

use std::borrow::Cow;

use gm_core::{Graph, Matching, Problem, Result, Run, Scope, Solution};

use crate::delaunay_graph;

/// Answers `problem` with a `method` that reads only edges, after checking its `scope`. The method
/// sees each point set without edges as its Delaunay graph, and weights without their unit.
pub fn solve_on_edges(
    scope: Scope,
    problem: &Problem,
    run: &Run,
    method: impl FnOnce(&Problem) -> Result<Matching>,
) -> Result<Solution> {
    Ok(Solution::new(problem, on_edges(scope, problem, method)?, run))
}

/// As [`solve_on_edges`], for a `method` with any result.
pub fn on_edges<T>(
    scope: Scope,
    problem: &Problem,
    method: impl FnOnce(&Problem) -> Result<T>,
) -> Result<T> {
    scope.check(problem)?;
    let (a, b) = (edges_of(problem.a(), scope)?, edges_of(problem.b(), scope)?);
    method(&Problem::new(&a, &b)?.with_known_pairs(problem.known_pairs().pairs())?)
}

fn edges_of(graph: &Graph, scope: Scope) -> Result<Cow<'_, Graph>> {
    match graph.points().filter(|_| graph.is_bare_points()) {
        None => Ok(graph.with_unit_weights()),
        Some(points) if points.ncols() == 2 && !graph.is_directed() => {
            delaunay_graph(points).map(Cow::Owned)
        }
        Some(_) => Err(scope.refusal("needs edges, or undirected points in the plane")),
    }
}
