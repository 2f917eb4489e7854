//! Vector kernels whose instruction set is chosen at run time. Internal to graphmatch.
//!
//! A kernel is a plain loop that is always inlined. [`vectorised`] compiles the closure around it
//! once for each instruction set, and runs the widest that the machine has. Sums use a fixed number
//! of lanes and nothing is fused, so every instruction set gives the same bits.
//!
//! ```
//! let mut row = vec![0.0_f32; 100];
//! let total = gm_simd::vectorised(
//!     #[inline(always)]
//!     || {
//!         for x in &mut row {
//!             *x = gm_simd::exp(*x);
//!         }
//!         gm_simd::sum(&row)
//!     },
//! );
//! assert_eq!(total, 100.0);
//! ```

mod aligned;
mod elementary;
mod instructions;
mod slices;

pub use aligned::Aligned;
pub use elementary::{exp, ln, rough_exp, rough_ln};
pub use instructions::{InstructionSet, vectorised};
pub use slices::{LANES, Real, add_scaled, dot, max, squared_distance, sum};
