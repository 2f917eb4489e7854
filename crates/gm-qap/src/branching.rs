//! Branch and bound over the Gilmore–Lawler bound, in rounds that can be resumed.

use gm_core::{Interactions, Quadratic, Result, Run};
use ndarray::Array2;
use rayon::prelude::*;

use crate::local_bounds::{FREE, LocalBounds, Partial};
use crate::search::Scored;
use crate::twins::Twins;

/// The subtrees that a round explores side by side. Fixed, so that the answer does not depend on
/// the number of threads.
const SUBTREES: usize = 16;

/// The permutations that contain some pairs.
struct Branch {
    fixed: Vec<(usize, usize)>,
    /// The cost of those pairs among themselves.
    cost: f64,
    bound: f64,
}

pub(crate) struct Tree<'c> {
    costs: &'c Quadratic,
    twins: &'c Twins,
    local_bounds: LocalBounds<'c>,
    open: Vec<Branch>,
    /// The number of branches examined.
    pub examined: usize,
}

impl<'c> Tree<'c> {
    /// Bounds the whole problem, and offers the permutation behind that bound to `best`.
    pub(crate) fn new(
        costs: &'c Quadratic,
        twins: &'c Twins,
        best: &mut Scored,
        run: &Run,
    ) -> Result<Self> {
        let local_bounds = LocalBounds::new(costs);
        let mut tree = Self { costs, twins, local_bounds, open: Vec::new(), examined: 1 };
        let mut open = Vec::new();
        let root = Branch { fixed: Vec::new(), cost: 0.0, bound: f64::NEG_INFINITY };
        tree.examine(root, &mut open, best, run)?;
        tree.open = open;
        Ok(tree)
    }

    /// No permutation that is still unseen costs less.
    pub(crate) fn bound(&self) -> f64 {
        self.open.iter().map(|branch| branch.bound).fold(f64::INFINITY, f64::min)
    }

    /// Examines up to `branches` more on this thread, deepest first.
    pub(crate) fn dive(&mut self, branches: usize, best: &mut Scored, run: &Run) -> Result<()> {
        let mut open = std::mem::take(&mut self.open);
        self.examined += self.explore(&mut open, branches, best, run)?;
        self.open = open;
        Ok(())
    }

    /// Examines up to `branches` more, on all threads.
    pub(crate) fn spread(&mut self, branches: usize, best: &mut Scored, run: &Run) -> Result<()> {
        let mut shares: Vec<Vec<Branch>> = (0..SUBTREES).map(|_| Vec::new()).collect();
        for (index, branch) in self.open.drain(..).enumerate() {
            shares[index % SUBTREES].push(branch);
        }
        let explore = |open: &mut Vec<Branch>| {
            let mut best = best.clone();
            Ok((self.explore(open, branches.div_ceil(SUBTREES), &mut best, run)?, best))
        };
        for (examined, found) in shares.par_iter_mut().map(explore).collect::<Result<Vec<_>>>()? {
            self.examined += examined;
            best.keep_better(found);
        }
        self.open = shares.into_iter().flatten().collect();
        // Deepest last, which keeps the list short.
        self.open.sort_by_key(|branch| branch.fixed.len());
        Ok(())
    }

    fn explore(
        &self,
        open: &mut Vec<Branch>,
        most: usize,
        best: &mut Scored,
        run: &Run,
    ) -> Result<usize> {
        let mut examined = 0;
        while examined < most && !run.should_stop() {
            let Some(branch) = open.pop() else { break };
            if !self.costs.proves(branch.bound, best.cost) {
                self.examine(branch, open, best, &Run::default())?;
                examined += 1;
            }
        }
        Ok(examined)
    }

    /// Closes `branch`, or splits it by the column of one row.
    fn examine(
        &self,
        branch: Branch,
        open: &mut Vec<Branch>,
        best: &mut Scored,
        run: &Run,
    ) -> Result<()> {
        let partial = Partial::new(self.costs.size(), branch.fixed);
        let mut local = self.local_bounds.of(&partial);
        let (matching, prices) = gm_assign::minimise_during(local.costs.view(), run)?;
        let least = branch.cost + reduce(&mut local.costs, &prices);
        let is_exact = local.coupling.iter().all(|&coupling| coupling == 0.0) && !run.should_stop();
        if is_exact || partial.fixed.is_empty() {
            let mut permutation = vec![FREE; self.costs.size()];
            let pairs = matching
                .pairs()
                .map(|(i, k)| (partial.rows[i as usize], partial.columns[k as usize]));
            pairs.chain(partial.fixed.iter().copied()).for_each(|(i, k)| permutation[i] = k);
            best.keep_better(Scored::new(self.costs, permutation));
        }
        if is_exact || self.costs.proves(self.costs.certified(least), best.cost) {
            return Ok(());
        }

        let gap = best.cost - self.costs.constant() - least;
        let place = row_to_split(&local.costs, &local.coupling, gap);
        let (row, first_child) = (partial.rows[place], open.len());
        for (index, &column) in partial.columns.iter().enumerate() {
            let bound = self.costs.certified(least + local.costs[[place, index]]).max(branch.bound);
            let is_twin = |&other: &usize| self.twins.columns[other] == self.twins.columns[column];
            if self.costs.proves(bound, best.cost)
                || partial.columns[..index].iter().any(is_twin)
                || self.only_wastes(row, column)
            {
                continue;
            }
            let together =
                partial.fixed.iter().map(|&pair| self.costs.interaction((row, column), pair));
            let cost = branch.cost + self.costs.linear()[[row, column]] + together.sum::<f64>();
            open.push(Branch {
                fixed: [&partial.fixed[..], &[(row, column)]].concat(),
                cost,
                bound,
            });
        }
        open[first_child..].sort_by(|x, y| y.bound.total_cmp(&x.bound));
        Ok(())
    }

    /// An unlisted pair leaves its row unmatched, as a spare column does without using up a real one.
    fn only_wastes(&self, row: usize, column: usize) -> bool {
        let Interactions::Listed(listed) = self.costs.interactions() else { return false };
        column < listed.sizes().1 && listed.find(row, column).is_none()
    }
}

/// Lowers each column by its price and each row by its least entry, and returns all that was taken.
/// That bounds every assignment whatever the prices, so a linear assignment may be cut short.
fn reduce(costs: &mut Array2<f64>, prices: &[f64]) -> f64 {
    let rows = costs.as_slice_mut().expect("the layout is standard").chunks_exact_mut(prices.len());
    let lower = |row: &mut [f64]| {
        row.iter_mut().zip(prices).for_each(|(cost, price)| *cost -= price);
        let least = row.iter().copied().fold(f64::INFINITY, f64::min);
        row.iter_mut().for_each(|cost| *cost -= least);
        least
    };
    rows.map(lower).sum::<f64>() + prices.iter().sum::<f64>()
}

/// Prefers a row whose branches close much of the `gap` at once, and whose column makes many other
/// costs exact.
fn row_to_split(reduced: &Array2<f64>, coupling: &[f64], gap: f64) -> usize {
    let merit = |row: usize| {
        let left: f64 = reduced.row(row).iter().map(|cost| (gap - cost).max(0.0)).sum();
        (row, coupling[row] / left.max(f64::MIN_POSITIVE))
    };
    let coupled = (0..coupling.len()).filter(|&row| coupling[row] > 0.0);
    coupled.map(merit).max_by(|x, y| x.1.total_cmp(&y.1)).map_or(0, |(row, _)| row)
}
