//! The sum of the graphs in a table. It has less noise than any one of them, so fitting a graph to
//! it corrects errors that most of that graph's pairs share, such as a mirror image.

use gm_core::{Adjacency, Graph, Matching, Node, Result, Run};

use super::table::Table;
use super::votes::{Gains, LEAST_VOTE, Votes, best_rows};

/// Two nodes are better apart if their edges correlate less than this.
const LEAST_CORRELATION: f64 = 0.3;
/// The rows that a node may choose among in one step. More seldom change the outcome.
const CHOICES: usize = 8;
/// All nodes move at once, which can overshoot. Each failed step takes the next bonus for staying.
const INERTIA: [f64; 3] = [0.0, 0.1, 0.3];
const MOST_STEPS: usize = 12;

/// A graph whose weights are their roots, which tames the heavy ones, and whose squares add up to
/// one for the average node.
pub(super) fn levelled(graph: &Graph) -> Result<Graph> {
    let unit = graph.with_unit_weights();
    let total: f64 = unit.outgoing().arcs().map(|arc| arc.2.abs()).sum();
    let scale = graph.node_count() as f64 / (total * sides(graph).len() as f64).max(1.0);
    let root = |weight: f64| weight.signum() * (scale * weight.abs()).sqrt();
    let edges = unit.edges().map(|(from, to, weight)| (from, to, root(weight)));
    Graph::from_weighted_edges(graph.node_count(), graph.direction(), edges)
}

fn sides(graph: &Graph) -> Vec<&Adjacency> {
    [graph.outgoing(), graph.incoming()][..1 + usize::from(graph.is_directed())].to_vec()
}

fn energies(graph: &Graph) -> Vec<f64> {
    let mut energies = vec![0.0; graph.node_count()];
    for (node, _, weight) in sides(graph).into_iter().flat_map(Adjacency::arcs) {
        energies[node as usize] += weight * weight;
    }
    energies
}

/// What one graph gains by each way to place it among the others.
pub(super) struct Consensus<'g> {
    own: &'g Graph,
    own_energies: Vec<f64>,
    /// The other graphs' edges, between rows.
    sum: Graph,
    row_energies: Vec<f64>,
    sizes: Vec<usize>,
    votes: Vec<Gains>,
    voters: Vec<f64>,
    vote_weight: f64,
}

impl<'g> Consensus<'g> {
    /// The `graphs` are [`levelled`], and `own` is not in the `table`.
    pub(super) fn new(
        graphs: &'g [Graph],
        own: usize,
        table: &Table,
        votes: &Votes,
        vote_weight: f64,
    ) -> Result<Self> {
        let (votes, voters) = votes.tally(own, table);
        let (mut arcs, mut row_energies) = (Vec::new(), vec![0.0; table.sizes().len()]);
        let placed = graphs.iter().enumerate().map(|(index, graph)| (graph, table.rows_of(index)));
        for (graph, rows) in placed.filter(|placed| !placed.1.is_empty()) {
            let row = |node: Node| rows[node as usize];
            arcs.extend(graph.outgoing().arcs().map(|(from, to, x)| (row(from), row(to), x)));
            for (&row, energy) in rows.iter().zip(energies(graph)) {
                row_energies[row as usize] += energy;
            }
        }
        Ok(Self {
            own: &graphs[own],
            own_energies: energies(&graphs[own]),
            sum: Graph::from_weighted_edges(row_energies.len(), graphs[own].direction(), arcs)?,
            row_energies,
            sizes: table.sizes().to_vec(),
            votes,
            voters,
            vote_weight,
        })
    }

    /// The best rows near `start`, with their score.
    pub(super) fn climb(&self, start: Matching, run: &Run) -> Result<(Matching, f64)> {
        let (mut best, mut failures) = ((self.score(&start), start), 0);
        let mut gains = self.gains(&best.1);
        for _ in (0..MOST_STEPS).take_while(|_| !run.should_stop()) {
            let Some(inertia) = INERTIA.get(failures) else { break };
            let mut gains_now = gains.clone();
            for (node, row) in best.1.pairs() {
                gains_now[node as usize].entry(row).and_modify(|gain| *gain *= 1.0 + inertia);
            }
            let rows = best_rows(&gains_now, self.sizes.len())?;
            let score = self.score(&rows);
            if rows == best.1 {
                break;
            } else if score > best.0 {
                gains = self.gains(&rows);
                best = (score, rows);
            } else {
                failures += 1;
            }
        }
        Ok((best.1, best.0))
    }

    /// What the edges of a node must be worth for it to join a row.
    fn fee(&self, node: Node, row: Node) -> f64 {
        let energy = self.own_energies[node as usize] * self.sizes[row as usize] as f64
            + self.row_energies[row as usize];
        LEAST_CORRELATION * energy / 2.0 + self.vote_weight * LEAST_VOTE * self.voters[row as usize]
    }

    fn score(&self, rows: &Matching) -> f64 {
        let arcs = self.sum.outgoing();
        let kept = self.own.outgoing().arcs().filter_map(|(from, to, weight)| {
            let arc = arcs.find(rows.partner_of_a(from)?, rows.partner_of_a(to)?)?;
            Some(weight * arcs.weights()?[arc])
        });
        let own = |(node, row): (Node, Node)| {
            self.vote_weight * self.votes[node as usize].get(&row).unwrap_or(&0.0)
                - self.fee(node, row)
        };
        // An edge counts once, as it does in the gain of either end.
        kept.sum::<f64>() * sides(self.own).len() as f64 / 2.0 + rows.pairs().map(own).sum::<f64>()
    }

    /// Each node's best rows, if all others stay in theirs.
    fn gains(&self, rows: &Matching) -> Vec<Gains> {
        let sides: Vec<_> =
            sides(self.own).into_iter().zip(sides(&self.sum).into_iter().rev()).collect();
        let (mut totals, mut touched) = (vec![None; self.sizes.len()], Vec::new());
        let of_node = |node: Node| {
            let mut add = |row: Node, gain: f64| {
                *totals[row as usize].get_or_insert_with(|| {
                    touched.push(row);
                    0.0
                }) += gain;
            };
            self.votes[node as usize]
                .iter()
                .for_each(|(&row, vote)| add(row, self.vote_weight * vote));
            for (own, back) in &sides {
                for (neighbour, weight) in own.weighted_neighbours(node) {
                    let Some(row) = rows.partner_of_a(neighbour) else { continue };
                    back.weighted_neighbours(row).for_each(|(row, sum)| add(row, weight * sum));
                }
            }
            let total = |row: Node| Some((row, totals[row as usize].take()? - self.fee(node, row)));
            let mut choices: Vec<(Node, f64)> =
                touched.drain(..).filter_map(total).filter(|x| x.1 > 0.0).collect();
            let held = choices.iter().copied().find(|x| rows.partner_of_a(node) == Some(x.0));
            if choices.len() > CHOICES {
                choices.select_nth_unstable_by(CHOICES, |x, y| y.1.total_cmp(&x.1));
            }
            choices.into_iter().take(CHOICES).chain(held).collect()
        };
        self.own.nodes().map(of_node).collect()
    }
}
