//! The `graphmatch` command, as a function that the binary and the Python package both call.

mod alignment;
mod assignment;
mod collection;
mod completions;
mod distance;
mod failure;
mod info;
mod inputs;
mod interrupt;
mod job;
mod knowledge;
mod matching;
mod methods;
mod output;
mod progress;
mod report;
mod scoring;
mod search;
mod settings;
mod summary;

use std::ffi::OsString;
use std::time::Instant;

use clap::{CommandFactory, Parser};

/// Says which node of one graph is which node of another, and how sure that is.
#[derive(Parser)]
#[command(name = "graphmatch", version, after_help = EXAMPLES)]
enum Command {
    /// Find which node of A is which node of B
    Match(matching::Arguments),
    /// Judge a matching, from this or any other tool
    Score(scoring::Arguments),
    /// Say what is read from a file
    Info(info::Arguments),
    /// Find the cheapest edits that turn A into B, with a lower bound
    Distance(distance::Arguments),
    /// Solve a quadratic assignment problem, with a lower bound
    Qap(assignment::Arguments),
    /// Match many graphs at once, consistently
    Align(alignment::Arguments),
    /// Find the graphs of a collection that are nearest to a query
    Search(search::Arguments),
    /// List the methods and their settings
    Methods(methods::Arguments),
    /// Write the script that completes commands in a shell
    Completions(completions::Arguments),
}

const EXAMPLES: &str = "\
Examples:
  graphmatch info a.edges
  graphmatch match a.edges b.edges -o pairs.tsv
  graphmatch score a.edges b.edges pairs.tsv --truth truth.tsv

Exit status: 0 for an answer, 2 for bad input or usage, 1 for any other failure.";

/// Runs the command, whose name is the first of the `arguments`, and returns its exit status. It
/// takes over Ctrl-C and may end the process, so call it once, as the whole of a program.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let start = Instant::now();
    let outcome = match Command::parse_from(arguments) {
        Command::Match(arguments) => matching::run(&arguments, start),
        Command::Score(arguments) => scoring::run(&arguments),
        Command::Info(arguments) => info::run(&arguments),
        Command::Distance(arguments) => distance::run(&arguments, start),
        Command::Qap(arguments) => assignment::run(&arguments, start),
        Command::Align(arguments) => alignment::run(&arguments, start),
        Command::Search(arguments) => search::run(&arguments, start),
        Command::Methods(arguments) => methods::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments, Command::command()),
    };
    outcome.map_or_else(failure::Failure::report, |()| 0)
}
