//! The command line and its help.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, value_parser};

/// More threads than this are a typing mistake, and starting them would take long.
const MOST_THREADS: i64 = 1024;

/// Says which node of one graph is which node of another, and how sure that is.
#[derive(Parser)]
#[command(name = "graphmatch", version, after_help = EXAMPLES)]
pub enum Command {
    /// Find which node of A is which node of B
    #[command(after_help = MATCH_EXAMPLES)]
    Match(Match),
    /// Judge a matching, from this or any other tool
    #[command(after_help = SCORE_EXAMPLES)]
    Score(Score),
    /// List the methods and their settings
    Methods(Methods),
}

const EXAMPLES: &str = "\
Examples:
  graphmatch match a.edges b.edges -o pairs.tsv
  graphmatch score a.edges b.edges pairs.tsv --truth truth.tsv

Exit status: 0 for an answer, 2 for bad input or usage, 1 for any other failure.";

const MATCH_EXAMPLES: &str = "\
The answer is a table with the columns a, b and confidence, the probability that the pair is
right. A node with no partner has an empty cell. Ctrl-C writes the best answer so far.

Examples:
  graphmatch match a.edges b.edges
  graphmatch match left.csv right.csv --directed --known pairs.tsv -o answer.csv
  graphmatch match a.edges b.edges --time-limit 60 --json";

const SCORE_EXAMPLES: &str = "\
Examples:
  graphmatch score a.edges b.edges pairs.tsv
  graphmatch score a.edges b.edges pairs.tsv --truth truth.tsv --json";

#[derive(Args)]
pub struct Graphs {
    /// An edge list (`from to [weight]` a line) or a point table (columns x, y, [z], [id])
    pub a: PathBuf,
    /// The graph to compare it with
    pub b: PathBuf,
    /// Read `from to` as an edge that leads one way
    #[arg(long)]
    pub directed: bool,
}

#[derive(Args)]
pub struct Match {
    #[command(flatten)]
    pub graphs: Graphs,
    /// Pairs that the answer must contain, `a b` a line
    #[arg(long, value_name = "FILE")]
    pub known: Option<PathBuf>,
    /// One of those that `graphmatch methods` lists
    #[arg(long, value_name = "NAME", default_value = graphmatch::DEFAULT_METHOD)]
    pub method: String,
    /// Change a setting of the method; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub set: Vec<(String, String)>,
    /// The same seed gives the same answer, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Give the best answer found this long after the command started
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    pub threads: Option<u16>,
    /// Write the answer to a file: with commas if it ends in .csv, as JSON if in .json
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Give one JSON document in place of the table
    #[arg(long)]
    pub json: bool,
    /// Show no progress and no summary
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Args)]
pub struct Score {
    #[command(flatten)]
    pub graphs: Graphs,
    /// The matching to judge: `a b` a line, or the table that `match` writes
    pub pairs: PathBuf,
    /// The right pairs, to measure accuracy
    #[arg(long, value_name = "FILE")]
    pub truth: Option<PathBuf>,
    /// Give one JSON document in place of the table
    #[arg(long)]
    pub json: bool,
    /// Do not say what was read
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Args)]
pub struct Methods {
    /// Give one JSON document in place of the list
    #[arg(long)]
    pub json: bool,
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().into(), value.trim().into()))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or("give a number of seconds, zero or more")
}
