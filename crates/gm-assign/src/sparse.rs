//! Sparse assignment by shortest augmenting paths, with a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gm_core::{Error, Matching, Node, Result};

use crate::dense::flip_path;
use crate::{check_costs, infeasible, is_cost};

/// The allowed pairs of an assignment problem, row by row. A pair that is not listed is forbidden.
///
/// ```
/// let mut costs = gm_assign::SparseCosts::new(2);
/// costs.push_row([(0, 1.0)], 5.0)?;
/// costs.push_row([(0, 2.0)], 3.0)?;
/// assert_eq!(costs.minimise()?.pairs().collect::<Vec<_>>(), [(0, 0)]);
/// # Ok::<(), gm_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SparseCosts {
    columns: usize,
    starts: Vec<usize>,
    /// Row `r` ends with a column of its own, `columns + r`, which stands for going without.
    entries: Vec<(Node, f64)>,
}

impl SparseCosts {
    /// A problem with no rows yet.
    pub fn new(columns: usize) -> Self {
        Self { columns, starts: vec![0], entries: Vec::new() }
    }

    /// Adds a row: its columns with their costs, and the cost of leaving it without a column, which
    /// is +∞ if it must have one.
    pub fn push_row(
        &mut self,
        entries: impl IntoIterator<Item = (Node, f64)>,
        unassigned: f64,
    ) -> Result<()> {
        let start = self.entries.len();
        self.entries.extend(entries);
        let row = &self.entries[start..];
        let checked = match row.iter().find(|entry| entry.0 as usize >= self.columns) {
            Some((column, _)) => Err(Error::Invalid(format!("there is no column {column}"))),
            None => check_costs(is_cost(unassigned) && row.iter().all(|entry| is_cost(entry.1))),
        };
        checked.inspect_err(|_| self.entries.truncate(start))?;
        self.entries.push(((self.columns + self.starts.len() - 1) as Node, unassigned));
        self.starts.push(self.entries.len());
        Ok(())
    }

    fn row(&self, row: Node) -> &[(Node, f64)] {
        &self.entries[self.starts[row as usize]..self.starts[row as usize + 1]]
    }

    /// The cheapest assignment. Each row's search touches only the entries that compete with it.
    pub fn minimise(&self) -> Result<Matching> {
        let rows = self.starts.len() - 1;
        let width = self.columns + rows;
        let mut matching = Matching::empty(rows, width);
        let mut prices = vec![0.0; width];
        let mut distances = vec![f64::INFINITY; width];
        let mut reached_from = vec![0; width];
        let mut reached_at_cost = vec![0.0; width];
        let mut held_at_cost = vec![0.0; rows];
        let (mut reached, mut visited, mut heap) = (Vec::new(), Vec::new(), BinaryHeap::new());

        for start in 0..rows as Node {
            let (mut row, mut offset) = (start, 0.0);
            let (end, length) = loop {
                for &(column, cost) in self.row(row) {
                    let at = column as usize;
                    let distance = offset + cost - prices[at];
                    if distance < distances[at] {
                        (distances[at], reached_from[at], reached_at_cost[at]) =
                            (distance, row, cost);
                        reached.push(at);
                        // Among ties a free column comes first, and ends the search.
                        let taken = matching.partner_of_b(column).is_some();
                        heap.push(Reverse((order_of(distance), taken, column)));
                    }
                }
                let column = std::iter::from_fn(|| heap.pop())
                    .map(|Reverse((_, _, column))| column)
                    .find(|&column| distances[column as usize].is_finite())
                    .ok_or_else(infeasible)?;
                let distance =
                    std::mem::replace(&mut distances[column as usize], f64::NEG_INFINITY);
                let Some(holder) = matching.partner_of_b(column) else { break (column, distance) };
                visited.push((column, distance));
                row = holder;
                offset = distance + prices[column as usize] - held_at_cost[row as usize];
            };
            let mut on_path = Some(end);
            while let Some(column) = on_path {
                let row = reached_from[column as usize];
                held_at_cost[row as usize] = reached_at_cost[column as usize];
                on_path = matching.partner_of_a(row);
            }
            flip_path(&mut matching, &reached_from, end);
            visited
                .drain(..)
                .for_each(|(column, distance)| prices[column as usize] += distance - length);
            reached.drain(..).for_each(|column| distances[column] = f64::INFINITY);
            heap.clear();
        }
        let real = matching.pairs().filter(|&(_, column)| (column as usize) < self.columns);
        Matching::from_pairs(rows, self.columns, real)
    }
}

/// An integer that sorts as `x` does.
fn order_of(x: f64) -> i64 {
    let bits = x.to_bits() as i64;
    if bits < 0 { -(bits & i64::MAX) } else { bits }
}
