//! `graphmatch score`.

use std::path::PathBuf;

use clap::Args;
use graphmatch::draw::Report;
use graphmatch::io::{measures, read_pairs, write_json};
use graphmatch::{Problem, Run, Solution};
use serde_json::Map;

use crate::failure::{Failure, say};
use crate::inputs::{Graphs, check_standard_input};
use crate::output::Output;
use crate::report::ReportOption;
use crate::summary;

const EXAMPLES: &str = "\
Examples:
  graphmatch score a.edges b.edges pairs.tsv
  graphmatch score a.edges b.edges pairs.tsv --truth truth.tsv --json
  graphmatch score a.edges b.edges pairs.tsv --report page.html";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    graphs: Graphs,
    /// The matching to judge: `a b` a line, or the table that `match` writes
    pairs: PathBuf,
    /// The right pairs, to measure accuracy
    #[arg(long, value_name = "FILE")]
    truth: Option<PathBuf>,
    /// Give one JSON document in place of the table
    #[arg(long)]
    json: bool,
    /// Do not say what was read
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    report: ReportOption,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let pair_files = [&[&*arguments.pairs], arguments.truth.as_deref().as_slice()].concat();
    let inputs = [arguments.graphs.all_paths(), pair_files].concat();
    check_standard_input(&inputs)?;
    let report = arguments.report.check(&inputs, None)?;
    let run = Run::default();
    let files = arguments.graphs.read(&run)?;
    let (a, b) = (&files[0].graph, &files[1].graph);
    let answer = read_pairs(&arguments.pairs, a, b)?;

    let truth = arguments.truth.as_ref().map(|path| match read_pairs(path, a, b)?.matching {
        truth if !truth.is_empty() => Ok(truth),
        _ => Err(Failure::BadInput(format!("{}: the file has no pair", path.display()))),
    });
    let problem = Problem::new(a, b)?;
    let measures = measures(&problem, &answer.matching, truth.transpose()?.as_ref());

    let mut solution = Solution::new(&problem, answer.matching, &run);
    if let Some(candidates) = answer.candidates {
        solution = solution.with_candidates(candidates);
    }
    if let Some(file) = report {
        let notes = summary::notes(&arguments.graphs, &files);
        file.write(Report::new(&problem, &solution).with_notes(notes), &arguments.graphs)?;
    }
    if !arguments.quiet {
        say(&summary::of_inputs(&arguments.graphs, &files));
    }
    if !arguments.json {
        return Output::Standard.write(|out| {
            writeln!(out, "measure\tvalue")?;
            measures.iter().try_for_each(|(name, value)| match value.as_f64() {
                Some(share) if value.is_f64() => writeln!(out, "{name}\t{share:.4}"),
                _ => writeln!(out, "{name}\t{value}"),
            })
        });
    }
    let mut more: Map<_, _> =
        measures.into_iter().map(|(name, value)| (name.into(), value)).collect();
    // Every document has it already.
    more.remove("edges_kept");
    Output::Standard.write(|out| write_json(out, &problem, &solution, more))
}
