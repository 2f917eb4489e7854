//! Sparse costs on pairs of pairs.

use std::ops::Range;

use ndarray::Array2;

use crate::{Adjacency, Error, Node, Result};

const UNLISTED: u32 = u32::MAX;

/// The pairs that may be chosen, numbered row by row, and what each two cost together.
#[derive(Clone, Debug)]
pub struct ListedPairs {
    pairs: Vec<(Node, Node)>,
    numbers: Array2<u32>,
    interactions: Adjacency,
}

impl ListedPairs {
    pub(super) fn new(
        sizes: (usize, usize),
        given: &[(Node, Node, f64)],
        interactions: &[(u32, u32, f64)],
    ) -> Result<Self> {
        let mut pairs: Vec<_> = given.iter().map(|&(a, b, _)| (a, b)).collect();
        pairs.sort_unstable();
        let mut numbers = Array2::from_elem(sizes, UNLISTED);
        for (number, &(a, b)) in (0..).zip(&pairs) {
            let Some(slot @ &mut UNLISTED) = numbers.get_mut((a as usize, b as usize)) else {
                let cause = format!("the pair ({a}, {b}) names no node, or is listed twice");
                return Err(Error::Invalid(cause));
            };
            *slot = number;
        }
        if interactions.iter().any(|&(p, q, _)| p.max(q) as usize >= given.len()) {
            return Err(Error::Invalid("an interaction names a pair that is not listed".into()));
        }
        let number = |(a, b, _): (Node, Node, f64)| numbers[[a as usize, b as usize]];
        let named = interactions.iter().map(|&(p, q, x)| (given[p as usize], given[q as usize], x));
        let possible = named.filter(|(p, q, _)| p.0 != q.0 && p.1 != q.1);
        let arcs =
            possible.flat_map(|(p, q, x)| [(number(p), number(q), x), (number(q), number(p), x)]);
        let interactions = Adjacency::weighted(pairs.len(), arcs, |x, y| x + y);
        Ok(Self { pairs, numbers, interactions })
    }

    /// The numbers of nodes in A and in B.
    pub fn sizes(&self) -> (usize, usize) {
        self.numbers.dim()
    }

    /// The number of pairs.
    pub fn count(&self) -> usize {
        self.pairs.len()
    }

    /// The row and the column of a pair.
    #[inline]
    pub fn pair(&self, number: u32) -> (usize, usize) {
        let (row, column) = self.pairs[number as usize];
        (row as usize, column as usize)
    }

    /// The number of a pair, if it is listed.
    #[inline]
    pub fn find(&self, row: usize, column: usize) -> Option<u32> {
        self.numbers.get((row, column)).copied().filter(|&number| number != UNLISTED)
    }

    /// The numbers of the pairs in `row`.
    pub fn in_row(&self, row: usize) -> Range<u32> {
        let start = |row| self.pairs.partition_point(|pair| (pair.0 as usize) < row) as u32;
        start(row)..start(row + 1)
    }

    /// The pairs that interact with one, in rising order, each with the cost.
    #[inline]
    pub fn interactions(&self, number: u32) -> impl Iterator<Item = (u32, f64)> {
        let costs = &self.costs()[self.interactions.span(number)];
        self.interactions.neighbours(number).iter().copied().zip(costs.iter().copied())
    }

    /// What two pairs cost together.
    #[inline]
    pub fn between(&self, first: u32, second: u32) -> f64 {
        self.interactions.find(first, second).map_or(0.0, |arc| self.costs()[arc])
    }

    /// Every interaction's cost, twice.
    #[inline]
    pub(super) fn costs(&self) -> &[f64] {
        self.interactions.weights().unwrap_or_default()
    }

    pub(super) fn most_interactions(&self) -> usize {
        (0..self.count() as u32).map(|pair| self.interactions.degree(pair)).max().unwrap_or(0)
    }

    pub(super) fn total(&self, permutation: &[usize]) -> f64 {
        let is_chosen = |(row, column): (usize, usize)| permutation[row] == column;
        let with_later = |first| {
            let others = self.interactions(first);
            let chosen = others.filter(|&(other, _)| other > first && is_chosen(self.pair(other)));
            chosen.map(|(_, cost)| cost).sum::<f64>()
        };
        let pairs = permutation.iter().enumerate();
        pairs.filter_map(|(row, &column)| self.find(row, column)).map(with_later).sum()
    }
}
