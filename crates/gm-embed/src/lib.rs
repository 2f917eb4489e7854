//! Embeddings of graphs in Euclidean space, their alignment and their proximities: sections 2.2 and
//! 3 of Bai, Yu and Hancock, "Graph Matching using Spectral Embedding and Semidefinite Programming"
//! (BMVC 2004), with the other embeddings that it leaves to future work.
//!
//! ```
//! use gm_core::{Direction, Graph, Run};
//! use gm_embed::{Alignment, Embedding, distortion, proximities};
//!
//! let path = Graph::from_edges(4, Direction::Undirected, [(0, 1), (1, 2), (2, 3)])?;
//! let points = Embedding::Isomap.embed(&path, 2)?;
//! assert!(distortion(&path, points.view())? < 1e-6, "a path lies on a line");
//!
//! let turned = points.dot(&ndarray::array![[0.0, 1.0], [-1.0, 0.0]]);
//! let aligned = Alignment::Full.align(points.view(), turned.view(), 0.9, &Run::default())?;
//! let near = proximities(points.view(), aligned.view(), 0.9)?;
//! assert!(near[[0, 0]].max(near[[0, 3]]) > 0.999);
//! # Ok::<(), gm_core::Error>(())
//! ```

mod alignment;
mod distortion;
mod embedding;
mod proximity;
mod scaling;

pub use alignment::Alignment;
pub use distortion::distortion;
pub use embedding::Embedding;
pub use proximity::{proximities, squared_distances};
pub use scaling::classical_scaling;

/// The most coordinates that a node may get.
pub const MOST_DIMENSIONS: usize = 100;

/// An axis whose variance is below this share of the largest holds only rounding errors.
const NEGLIGIBLE_VARIANCE: f64 = 1e-9;
