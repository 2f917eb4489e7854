//! `graphmatch match`.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use graphmatch::io::{TableStyle, read_pairs, write_json, write_table};
use graphmatch::{Method, Problem, Run};
use serde_json::json;

use crate::arguments::Match;
use crate::failure::{Failure, say};
use crate::output::Output;
use crate::progress::Bar;
use crate::{interrupt, summary};

/// How long reading may outlast the time limit. A late answer is better than none, up to a point.
const READING_GRACE: Duration = Duration::from_millis(500);

pub fn run(arguments: &Match, start: Instant) -> Result<(), Failure> {
    let interrupted = interrupt::flag()?;
    let changes: Vec<_> = arguments.set.iter().map(|(key, value)| (&**key, &**value)).collect();
    let matcher = Method::named(&arguments.method)?.build(&changes)?;
    let inputs = [&arguments.graphs.paths()[..], arguments.known.as_deref().as_slice()].concat();
    let output = Output::check(arguments.output.as_deref(), &inputs)?;
    start_threads(arguments.threads)?;

    let bar = Bar::default();
    let run = Run::default().with_seed(arguments.seed);
    let run = if arguments.quiet { run } else { bar.follow(run, start) };
    let limited = |grace: Duration| match arguments.time_limit {
        Some(limit) => {
            run.clone().with_time_limit(limit.saturating_add(grace).saturating_sub(start.elapsed()))
        }
        None => run.clone(),
    };

    let files = arguments.graphs.read(&limited(READING_GRACE))?;
    let mut problem = Problem::new(&files[0].graph, &files[1].graph)?;
    if let Some(path) = &arguments.known {
        let known = read_pairs(path, problem.a(), problem.b())?;
        problem = problem.with_known_pairs(known.matching.pairs())?;
    }
    interrupted.store(false, Ordering::SeqCst);
    let solution =
        matcher.solve(&problem, &limited(Duration::ZERO).with_cancellation(interrupted))?;
    drop(bar);

    output.write(|out| {
        if arguments.json || output.has_extension("json") {
            let more = json!({"method": arguments.method, "notes": summary::notes(&arguments.graphs, &files)});
            write_json(out, &problem, &solution, more)
        } else {
            let style = if output.has_extension("csv") { TableStyle::Csv } else { TableStyle::Tsv };
            write_table(out, &problem, &solution, style)
        }
    })?;
    if !arguments.quiet {
        say(&summary::of_inputs(&arguments.graphs, &files));
        say(&summary::of_answer(&arguments.method, &problem, &solution, start.elapsed()));
    }
    Ok(())
}

/// The main thread is one of them, which spares a short run every hand-over between threads.
fn start_threads(count: Option<u16>) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.unwrap_or(0).into());
    let started = pool.use_current_thread().build_global();
    started.map_err(|error| Failure::Other(format!("cannot start threads: {error}")))
}
