//! Sums and updates over slices.

use std::ops::{Add, Mul};

/// Independent running sums: enough to keep two 512-bit adders busy in single precision.
pub const LANES: usize = 32;

/// `f32` or `f64`.
pub trait Real: Copy + PartialOrd + Add<Output = Self> + Mul<Output = Self> {
    /// The sum of nothing.
    const ZERO: Self;
    /// The maximum of nothing.
    const LOWEST: Self;
}

impl Real for f32 {
    const ZERO: Self = 0.0;
    const LOWEST: Self = Self::NEG_INFINITY;
}

impl Real for f64 {
    const ZERO: Self = 0.0;
    const LOWEST: Self = Self::NEG_INFINITY;
}

/// Combines `term(x[k], y[k])` over all `k`, lane by lane and then across the lanes.
#[inline(always)]
fn reduce<T: Real>(
    (x, y): (&[T], &[T]),
    start: T,
    term: impl Fn(T, T) -> T,
    combine: impl Fn(T, T) -> T,
) -> T {
    let (x_blocks, x_rest) = x.as_chunks::<LANES>();
    let (y_blocks, y_rest) = y[..x.len()].as_chunks::<LANES>();
    let mut total = start;
    if !x_blocks.is_empty() {
        let mut lanes = [start; LANES];
        for (x, y) in x_blocks.iter().zip(y_blocks) {
            for lane in 0..LANES {
                lanes[lane] = combine(lanes[lane], term(x[lane], y[lane]));
            }
        }
        // Seen whole, the final reduction makes the compiler narrow the loop above.
        let lanes = std::hint::black_box(lanes);
        let mut folded = [start; 4];
        for four in lanes.as_chunks::<4>().0 {
            for lane in 0..4 {
                folded[lane] = combine(folded[lane], four[lane]);
            }
        }
        total = combine(combine(folded[0], folded[2]), combine(folded[1], folded[3]));
    }
    for (&x, &y) in x_rest.iter().zip(y_rest) {
        total = combine(total, term(x, y));
    }
    total
}

/// Σ x.
#[inline(always)]
pub fn sum<T: Real>(x: &[T]) -> T {
    reduce((x, x), T::ZERO, |x, _| x, T::add)
}

/// Σ x · y. Panics if `y` is shorter than `x`.
#[inline(always)]
pub fn dot<T: Real>(x: &[T], y: &[T]) -> T {
    reduce((x, y), T::ZERO, T::mul, T::add)
}

/// Σ (x − y)². Panics if `y` is shorter than `x`.
#[inline(always)]
pub fn squared_distance(x: &[f32], y: &[f32]) -> f32 {
    reduce((x, y), 0.0, |x, y| (x - y) * (x - y), f32::add)
}

/// The largest of `x`, or −∞ if it is empty.
#[inline(always)]
pub fn max<T: Real>(x: &[T]) -> T {
    reduce((x, x), T::LOWEST, |x, _| x, |best, x| if x > best { x } else { best })
}

/// target += factor · x.
#[inline(always)]
pub fn add_scaled<T: Real>(target: &mut [T], factor: T, x: &[T]) {
    for (target, &x) in target.iter_mut().zip(x) {
        *target = *target + factor * x;
    }
}
