//! What the solvers of quadratic assignment and edit distance answer.

use crate::{Node, Status, Stop};

/// The cost of an answer, and how far that can be from the least.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    /// The cost of the answer.
    pub objective: f64,
    /// No answer costs less.
    pub bound: f64,
    /// Whether the two meet.
    pub status: Status,
    /// Why the run ended.
    pub stop: Stop,
    /// Why a bound that was asked for was not computed, in words for the user.
    pub note: Option<String>,
}

/// One step in turning graph A into graph B.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Removes the edge between two nodes of A.
    DeleteEdge(Node, Node),
    /// Removes a node of A.
    DeleteNode(Node),
    /// Gives a node of A the label of its partner in B.
    RelabelNode(Node, Node),
    /// Adds a node of B.
    InsertNode(Node),
    /// Adds the edge between two nodes of B.
    InsertEdge(Node, Node),
}
