//! Builds the command and the Python package, and hands over to `python/bench`, which holds the
//! cases and the peers. That calls back here to time the Rust library.

use std::env::{current_exe, var};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use graphmatch::collection::{Index, align};
use graphmatch::io::{read_collection, read_graph, read_pairs, read_quadratic};
use graphmatch::qap::{EditCosts, Qap};
use graphmatch::{Direction, Graph, Method, Problem, Run};
use ndarray::Array2;

use crate::Result;

/// A quick call is repeated for this long, and its median counts.
const LEAST_TIME: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub(crate) struct Options {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

/// The arguments of the command that does the same job.
#[derive(clap::Args)]
pub(crate) struct Call {
    task: Task,
    files: Vec<PathBuf>,
    #[arg(long, default_value = graphmatch::DEFAULT_METHOD)]
    method: String,
    #[arg(long)]
    directed: bool,
    #[arg(long)]
    known: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Task {
    Match,
    Assign,
    Qap,
    Distance,
    Align,
    Search,
    Info,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("python");
    let (xtask, root) = (current_exe()?, scripts.join("../.."));
    // The peers need an older numpy than the other scripts, so they get an environment of their own.
    let environment = xtask.with_file_name("bench-python");
    let python = environment.join("bin/python");
    if !python.exists() {
        let base = var("PYTHON").unwrap_or_else(|_| "python3".into());
        succeed(Command::new(base).args(["-m", "venv"]).arg(&environment))?;
    }
    let install =
        ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement"];
    succeed(
        Command::new(&python).args(install).arg(scripts.join("bench/requirements.txt")).arg(&root),
    )?;
    let build = ["build", "--quiet", "--release", "--package", "graphmatch-cli"];
    succeed(Command::new(env!("CARGO")).args(build).current_dir(&root))?;
    succeed(
        Command::new(&python)
            .args(["-m", "bench"])
            .args(&options.arguments)
            .env("PYTHONPATH", scripts)
            .env("GRAPHMATCH", xtask.with_file_name("graphmatch"))
            .env("XTASK", xtask),
    )
}

fn succeed(command: &mut Command) -> Result<()> {
    command.status()?.success().then_some(()).ok_or_else(|| format!("{command:?} failed").into())
}

/// Prints the seconds that the library takes, once its input is in memory.
pub(crate) fn time_library(call: &Call) -> Result<()> {
    let direction = if call.directed { Direction::Directed } else { Direction::Undirected };
    let read = |path: &PathBuf| Ok(read_graph(path, direction)?.graph);
    let graphs = || call.files.iter().map(read).collect::<Result<Vec<Graph>>>();
    let (matcher, run) = (Method::named(&call.method)?.build(&[])?, &Run::default());
    match (call.task, &call.files[..]) {
        (Task::Match | Task::Distance, [_, _]) => {
            let graphs = graphs()?;
            let mut problem = Problem::new(&graphs[0], &graphs[1])?;
            if let Some(path) = &call.known {
                let known = read_pairs(path, &graphs[0], &graphs[1])?;
                problem = problem.with_known_pairs(known.matching.pairs())?;
            }
            let (qap, costs) = (Qap::default(), EditCosts::default());
            match call.task {
                Task::Match => time(|| Ok(matcher.solve(&problem, run)?)),
                _ => time(|| Ok(graphmatch::distance(&qap, &problem, &costs, None, run)?)),
            }
        }
        (Task::Assign, [path]) => {
            let bytes = std::fs::read(path)?;
            let entries: Vec<_> =
                bytes.as_chunks().0.iter().map(|&x| f64::from_le_bytes(x)).collect();
            let costs = Array2::from_shape_vec([entries.len().isqrt(); 2], entries)?;
            time(|| Ok(graphmatch::assign::minimise(costs.view())?))
        }
        (Task::Qap, [path]) => {
            let costs = read_quadratic(path)?;
            time(|| Ok(Qap::default().solve(&costs, run)?))
        }
        (Task::Align, _) => {
            let graphs = graphs()?;
            time(|| Ok(align(&graphs.iter().collect::<Vec<_>>(), &*matcher, run)?))
        }
        (Task::Search, [query, path]) => {
            let (query, files) = (read(query)?, read_collection(path, direction)?);
            let all = || files.iter().map(|file| file.graph.clone()).collect();
            time(|| Ok(Index::new(all(), run)?.search(&query, 5, None, run)?))
        }
        (Task::Info, [path]) => time(|| read(path)),
        _ => Err("this task takes another number of files".into()),
    }
}

fn time<T>(call: impl Fn() -> Result<T>) -> Result<()> {
    let mut times = Vec::new();
    while times.iter().sum::<Duration>() < LEAST_TIME {
        let start = Instant::now();
        std::hint::black_box(call()?);
        times.push(start.elapsed());
    }
    times.sort();
    println!("{}", times[times.len() / 2].as_secs_f64());
    Ok(())
}
