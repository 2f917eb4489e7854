//! Graph edit distance.

use std::collections::HashMap;
use std::hash::Hash;

use gm_core::{
    Attribute, Edit, Error, Graph, Matching, Node, Problem, Proof, Result, Run, Status,
    check_setting,
};
use serde::{Deserialize, Serialize};

use super::overlap::Overlap;
use crate::Qap;

/// Keeps the sum over every edit of a large graph exact.
const HIGHEST_COST: f64 = 1e6;

/// The cost of each kind of edit, from 0 to a million. Each is 1 by default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct EditCosts {
    /// Removing a node of A. Its edges are paid for apart.
    pub delete_node: f64,
    /// Adding a node of B.
    pub insert_node: f64,
    /// Changing a node's label.
    pub relabel_node: f64,
    /// Removing an edge of A.
    pub delete_edge: f64,
    /// Adding an edge of B.
    pub insert_edge: f64,
}

impl Default for EditCosts {
    fn default() -> Self {
        Self {
            delete_node: 1.0,
            insert_node: 1.0,
            relabel_node: 1.0,
            delete_edge: 1.0,
            insert_edge: 1.0,
        }
    }
}

impl EditCosts {
    /// Refuses a cost that is out of range.
    pub fn check(&self) -> Result<()> {
        let named = [
            ("delete_node", self.delete_node),
            ("insert_node", self.insert_node),
            ("relabel_node", self.relabel_node),
            ("delete_edge", self.delete_edge),
            ("insert_edge", self.insert_edge),
        ];
        named.into_iter().try_for_each(|(name, cost)| check_setting(name, cost, 0.0..=HIGHEST_COST))
    }

    /// The cost of `edit`.
    pub fn of(&self, edit: Edit) -> f64 {
        match edit {
            Edit::DeleteEdge(..) => self.delete_edge,
            Edit::DeleteNode(_) => self.delete_node,
            Edit::RelabelNode(..) => self.relabel_node,
            Edit::InsertNode(_) => self.insert_node,
            Edit::InsertEdge(..) => self.insert_edge,
        }
    }
}

/// A label for each node of both graphs. Two labels are either the same or not.
#[derive(Clone, Debug)]
pub struct Labels([Vec<usize>; 2]);

impl Labels {
    /// The labels of A's nodes and of B's, each in order.
    pub fn new<L: Hash + Eq>(a: &[L], b: &[L]) -> Self {
        let mut numbers = HashMap::new();
        Self([a, b].map(|labels| {
            let number = |label| {
                let next = numbers.len();
                *numbers.entry(label).or_insert(next)
            };
            labels.iter().map(number).collect()
        }))
    }

    /// Both graphs with their labels as an attribute, by which a matcher can find a start.
    pub fn attached_to(&self, problem: &Problem) -> Result<[Graph; 2]> {
        let attach = |graph: &Graph, labels: &[usize]| {
            let words: Vec<String> = labels.iter().map(usize::to_string).collect();
            let values = Attribute::Categories(words.iter().map(String::as_str).collect());
            graph.clone().with_attribute("label", values)
        };
        Ok([attach(problem.a(), &self.0[0])?, attach(problem.b(), &self.0[1])?])
    }

    pub(super) fn differ(&self, a: Node, b: Node) -> bool {
        self.0[0][a as usize] != self.0[1][b as usize]
    }

    /// The most pairs with the same label that a matching can have.
    pub(super) fn most_alike(&self) -> usize {
        let mut counts = vec![[0; 2]; self.0[0].len() + self.0[1].len()];
        for (side, labels) in self.0.iter().enumerate() {
            labels.iter().for_each(|&label| counts[label][side] += 1);
        }
        counts.into_iter().map(|[a, b]| a.min(b)).sum()
    }
}

/// The cheapest edits found that turn A into B.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distance {
    /// The nodes of A that stay, each with the node of B that it becomes.
    pub matching: Matching,
    /// The edits with their costs, in an order in which they can be made.
    pub edits: Vec<(Edit, f64)>,
    /// Their total cost, and the bound.
    pub proof: Proof,
}

impl Qap {
    /// The edit distance from A to B, among the edits that keep the known pairs. Weights,
    /// coordinates, attributes and layers play no part. Large graphs need a good `start`.
    pub fn distance(
        &self,
        problem: &Problem,
        costs: &EditCosts,
        labels: Option<&Labels>,
        start: Option<&Matching>,
        run: &Run,
    ) -> Result<Distance> {
        costs.check()?;
        let (a, b) = (problem.a(), problem.b());
        if labels
            .is_some_and(|Labels([x, y])| (x.len(), y.len()) != (a.node_count(), b.node_count()))
        {
            return Err(Error::Invalid("each node needs one label".into()));
        }
        let whole = |graph: &Graph, node: f64, edge: f64| {
            node * graph.node_count() as f64 + edge * graph.edge_count() as f64
        };
        let replacing = costs.delete_node + costs.insert_node;
        let overlap = Overlap {
            problem,
            labels,
            constant: whole(a, costs.delete_node, costs.delete_edge)
                + whole(b, costs.insert_node, costs.insert_edge),
            edge_saving: costs.delete_edge + costs.insert_edge,
            pair_savings: [replacing, replacing - costs.relabel_node],
        };
        let answer = overlap.solve(self, start, run)?;
        let edits: Vec<_> =
            edits(&overlap, &answer.matching).map(|edit| (edit, costs.of(edit))).collect();
        // Summed afresh, so that no edits cost exactly nothing even where costs are fractions.
        let objective = edits.iter().fold(0.0, |sum, edit| sum + edit.1);
        let proved = answer.proof.status == Status::Optimal;
        let bound = if proved { objective } else { answer.proof.bound.clamp(0.0, objective) };
        Ok(Distance {
            matching: answer.matching,
            edits,
            proof: Proof { objective, bound, ..answer.proof },
        })
    }
}

fn edits<'o>(overlap: &'o Overlap, matching: &'o Matching) -> impl Iterator<Item = Edit> {
    let (a, b) = (overlap.problem.a(), overlap.problem.b());
    let lost = |own: &'o Graph, other: &'o Graph, partner: fn(&Matching, Node) -> Option<Node>| {
        own.edges().filter(move |&(from, to, _)| {
            let images = partner(matching, from).zip(partner(matching, to));
            images.is_none_or(|(from, to)| !other.has_edge(from, to))
        })
    };
    let relabelled = matching.pairs().filter(|&(a, b)| overlap.differ(a, b));
    lost(a, b, Matching::partner_of_a)
        .map(|(from, to, _)| Edit::DeleteEdge(from, to))
        .chain(a.nodes().filter(|&a| matching.partner_of_a(a).is_none()).map(Edit::DeleteNode))
        .chain(relabelled.map(|(a, b)| Edit::RelabelNode(a, b)))
        .chain(b.nodes().filter(|&b| matching.partner_of_b(b).is_none()).map(Edit::InsertNode))
        .chain(lost(b, a, Matching::partner_of_b).map(|(from, to, _)| Edit::InsertEdge(from, to)))
}
