//! The words that every graphmatch crate shares: a [`Graph`], a [`Problem`] made of two, a
//! [`Matcher`] that solves it during a [`Run`], and its [`Solution`].
//!
//! ```
//! use gm_core::{Direction, Graph, Matching, edges_kept};
//!
//! let triangle = Graph::from_edges(3, Direction::Undirected, [(0, 1), (1, 2), (2, 0)])?;
//! let path = Graph::from_edges(3, Direction::Undirected, [(2, 0), (0, 1)])?;
//! let matching = Matching::from_pairs(3, 3, [(0, 2), (1, 0), (2, 1)])?;
//! assert_eq!(edges_kept(&triangle, &path, &matching), 2);
//! # Ok::<(), gm_core::Error>(())
//! ```

mod adjacency;
mod attribute;
mod degree_bound;
mod error;
mod graph;
mod matching;
mod names;
mod problem;
mod proof;
mod quadratic;
mod run;
mod scope;
mod score;
mod solution;
mod unit;

pub use adjacency::Adjacency;
pub use attribute::Attribute;
pub use degree_bound::most_edges_kept;
pub use error::{Error, Result};
pub use graph::{Direction, Graph, MAX_NODES, Node};
pub use matching::Matching;
pub use names::Names;
pub use problem::{Matcher, Problem};
pub use proof::{Edit, Proof};
pub use quadratic::{Interactions, ListedPairs, Quadratic};
pub use run::{Progress, Random, Run, Stop, seeded};
pub use scope::{DEFAULT_METHOD, Scope, check_setting};
pub use score::{Scores, accuracy, edges_kept};
pub use solution::{Candidate, Finding, Solution, Status};
