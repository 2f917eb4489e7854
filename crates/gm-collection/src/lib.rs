//! Many graphs at once, with any [`Matcher`](gm_core::Matcher): [`align`] matches them all
//! consistently, an [`Index`] finds those nearest to a query, and [`match_pairs`] spreads separate
//! problems over the cores.
//!
//! ```
//! use gm_collection::{Index, align};
//! use gm_core::{Direction, Graph, Run};
//! use gm_infer::Infer;
//!
//! let graph = |edges: &[_]| Graph::from_edges(4, Direction::Directed, edges.to_vec());
//! let path = graph(&[(0, 1), (1, 2), (2, 3)])?;
//! let shuffled = graph(&[(2, 0), (0, 3), (3, 1)])?;
//! let star = graph(&[(1, 0), (1, 2), (1, 3)])?;
//! let (matcher, run) = (Infer::default(), Run::default());
//!
//! let alignment = align(&[&path, &shuffled, &path], &matcher, &run)?;
//! assert_eq!(alignment.rows()[0], [Some(0), Some(2), Some(0)]);
//!
//! let index = Index::new(vec![star, path], &run)?;
//! let nearest = &index.search(&shuffled, 1, None, &run)?[0];
//! assert_eq!((nearest.graph, nearest.distance), (1, 0));
//! # Ok::<(), gm_core::Error>(())
//! ```

mod align;
mod batch;
mod search;

pub use align::{Alignment, align};
pub use batch::match_pairs;
pub use search::{Hit, Index};
