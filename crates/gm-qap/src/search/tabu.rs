//! Tabu search over swaps (Taillard 1991), for costs that are products of two matrices.
//!
//! It steers by rounded sums, which is safe: the permutation that it returns is costed afresh.

use gm_core::{Random, Run};
use gm_simd::{Aligned, vectorised};
use ndarray::{Array2, ArrayView2};
use rand::RngExt;

use super::LocalSearch;
use super::swaps::{BLOCK, Number, Swaps, add_blocks};
use crate::twins::Twins;

/// Each search draws its longest tenure between these multiples of the size. Short tenures suit
/// rugged problems, and long ones those with deep valleys.
const TENURES: [f64; 2] = [0.15, 2.0];
/// Single precision is twice as fast, and loses terms that are this much smaller than the largest.
const WIDEST_SINGLE_SPREAD: f64 = 1e8;
/// Table entries that one search may visit, which keeps it to seconds on the largest problems.
const MOST_ENTRIES: usize = 2_000_000_000;
/// Table entries between looks at the clock.
const ENTRIES_PER_LOOK: usize = 1 << 20;

/// The least and the largest magnitude among the entries that are not zero.
fn extent(matrix: ArrayView2<f64>) -> [f64; 2] {
    let sizes = matrix.iter().map(|x| x.abs()).filter(|&x| x > 0.0);
    sizes.fold([f64::INFINITY, f64::MIN_POSITIVE], |[low, high], x| [low.min(x), high.max(x)])
}

pub(super) fn needs_double_precision([a, b]: [&Array2<f64>; 2], linear: ArrayView2<f64>) -> bool {
    let [a, b, linear] = [extent(a.view()), extent(b.view()), extent(linear)];
    let (low, high) = ((a[0] * b[0]).min(linear[0]), (a[1] * b[1]).max(linear[1]));
    high > WIDEST_SINGLE_SPREAD * low || a[0].min(b[0]).min(low) < 1e-20
}

/// Every matrix has its rows padded to `width`.
pub(super) struct Tabu<'c, T> {
    size: usize,
    width: usize,
    twins: &'c Twins,
    linear: Aligned<T>,
    /// Pairs of matrices whose products add up to the interactions. One is enough if A or B is
    /// symmetric.
    terms: Vec<[Aligned<T>; 2]>,
    /// A + Aᵀ and B + Bᵀ.
    both_ways: [Aligned<T>; 2],
}

impl<'c, T: Number> Tabu<'c, T> {
    pub(super) fn new(
        [a, b]: [&Array2<f64>; 2],
        linear: ArrayView2<f64>,
        twins: &'c Twins,
    ) -> Self {
        let (size, width) = (a.nrows(), a.nrows().next_multiple_of(BLOCK));
        let padded = |matrix: ArrayView2<f64>| {
            let mut entries = Aligned::filled(T::ZERO, size * width);
            matrix.indexed_iter().for_each(|((i, j), &x)| entries[i * width + j] = T::nearest(x));
            entries
        };
        let both_ways = |matrix: &Array2<f64>| padded((matrix + &matrix.t()).view());
        let terms = if *b == b.t() {
            vec![[both_ways(a), padded(b.view())]]
        } else if *a == a.t() {
            vec![[padded(a.view()), both_ways(b)]]
        } else {
            vec![[a.view(), b.view()].map(padded), [a.t(), b.t()].map(padded)]
        };
        Self { size, width, twins, linear: padded(linear), terms, both_ways: [a, b].map(both_ways) }
    }

    #[inline(always)]
    fn row<'m>(&self, matrix: &'m [T], row: usize) -> &'m [T] {
        &matrix[row * self.width..][..self.width]
    }
}

impl<T: Number> LocalSearch for Tabu<'_, T> {
    fn improve(
        &self,
        start: Vec<usize>,
        effort: usize,
        random: &mut Random,
        run: &Run,
    ) -> Vec<usize> {
        let [low, high] = TENURES;
        let tenure = 4 + (self.size as f64 * low * (high / low).powf(random.random())) as u32;
        let moves_per_look = (ENTRIES_PER_LOOK / self.linear.len()).max(1) as u32;
        vectorised(
            #[inline(always)]
            || {
                let Some(mut walk) = Walk::new(self, start.clone(), run) else { return start };
                let (mut best, mut above_best) = (start, 0.0);
                for now in 1..=(effort * self.size).min(MOST_ENTRIES / self.linear.len()) as u32 {
                    if now % moves_per_look == 0 && run.should_stop() {
                        break;
                    }
                    let cheapest = walk.swaps.cheapest(now, T::nearest(-above_best));
                    let Some((r, s, change)) = cheapest else { continue };
                    for row in [r, s] {
                        let place = row * self.width + walk.permutation[row];
                        walk.allowed_from[place] = now + 1 + random.random_range(1..=tenure);
                    }
                    walk.swap(r, s);
                    above_best += change.into();
                    if above_best < 0.0 {
                        best.copy_from_slice(&walk.permutation);
                        above_best = 0.0;
                    }
                }
                best
            },
        )
    }

    fn work(&self) -> usize {
        self.size * (self.linear.len() * self.terms.len() + 100 * self.size)
    }
}

