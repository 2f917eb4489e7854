//! Graduated assignment (Gold and Rangarajan 1996), and its kernelized forms from Lozano and
//! Escolano, "Regularization Kernels and Softassign" (CIARP 2004).
//!
//! ```
//! use gm_core::{Direction, Graph, Matcher, Problem, Run};
//! use gm_softassign::KernelSoftassign;
//!
//! let a = Graph::from_edges(5, Direction::Undirected, [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4)])?;
//! let b = a.subgraph(&[3, 0, 4, 2, 1])?;
//! let solution = KernelSoftassign::default().solve(&Problem::new(&a, &b)?, &Run::default())?;
//! assert_eq!(solution.edges_kept(), 5);
//! # Ok::<(), gm_core::Error>(())
//! ```

mod annealing;
mod combination;
mod energy;
mod kernelized;
mod plain;

/// The graphs, problems and errors that this crate speaks of.
pub use gm_core;
pub use gm_kernels::Laplacian;
pub use kernelized::{Energy, KernelFamily, KernelSoftassign};
pub use plain::Softassign;
