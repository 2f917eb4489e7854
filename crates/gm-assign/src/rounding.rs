//! From a matrix of scores to a matching, and from known pairs to a matrix.

use gm_core::{Matching, Node, Result, Run};
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis};

use crate::dense::minimise_from;

/// The matching with the largest total score among those that contain the `known` pairs. Once
/// `run` stops, the rest is chosen greedily.
pub fn round<T: Copy + Into<f64>>(
    scores: ArrayView2<T>,
    known: &Matching,
    run: &Run,
) -> Result<Matching> {
    Rounder::default().round(scores, known, run)
}

/// Rounds one matrix after another, each starting from the dual values of the last. That is faster
/// where square matrices change little from one to the next.
#[derive(Clone, Debug, Default)]
pub struct Rounder {
    prices: Vec<f64>,
}

impl Rounder {
    /// As [`round`].
    pub fn round<T: Copy + Into<f64>>(
        &mut self,
        scores: ArrayView2<T>,
        known: &Matching,
        run: &Run,
    ) -> Result<Matching> {
        if known.is_empty() {
            return self.minimise(&scores.mapv(|score| -score.into()), run);
        }
        let free = |count: usize, partner: fn(&Matching, Node) -> Option<Node>| -> Vec<Node> {
            (0..count as Node).filter(|&node| partner(known, node).is_none()).collect()
        };
        let rows = free(scores.nrows(), Matching::partner_of_a);
        let columns = free(scores.ncols(), Matching::partner_of_b);
        let costs = Array2::from_shape_fn((rows.len(), columns.len()), |(row, column)| {
            -scores[[rows[row] as usize, columns[column] as usize]].into()
        });
        let mut matching = known.clone();
        for (row, column) in self.minimise(&costs, run)?.pairs() {
            matching.try_pair(rows[row as usize], columns[column as usize]);
        }
        Ok(matching)
    }

    fn minimise(&mut self, costs: &Array2<f64>, run: &Run) -> Result<Matching> {
        let guess = if self.prices.len() == costs.ncols() { &self.prices[..] } else { &[] };
        let (matching, prices) = minimise_from(costs.view(), guess, run)?;
        self.prices = prices;
        Ok(matching)
    }
}

/// The pairs of `matching` whose score is the largest in both its row and its column.
pub fn mutual_pairs(matching: &Matching, scores: ArrayView2<f64>) -> Matching {
    let largest = |axis| scores.fold_axis(Axis(axis), f64::NEG_INFINITY, |best, &x| best.max(x));
    let (of_rows, of_columns) = (largest(1), largest(0));
    let mut mutual = matching.clone();
    for (a, b) in matching.pairs() {
        let (row, column) = (a as usize, b as usize);
        if scores[[row, column]] < of_rows[row].max(of_columns[column]) {
            mutual.unpair(a);
        }
    }
    mutual
}

/// Clears the row and the column of each `known` pair, and puts one where they cross.
pub fn pin<T: Copy + From<f32>>(mut matrix: ArrayViewMut2<T>, known: &Matching) {
    for (a, b) in known.pairs() {
        matrix.row_mut(a as usize).fill(0.0.into());
        matrix.column_mut(b as usize).fill(0.0.into());
        matrix[[a as usize, b as usize]] = 1.0.into();
    }
}
