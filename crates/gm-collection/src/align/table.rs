//! Rows of nodes that are taken to be the same.

use gm_core::{Matching, Node};

/// For each graph, a matching from its nodes to rows. Any such table is consistent around cycles.
#[derive(Clone)]
pub(super) struct Table {
    /// Empty for a graph that has not been placed.
    row_of: Vec<Vec<Node>>,
    /// How many nodes each row holds. An empty row is free for reuse.
    sizes: Vec<usize>,
}

impl Table {
    pub(super) fn empty(graphs: usize) -> Self {
        Self { row_of: vec![Vec::new(); graphs], sizes: Vec::new() }
    }

    /// The row of each node of `graph`.
    pub(super) fn rows_of(&self, graph: usize) -> &[Node] {
        &self.row_of[graph]
    }

    pub(super) fn sizes(&self) -> &[usize] {
        &self.sizes
    }

    /// Removes `graph`, and returns the rows that it shared with others if it had been placed.
    pub(super) fn take(&mut self, graph: usize) -> Option<Matching> {
        let rows = std::mem::take(&mut self.row_of[graph]);
        let mut shared = Matching::empty(rows.len(), self.sizes.len());
        for (node, &row) in (0..).zip(&rows) {
            self.sizes[row as usize] -= 1;
            if self.sizes[row as usize] > 0 {
                shared.try_pair(node, row);
            }
        }
        (!rows.is_empty()).then_some(shared)
    }

    /// Puts the nodes of a new `graph` in `rows` that hold others. The rest get rows of their own.
    pub(super) fn place(&mut self, graph: usize, rows: &Matching) {
        let mut free = (0..self.sizes.len() as Node).filter(|&row| self.sizes[row as usize] == 0);
        let mut new = self.sizes.len() as Node..;
        let row = |node| rows.partner_of_a(node).or_else(|| free.next()).or_else(|| new.next());
        self.row_of[graph] = (0..rows.sizes().0 as Node).filter_map(row).collect();
        self.sizes.resize(new.start as usize, 0);
        self.row_of[graph].iter().for_each(|&row| self.sizes[row as usize] += 1);
    }

    /// The rows that hold a node, with their nodes, in the order of the first graph's, then the
    /// second's.
    pub(super) fn rows(&self) -> Vec<(Node, Vec<Option<Node>>)> {
        let (mut rows, mut places) = (Vec::new(), vec![None; self.sizes.len()]);
        for (graph, row_of) in self.row_of.iter().enumerate() {
            for (node, &row) in (0..).zip(row_of) {
                let place = *places[row as usize].get_or_insert_with(|| {
                    rows.push((row, vec![None; self.row_of.len()]));
                    rows.len() - 1
                });
                rows[place].1[graph] = Some(node);
            }
        }
        rows
    }
}
