//! Graph matching by embedding and semidefinite programming: section 3 of Bai, Yu and Hancock,
//! "Graph Matching using Spectral Embedding and Semidefinite Programming" (BMVC 2004).
//!
//! [`Sdp`] is the whole method. A [`Solver`] solves its program (8) for any matrix of proximities.
//!
//! ```
//! use gm_core::{Direction, Graph, Matcher, Problem, Run};
//! use gm_sdp::{Sdp, Solver};
//!
//! let a = Graph::from_edges(5, Direction::Undirected, [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4)])?;
//! let b = a.subgraph(&[3, 0, 4, 2, 1])?;
//! let solution = Sdp::default().solve(&Problem::new(&a, &b)?, &Run::default())?;
//! assert_eq!(solution.edges_kept(), 5);
//!
//! let proximities = ndarray::array![[0.9, 0.8], [0.7, 0.1]];
//! let association = Solver::Assignment.associate(proximities.view(), &Run::default())?;
//! assert_eq!(association.matrix(), ndarray::array![[0.0, 1.0], [1.0, 0.0]]);
//! assert!(association.duality_gap() < 1e-12);
//! # Ok::<(), gm_core::Error>(())
//! ```
//!
//! That program sees only a linear score. A [`Relaxation`] lifts the quadratic problem itself, and
//! so proves how good a matching is.
//!
//! The features `cone` and `linear` add [`Solver::Cone`] and [`Solver::Linear`].

mod association;
#[cfg(any(feature = "cone", feature = "linear"))]
mod interior_point;
mod method;
mod quadratic;

pub use association::{Association, Lifted, Solver};
pub use gm_embed::{Alignment, Embedding};
pub use method::Sdp;
pub use quadratic::Relaxation;
