//! Says which node of one graph is which node of another, and how sure that is.
//!
//! ```
//! use graphmatch::{Direction, Graph, Infer, Matcher, Problem, Run};
//!
//! let a = Graph::from_edges(4, Direction::Directed, [(0, 1), (1, 2), (2, 0), (2, 3)])?;
//! let b = Graph::from_edges(4, Direction::Directed, [(1, 0), (3, 2), (1, 3), (2, 1)])?;
//! let solution = Infer::default().solve(&Problem::new(&a, &b)?, &Run::default())?;
//! for (node, partner) in solution.matching().pairs() {
//!     println!("{node} is {partner}, with confidence {:?}", solution.confidence(node));
//! }
//! assert_eq!(solution.edges_kept(), 4);
//! # Ok::<(), graphmatch::Error>(())
//! ```
//!
//! [`Infer`] is the default matcher, [`METHODS`] lists them all, and [`io`] reads and writes files.
//! [`distance`] and [`qap`] minimise a cost, and prove how near they came.
//! [`collection`] aligns many graphs, and searches among them.

mod matrices;
mod methods;
mod proofs;
mod settings;

pub use gm_assign as assign;
pub use gm_baselines as baselines;
pub use gm_collection as collection;
pub use gm_core::*;
pub use gm_delaunay as delaunay;
pub use gm_draw as draw;
pub use gm_embed as embed;
pub use gm_exact as exact;
pub use gm_generate as generate;
pub use gm_infer::Infer;
pub use gm_io as io;
pub use gm_kernels as kernels;
pub use gm_qap as qap;
pub use gm_sdp as sdp;
pub use gm_softassign as softassign;
pub use gm_spectral as spectral;
pub use matrices::assign_matrices;
pub use methods::{METHODS, Method};
pub use proofs::{MostEdges, distance, solve_and_bound, tighten_bound};
pub use settings::{Setting, edit_costs};
