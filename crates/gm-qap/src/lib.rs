//! Quadratic assignment, the most edges kept and graph edit distance, each with a bound that says
//! how far the answer can be from the best.
//!
//! ```
//! use gm_core::{Direction, Graph, Problem, Quadratic, Run, Status};
//! use gm_qap::{EditCosts, Qap};
//! use ndarray::array;
//!
//! let flows = array![[0.0, 5.0, 1.0], [5.0, 0.0, 2.0], [1.0, 2.0, 0.0]];
//! let distances = array![[0.0, 3.0, 1.0], [3.0, 0.0, 2.0], [1.0, 2.0, 0.0]];
//! let costs = Quadratic::from_matrices(flows, distances, None)?;
//! let answer = Qap::default().solve(&costs, &Run::default())?;
//! assert_eq!((answer.proof.objective, answer.proof.status), (24.0, Status::Optimal));
//!
//! let path = Graph::from_edges(4, Direction::Undirected, [(0, 1), (1, 2), (2, 3)])?;
//! let star = Graph::from_edges(4, Direction::Undirected, [(2, 0), (2, 1), (2, 3)])?;
//! let problem = Problem::new(&path, &star)?;
//! let distance = Qap::default().distance(&problem, &EditCosts::default(), None, None, &Run::default())?;
//! assert_eq!((distance.proof.bound, distance.edits.len()), (2.0, 2));
//! # Ok::<(), gm_core::Error>(())
//! ```

mod branching;
mod graphs;
mod local_bounds;
mod search;
mod solver;
mod twins;

pub use graphs::{Distance, EditCosts, Labels, keep_more_edges};
pub use solver::{Answer, Qap};
