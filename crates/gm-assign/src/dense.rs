//! Dense assignment by shortest augmenting paths (Jonker and Volgenant 1987).
//!
//! Each step of the search scans a whole row, visited columns included, because a scan without
//! indirection vectorises.

use gm_core::{Matching, Node, Result, Run};
use gm_simd::{LANES, vectorised};
use ndarray::ArrayView2;

use crate::{check_costs, infeasible, is_cost};

/// The cheapest way to give every row its own column, or every column its own row if there are
/// fewer columns. A cost of +∞ forbids its pair. Takes O(n³) time at worst.
pub fn minimise(costs: ArrayView2<f64>) -> Result<Matching> {
    Ok(minimise_during(costs, &Run::default())?.0)
}

/// As [`minimise`], with the dual value of each column, or of each row if there are more rows.
/// Once `run` stops, each row that is left takes its cheapest free column.
pub fn minimise_during(costs: ArrayView2<f64>, run: &Run) -> Result<(Matching, Vec<f64>)> {
    minimise_from(costs, &[], run)
}

/// As [`minimise_during`], and faster if `guess` holds the dual values of a similar square matrix.
pub(crate) fn minimise_from(
    costs: ArrayView2<f64>,
    guess: &[f64],
    run: &Run,
) -> Result<(Matching, Vec<f64>)> {
    if costs.nrows() > costs.ncols() {
        let (matching, prices) = minimise_during(costs.t(), run)?;
        return Ok((matching.reversed(), prices));
    }
    let (rows, columns) = costs.dim();
    let costs = costs.as_standard_layout();
    let costs = costs.as_slice().expect("the standard layout is contiguous");
    vectorised(
        #[inline(always)]
        || {
            check_costs(costs.iter().fold(true, |valid, &cost| valid & is_cost(cost)))?;
            let mut search = Search::new(costs, rows, columns);
            if rows == columns {
                search.reduce_columns(guess)?;
            }
            for row in 0..rows as Node {
                match search.matching.partner_of_a(row) {
                    Some(_) => {}
                    None if run.should_stop() => search.take_cheapest_free_column(row),
                    None => search.augment(row)?,
                }
            }
            Ok((search.matching, search.prices))
        },
    )
}

/// As [`minimise`], for the largest total score. A score of −∞ forbids its pair.
pub fn maximise(scores: ArrayView2<f64>) -> Result<Matching> {
    minimise(scores.mapv(|score| -score).view())
}

struct Search<'c> {
    costs: &'c [f64],
    matching: Matching,
    free_columns: Vec<Node>,
    /// The dual value of each column; −∞ while the search has visited it, which hides it.
    prices: Vec<f64>,
    /// Minus the length of the shortest known path to each column.
    nearness: Vec<f64>,
    reached_from: Vec<Node>,
    /// Each visited column with its price and its distance.
    visited: Vec<(usize, f64, f64)>,
}

impl<'c> Search<'c> {
    fn new(costs: &'c [f64], rows: usize, columns: usize) -> Self {
        Self {
            costs,
            matching: Matching::empty(rows, columns),
            free_columns: (0..columns as Node).collect(),
            prices: vec![0.0; columns],
            nearness: vec![f64::NEG_INFINITY; columns],
            reached_from: vec![0; columns],
            visited: Vec::new(),
        }
    }

    #[inline(always)]
    fn row(&self, row: Node) -> &'c [f64] {
        &self.costs[row as usize * self.prices.len()..][..self.prices.len()]
    }

    /// Prices each column at its cheapest entry and takes those pairs that do not clash. Valid
    /// only when every column will be used. A `guess` at the prices first lowers each row by its
    /// cheapest entry under them.
    #[inline(always)]
    fn reduce_columns(&mut self, guess: &[f64]) -> Result<()> {
        let mut gains = guess.to_vec();
        for row in 0..self.prices.len() as Node {
            gains.copy_from_slice(guess);
            gm_simd::add_scaled(&mut gains, -1.0, self.row(row));
            let best = gm_simd::max(&gains);
            self.relax(row, if best.is_finite() { best } else { 0.0 });
        }
        for (column, price) in self.prices.iter_mut().enumerate() {
            *price = -self.nearness[column];
            if price.is_infinite() {
                return Err(infeasible());
            }
            self.matching.try_pair(self.reached_from[column], column as Node);
        }
        self.free_columns.retain(|&column| self.matching.partner_of_b(column).is_none());
        Ok(())
    }

    fn take_cheapest_free_column(&mut self, row: Node) {
        let cost = |&place: &usize| self.row(row)[self.free_columns[place] as usize];
        let allowed = (0..self.free_columns.len()).filter(|place| cost(place).is_finite());
        if let Some(place) = allowed.min_by(|p, q| cost(p).total_cmp(&cost(q))) {
            self.matching.try_pair(row, self.free_columns.swap_remove(place));
        }
    }

    /// Shortens the paths that can pass through `row`, which lies `offset` from the start.
    #[inline(always)]
    fn relax(&mut self, row: Node, offset: f64) {
        let entries = self.row(row).iter().zip(&self.prices);
        let paths = self.nearness.iter_mut().zip(&mut self.reached_from);
        for ((cost, price), (nearness, from)) in entries.zip(paths) {
            let through_row = price - cost - offset;
            let shorter = through_row > *nearness;
            *nearness = std::hint::select_unpredictable(shorter, through_row, *nearness);
            *from = std::hint::select_unpredictable(shorter, row, *from);
        }
    }

    #[inline(always)]
    fn augment(&mut self, start: Node) -> Result<()> {
        self.nearness.fill(f64::NEG_INFINITY);
        let (mut row, mut offset) = (start, 0.0);
        let (end, length) = loop {
            self.relax(row, offset);
            let nearest = gm_simd::max(&self.nearness);
            if nearest.is_infinite() {
                return Err(infeasible());
            }
            // Among ties a free column ends the search, which keeps whole-number costs fast.
            let is_nearest = |&column: &Node| self.nearness[column as usize] == nearest;
            if let Some(place) = self.free_columns.iter().position(is_nearest) {
                break (self.free_columns.swap_remove(place), -nearest);
            }
            let column = position_of(nearest, &self.nearness);
            let price = std::mem::replace(&mut self.prices[column], f64::NEG_INFINITY);
            self.nearness[column] = f64::NEG_INFINITY;
            self.visited.push((column, price, -nearest));
            row = self.matching.partner_of_b(column as Node).expect("no free column is nearest");
            offset = price - self.row(row)[column] - nearest;
        };
        for (column, price, distance) in self.visited.drain(..) {
            self.prices[column] = price + distance - length;
        }
        flip_path(&mut self.matching, &self.reached_from, end);
        Ok(())
    }
}

/// Moves each row on the path that ends at the free column `end` to the column that it reached.
pub(crate) fn flip_path(matching: &mut Matching, reached_from: &[Node], end: Node) {
    let mut next = Some(end);
    while let Some(column) = next {
        let row = reached_from[column as usize];
        next = matching.unpair(row);
        matching.try_pair(row, column);
    }
}

#[inline(always)]
fn position_of(value: f64, values: &[f64]) -> usize {
    let mut start = 0;
    for block in values.as_chunks::<LANES>().0 {
        if block.iter().fold(false, |found, &x| found | (x == value)) {
            break;
        }
        start += LANES;
    }
    start + values[start..].iter().position(|&x| x == value).expect("the value is among them")
}
