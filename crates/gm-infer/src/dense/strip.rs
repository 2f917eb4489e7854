//! 32 numbers in one cache line. The dense form is bound by memory, and needs only two digits.

/// The numbers in a strip.
pub(super) const WIDTH: usize = 32;

const HALF: usize = WIDTH / 2;
const UPPER_BITS: u32 = 0xffff_0000;

/// A strip's numbers in single precision, for arithmetic.
pub(super) type Lanes = [f32; WIDTH];

/// The upper 16 bits of each of [`WIDTH`] numbers (bfloat16). Word k holds the numbers k and k + 16,
/// so that one shift and one mask unpack them.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Strip([u32; HALF]);

impl Strip {
    #[inline(always)]
    pub(super) fn packed(lanes: &Lanes) -> Self {
        let rounded = |lane: usize| lanes[lane].to_bits().wrapping_add(1 << 15);
        let mut words = [0; HALF];
        for (lane, word) in words.iter_mut().enumerate() {
            *word = rounded(lane) >> 16 | rounded(lane + HALF) & UPPER_BITS;
        }
        Self(words)
    }

    #[inline(always)]
    pub(super) fn lanes(&self) -> Lanes {
        let mut lanes = [0.0; WIDTH];
        for (lane, word) in self.0.iter().enumerate() {
            lanes[lane] = f32::from_bits(word << 16);
            lanes[lane + HALF] = f32::from_bits(word & UPPER_BITS);
        }
        lanes
    }

    /// Adds `factor` times this strip to `sums`.
    #[inline(always)]
    pub(super) fn add_to(&self, sums: &mut Lanes, factor: f32) {
        let lanes = self.lanes();
        for lane in 0..WIDTH {
            sums[lane] += factor * lanes[lane];
        }
    }
}

/// The sum of `strips`, each times its weight.
#[inline(always)]
pub(super) fn weighted_sum(strips: &[Strip], weights: &[f32]) -> Lanes {
    let mut sums = [0.0; WIDTH];
    for (strip, &weight) in strips.iter().zip(weights) {
        strip.add_to(&mut sums, weight);
    }
    sums
}

/// Raises each of `peaks` to its lane's number.
#[inline(always)]
pub(super) fn raise(peaks: &mut Lanes, lanes: &Lanes) {
    for lane in 0..WIDTH {
        peaks[lane] = if lanes[lane] > peaks[lane] { lanes[lane] } else { peaks[lane] };
    }
}

/// The highest number in each lane of `strips`, or zero.
#[inline(always)]
pub(super) fn peaks(strips: &[Strip]) -> Lanes {
    let mut peaks = [0.0; WIDTH];
    for strip in strips {
        raise(&mut peaks, &strip.lanes());
    }
    // Seen whole, what the caller does with single lanes makes the compiler split the loop above.
    std::hint::black_box(peaks)
}

/// Writes the transpose of a square of strips to `turned`.
#[inline(always)]
pub(super) fn turn(square: &[Strip; WIDTH], turned: &mut [Strip; WIDTH]) {
    let mut flat = [[0; HALF]; WIDTH];
    for (words, strip) in flat.iter_mut().zip(square) {
        *words = strip.0;
    }
    let (upper, lower) = flat.as_flattened().split_at(HALF * HALF);
    for (half, turned) in turned.as_chunks_mut::<HALF>().0.iter_mut().enumerate() {
        let (mut words, mut spare) = ([[0; HALF]; HALF], [[0; HALF]; HALF]);
        for ((word, upper), lower) in words.as_flattened_mut().iter_mut().zip(upper).zip(lower) {
            *word = (upper >> (16 * half)) & !UPPER_BITS | (lower >> (16 * half)) << 16;
        }
        // Each riffle moves one bit of a word's place from its row to its column.
        for _ in 0..HALF.ilog2() / 2 {
            riffle(words.as_flattened(), spare.as_flattened_mut());
            riffle(spare.as_flattened(), words.as_flattened_mut());
        }
        for (strip, words) in turned.iter_mut().zip(words) {
            *strip = Strip(words);
        }
    }
}

/// Interleaves the two halves of `words`, which compilers do with vector shuffles.
#[inline(always)]
fn riffle(words: &[u32], mixed: &mut [u32]) {
    let (first, second) = words.split_at(words.len() / 2);
    for ((pair, &first), &second) in mixed.as_chunks_mut().0.iter_mut().zip(first).zip(second) {
        *pair = [first, second];
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn packing_keeps_eight_bits_of_any_magnitude() {
        let lanes: Lanes = from_fn(|lane| (-7.3_f32).powi(lane as i32 - 20));
        for (kept, given) in Strip::packed(&lanes).lanes().into_iter().zip(lanes) {
            assert!((kept / given - 1.0).abs() <= 1.0 / 256.0, "{kept} for {given}");
        }
    }

    #[test]
    fn turning_exchanges_rows_and_lanes() {
        let entry = |row: usize, lane: usize| (lane + 33) as f32 * (-2.0_f32).powi(row as i32);
        let square = from_fn(|row| Strip::packed(&from_fn(|lane| entry(row, lane))));
        let mut turned = [Strip::default(); WIDTH];
        turn(&square, &mut turned);
        for (row, strip) in turned.iter().enumerate() {
            assert_eq!(strip.lanes(), from_fn(|lane| entry(lane, row)));
        }
    }
}
