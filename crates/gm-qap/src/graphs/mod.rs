//! Two graphs as a quadratic problem: the most edges kept, and edit distance.

mod climbing;
mod distance;
mod overlap;

use gm_core::{Matching, Problem, Result, Run};

use crate::{Answer, Qap};
pub use distance::{Distance, EditCosts, Labels};
use overlap::Overlap;

/// A matching near `start` that keeps at least as many edges, and pairs every node of the smaller
/// graph. One short search and no proof, for those with many pairs to compare.
pub fn keep_more_edges(problem: &Problem, start: &Matching, run: &Run) -> Result<Matching> {
    Overlap::of_edges(problem).polished(start, run)
}

impl Qap {
    /// A matching that contains the known pairs and keeps as many edges as can be found, whatever
    /// their weights. Its objective is minus their number. Large graphs need a good `start`.
    pub fn most_edges(
        &self,
        problem: &Problem,
        start: Option<&Matching>,
        run: &Run,
    ) -> Result<Answer> {
        Overlap::of_edges(problem).solve(self, start, run)
    }

    /// As many edges as any matching can keep, or more. Known pairs are set aside. `reached` is a
    /// good matching, which spares the search.
    pub fn bound_edges(
        &self,
        problem: &Problem,
        reached: &Matching,
        run: &Run,
    ) -> Result<gm_core::Proof> {
        let free = Problem::new(problem.a(), problem.b())?;
        let overlap = Overlap::of_edges(&free);
        if overlap.is_dense() {
            return Ok(overlap.solve(self, Some(reached), run)?.proof);
        }
        Ok(overlap.counted_proof(self, reached, run))
    }
}
