//! What a matching of two graphs saves by the nodes that it pairs and the edges that it keeps.

use gm_core::{
    Graph, Matching, Node, Problem, Proof, Quadratic, Result, Run, Scope, Status, edges_kept,
    most_edges_kept,
};
use ndarray::Array2;

use super::{Labels, climbing};
use crate::search::{Population, Scored};
use crate::twins::Twins;
use crate::{Answer, Qap};

/// The most rows for the dense search, whose every move takes n² time. Larger graphs are searched
/// along their edges and bounded by counting.
const MOST_DENSE_ROWS: usize = 128;

/// A matching costs `constant`, less what its pairs and its kept edges save.
pub(super) struct Overlap<'p> {
    pub problem: &'p Problem<'p>,
    pub labels: Option<&'p Labels>,
    pub constant: f64,
    pub edge_saving: f64,
    /// For a pair whose labels are the same, and for one whose labels differ. Only the second may
    /// be negative.
    pub pair_savings: [f64; 2],
}

impl<'p> Overlap<'p> {
    pub(super) fn of_edges(problem: &'p Problem) -> Self {
        Self { problem, labels: None, constant: 0.0, edge_saving: 1.0, pair_savings: [0.0; 2] }
    }

    pub(super) fn differ(&self, a: Node, b: Node) -> bool {
        self.labels.is_some_and(|labels| labels.differ(a, b))
    }

    pub(super) fn pair_saving(&self, a: Node, b: Node) -> f64 {
        self.pair_savings[usize::from(self.differ(a, b))]
    }

    /// Whether a node may be better off without a partner even though one is free.
    pub(super) fn may_leave_both(&self) -> bool {
        self.labels.is_some() && self.pair_savings[1] < 0.0
    }

    /// The nodes of A, and of B, that `matching` leaves without a partner.
    fn unmatched(matching: &Matching) -> [Vec<Node>; 2] {
        let (a, b) = matching.sizes();
        [
            (0..a as Node).filter(|&a| matching.partner_of_a(a).is_none()).collect(),
            (0..b as Node).filter(|&b| matching.partner_of_b(b).is_none()).collect(),
        ]
    }

    fn size(&self) -> usize {
        let known = self.problem.known_pairs();
        let (a, b) = (known.sizes().0 - known.len(), known.sizes().1 - known.len());
        if self.may_leave_both() { a + b } else { a.max(b) }
    }

    pub(super) fn is_dense(&self) -> bool {
        (1..=MOST_DENSE_ROWS).contains(&self.size())
    }

    /// The cost of so many pairs, of which so many have the same label, and so many kept edges.
    fn cost_of_counts(&self, [pairs, alike, edges]: [usize; 3]) -> f64 {
        let of_pairs =
            self.pair_savings[0] * alike as f64 + self.pair_savings[1] * (pairs - alike) as f64;
        self.constant - of_pairs - self.edge_saving * edges as f64
    }

    pub(super) fn cost(&self, matching: &Matching) -> f64 {
        let alike = matching.pairs().filter(|&(a, b)| !self.differ(a, b)).count();
        self.cost_of_counts([
            matching.len(),
            alike,
            edges_kept(self.problem.a(), self.problem.b(), matching),
        ])
    }

    pub(super) fn counted_bound(&self) -> f64 {
        let (a, b) = (self.problem.a(), self.problem.b());
        let most = a.node_count().min(b.node_count());
        let alike = self.labels.map_or(most, Labels::most_alike);
        let pairs = if self.may_leave_both() { alike } else { most };
        self.cost_of_counts([pairs, alike, most_edges_kept(a, b)])
    }

    pub(super) fn counted_proof(&self, qap: &Qap, matching: &Matching, run: &Run) -> Proof {
        let (cost, bound) = (self.cost(matching), self.counted_bound());
        qap.proof(cost, bound, bound >= cost || self.size() == 0, self.size(), run)
    }

    pub(super) fn solve(&self, qap: &Qap, start: Option<&Matching>, run: &Run) -> Result<Answer> {
        let mut matching = self.completed(start)?;
        let proof = self.counted_proof(qap, &matching, run);
        if proof.status == Status::Optimal {
            return Ok(Answer { matching, proof });
        }
        if !self.is_dense() {
            matching = climbing::climb(self, matching, run.time_left().is_some(), run);
            return Ok(Answer { proof: self.counted_proof(qap, &matching, run), matching });
        }
        let (costs, start) = self.lifted(&matching)?;
        let answer = qap.solve_from(&costs, &start, run)?;
        matching = self.lowered(&answer.matching);
        let (cost, bound) = (self.cost(&matching), proof.bound.max(answer.proof.bound));
        let proved = answer.proof.status == Status::Optimal || bound >= cost;
        Ok(Answer { matching, proof: qap.proof(cost, bound, proved, self.size(), run) })
    }

