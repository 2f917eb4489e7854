//! The `graphmatch` command.

mod arguments;
mod failure;
mod inputs;
mod interrupt;
mod matching;
mod methods;
mod output;
mod progress;
mod scoring;
mod summary;

use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;

use arguments::Command;

fn main() -> ExitCode {
    let start = Instant::now();
    let outcome = match Command::parse() {
        Command::Match(arguments) => matching::run(&arguments, start),
        Command::Score(arguments) => scoring::run(&arguments),
        Command::Methods(arguments) => methods::run(&arguments),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
