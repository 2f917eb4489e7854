//! A partial one-to-one map between the nodes of two graphs.

use crate::{Error, Node, Result};

const NONE: Node = Node::MAX;

/// Pairs of a node of A and a node of B. No node is in two pairs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matching {
    of_a: Vec<Node>,
    of_b: Vec<Node>,
    len: usize,
}

impl Matching {
    /// No pairs, between graphs of the given sizes.
    pub fn empty(nodes_a: usize, nodes_b: usize) -> Self {
        Self { of_a: vec![NONE; nodes_a], of_b: vec![NONE; nodes_b], len: 0 }
    }

    /// The given pairs, or an error if a node is out of range or has two partners.
    pub fn from_pairs(
        nodes_a: usize,
        nodes_b: usize,
        pairs: impl IntoIterator<Item = (Node, Node)>,
    ) -> Result<Self> {
        let mut matching = Self::empty(nodes_a, nodes_b);
        for (a, b) in pairs {
            if a as usize >= nodes_a || b as usize >= nodes_b {
                return Err(Error::Invalid(format!("the pair ({a}, {b}) names no node")));
            }
            if !matching.try_pair(a, b) && matching.partner_of_a(a) != Some(b) {
                return Err(Error::Invalid(format!(
                    "the pair ({a}, {b}) gives a node a second partner"
                )));
            }
        }
        Ok(matching)
    }

    /// Adds a pair if both nodes are free, and says whether they were.
    #[inline]
    pub fn try_pair(&mut self, a: Node, b: Node) -> bool {
        let free = self.of_a[a as usize] == NONE && self.of_b[b as usize] == NONE;
        if free {
            self.of_a[a as usize] = b;
            self.of_b[b as usize] = a;
            self.len += 1;
        }
        free
    }

    /// Frees the node `a` of A, and returns the partner that it had.
    #[inline]
    pub fn unpair(&mut self, a: Node) -> Option<Node> {
        let b = self.partner_of_a(a)?;
        self.of_a[a as usize] = NONE;
        self.of_b[b as usize] = NONE;
        self.len -= 1;
        Some(b)
    }

    /// The node of B that is paired with the node `a` of A.
    #[inline]
    pub fn partner_of_a(&self, a: Node) -> Option<Node> {
        Some(self.of_a[a as usize]).filter(|&b| b != NONE)
    }

    /// The node of A that is paired with the node `b` of B.
    #[inline]
    pub fn partner_of_b(&self, b: Node) -> Option<Node> {
        Some(self.of_b[b as usize]).filter(|&a| a != NONE)
    }

    /// The pairs, in the order of A's nodes.
    pub fn pairs(&self) -> impl Iterator<Item = (Node, Node)> + Clone {
        (0..).zip(self.of_a.iter().copied()).filter(|&(_, b)| b != NONE)
    }

    /// The number of pairs.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no pairs.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The numbers of nodes in A and in B.
    #[inline]
    pub fn sizes(&self) -> (usize, usize) {
        (self.of_a.len(), self.of_b.len())
    }

    /// The same pairs, read from B to A.
    pub fn reversed(self) -> Self {
        Self { of_a: self.of_b, of_b: self.of_a, len: self.len }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_cannot_have_two_partners() {
        assert!(Matching::from_pairs(2, 2, [(0, 1), (1, 1)]).is_err());
        assert!(Matching::from_pairs(2, 2, [(0, 1), (0, 0)]).is_err());
        assert!(Matching::from_pairs(2, 2, [(0, 2)]).is_err());
        assert_eq!(Matching::from_pairs(2, 2, [(0, 1), (0, 1)]).unwrap().len(), 1);
    }
}
