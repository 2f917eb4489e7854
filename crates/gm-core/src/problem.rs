//! What is asked, and the trait of those that answer.

use crate::{Error, Graph, Matching, Node, Result, Run, Solution};

/// Two graphs, and what is known about them beforehand.
#[derive(Clone, Debug)]
pub struct Problem<'g> {
    a: &'g Graph,
    b: &'g Graph,
    known: Matching,
}

impl<'g> Problem<'g> {
    /// Asks which node of `a` is which node of `b`. Both need a node, and the same direction.
    pub fn new(a: &'g Graph, b: &'g Graph) -> Result<Self> {
        if a.node_count() == 0 || b.node_count() == 0 {
            return Err(Error::Invalid("a graph without nodes cannot be matched".into()));
        }
        if a.direction() != b.direction() {
            return Err(Error::Invalid("one graph is directed and the other is not".into()));
        }
        Ok(Self { a, b, known: Matching::empty(a.node_count(), b.node_count()) })
    }

    /// Sets the pairs that the answer must contain.
    pub fn with_known_pairs(
        mut self,
        pairs: impl IntoIterator<Item = (Node, Node)>,
    ) -> Result<Self> {
        self.known = Matching::from_pairs(self.a.node_count(), self.b.node_count(), pairs)?;
        Ok(self)
    }

    /// The first graph.
    pub fn a(&self) -> &'g Graph {
        self.a
    }

    /// The second graph.
    pub fn b(&self) -> &'g Graph {
        self.b
    }

    /// The pairs that the answer must contain.
    pub fn known_pairs(&self) -> &Matching {
        &self.known
    }
}

/// A way to match two graphs.
pub trait Matcher: Send + Sync {
    /// Solves `problem`. A part of it that the method cannot honour is an
    /// [`Error::Unsupported`], never dropped. A run that is cut short gives its best answer so far.
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution>;
}
