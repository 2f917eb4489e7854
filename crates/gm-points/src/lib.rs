//! Finds the ways in which one point set lies on another, in two or three dimensions: turned,
//! scaled and shifted, jittered, mildly bent, and with strays on both sides.
//!
//! Each [`Alignment`] has its evidence and a term for each likely pair. The default matcher samples
//! matchings from those. Internal to graphmatch.
//!
//! ```
//! use gm_core::{Graph, Problem, Run};
//! use gm_points::{Mirror, align};
//! use ndarray::array;
//!
//! let a = Graph::from_points(array![[0.0, 0.0], [5.0, 0.0], [1.0, 2.0], [7.0, 4.0]])?;
//! let b = Graph::from_points(array![[-8.0, 14.0], [-4.0, 2.0], [0.0, 10.0], [0.0, 0.0]])?;
//! let best = &align(&Problem::new(&a, &b)?, Mirror::Never, &Run::default())?[0];
//! assert_eq!(best.matching.pairs().collect::<Vec<_>>(), [(0, 3), (1, 2), (2, 1), (3, 0)]);
//! assert!(best.log_evidence > 10.0);
//! # Ok::<(), gm_core::Error>(())
//! ```

mod basis;
mod cloud;
mod contest;
mod fit;
mod outline;
mod pairing;
mod patches;
mod pose;
mod prior;
mod pulls;
mod scene;
mod start;
mod tree;
mod vector;
mod warp;

use gm_core::{Error, Matching, Node, Problem, Result, Run};

use scene::Scene;

/// Whether one set may be a mirror image of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    /// It is only turned.
    Never,
    /// It may be mirrored or not.
    Maybe,
}

/// One way in which the sets may lie on each other.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Alignment {
    /// The log of how much likelier the points are in this way than if the sets were unrelated.
    pub log_evidence: f64,
    /// Whether one set is taken for a mirror image of the other.
    pub is_mirrored: bool,
    /// The known pairs, and the others that are likelier than not.
    pub matching: Matching,
    /// For each point of A, the points of B that it may be, each with the log of how much likelier
    /// their places are if they are one point than if both are strays.
    pub pair_terms: Vec<Vec<(Node, f32)>>,
}

/// The alignments that are about as likely as the best, which comes first. A symmetric set has
/// several. There is none if a set has fewer than two different points.
///
/// Takes O(n log n) time. Both graphs need coordinates, equally many; their edges are not read.
pub fn align(problem: &Problem, mirror: Mirror, run: &Run) -> Result<Vec<Alignment>> {
    let Some((a, b)) = problem.a().points().zip(problem.b().points()) else {
        return Err(Error::Invalid("both graphs need coordinates".into()));
    };
    let known = problem.known_pairs();
    Ok(match (a.ncols(), b.ncols()) {
        (2, 2) => Scene::<2>::new(a, b, known, mirror, run).map(|scene| contest::hold(&scene, run)),
        (3, 3) => Scene::<3>::new(a, b, known, mirror, run).map(|scene| contest::hold(&scene, run)),
        _ => return Err(Error::Invalid("one point set is in 2D and the other in 3D".into())),
    }
    .unwrap_or_default())
}
