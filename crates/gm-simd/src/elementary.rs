//! The exponential and the logarithm without branches or tables, so that loops over them vectorise.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

const MANTISSA_BITS: u32 = 23;

/// eˣ, to a relative error of 10⁻⁵. The argument is clamped to ±87, so the result is never zero,
/// subnormal or infinite.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    let series = |r: f32| {
        1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0)))))
    };
    exp_by(x.clamp(-87.0, 87.0), series)
}

/// eˣ for x within ±87, to a relative error of 0.003, by a shorter series than [`exp`].
#[inline(always)]
pub fn rough_exp(x: f32) -> f32 {
    exp_by(x, |r| 1.0 + r * (1.0142 + r * 0.4992))
}

/// eˣ, from an approximation that holds within ±½ ln 2.
#[inline(always)]
fn exp_by(x: f32, near_zero: impl Fn(f32) -> f32) -> f32 {
    // Adding this leaves the nearest whole number in the low bits of the mantissa.
    const ROUNDER: f32 = (3u32 << (MANTISSA_BITS - 1)) as f32;
    let rounded = x * LOG2_E + ROUNDER;
    let of_rest = near_zero(x - (rounded - ROUNDER) * LN_2);
    f32::from_bits(of_rest.to_bits().wrapping_add(rounded.to_bits() << MANTISSA_BITS))
}

/// The natural logarithm of a positive, normal number, to an absolute error of 10⁻⁵.
#[inline(always)]
pub fn ln(x: f32) -> f32 {
    // x = 2ᵉ · m with m in [√½, √2), where ln m = 2 atanh((m − 1) / (m + 1)) converges fast.
    let exponent = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> MANTISSA_BITS;
    let m = f32::from_bits(x.to_bits().wrapping_sub((exponent << MANTISSA_BITS) as u32));
    let t = (m - 1.0) / (m + 1.0);
    let square = t * t;
    exponent as f32 * LN_2 + t * (2.0 + square * (2.0 / 3.0 + square * (2.0 / 5.0)))
}

/// [`ln`] to an absolute error of 0.006, without a division.
#[inline(always)]
pub fn rough_ln(x: f32) -> f32 {
    // Read as a whole number, the bits are a logarithm that runs straight between powers of two.
    const ONE: u32 = 1.0_f32.to_bits();
    let straight = x.to_bits().wrapping_sub(ONE) as i32 as f32;
    let m = f32::from_bits(x.to_bits() & ((1 << MANTISSA_BITS) - 1) | ONE);
    straight * (LN_2 / (1 << MANTISSA_BITS) as f32) + (m - 1.0) * (0.4804 - 0.2402 * m)
}
