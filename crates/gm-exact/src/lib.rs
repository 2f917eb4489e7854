//! Exact answers: whether two graphs are the same, which nodes of a graph cannot be told apart, and
//! where a small graph lies in a larger one.
//!
//! Each search counts its steps and gives up after a number that depends only on the graphs' sizes,
//! so a hard instance ends soon, and in the same way on every machine.
//!
//! ```
//! use gm_core::{Direction::Undirected, Graph, Problem, Run};
//! use gm_exact::{Isomorphism, isomorphism, orbits, placements};
//!
//! let path = Graph::from_edges(3, Undirected, [(0, 1), (1, 2)])?;
//! let shuffled = Graph::from_edges(3, Undirected, [(2, 0), (0, 1)])?;
//! let square = Graph::from_edges(4, Undirected, [(0, 1), (1, 2), (2, 3), (3, 0)])?;
//! let run = Run::default();
//!
//! let found = isomorphism(&Problem::new(&path, &shuffled)?, &run);
//! assert!(matches!(found, Isomorphism::Found { matching, .. } if matching.partner_of_a(1) == Some(0)));
//! assert_eq!(orbits(&path, &[], &run).class_of(0).len(), 2);
//! assert_eq!(placements(&Problem::new(&path, &square)?, 100, &run).matchings.len(), 8);
//! # Ok::<(), gm_core::Error>(())
//! ```

mod classes;
mod colours;
mod descent;
mod effort;
mod invariants;
mod isomorphism;
mod orbits;
mod partition;
mod subgraph;

pub use classes::{Classes, refine_colours};
pub use isomorphism::{Isomorphism, isomorphism};
pub use orbits::orbits;
pub use subgraph::{Placements, placements};
