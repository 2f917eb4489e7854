//! What is asked, and the trait of those that answer.

use std::collections::HashMap;

use crate::{Attribute, Error, Graph, Matching, Node, Result, Run, Solution};

/// Two graphs, and what is known about them beforehand.
#[derive(Clone, Debug)]
pub struct Problem<'g> {
    a: &'g Graph,
    b: &'g Graph,
    known: Matching,
    /// Both lists are ordered by their nodes, and hold no pair twice.
    prior: Vec<(Node, Node, f64)>,
    forbidden: Vec<(Node, Node)>,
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
        let known = Matching::empty(a.node_count(), b.node_count());
        Ok(Self { a, b, known, prior: Vec::new(), forbidden: Vec::new() })
    }

    /// Sets the pairs that the answer must contain.
    pub fn with_known_pairs(
        mut self,
        pairs: impl IntoIterator<Item = (Node, Node)>,
    ) -> Result<Self> {
        self.known = Matching::from_pairs(self.a.node_count(), self.b.node_count(), pairs)?;
        self.without_conflict()
    }

    /// Sets the pairs that the answer must not contain.
    pub fn with_forbidden_pairs(
        mut self,
        pairs: impl IntoIterator<Item = (Node, Node)>,
    ) -> Result<Self> {
        self.forbidden = pairs.into_iter().collect();
        self.forbidden.iter().try_for_each(|&(a, b)| self.check_pair(a, b))?;
        self.forbidden.sort_unstable();
        self.forbidden.dedup();
        self.without_conflict()
    }

    /// Sets scores on any scale, such as sequence similarities. Higher is likelier, and a pair that
    /// is not listed ranks below all that are. A pair listed twice keeps its higher score.
    pub fn with_prior(
        mut self,
        scores: impl IntoIterator<Item = (Node, Node, f64)>,
    ) -> Result<Self> {
        self.prior = scores.into_iter().collect();
        for &(a, b, score) in &self.prior {
            self.check_pair(a, b)?;
            if !score.is_finite() {
                return Err(Error::Invalid(format!("the pair ({a}, {b}) has no finite score")));
            }
        }
        self.prior.sort_unstable_by(|x, y| (x.0, x.1).cmp(&(y.0, y.1)).then(y.2.total_cmp(&x.2)));
        self.prior.dedup_by_key(|&mut (a, b, _)| (a, b));
        Ok(self)
    }

    fn check_pair(&self, a: Node, b: Node) -> Result<()> {
        if self.a.nodes().contains(&a) && self.b.nodes().contains(&b) {
            return Ok(());
        }
        Err(Error::Invalid(format!("the pair ({a}, {b}) names no node")))
    }

    fn without_conflict(self) -> Result<Self> {
        let Some((a, b)) = self.known.pairs().find(|&(a, b)| self.is_forbidden(a, b)) else {
            return Ok(self);
        };
        let (a, b) = (self.a.name(a), self.b.name(b));
        Err(Error::Invalid(format!("the pair of `{a}` and `{b}` is both known and forbidden")))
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

    /// The pairs that the answer must not contain, in rising order.
    pub fn forbidden_pairs(&self) -> &[(Node, Node)] {
        &self.forbidden
    }

    fn is_forbidden(&self, a: Node, b: Node) -> bool {
        self.forbidden.binary_search(&(a, b)).is_ok()
    }

    /// The scores of pairs, in the rising order of their nodes.
    pub fn prior(&self) -> &[(Node, Node, f64)] {
        &self.prior
    }

    /// The name of each attribute that both graphs have, with its values in A and in B.
    pub fn shared_attributes(&self) -> Vec<(&'g str, [&'g Attribute; 2])> {
        shared(self.a.attributes(), self.b.attributes())
    }

    /// The name of each layer that both graphs have, with its edges in A and in B.
    pub fn shared_layers(&self) -> Vec<(&'g str, [&'g Graph; 2])> {
        shared(self.a.layers(), self.b.layers())
    }
}

fn shared<'g, T>(
    of_a: impl Iterator<Item = (&'g str, &'g T)>,
    of_b: impl Iterator<Item = (&'g str, &'g T)>,
) -> Vec<(&'g str, [&'g T; 2])> {
    let mut theirs: HashMap<_, _> = of_b.map(|(name, part)| (name.to_lowercase(), part)).collect();
    of_a.filter_map(|(name, ours)| Some((name, [ours, theirs.remove(&name.to_lowercase())?])))
        .collect()
}

/// A way to match two graphs.
pub trait Matcher: Send + Sync {
    /// Solves `problem`. A part of it that the method cannot honour is an
    /// [`Error::Unsupported`], never dropped. A run that is cut short gives its best answer so far.
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution>;
}
