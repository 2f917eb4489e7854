//! `graphmatch qap`.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use graphmatch::io::{assignment_json, read_quadratic, write_assignment};
use graphmatch::qap::Qap;

use crate::failure::Failure;
use crate::job::{Bounding, Job, Running};
use crate::summary;

const EXAMPLES: &str = "\
The answer gives each row its column, counted from 0. A time limit is used in full unless the
answer is proved.

Examples:
  graphmatch qap nug20.dat --bound
  graphmatch qap house.dd --time-limit 1 --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// A QAPLIB .dat file, or a .dd file of sparse costs
    file: PathBuf,
    #[command(flatten)]
    bounding: Bounding,
    #[command(flatten)]
    running: Running,
}

pub(crate) fn run(arguments: &Arguments, start: Instant) -> Result<(), Failure> {
    let job = Job::begin(&arguments.running, &[&arguments.file], start)?;
    let costs = read_quadratic(&arguments.file)?;
    let answer =
        Qap::with_semidefinite(arguments.bounding.bound).solve(&costs, &job.searching())?;
    let (rows, columns) = answer.matching.sizes();
    job.finish(
        |out, style| match style {
            Some(style) => write_assignment(out, &answer.matching, style),
            None => writeln!(out, "{}", assignment_json(&answer.matching, &answer.proof)),
        },
        |time| {
            format!("Read {}: {rows} × {columns} nodes.\n", arguments.file.display())
                + &summary::of_proof("Cost", &answer.proof, time)
        },
    )
}
