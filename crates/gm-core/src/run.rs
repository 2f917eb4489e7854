//! The seed, the deadline, cancellation and progress of one run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};

/// The random generator of every graphmatch crate. Its output is the same on every machine.
pub type Random = rand_pcg::Pcg64Mcg;

/// A generator that depends only on `seed`.
pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The method had nothing more to do.
    Finished,
    /// The time limit was reached.
    TimeLimit,
    /// The caller cancelled the run.
    Cancelled,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What the method is doing, in a few words.
    pub phase: &'static str,
    /// The steps of this phase that are done.
    pub done: usize,
    /// The most steps that this phase takes.
    pub total: usize,
}

/// The conditions of one run. The default has seed 0, no time limit and no listener.
#[derive(Clone, Default)]
pub struct Run {
    seed: u64,
    deadline: Option<Instant>,
    cancelled: Option<Arc<AtomicBool>>,
    listener: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Run {
    /// The same input and seed give the same answer on any number of threads, unless the run is
    /// cut short.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends the run once `limit` has passed, counted from this call.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit), ..self }
    }

    /// The same run with a `share`, from 0 to 1, of the time that is left, for a first phase.
    pub fn with_share_of_time(&self, share: f64) -> Self {
        let limited = |left: Duration| self.clone().with_time_limit(left.mul_f64(share));
        self.time_left().map_or_else(|| self.clone(), limited)
    }

    /// Ends the run once `flag` is set.
    pub fn with_cancellation(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(flag), ..self }
    }

    /// Calls `listener`, from any thread, as the run advances.
    pub fn with_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// A generator for one piece of work. Pieces that may run at once take different `stream`s,
    /// so that the answer does not depend on which thread comes first.
    pub fn random(&self, stream: u64) -> Random {
        seeded(seeded(self.seed).next_u64().wrapping_add(stream))
    }

    /// The time until the limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Why the run would end if it ended now.
    pub fn stop(&self) -> Stop {
        if self.cancelled.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Stop::Cancelled
        } else if self.time_left() == Some(Duration::ZERO) {
            Stop::TimeLimit
        } else {
            Stop::Finished
        }
    }

    /// Whether the method should return its best answer now.
    pub fn should_stop(&self) -> bool {
        self.stop() != Stop::Finished
    }

    /// Tells the listener that `done` of at most `total` steps of `phase` are done.
    pub fn report(&self, phase: &'static str, done: usize, total: usize) {
        if let Some(listener) = &self.listener {
            listener(Progress { phase, done, total });
        }
    }
}
