//! Linear assignment, dense and sparse, and Sinkhorn balancing.
//!
//! ```
//! use ndarray::array;
//!
//! let costs = array![[4.0, 1.0, 3.0], [2.0, 0.0, f64::INFINITY]];
//! let matching = gm_assign::minimise(costs.view())?;
//! assert_eq!(matching.pairs().collect::<Vec<_>>(), [(0, 1), (1, 0)]);
//! # Ok::<(), gm_core::Error>(())
//! ```

mod affinity;
mod dense;
mod rounding;
mod sinkhorn;
mod sparse;

pub use affinity::EdgeAffinity;
pub use dense::{maximise, minimise, minimise_during};
pub use rounding::{Rounder, mutual_pairs, pin, round};
pub use sinkhorn::{Rows, Sinkhorn, Slack};
pub use sparse::SparseCosts;

use gm_core::{Error, Result};

/// Sums of many costs must not overflow.
const LARGEST_COST: f64 = 1e290;

#[inline(always)]
fn is_cost(cost: f64) -> bool {
    (cost.abs() <= LARGEST_COST) | (cost == f64::INFINITY)
}

fn check_costs(all_valid: bool) -> Result<()> {
    if all_valid {
        return Ok(());
    }
    Err(Error::Invalid(format!("an entry is neither within ±{LARGEST_COST:e} nor forbidden")))
}

fn infeasible() -> Error {
    Error::Invalid("every full assignment uses a forbidden entry".into())
}
