//! Reads graphs in any [`Format`], point tables and pair files as people save them, and writes
//! matchings.
//!
//! A file that could be read in two ways is refused, with its name, the line and the cure.
//!
//! ```
//! use gm_core::Direction;
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("ferries.csv");
//! std::fs::write(&path, "Ferries\n\nFrom;To;Weight\nLe Havre;Portsmouth;2,5\n")?;
//! let graph = gm_io::read_graph(&path, Direction::Undirected)?.graph;
//! assert_eq!(graph.name(0), "Le Havre");
//! assert_eq!(graph.edges().collect::<Vec<_>>(), [(0, 1, 2.5)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod answer_json;
mod attributes;
mod columns;
mod destination;
mod detection;
mod draft;
mod edge_columns;
mod edge_doubts;
mod edges;
mod error;
mod format;
mod formats;
mod graphs;
mod labels;
mod listed;
mod measures;
mod name_index;
mod node_table;
mod pair_columns;
mod pairs;
mod points;
mod prior;
mod proved;
mod quadratic;
mod table;
mod table_style;
mod unpaired;

pub use answer::write_table;
pub use answer_json::{status_word, stop_word, write_json};
pub use columns::Columns;
pub use destination::Destination;
pub use error::{Error, Result};
pub use format::Format;
pub use graphs::{GraphFile, Reading, read_collection, read_graph, read_graphs};
pub use labels::read_labels;
pub use listed::{column_roles, from_edge_list, with_node_fields};
pub use measures::measures;
pub use pairs::{PairFile, read_pair_list, read_pairs};
pub use prior::{PriorFile, read_prior};
pub use proved::{assignment_json, edit_parts, edits_json, write_assignment, write_edits};
pub use quadratic::read_quadratic;
pub use table::{MAX_LINE_BYTES, STANDARD_INPUT};
pub use table_style::TableStyle;
pub use unpaired::{attribute_type, unpaired_notes};
