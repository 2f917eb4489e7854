//! The exponential and the logarithm without branches or tables, so that loops over them vectorise.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

const MANTISSA_BITS: u32 = 23;

/// eˣ, to a relative error of 10⁻⁵. The argument is clamped to ±87, so the result is never zero,
/// subnormal or infinite.
#[inline(always)]
pub fn exp(x: f32) -> f32 {
    // Adding this leaves the nearest whole number in the low bits of the mantissa.
    const ROUNDER: f32 = (3u32 << (MANTISSA_BITS - 1)) as f32;
    let x = x.clamp(-87.0, 87.0);
    let rounded = x * LOG2_E + ROUNDER;
    let r = x - (rounded - ROUNDER) * LN_2;
    let series =
        1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0)))));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << MANTISSA_BITS))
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
