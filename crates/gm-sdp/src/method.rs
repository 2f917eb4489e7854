//! The paper's method, from two graphs to a matching.

use gm_core::{Graph, Matcher, Problem, Result, Run, Scope, Solution, check_setting};
use gm_embed::{Alignment, Embedding, MOST_DIMENSIONS, proximities};
use serde::{Deserialize, Serialize};

use crate::Solver;

/// Lower than for the other dense methods, because the alignment solves up to 288 assignments.
const MOST_NODES: usize = 2000;

/// Embeds both graphs, aligns the two point sets, and pairs the points by program (8). It suits
/// graphs that have a shape, such as meshes. Takes O(n³) time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Sdp {
    /// How nodes become points. Default: isomap.
    pub embedding: Embedding,
    /// The coordinates of each point. Default: 3.
    pub dimensions: usize,
    /// How far to search for the map between the two embeddings. Default: full.
    pub alignment: Alignment,
    /// The reach δ of a proximity, in standard deviations. Default: 0.9.
    pub delta: f64,
    /// How program (8) is solved. Default: assignment.
    pub solver: Solver,
    /// Keeps only pairs that are each other's nearest. Default: false.
    pub mutual: bool,
}

impl Default for Sdp {
    fn default() -> Self {
        Self {
            embedding: Embedding::Isomap,
            dimensions: 3,
            alignment: Alignment::Full,
            delta: 0.9,
            solver: Solver::Assignment,
            mutual: false,
        }
    }
}

impl Matcher for Sdp {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        gm_delaunay::solve_on_edges(self.scope()?, problem, run, |problem| {
            let embed = |graph: &Graph| self.embedding.embed(graph, self.dimensions);
            let (x, y) = (embed(problem.a())?, embed(problem.b())?);
            let y = self.alignment.align(x.view(), y.view(), self.delta, run)?;
            let near = proximities(x.view(), y.view(), self.delta)?;
            let matching = self.solver.associate(near.view(), run)?.matching().clone();
            Ok(if self.mutual { gm_assign::mutual_pairs(&matching, near.view()) } else { matching })
        })
    }
}

impl Sdp {
    /// Checks the settings, and gives the inputs that they can take.
    fn scope(&self) -> Result<Scope> {
        check_setting("dimensions", self.dimensions, 1..=MOST_DIMENSIONS)?;
        check_setting("delta", self.delta, 1e-6..=1e6)?;
        let most_nodes = MOST_NODES.min(self.solver.most_nodes());
        Ok(Scope::dense("sdp").with_most_nodes(most_nodes).with_weights())
    }
}
