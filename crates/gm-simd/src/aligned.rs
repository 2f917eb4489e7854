//! Tables whose blocks do not straddle cache lines.

use std::ops::{Deref, DerefMut};

const LINE_BYTES: usize = 64;

/// A slice that begins at the start of a cache line.
pub struct Aligned<T> {
    values: Vec<T>,
    start: usize,
}

impl<T: Copy> Aligned<T> {
    /// `length` copies of `value`.
    pub fn filled(value: T, length: usize) -> Self {
        let slack = LINE_BYTES / size_of::<T>();
        let mut values = vec![value; length + slack];
        let start = values.as_ptr().align_offset(LINE_BYTES).min(slack);
        values.truncate(start + length);
        Self { values, start }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.values[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values[self.start..]
    }
}
