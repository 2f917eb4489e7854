//! Long work runs on other threads, while the caller's lets go of the interpreter, and wakes to
//! look for Ctrl-C and to report progress.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use graphmatch::{Progress, Run};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::refused;

/// Shorter answers Ctrl-C sooner, and takes the interpreter's lock more often.
const WAKE_EVERY: Duration = Duration::from_millis(50);

/// The seed, the time limit in seconds, the number of threads or 0 for all, and a listener.
#[derive(Default, FromPyObject)]
pub(crate) struct Running(u64, Option<f64>, usize, Option<Py<PyAny>>);

impl Running {
    pub(crate) fn run<T: Send + 'static, E: Display>(
        self,
        py: Python,
        work: impl FnOnce(&Run) -> Result<T, E> + Send + 'static,
    ) -> PyResult<T> {
        let Self(seed, seconds, threads, listener) = self;
        let limit = seconds.map(Duration::try_from_secs_f64).transpose().map_err(refused)?;
        let (cancelled, latest) = (Arc::new(AtomicBool::new(false)), Arc::new(Mutex::new(None)));
        let mut run = Run::default().with_seed(seed).with_cancellation(cancelled.clone());
        if listener.is_some() {
            let latest = latest.clone();
            run = run.with_progress(move |progress| *locked(&latest) = Some(progress));
        }
        let (sender, mut receiver) = channel();
        pool(threads)?.spawn(move || {
            // The clock starts here, so that waiting behind other callers costs no time.
            let run = limit.map_or_else(|| run.clone(), |limit| run.clone().with_time_limit(limit));
            let work = AssertUnwindSafe(|| work(&run).map_err(|cause| cause.to_string()));
            // After Ctrl-C nobody waits for the outcome.
            let _ = sender.send(catch_unwind(work));
        });
        loop {
            let waiting = &mut receiver;
            let outcome = py.detach(move || waiting.recv_timeout(WAKE_EVERY));
            let progress = locked(&latest).take();
            let heard = py.check_signals().and_then(|()| match (&listener, progress) {
                (Some(listener), Some(Progress { phase, done, total, .. })) => {
                    listener.call1(py, (phase, done, total)).map(drop)
                }
                _ => Ok(()),
            });
            heard.inspect_err(|_| cancelled.store(true, Ordering::Relaxed))?;
            match outcome {
                Err(RecvTimeoutError::Timeout) => {}
                Ok(Ok(result)) => return result.map_err(refused),
                _ => return Err(PyRuntimeError::new_err("graphmatch failed; this is a bug")),
            }
        }
    }
}

/// Does `work` of this `size`, in edges, at once if it is over before a thread would
/// have woken. Work so small uses no threads of its own.
pub(crate) fn by_size<T: Send + 'static, E: Display>(
    py: Python,
    size: usize,
    work: impl FnOnce(&Run) -> Result<T, E> + Send + 'static,
) -> PyResult<T> {
    const MOST_AT_ONCE: usize = 4000;
    match size {
        ..=MOST_AT_ONCE => work(&Run::default()).map_err(refused),
        _ => Running::default().run(py, work),
    }
}

fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Not rayon's global pool: a forked process would inherit that without its threads, and hang.
fn pool(threads: usize) -> PyResult<&'static ThreadPool> {
    static POOLS: Mutex<Vec<((u32, usize), &ThreadPool)>> = Mutex::new(Vec::new());
    let (mut pools, key) = (locked(&POOLS), (std::process::id(), threads));
    if let Some(&(_, pool)) = pools.iter().find(|pool| pool.0 == key) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool =
        pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
    let pool = &*Box::leak(Box::new(pool));
    pools.push((key, pool));
    Ok(pool)
}
