//! What the matches of two graphs at a time say.

use std::collections::BTreeMap;

use gm_assign::SparseCosts;
use gm_core::{Graph, Matching, Node, Random, Result, Solution};
use rand::RngExt;

use super::table::Table;

/// A node joins a row if its mean vote from the row's nodes passes this. Lower fills more cells,
/// and more of them with nodes that have no partner.
pub(super) const LEAST_VOTE: f64 = 0.25;
/// The share of a vote that follows the answer and not the probabilities. Among nodes that look
/// alike, only the answer says which choices go together.
const ANSWER_SHARE: f64 = 0.3;
/// Two matchings that share this much have the same pose, and differ only in single nodes.
const ALIKE_SHARE: f64 = 0.7;

/// What a node gains in each row that it might join.
pub(super) type Gains = BTreeMap<Node, f64>;

/// The match of one graph with `other`.
#[derive(Clone)]
struct Ballot {
    other: usize,
    answer: Matching,
    votes: Vec<(Node, Node, f64)>,
}

pub(super) struct Votes {
    nodes: Vec<usize>,
    ballots: Vec<Vec<Ballot>>,
}

fn votes_of(solution: &Solution) -> Vec<(Node, Node, f64)> {
    let share = if solution.sure_pairs().is_some() { ANSWER_SHARE } else { 1.0 };
    let listed = |a| {
        let candidates = solution.candidates(a).unwrap_or_default().iter();
        candidates.map(move |b| (a, b.node, (1.0 - share) * f64::from(b.probability)))
    };
    let own = solution.matching().pairs().map(|(a, b)| (a, b, share));
    (0..solution.matching().sizes().0 as Node).flat_map(listed).chain(own).collect()
}

impl Votes {
    pub(super) fn new(graphs: &[&Graph], links: &[[usize; 2]], solutions: &[Solution]) -> Self {
        let mut ballots: Vec<Vec<Ballot>> = graphs.iter().map(|_| Vec::new()).collect();
        for (&[first, second], solution) in links.iter().zip(solutions) {
            let (answer, votes) = (solution.matching().clone(), votes_of(solution));
            ballots[second].push(Ballot {
                other: first,
                answer: answer.clone().reversed(),
                votes: votes.iter().map(|&(a, b, vote)| (b, a, vote)).collect(),
            });
            ballots[first].push(Ballot { other: second, answer, votes });
        }
        Self { nodes: graphs.iter().map(|graph| graph.node_count()).collect(), ballots }
    }

    /// All graphs in a random order, each after one with which it was matched.
    pub(super) fn random_order(&self, random: &mut Random) -> Vec<usize> {
        let (mut order, mut is_new) = (Vec::new(), vec![true; self.nodes.len()]);
        let mut frontier = vec![random.random_range(0..self.nodes.len())];
        while !frontier.is_empty() {
            let graph = frontier.swap_remove(random.random_range(0..frontier.len()));
            if std::mem::take(&mut is_new[graph]) {
                order.push(graph);
                frontier.extend(self.ballots[graph].iter().map(|ballot| ballot.other));
            }
        }
        order
    }

    /// The ballots of `graph` with those that are in the table, and the rows of their nodes.
    fn placed<'v>(
        &'v self,
        graph: usize,
        table: &'v Table,
    ) -> impl Iterator<Item = (&'v Ballot, &'v [Node])> {
        let ballots =
            self.ballots[graph].iter().map(|ballot| (ballot, table.rows_of(ballot.other)));
        ballots.filter(|ballot| !ballot.1.is_empty())
    }

    /// For each node of `graph`, its votes from each row; and how many nodes of each row voted.
    pub(super) fn tally(&self, graph: usize, table: &Table) -> (Vec<Gains>, Vec<f64>) {
        let mut votes = vec![Gains::new(); self.nodes[graph]];
        let mut voters = vec![0.0; table.sizes().len()];
        for (ballot, rows) in self.placed(graph, table) {
            rows.iter().for_each(|&row| voters[row as usize] += 1.0);
            for &(node, other, vote) in &ballot.votes {
                *votes[node as usize].entry(rows[other as usize]).or_default() += vote;
            }
        }
        (votes, voters)
    }

    /// The rows for `graph` that have the most votes, and how many that is.
    pub(super) fn best_rows(&self, graph: usize, table: &Table) -> Result<(Matching, f64)> {
        let (mut gains, voters) = self.tally(graph, table);
        for (&row, gain) in gains.iter_mut().flatten() {
            *gain -= LEAST_VOTE * voters[row as usize];
        }
        let rows = best_rows(&gains, voters.len())?;
        let total = rows.pairs().map(|(node, row)| gains[node as usize][&row]).sum();
        Ok((rows, total))
    }

    /// The matches that have the same pose as `table`.
    pub(super) fn agreeing_with(&self, table: &Table) -> Self {
        let of_graph = |graph: usize| {
            let agrees = |(ballot, rows): &(&Ballot, &[Node])| {
                let own = table.rows_of(graph);
                mostly(&ballot.answer, |node, other| own[node as usize] == rows[other as usize])
            };
            self.placed(graph, table).filter(agrees).map(|(ballot, _)| ballot.clone()).collect()
        };
        Self { nodes: self.nodes.clone(), ballots: (0..self.nodes.len()).map(of_graph).collect() }
    }

    /// For each row, the mean vote between two of its nodes, if any two were matched.
    pub(super) fn support(&self, table: &Table) -> Vec<Option<f32>> {
        let mut sums = vec![[0.0; 2]; table.sizes().len()];
        for graph in 0..self.nodes.len() {
            let (votes, voters) = self.tally(graph, table);
            for (votes, row) in votes.iter().zip(table.rows_of(graph)) {
                let [total, count] = &mut sums[*row as usize];
                *total += votes.get(row).unwrap_or(&0.0);
                *count += voters[*row as usize];
            }
        }
        let mean =
            |[total, count]: [f64; 2]| (count > 0.0).then(|| (total / count).min(1.0) as f32);
        sums.into_iter().map(mean).collect()
    }

    /// The rows for `graph` that each of its matches gives by itself.
    pub(super) fn by_each_match(&self, graph: usize, table: &Table) -> Vec<Matching> {
        let follow = |(ballot, rows): (&Ballot, &[Node])| {
            let pairs = ballot.answer.pairs().map(|(node, other)| (node, rows[other as usize]));
            Matching::from_pairs(self.nodes[graph], table.sizes().len(), pairs)
        };
        self.placed(graph, table).flat_map(follow).collect()
    }
}

/// The rows with the most gain in all. A node that gains nothing gets none.
pub(super) fn best_rows(gains: &[Gains], rows: usize) -> Result<Matching> {
    let mut costs = SparseCosts::new(rows);
    for gains in gains {
        let worthwhile = gains.iter().filter(|entry| *entry.1 > 0.0);
        costs.push_row(worthwhile.map(|(&row, gain)| (row, -gain)), 0.0)?;
    }
    costs.minimise()
}

pub(super) fn are_alike(first: &Matching, second: &Matching) -> bool {
    mostly(second, |node, row| first.partner_of_a(node) == Some(row))
}

fn mostly(matching: &Matching, holds: impl Fn(Node, Node) -> bool) -> bool {
    let count = matching.pairs().filter(|&(a, b)| holds(a, b)).count();
    count as f64 >= ALIKE_SHARE * matching.len() as f64
}
