//! What every command that searches sets up: threads, the clock, Ctrl-C, progress and the output.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::{Args, value_parser};
use graphmatch::Run;
use graphmatch::io::TableStyle;

use crate::failure::{Failure, say};
use crate::inputs::check_standard_input;
use crate::interrupt;
use crate::output::Output;
use crate::progress::Bar;

/// How long reading may outlast the time limit. A late answer is better than none, up to a point.
const READING_GRACE: Duration = Duration::from_millis(500);

/// More threads than this are a typing mistake, and starting them would take long.
const MOST_THREADS: i64 = 1024;

#[derive(Args)]
pub(crate) struct Running {
    /// The same seed gives the same answer, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Give the best answer found this long after the command started
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Write the answer to a file: with commas if it ends in .csv, as JSON if in .json
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Give one JSON document in place of the table
    #[arg(long)]
    json: bool,
    /// Show no progress and no summary
    #[arg(short, long)]
    quiet: bool,
}

#[derive(Args)]
pub(crate) struct Bounding {
    /// Work for a tighter bound: semidefinite up to 32 nodes, which can take minutes
    #[arg(long)]
    pub bound: bool,
}

pub(crate) struct Job<'a> {
    options: &'a Running,
    start: Instant,
    interrupted: Arc<AtomicBool>,
    output: Output<'a>,
    bar: Bar,
    run: Run,
}

impl<'a> Job<'a> {
    pub(crate) fn begin(
        options: &'a Running,
        inputs: &[&Path],
        start: Instant,
    ) -> Result<Self, Failure> {
        check_standard_input(inputs)?;
        let interrupted = interrupt::flag()?;
        let output = Output::check(options.output.as_deref(), inputs)?;
        start_threads(options.threads)?;
        let bar = Bar::default();
        let run = Run::default().with_seed(options.seed);
        let run = if options.quiet { run } else { bar.follow(run, start) };
        Ok(Self { options, start, interrupted, output, bar, run })
    }

    pub(crate) fn reading(&self) -> Run {
        self.limited(READING_GRACE)
    }

    /// From now on, Ctrl-C asks for the best answer so far.
    pub(crate) fn searching(&self) -> Run {
        self.interrupted.store(false, Ordering::SeqCst);
        self.limited(Duration::ZERO).with_cancellation(self.interrupted.clone())
    }

    fn limited(&self, grace: Duration) -> Run {
        let left =
            |limit: Duration| limit.saturating_add(grace).saturating_sub(self.start.elapsed());
        let limited = |limit| self.run.clone().with_time_limit(left(limit));
        self.options.time_limit.map_or_else(|| self.run.clone(), limited)
    }

    /// Writes the `answer`, as a table in the given style or else as JSON, and then the `summary`.
    pub(crate) fn finish(
        self,
        answer: impl FnOnce(&mut dyn Write, Option<TableStyle>) -> io::Result<()>,
        summary: impl FnOnce(Duration) -> String,
    ) -> Result<(), Failure> {
        drop(self.bar);
        let style =
            if self.output.has_extension("csv") { TableStyle::Csv } else { TableStyle::Tsv };
        let is_json = self.options.json || self.output.has_extension("json");
        self.output.write(|out| answer(out, (!is_json).then_some(style)))?;
        if !self.options.quiet {
            say(&summary(self.start.elapsed()));
        }
        Ok(())
    }
}

/// The main thread is one of them, which spares a short run every hand-over between threads.
fn start_threads(count: Option<u16>) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.unwrap_or(0).into());
    let started = pool.use_current_thread().build_global();
    started.map_err(|error| Failure::Other(format!("cannot start threads: {error}")))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or("give a number of seconds, zero or more")
}
