//! The kernels of the paper's Table 1, and of any penalty.

use std::f64::consts::FRAC_PI_4;

use gm_core::{Result, check_setting};
use gm_spectral::Spectrum;
use ndarray::Array2;

/// A regularization kernel, as a function of either Laplacian 𝓛.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kernel {
    /// (I + β𝓛)⁻¹.
    RegularisedLaplacian {
        /// How far similarity spreads; zero or more.
        beta: f64,
    },
    /// exp(−β𝓛).
    Diffusion {
        /// How far similarity spreads; zero or more.
        beta: f64,
    },
    /// (aI − 𝓛)ᵖ, which is semidefinite if a is at least the largest eigenvalue or p is even.
    PStep {
        /// How much the walk rests.
        a: f64,
        /// The number of steps.
        p: u32,
    },
    /// cos(π𝓛/4), which is semidefinite on the normalised Laplacian.
    InverseCosine,
}

impl Kernel {
    /// The penalty r(λ) on an eigenvector with this `eigenvalue`.
    pub fn penalty(self, eigenvalue: f64) -> f64 {
        self.response(eigenvalue).recip()
    }

    /// The kernel's own eigenvalue, 1 / r(λ).
    pub fn response(self, eigenvalue: f64) -> f64 {
        match self {
            Self::RegularisedLaplacian { beta } => (1.0 + beta * eigenvalue).recip(),
            Self::Diffusion { beta } => (-beta * eigenvalue).exp(),
            Self::PStep { a, p } => (a - eigenvalue).powf(f64::from(p)),
            Self::InverseCosine => (FRAC_PI_4 * eigenvalue).cos(),
        }
    }

    /// The kernel's matrix, from the `spectrum` of a Laplacian, in O(n³) time.
    pub fn matrix(self, spectrum: &Spectrum) -> Result<Array2<f64>> {
        if let Self::RegularisedLaplacian { beta } | Self::Diffusion { beta } = self {
            check_setting("beta", beta, 0.0..=f64::MAX)?;
        }
        spectrum.map(|eigenvalue| self.response(eigenvalue))
    }
}

/// The pseudo-inverse of r(𝓛), for any `penalty` r (equation 1). A penalty of zero drops its
/// eigenvector, so r(λ) = λ gives the commute-time kernel.
pub fn kernel_of_penalty(spectrum: &Spectrum, penalty: impl Fn(f64) -> f64) -> Result<Array2<f64>> {
    spectrum.map(|eigenvalue| match penalty(eigenvalue) {
        0.0 => 0.0,
        penalty => penalty.recip(),
    })
}
