//! The Delaunay graph and triangles of points in the plane, with exact predicates.
//!
//! ```
//! use gm_delaunay::{Triangulation, delaunay_graph};
//!
//! let points = ndarray::array![[0.0, 0.0], [4.0, 0.0], [2.0, 1.0], [2.0, -1.0]];
//! assert_eq!(Triangulation::new(points.view())?.triangles().len(), 2);
//!
//! let graph = delaunay_graph(points.view())?;
//! assert!(graph.has_edge(2, 3) && !graph.has_edge(0, 1));
//! # Ok::<(), gm_core::Error>(())
//! ```

mod bare_points;
mod triangulation;

pub use bare_points::{on_edges, solve_on_edges};
pub use triangulation::{Triangulation, delaunay_graph};
