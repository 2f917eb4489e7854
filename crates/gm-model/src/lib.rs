//! The probability of a matching, its sampler, and the answer drawn from them. Internal to
//! graphmatch.
//!
//! Two graphs are taken to be noisy copies of one. A matching's log-probability is the sum of a
//! term for each pair, a term for each edge between matched nodes (kept, or on one side only), and
//! a term for the number of pairs. [`sample`] runs Markov chains on it from the caller's starts,
//! estimating the noise as it goes, and the [`Posterior`] turns how often each pair occurred into
//! an answer.

mod chain;
mod compound;
mod coupling;
mod doubt;
mod fusion;
mod levels;
mod model;
mod network;
mod noise;
mod posterior;
mod proposals;
mod rivals;
mod sampler;
mod scorer;
mod signatures;
mod symmetry;
mod tally;
mod walk;

pub use model::{Model, PairTerms};
pub use network::{Link, Network};
pub use noise::Noise;
pub use posterior::Posterior;
pub use rivals::{Rivals, sample};
pub use sampler::Effort;
pub use scorer::Scorer;
pub use signatures::Signatures;
pub use symmetry::ClassOf;
pub use walk::{Limits, Walker};

/// TEMPORARY
#[macro_export]
macro_rules! knob {
    ($name:literal, $default:expr) => {{
        static V: std::sync::LazyLock<f32> = std::sync::LazyLock::new(|| {
            std::env::var($name).map_or($default as f32, |v| v.parse().unwrap())
        });
        *V
    }};
}
