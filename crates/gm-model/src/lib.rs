//! The probability of a matching, its sampler, and the answer drawn from them. Internal to
//! graphmatch.
//!
//! Two graphs are taken to be noisy copies of one. A matching's log-probability is the sum of a
//! term for each pair, a term for each edge between matched nodes (kept, or on one side only), and
//! a term for the number of pairs. [`sample`] runs Markov chains on it from the caller's starts,
//! estimating the noise as it goes, and the [`Posterior`] turns how often each pair occurred into
//! an answer.

mod answer;
mod ballot;
mod census;
mod chain;
mod chance;
mod clusters;
mod compound;
mod contradiction;
mod coupling;
mod cycles;
mod dissent;
mod doubt;
mod edge_terms;
mod fusion;
mod islands;
mod knowledge;
mod levels;
mod links;
mod marks;
mod mirror;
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
mod temper;
mod walk;

pub use knowledge::{Claims, ENOUGH_WITNESSES, Kind, Knowledge, hash};
pub use links::Link;
pub use model::{Model, PairTerms};
pub use network::Network;
pub use noise::Noise;
pub use posterior::Posterior;
pub use rivals::{Rivals, sample};
pub use sampler::Effort;
pub use scorer::Scorer;
pub use signatures::Signatures;
pub use symmetry::ClassOf;
pub use walk::{Limits, Walker};

/// How many of `tasks` should share one scratch space. That space is as large as a graph, so it is
/// made only a few times for each thread.
pub fn tasks_per_scratch(tasks: usize) -> usize {
    tasks / (8 * rayon::current_num_threads())
}
