//! Grows tables one graph at a time, and regrows parts of the best.

use gm_core::{Graph, Matching, Result, Run};
use rayon::prelude::*;

use super::consensus::{Consensus, levelled};
use super::table::Table;
use super::votes::{Votes, are_alike};

/// The tables that are grown side by side. Fixed, so that the answer does not depend on the number
/// of threads.
const TABLES: usize = 4;
/// Rounds in which half of the graphs leave each table and join it again. That turns a group of
/// graphs that hold each other in a wrong pose, which no move of one graph does.
const MOST_ROUNDS: usize = 8;
/// Larger collections get fewer rounds: as many as place this many edges in each table.
const EDGES_IN_ALL_ROUNDS: usize = 200_000;
/// Passes in which each graph moves to its best rows. Few are needed before nothing moves.
const MOST_PASSES: usize = 4;
/// Scores that differ by a smaller share are the same.
const TOLERANCE: f64 = 1e-5;
/// The worth of a sure vote, where two nodes with the same edges are worth about one. While poses
/// compete, votes only break ties, since those for a wrong pose may be the majority. At the end the
/// matches that agree with the table add what the matcher knew of single nodes.
const VOTE_WEIGHTS: [f64; 2] = [0.001, 0.3];

type Scored<T> = (T, f64);

/// The table that agrees best with the votes and, where edges are all that is known, the edges.
pub(super) fn best_table(graphs: &[&Graph], votes: &Votes, run: &Run) -> Result<Table> {
    // Sums of edges would overrule what the matcher made of anything else.
    let is_plain = |graph: &&Graph| {
        graph.points().is_none() && graph.attributes().len() == 0 && graph.layers().len() <= 1
    };
    let edges = (graphs.len() > 2 && graphs.iter().all(is_plain))
        .then(|| graphs.iter().map(|graph| levelled(graph)).collect::<Result<Vec<_>>>())
        .transpose()?;
    let growth = Growth { votes, vote_weight: VOTE_WEIGHTS[0], edges: edges.as_deref(), run };
    let size: usize = graphs.iter().map(|graph| graph.node_count() + graph.edge_count()).sum();
    let rounds = (EDGES_IN_ALL_ROUNDS / size).clamp(1, MOST_ROUNDS);

    let mut tables = vec![(Table::empty(graphs.len()), f64::NEG_INFINITY); TABLES];
    for round in 0..rounds {
        run.report("aligning", round, rounds);
        tables.par_iter_mut().enumerate().try_for_each(|(place, table)| {
            let order = votes.random_order(&mut run.random((round * TABLES + place) as u64));
            let regrown = growth.regrown(table.0.clone(), &order)?;
            if round == 0 || regrown.1 > table.1 {
                *table = regrown;
            }
            Ok(())
        })?;
        tables.sort_by(|x, y| y.1.total_cmp(&x.1));
        if !is_gain(tables[TABLES - 1].1, tables[0].1) || run.should_stop() {
            break;
        }
    }
    let mut best = tables.swap_remove(0).0;
    if growth.edges.is_some() {
        let votes = &votes.agreeing_with(&best);
        let order: Vec<_> = (0..graphs.len()).collect();
        Growth { votes, vote_weight: VOTE_WEIGHTS[1], ..growth }.settle(&mut best, &order)?;
    }
    Ok(best)
}

fn is_gain(before: f64, after: f64) -> bool {
    after - before > TOLERANCE * after.abs()
}

struct Growth<'g> {
    votes: &'g Votes,
    vote_weight: f64,
    edges: Option<&'g [Graph]>,
    run: &'g Run,
}

impl Growth<'_> {
    /// Keeps the first half of the graphs in `order`, adds the others, and lets all settle.
    fn regrown(&self, mut table: Table, order: &[usize]) -> Result<Scored<Table>> {
        order[order.len() / 2..].iter().for_each(|&graph| _ = table.take(graph));
        for &graph in order {
            if table.rows_of(graph).is_empty() {
                self.place(graph, &mut table)?;
            }
        }
        let score = self.settle(&mut table, order)?;
        Ok((table, score))
    }

    fn settle(&self, table: &mut Table, order: &[usize]) -> Result<f64> {
        let mut total = f64::NEG_INFINITY;
        for _ in (0..MOST_PASSES).take_while(|_| !self.run.should_stop()) {
            let before = total;
            total = order.iter().map(|&graph| self.place(graph, table)).sum::<Result<_>>()?;
            if !is_gain(before, total) {
                break;
            }
        }
        Ok(total)
    }

    /// Moves `graph` to its best rows, and returns their score.
    fn place(&self, graph: usize, table: &mut Table) -> Result<f64> {
        let held = table.take(graph);
        let (mut rows, mut score) = self.votes.best_rows(graph, table)?;
        if let Some(edges) = self.edges.filter(|_| !self.run.should_stop()) {
            let consensus = Consensus::new(edges, graph, table, self.votes, self.vote_weight)?;
            let mut found: Vec<Scored<Matching>> = Vec::new();
            let matched = self.votes.by_each_match(graph, table);
            for start in held.into_iter().chain([rows]).chain(matched) {
                if !found.iter().any(|(rows, _)| are_alike(rows, &start)) {
                    found.push(consensus.climb(start, self.run)?);
                }
            }
            let best = found.into_iter().rev().max_by(|x, y| x.1.total_cmp(&y.1));
            (rows, score) = best.expect("there is a start");
        } else if let Some(held) = held.filter(|_| self.run.should_stop()) {
            // The table is not scored in full, so it must not win.
            (rows, score) = (held, f64::NEG_INFINITY);
        }
        table.place(graph, &rows);
        Ok(score)
    }
}
