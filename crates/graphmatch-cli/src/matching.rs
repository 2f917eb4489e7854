//! `graphmatch match`.

use std::time::Instant;

use clap::Args;
use graphmatch::draw::Report;
use graphmatch::io::{write_json, write_table};
use graphmatch::solve_and_bound;
use serde_json::json;

use crate::failure::Failure;
use crate::inputs::Graphs;
use crate::job::{Bounding, Job, Running};
use crate::knowledge::Knowledge;
use crate::report::ReportOption;
use crate::settings::MethodOptions;
use crate::summary;

const EXAMPLES: &str = "\
The answer is a table with the columns a, b and confidence, the probability that the pair is
right. A node with no partner has an empty cell. Ctrl-C writes the best answer so far.

Examples:
  graphmatch match a.edges b.edges
  graphmatch match left.csv right.csv --directed --known pairs.tsv -o answer.csv
  graphmatch match fly.sif yeast.graphml --prior blast.tsv --report page.html
  graphmatch match a.csv b.csv --nodes-a a-cells.csv --nodes-b b-cells.csv
  graphmatch match a.edges b.edges --time-limit 60 --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(flatten)]
    choice: MethodOptions,
    #[command(flatten)]
    bounding: Bounding,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    report: ReportOption,
    #[command(flatten)]
    knowledge: Knowledge,
    #[command(flatten)]
    graphs: Graphs,
}

pub(crate) fn run(arguments: &Arguments, start: Instant) -> Result<(), Failure> {
    let matcher = arguments.choice.matcher()?;
    let inputs = [arguments.graphs.all_paths(), arguments.knowledge.paths()].concat();
    let report = arguments.report.check(&inputs, arguments.running.output.as_deref())?;
    let job = Job::begin(&arguments.running, &inputs, start)?;

    let files = arguments.graphs.read(&job.reading())?;
    let (problem, remarks) = arguments.knowledge.read(&files[0].graph, &files[1].graph)?;
    let run = job.searching();
    let (solution, note) = if arguments.bounding.bound {
        solve_and_bound(&*matcher, &problem, &run)?
    } else {
        (matcher.solve(&problem, &run)?, None)
    };

    let notes = [
        summary::notes(&arguments.graphs, &files),
        remarks.clone(),
        note.iter().cloned().collect(),
    ]
    .concat();
    // A closed pipe must not cost the report, nor a full disk under the report the answer.
    let reported = report.map_or(Ok(()), |file| {
        file.write(Report::new(&problem, &solution).with_notes(notes.clone()), &arguments.graphs)
    });
    let answered = job.finish(
        |out, style| match style {
            Some(style) => write_table(out, &problem, &solution, style),
            None => write_json(
                out,
                &problem,
                &solution,
                json!({"method": arguments.choice.method, "notes": notes}),
            ),
        },
        |time| {
            summary::of_inputs(&arguments.graphs, &files)
                + &summary::of_notes(&remarks)
                + &summary::of_answer(&arguments.choice.method, &problem, &solution, time)
                + &summary::of_notes(note.as_slice())
        },
    );
    reported.and(answered)
}
