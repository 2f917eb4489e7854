//! Tasks for those who work on graphmatch, run as `cargo xtask TASK`.

mod bench;
mod experiments;
mod layers;
mod outside;

use std::process::ExitCode;

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Tasks for those who work on graphmatch.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check that each crate uses only the crates before it
    Layers,
    /// Redraw the figures of both papers, as SVG and CSV
    Experiments(experiments::Options),
    /// Time every feature through Rust, the command and Python, beside its peers
    Bench(bench::Options),
    #[command(hide = true)]
    Library(bench::Call),
    /// Compare the baselines with scipy and pygmtools, in accuracy and time
    Peers(outside::PeerOptions),
    /// Check the semidefinite program against the SCS solver
    Scs,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Layers => layers::check(),
        Task::Experiments(options) => experiments::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Library(call) => bench::time_library(&call),
        Task::Peers(options) => outside::compare_with_peers(&options),
        Task::Scs => outside::check_against_scs(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
