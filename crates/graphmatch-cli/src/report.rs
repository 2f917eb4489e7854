//! `--report`.

use std::path::{Path, PathBuf};

use clap::Args;
use graphmatch::draw::Report;

use crate::failure::Failure;
use crate::inputs::Graphs;
use crate::output::Output;

#[derive(Args)]
pub(crate) struct ReportOption {
    /// Also write a page to look at (.html), or its picture alone (.svg)
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

pub(crate) struct ReportFile<'p>(Output<'p>);

impl ReportOption {
    /// Fails now if the report could not be written later, or would replace the `answer`.
    pub(crate) fn check(
        &self,
        inputs: &[&Path],
        answer: Option<&Path>,
    ) -> Result<Option<ReportFile<'_>>, Failure> {
        let Some(path) = self.report.as_deref() else { return Ok(None) };
        let output = Output::check(Some(path), inputs)?;
        let whole = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let fault = if !["html", "htm", "svg"].iter().any(|ending| output.has_extension(ending)) {
            "a report's name must end in .html or .svg"
        } else if answer.is_some_and(|answer| whole(answer) == whole(path)) {
            "the answer and the report need different files"
        } else {
            return Ok(Some(ReportFile(output)));
        };
        Err(Failure::BadInput(format!("{}: {fault}", path.display())))
    }
}

impl ReportFile<'_> {
    pub(crate) fn write(&self, report: Report, graphs: &Graphs) -> Result<(), Failure> {
        let names = graphs.paths().map(|path| path.file_name().map_or(path, Path::new));
        let titles = if names[0] == names[1] { graphs.paths() } else { names };
        let report = report.with_titles(titles.map(|path| path.display().to_string()));
        let text = if self.0.has_extension("svg") { report.picture() } else { report.page() };
        self.0.write(|out| out.write_all(text.as_bytes()))
    }
}
