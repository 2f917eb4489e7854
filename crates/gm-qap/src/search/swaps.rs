//! The vector kernel of the tabu search: the table of what each swap of two rows would cost.

use std::hint::select_unpredictable;
use std::ops::Sub;

use gm_simd::Aligned;

/// Rows are padded to whole blocks of this many entries.
pub(super) const BLOCK: usize = 16;

pub(super) trait Number:
    gm_simd::Real + Sub<Output = Self> + Into<f64> + Send + Sync
{
    const INFINITY: Self;
    fn nearest(value: f64) -> Self;
}

impl Number for f32 {
    const INFINITY: Self = Self::INFINITY;
    fn nearest(value: f64) -> Self {
        value as Self
    }
}

impl Number for f64 {
    const INFINITY: Self = Self::INFINITY;
    fn nearest(value: f64) -> Self {
        value
    }
}

/// Only the entries above the diagonal are used; the others cost +∞.
pub(super) struct Swaps<T> {
    size: usize,
    width: usize,
    changes: Aligned<T>,
    /// The move from which each swap is allowed.
    allowed_from: Aligned<u32>,
}

impl<T: Number> Swaps<T> {
    pub(super) fn new(size: usize, width: usize) -> Self {
        let entries = size * width;
        Self {
            size,
            width,
            changes: Aligned::filled(T::INFINITY, entries),
            allowed_from: Aligned::filled(0, entries),
        }
    }

    /// Sets the change of swapping `i` with each row, and the move from which that is allowed.
    #[inline(always)]
    pub(super) fn set(&mut self, i: usize, changes: &[T], allowed_from: &[u32]) {
        fn spread<X: Copy>(table: &mut [X], width: usize, i: usize, values: &[X]) {
            table[i * width..][i + 1..values.len()].copy_from_slice(&values[i + 1..]);
            table
                .chunks_exact_mut(width)
                .zip(&values[..i])
                .for_each(|(row, &value)| row[i] = value);
        }
        spread(&mut self.changes, self.width, i, &changes[..self.size]);
        spread(&mut self.allowed_from, self.width, i, &allowed_from[..self.size]);
    }

    /// Lowers the change of each swap (i, j) by (uᵢ − uⱼ)(vᵢ − vⱼ).
    #[inline(always)]
    pub(super) fn update(&mut self, u: &[T], v: &[T]) {
        let (u_blocks, v_blocks) = (u.as_chunks::<BLOCK>().0, v.as_chunks::<BLOCK>().0);
        for (i, row) in self.changes.chunks_exact_mut(self.width).enumerate() {
            let (first, u_i, v_i) = ((i + 1) / BLOCK, u[i], v[i]);
            let blocks = row.as_chunks_mut::<BLOCK>().0[first..].iter_mut();
            for ((changes, u), v) in blocks.zip(&u_blocks[first..]).zip(&v_blocks[first..]) {
                let (old, u, v) = (*changes, *u, *v);
                *changes = std::array::from_fn(|k| old[k] - (u_i - u[k]) * (v_i - v[k]));
                keep_blocks_apart();
            }
        }
    }

    /// The cheapest swap, with its change, among those that are allowed at move `now` or change the
    /// cost by less than `aspiration`.
    #[inline(always)]
    pub(super) fn cheapest(&self, now: u32, aspiration: T) -> Option<(usize, usize, T)> {
        let (changes, _) = self.changes.as_chunks::<BLOCK>();
        let (allowed_from, _) = self.allowed_from.as_chunks::<BLOCK>();
        let (mut least, mut blocks) = ([T::INFINITY; BLOCK], [0_u32; BLOCK]);
        let per_row = self.width / BLOCK;
        for i in 0..self.size {
            let span = i * per_row + (i + 1) / BLOCK..(i + 1) * per_row;
            let entries = changes[span.clone()].iter().zip(&allowed_from[span.clone()]);
            for (block, (changes, allowed_from)) in span.zip(entries) {
                for k in 0..BLOCK {
                    let is_allowed = (allowed_from[k] <= now) | (changes[k] < aspiration);
                    let change = select_unpredictable(is_allowed, changes[k], T::INFINITY);
                    blocks[k] = select_unpredictable(change < least[k], block as u32, blocks[k]);
                    least[k] = if least[k] < change { least[k] } else { change };
                }
            }
        }
        // Seen whole, the final reduction makes the compiler narrow the loop above.
        let (least, blocks) = std::hint::black_box((least, blocks));
        let lane =
            (1..BLOCK).fold(0, |best, k| select_unpredictable(least[k] < least[best], k, best));
        let place = blocks[lane] as usize * BLOCK + lane;
        (least[lane] < T::INFINITY).then(|| (place / self.width, place % self.width, least[lane]))
    }
}

/// target += factor · x, for whole blocks.
#[inline(always)]
pub(super) fn add_blocks<T: Number>(target: &mut [T], factor: T, x: &[T]) {
    for (target, x) in target.as_chunks_mut::<BLOCK>().0.iter_mut().zip(x.as_chunks::<BLOCK>().0) {
        let (old, x) = (*target, *x);
        *target = std::array::from_fn(|k| old[k] + factor * x[k]);
        keep_blocks_apart();
    }
}

/// Stops the compiler from vectorising across blocks, with gathers, when each is a vector already.
#[inline(always)]
fn keep_blocks_apart() {
    std::hint::black_box(());
}
