//! The costs of a quadratic assignment problem.

mod listed;
mod precision;

use ndarray::{Array2, ArrayView2};

use crate::{Error, Matching, Node, Result};
pub use listed::ListedPairs;
use precision::Precision;

/// What two pairs cost when both are chosen.
#[derive(Clone, Debug)]
pub enum Interactions {
    /// (i, k) and (j, l) cost `a[i][j] · b[k][l] + a[j][i] · b[l][k]`. Both diagonals are zero.
    Product {
        /// Between rows.
        a: Array2<f64>,
        /// Between columns.
        b: Array2<f64>,
    },
    /// Only the listed pairs cost anything.
    Listed(ListedPairs),
}

/// The cost of each permutation: a constant, a cost for each pair of a row and its column, and one
/// for each two pairs. Where nodes may stay unmatched, spare rows and columns take them for free.
#[derive(Clone, Debug)]
pub struct Quadratic {
    constant: f64,
    linear: Array2<f64>,
    interactions: Interactions,
    precision: Precision,
}

impl Quadratic {
    /// The most rows, spare ones included.
    pub const MOST_ROWS: usize = 2000;

    /// Σ `a[i][j] · b[p(i)][p(j)]` + Σ `linear[i][p(i)]`, for square matrices of one size.
    pub fn from_matrices(
        mut a: Array2<f64>,
        mut b: Array2<f64>,
        linear: Option<Array2<f64>>,
    ) -> Result<Self> {
        let size = a.nrows();
        Self::check_size(size)?;
        let mut linear = linear.unwrap_or_else(|| Array2::zeros((size, size)));
        if [&a, &b, &linear].iter().any(|matrix| matrix.dim() != (size, size)) {
            return Err(Error::Invalid("the matrices must be square and of one size".into()));
        }
        for ((row, column), cost) in linear.indexed_iter_mut() {
            *cost += a[[row, row]] * b[[column, column]];
        }
        a.diag_mut().fill(0.0);
        b.diag_mut().fill(0.0);
        let [a, b, linear] = [a, b, linear].map(|x| x.as_standard_layout().into_owned());
        Self::new(linear, Interactions::Product { a, b })
    }

    /// A problem in which only the `pairs` (a node of A, a node of B, their cost) can be chosen and
    /// any node may stay unmatched. Each of the `interactions` names two places in `pairs`, and
    /// what they cost together; repeats add up.
    pub fn from_lists(
        (nodes_a, nodes_b): (usize, usize),
        pairs: &[(Node, Node, f64)],
        interactions: &[(u32, u32, f64)],
    ) -> Result<Self> {
        let size = nodes_a.saturating_add(nodes_b);
        Self::check_size(size)?;
        let listed = ListedPairs::new((nodes_a, nodes_b), pairs, interactions)?;
        let mut linear = Array2::zeros((size, size));
        let with_itself = interactions.iter().filter(|(p, q, _)| p == q);
        let own = with_itself.map(|&(p, _, cost)| (pairs[p as usize], cost));
        for ((a, b, _), cost) in pairs.iter().map(|&pair| (pair, pair.2)).chain(own) {
            linear[[a as usize, b as usize]] += cost;
        }
        Self::new(linear, Interactions::Listed(listed))
    }

    fn new(linear: Array2<f64>, interactions: Interactions) -> Result<Self> {
        let precision = Precision::of(&linear, &interactions)?;
        Ok(Self { constant: 0.0, linear, interactions, precision })
    }

    /// Refuses a problem of no rows, or of more than [`Self::MOST_ROWS`].
    pub fn check_size(size: usize) -> Result<()> {
        match size {
            0 => Err(Error::Invalid("the problem has no nodes".into())),
            1..=Self::MOST_ROWS => Ok(()),
            _ => Err(Error::TooLarge(format!(
                "a size of {size} is past the limit of {}",
                Self::MOST_ROWS
            ))),
        }
    }

    /// Sets a finite cost that every permutation pays.
    pub fn with_constant(self, constant: f64) -> Self {
        assert!(constant.is_finite(), "the constant must be finite");
        Self { constant, ..self }
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.linear.nrows()
    }

    /// The cost that every permutation pays.
    pub fn constant(&self) -> f64 {
        self.constant
    }

    /// The cost of each pair by itself.
    pub fn linear(&self) -> ArrayView2<'_, f64> {
        self.linear.view()
    }

    /// The costs of two pairs together.
    pub fn interactions(&self) -> &Interactions {
        &self.interactions
    }

    /// What two pairs of a row and a column cost together. Zero if they share either.
    #[inline]
    pub fn interaction(&self, (i, k): (usize, usize), (j, l): (usize, usize)) -> f64 {
        match &self.interactions {
            Interactions::Product { a, b } => a[[i, j]] * b[[k, l]] + a[[j, i]] * b[[l, k]],
            Interactions::Listed(listed) => {
                listed.find(i, k).zip(listed.find(j, l)).map_or(0.0, |(p, q)| listed.between(p, q))
            }
        }
    }

    /// The cost of giving row `i` the column `permutation[i]`.
    pub fn cost(&self, permutation: &[usize]) -> f64 {
        let pairs = || permutation.iter().copied().enumerate();
        let together: f64 = match &self.interactions {
            Interactions::Product { a, b } => {
                let of_row = |(i, k)| {
                    let b = b.row(k);
                    a.row(i).iter().zip(permutation).map(|(a, &l)| a * b[l]).sum::<f64>()
                };
                pairs().map(of_row).sum()
            }
            Interactions::Listed(listed) => listed.total(permutation),
        };
        self.constant + (pairs().map(|pair| self.linear[pair]).sum::<f64>() + together)
    }

    /// The pairs of real nodes that `permutation` chooses.
    pub fn matching(&self, permutation: &[usize]) -> Matching {
        let listed = match &self.interactions {
            Interactions::Listed(listed) => Some(listed),
            Interactions::Product { .. } => None,
        };
        let (rows, columns) = listed.map_or(self.linear.dim(), ListedPairs::sizes);
        let mut matching = Matching::empty(rows, columns);
        for (row, &column) in permutation.iter().enumerate() {
            if listed.is_none_or(|listed| listed.find(row, column).is_some()) {
                matching.try_pair(row as Node, column as Node);
            }
        }
        matching
    }

    /// A permutation with the pairs of `matching`. The other rows take the last free columns, which
    /// are the spare ones.
    pub fn permutation(&self, matching: &Matching) -> Vec<usize> {
        let (rows, columns) = matching.sizes();
        let is_free = |&b: &usize| b >= columns || matching.partner_of_b(b as Node).is_none();
        let mut free = (0..self.size()).rev().filter(is_free);
        let given = |a: usize| (a < rows).then(|| matching.partner_of_a(a as Node)).flatten();
        (0..self.size())
            .filter_map(|a| given(a).map(|b| b as usize).or_else(|| free.next()))
            .collect()
    }

    /// Makes a lower bound safe and as high as it can be. `computed` leaves out the constant and
    /// may carry the rounding error of a sum of costs; that is taken off, and the rest is raised to
    /// the next value that a permutation can cost.
    pub fn certified(&self, computed: f64) -> f64 {
        self.constant + self.precision.certified(computed)
    }

    /// Whether `bound` shows that nothing costs less than `objective`: exactly where sums of costs
    /// are exact, and else to nine digits.
    pub fn proves(&self, bound: f64, objective: f64) -> bool {
        bound >= objective - self.precision.tolerance() * objective.abs()
    }
}
