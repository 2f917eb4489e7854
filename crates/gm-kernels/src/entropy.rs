//! The attribute that a kernel gives each vertex.

use ndarray::{Array1, ArrayView2, Axis};

/// The entropy −Σ p ln p of each row of `kernel`, scaled to sum to one.
///
/// Negative entries, which the p-step and cosine kernels have on the combinatorial Laplacian, count
/// as zero. A row without a positive entry has no entropy.
pub fn vertex_entropies(kernel: ArrayView2<f64>) -> Array1<f64> {
    kernel.map_axis(Axis(1), |row| {
        let largest = row.fold(0.0, |largest, entry| entry.max(largest));
        let shares = || row.iter().map(|entry| entry / largest).filter(|&share| share > 0.0);
        let total: f64 = shares().sum();
        let terms = shares().map(|share| share / total * (total.ln() - share.ln()));
        if largest > 0.0 { terms.sum() } else { 0.0 }
    })
}
