//! The vector kernels of the screening: small square matrices whose rows are whole vectors.

use gm_simd::Aligned;
use pulp::Simd;

/// Rows are padded to a multiple of this, which is an even number of vectors on any machine.
const TILE: usize = 32;
/// The rows of a product that are summed at once, which keeps the adders busy.
const BAND: usize = 4;
/// Exponents are raised to this, which keeps slow subnormal numbers out of the products.
const LOWEST_EXPONENT: f32 = -25.0;
/// No sweep divides a column by less, so that its scale cannot overflow.
const LEAST_COLUMN_SUM: f32 = 1e-3;

/// Zero outside its first `size` rows and columns.
pub(super) struct Square {
    size: usize,
    stride: usize,
    entries: Aligned<f32>,
}

impl Square {
    pub(super) fn zeros(size: usize) -> Self {
        let stride = size.next_multiple_of(TILE);
        Self { size, stride, entries: Aligned::filled(0.0, size.next_multiple_of(BAND) * stride) }
    }

    /// One scale for each column, to be carried from one [`Self::soften`] to the next.
    pub(super) fn unit_scales(&self) -> Vec<f32> {
        (0..self.stride).map(|column| f32::from(column < self.size)).collect()
    }

    #[inline(always)]
    pub(super) fn row(&mut self, row: usize) -> &mut [f32] {
        &mut self.entries[row * self.stride..][..self.size]
    }

    #[inline(always)]
    pub(super) fn entries(&mut self) -> &mut [f32] {
        &mut self.entries
    }

    /// Sets this to `left` · `right` over their first `inner` columns and rows, or `adds` that.
    #[inline(always)]
    pub(super) fn multiply<S: Simd>(
        &mut self,
        simd: S,
        [left, right]: [&Self; 2],
        inner: usize,
        adds: bool,
    ) {
        let (stride, right) = (self.stride, S::as_simd_f32s(&right.entries).0.as_chunks::<2>().0);
        let width = stride / (2 * S::F32_LANES);
        let bands = self.entries.chunks_exact_mut(BAND * stride);
        for (band, left) in bands.zip(left.entries.chunks_exact(BAND * stride)) {
            let band = S::as_mut_simd_f32s(band).0.as_chunks_mut::<2>().0;
            let left: [&[f32]; BAND] = std::array::from_fn(|row| &left[row * stride..][..inner]);
            for column in 0..width {
                let mut sums = [[simd.splat_f32s(0.0); 2]; BAND];
                for row in (0..BAND).filter(|_| adds) {
                    sums[row] = band[row * width + column];
                }
                for k in 0..inner {
                    let [low, high] = right[k * width + column];
                    for (sums, left) in sums.iter_mut().zip(&left) {
                        let factor = simd.splat_f32s(left[k]);
                        sums[0] = simd.mul_add_e_f32s(factor, low, sums[0]);
                        sums[1] = simd.mul_add_e_f32s(factor, high, sums[1]);
                    }
                }
                for row in 0..BAND {
                    band[row * width + column] = sums[row];
                }
            }
        }
    }

    /// Sets this to exp(`sharpness` · `gains` + `bias`), with the largest of each row at most one.
    #[inline(always)]
    pub(super) fn soften<S: Simd>(&mut self, simd: S, [gains, bias]: [&Self; 2], sharpness: f32) {
        let (stride, sharpness) = (self.stride, simd.splat_f32s(sharpness));
        let entries = &mut self.entries[..self.size * stride];
        let inputs = gains.entries.chunks_exact(stride).zip(bias.entries.chunks_exact(stride));
        for (row, (gains, bias)) in entries.chunks_exact_mut(stride).zip(inputs) {
            let (row, mut top) = (S::as_mut_simd_f32s(row).0, simd.splat_f32s(0.0));
            let inputs = S::as_simd_f32s(gains).0.iter().zip(S::as_simd_f32s(bias).0);
            for (entry, (&gain, &bias)) in row.iter_mut().zip(inputs) {
                *entry = simd.mul_add_e_f32s(sharpness, gain, bias);
                top = simd.max_f32s(top, *entry);
            }
            let top = simd.splat_f32s(simd.reduce_max_f32s(top));
            for entry in row {
                *entry =
                    simd.max_f32s(simd.sub_f32s(*entry, top), simd.splat_f32s(LOWEST_EXPONENT));
            }
        }
        for entry in entries {
            *entry = gm_simd::exp(*entry);
        }
    }

    /// Sinkhorn's method, from the given column `scales`, which it updates.
    #[inline(always)]
    pub(super) fn balance<S: Simd>(&mut self, simd: S, scales: &mut [f32], sweeps: usize) {
        let scales = S::as_mut_simd_f32s(scales).0;
        let entries = S::as_mut_simd_f32s(&mut self.entries[..self.size * self.stride]).0;
        let (mut factors, zero) = (scales.to_vec(), simd.splat_f32s(0.0));
        for sweep in 0..=sweeps {
            for row in entries.chunks_exact_mut(scales.len()) {
                let mut sum = zero;
                for (entry, &factor) in row.iter_mut().zip(&factors) {
                    *entry = simd.mul_f32s(*entry, factor);
                    sum = simd.add_f32s(sum, *entry);
                }
                if sweep < sweeps {
                    let factor = simd.splat_f32s(simd.reduce_sum_f32s(sum).recip());
                    for entry in row {
                        *entry = simd.mul_f32s(*entry, factor);
                    }
                }
            }
            for column in (0..scales.len()).filter(|_| sweep < sweeps) {
                let mut sum = simd.splat_f32s(LEAST_COLUMN_SUM);
                for row in entries.chunks_exact(scales.len()) {
                    sum = simd.add_f32s(sum, row[column]);
                }
                factors[column] = simd.div_f32s(simd.splat_f32s(1.0), sum);
                scales[column] = simd.mul_f32s(scales[column], factors[column]);
            }
        }
    }
}