struct Walk<'t, T> {
    tabu: &'t Tabu<'t, T>,
    permutation: Vec<usize>,
    /// What each row would pay in each column, with all other rows where they are.
    prices: Aligned<T>,
    /// The move from which each row may return to each column.
    allowed_from: Vec<u32>,
    swaps: Swaps<T>,
    scratch: [Aligned<T>; 3],
    scratch_moves: Vec<u32>,
}

impl<'t, T: Number> Walk<'t, T> {
    /// Takes O(n³) time, so it gives up when `run` stops.
    #[inline(always)]
    fn new(tabu: &'t Tabu<T>, permutation: Vec<usize>, run: &Run) -> Option<Self> {
        let mut prices = Aligned::filled(T::ZERO, tabu.linear.len());
        prices.copy_from_slice(&tabu.linear);
        for (i, prices) in prices.chunks_exact_mut(tabu.width).enumerate() {
            if run.should_stop() {
                return None;
            }
            // The columns of one term's B are the rows of the other's.
            for ([a, _], [_, b]) in tabu.terms.iter().zip(tabu.terms.iter().rev()) {
                for (&entry, &column) in tabu.row(a, i).iter().zip(&permutation) {
                    if entry != T::ZERO {
                        add_blocks(prices, entry, tabu.row(b, column));
                    }
                }
            }
        }
        let mut walk = Self {
            tabu,
            permutation,
            allowed_from: vec![0; prices.len()],
            prices,
            scratch_moves: vec![0; tabu.size],
            swaps: Swaps::new(tabu.size, tabu.width),
            scratch: std::array::from_fn(|_| Aligned::filled(T::ZERO, tabu.width)),
        };
        walk.note_own_prices();
        for row in 0..tabu.size {
            walk.cost_swaps_of(row);
        }
        Some(walk)
    }

    #[inline(always)]
    fn swap(&mut self, r: usize, s: usize) {
        let (tabu, [u, v, w]) = (self.tabu, self.scratch.each_mut().map(|row| &mut row[..]));
        for [a, b] in &tabu.terms {
            subtract(u, tabu.row(a, r), tabu.row(a, s));
            subtract(w, tabu.row(b, self.permutation[s]), tabu.row(b, self.permutation[r]));
            for (v, &column) in v.iter_mut().zip(&self.permutation) {
                *v = w[column];
            }
            for (prices, &u) in self.prices.chunks_exact_mut(tabu.width).zip(u.iter()) {
                add_blocks(prices, u, w);
            }
            self.swaps.update(u, v);
        }
        self.permutation.swap(r, s);
        self.note_own_prices();
        self.cost_swaps_of(r);
        self.cost_swaps_of(s);
    }

    /// Leaves what each row pays now in the first scratch row.
    #[inline(always)]
    fn note_own_prices(&mut self) {
        for (row, (own, &column)) in self.scratch[0].iter_mut().zip(&self.permutation).enumerate() {
            *own = self.prices[row * self.tabu.width + column];
        }
    }

    #[inline(always)]
    fn cost_swaps_of(&mut self, i: usize) {
        let (tabu, [own, changes, _], k) = (self.tabu, &mut self.scratch, self.permutation[i]);
        let (size, width) = (tabu.size, tabu.width);
        // Slices of one length spare the loop its bounds checks.
        let (a, b) =
            (&tabu.row(&tabu.both_ways[0], i)[..size], &tabu.row(&tabu.both_ways[1], k)[..size]);
        let (rows, columns) = (&tabu.twins.rows[..size], &tabu.twins.columns[..size]);
        let (own, changes, moves) =
            (&own[..size], &mut changes[..size], &mut self.scratch_moves[..size]);
        let (prices, allowed_from) = (&self.prices[..], &self.allowed_from[..self.prices.len()]);
        let (there, allowed_there) =
            (&prices[i * width..][..size], &allowed_from[i * width..][..size]);
        let (own_price, row_class, column_class) = (own[i], rows[i], columns[k]);
        for (j, &l) in self.permutation[..size].iter().enumerate() {
            let back = j * width + k;
            let change = (there[l] - own_price) + (prices[back] - own[j]) + a[j] * b[l];
            // Swapping twins would waste the move.
            let is_idle = (rows[j] == row_class) | (columns[l] == column_class);
            changes[j] = if is_idle { T::INFINITY } else { change };
            moves[j] = allowed_there[l].min(allowed_from[back]);
        }
        self.swaps.set(i, changes, moves);
    }
}

#[inline(always)]
fn subtract<T: Number>(difference: &mut [T], x: &[T], y: &[T]) {
    for (difference, (&x, &y)) in difference.iter_mut().zip(x.iter().zip(y)) {
        *difference = x - y;
    }
}