    /// `start` after one short local search.
    pub(super) fn polished(&self, start: &Matching, run: &Run) -> Result<Matching> {
        let matching = self.completed(Some(start))?;
        if self.cost(&matching) <= self.counted_bound() || self.size() == 0 {
            return Ok(matching);
        }
        if !self.is_dense() {
            return Ok(climbing::climb(self, matching, false, run));
        }
        let (costs, start) = self.lifted(&matching)?;
        let (twins, start) = (Twins::of(&costs), Scored::new(&costs, costs.permutation(&start)));
        let polished = Population::new(&costs, &twins).polished(&start, run);
        Ok(self.lowered(&costs.matching(&polished.permutation)))
    }

    /// The problem on the nodes that are not known, and `matching` in its terms.
    fn lifted(&self, matching: &Matching) -> Result<(Quadratic, Matching)> {
        let free = Self::unmatched(self.problem.known_pairs());
        let place =
            |side: usize, node| free[side].binary_search(&node).ok().map(|place| place as Node);
        let pairs = matching.pairs().filter_map(|(a, b)| place(0, a).zip(place(1, b)));
        Ok((self.quadratic(&free)?, Matching::from_pairs(free[0].len(), free[1].len(), pairs)?))
    }

    /// The reverse of [`Self::lifted`].
    fn lowered(&self, lifted: &Matching) -> Matching {
        let mut matching = self.problem.known_pairs().clone();
        let free = Self::unmatched(&matching);
        for (row, column) in lifted.pairs() {
            if let Some((&a, &b)) = free[0].get(row as usize).zip(free[1].get(column as usize)) {
                matching.try_pair(a, b);
            }
        }
        matching
    }

    /// The known pairs, those of `start` that fit, and then the rest in order of degree.
    fn completed(&self, start: Option<&Matching>) -> Result<Matching> {
        if !(self.problem.forbidden_pairs().is_empty() && self.problem.prior().is_empty()) {
            return Err(Scope::dense("edges").refusal("cannot use forbidden pairs or a prior"));
        }
        let mut matching = self.problem.known_pairs().clone();
        if start.is_some_and(|start| start.sizes() != matching.sizes()) {
            return Err(gm_core::Error::Invalid("the start is a matching of other graphs".into()));
        }
        for (a, b) in start.into_iter().flat_map(Matching::pairs) {
            matching.try_pair(a, b);
        }
        let [mut left_a, mut left_b] = Self::unmatched(&matching);
        for (nodes, graph) in [(&mut left_a, self.problem.a()), (&mut left_b, self.problem.b())] {
            nodes.sort_by_key(|&node| std::cmp::Reverse(graph.neighbours(node).len()));
        }
        for (a, b) in left_a.into_iter().zip(left_b) {
            matching.try_pair(a, b);
        }
        Ok(matching)
    }

    /// The problem on the `free` nodes, in which edges to known pairs are linear costs.
    fn quadratic(&self, free: &[Vec<Node>; 2]) -> Result<Quadratic> {
        let (a, b, known) = (self.problem.a(), self.problem.b(), self.problem.known_pairs());
        let shape = (self.size(), self.size());
        let ends = |[rows, columns]: [usize; 2], (i, j): (usize, usize)| {
            free[rows].get(i).copied().zip(free[columns].get(j).copied())
        };
        let adjacency = |graph: &Graph, side: usize, value: f64| {
            Array2::from_shape_fn(shape, |place| match ends([side; 2], place) {
                Some((from, to)) if from != to && graph.has_edge(from, to) => value,
                _ => 0.0,
            })
        };
        let linear = Array2::from_shape_fn(shape, |place| {
            ends([0, 1], place).map_or(0.0, |(a, b)| -self.saving_of(known, a, b))
        });
        let per_arc = if a.is_directed() { self.edge_saving } else { self.edge_saving / 2.0 };
        let costs = Quadratic::from_matrices(
            adjacency(a, 0, -per_arc),
            adjacency(b, 1, 1.0),
            Some(linear),
        )?;
        Ok(costs.with_constant(self.cost(known)))
    }

    /// What adding the pair of two free nodes to `matching` would save.
    pub(super) fn saving_of(&self, matching: &Matching, from: Node, image: Node) -> f64 {
        let (a, b) = (self.problem.a(), self.problem.b());
        let sides = [(a.outgoing(), b.outgoing()), (a.incoming(), b.incoming())];
        let mut kept = usize::from(a.has_edge(from, from) && b.has_edge(image, image));
        for (in_a, in_b) in &sides[..1 + usize::from(a.is_directed())] {
            // Walking the shorter list keeps hubs cheap.
            kept += if in_a.degree(from) <= in_b.degree(image) {
                let images =
                    in_a.neighbours(from).iter().filter_map(|&to| matching.partner_of_a(to));
                images.filter(|&to| in_b.find(image, to).is_some()).count()
            } else {
                let sources =
                    in_b.neighbours(image).iter().filter_map(|&to| matching.partner_of_b(to));
                sources.filter(|&to| in_a.find(from, to).is_some()).count()
            };
        }
        self.pair_saving(from, image) + self.edge_saving * kept as f64
    }
}
