//! What is known about each node of a graph, apart from its edges.

use ndarray::{Array2, Axis};

use crate::{Names, Node};

/// One value for each node. Two graphs' attributes are compared if they have the same name, in any
/// letter case.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Attribute {
    /// One row for each node: a number or a vector. NaN stands for a missing value.
    Numbers(Array2<f32>),
    /// One word for each node, such as its cell type. An empty word stands for a missing value.
    Categories(Names),
}

impl Attribute {
    pub(crate) fn node_count(&self) -> usize {
        match self {
            Self::Numbers(rows) => rows.nrows(),
            Self::Categories(words) => words.len(),
        }
    }

    pub(crate) fn of_nodes(&self, nodes: &[Node]) -> Self {
        let rows = nodes.iter().map(|&node| node as usize);
        match self {
            Self::Numbers(all) => Self::Numbers(all.select(Axis(0), &rows.collect::<Vec<_>>())),
            Self::Categories(all) => Self::Categories(rows.map(|row| all.get(row)).collect()),
        }
    }
}
