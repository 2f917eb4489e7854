//! The formats that are read.

use std::fmt;
use std::str::FromStr;

use crate::error::shown;
use crate::table::keyword;

/// The kind of file that a graph came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `from to [weight]` a line, or a table with a header. SNAP's and Gephi's files are these.
    EdgeList,
    /// Coordinates under a header that names `x` and `y`.
    PointTable,
    /// Gephi's table of nodes, which has no edges. It belongs in [`crate::Reading::nodes`].
    NodeTable,
    /// An adjacency matrix as a table, with or without names.
    Matrix,
    /// GraphML.
    GraphMl,
    /// The Graph Modelling Language.
    Gml,
    /// Node-link JSON, as networkx, d3 and Cytoscape write it.
    Json,
    /// Matrix Market, sparse or dense.
    MatrixMarket,
    /// Pajek's `.net`.
    Pajek,
    /// Cytoscape's simple interaction format.
    Sif,
    /// LEDA's `.gw`.
    Leda,
    /// graph6, sparse6 or digraph6: a graph a line.
    Graph6,
    /// DIMACS, for colouring, paths or flows.
    Dimacs,
    /// METIS: a line of neighbours for each node.
    Metis,
    /// The `out.` files of the KONECT collection.
    Konect,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::EdgeList,
        Self::PointTable,
        Self::NodeTable,
        Self::Matrix,
        Self::GraphMl,
        Self::Gml,
        Self::Json,
        Self::MatrixMarket,
        Self::Pajek,
        Self::Sif,
        Self::Leda,
        Self::Graph6,
        Self::Dimacs,
        Self::Metis,
        Self::Konect,
    ];

    /// What `--format` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::EdgeList => "edge-list",
            Self::PointTable => "points",
            Self::NodeTable => "nodes",
            Self::Matrix => "matrix",
            Self::GraphMl => "graphml",
            Self::Gml => "gml",
            Self::Json => "json",
            Self::MatrixMarket => "matrix-market",
            Self::Pajek => "pajek",
            Self::Sif => "sif",
            Self::Leda => "leda",
            Self::Graph6 => "graph6",
            Self::Dimacs => "dimacs",
            Self::Metis => "metis",
            Self::Konect => "konect",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let mut all = Self::ALL.iter().copied();
        all.find(|format| keyword(format.name()) == keyword(name)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            format!("there is no format {}; choose from {}", shown(name), names.join(", "))
        })
    }
}
