//! The graphs of several files, each of which may hold many.

use std::path::PathBuf;

use graphmatch::Graph;
use graphmatch::io::{Reading, read_collection};
use rayon::prelude::*;

use crate::failure::Failure;

/// Where a graph came from.
pub(crate) struct Source {
    pub file: String,
    /// Its place in a file of several, counted from 1.
    pub number: Option<usize>,
}

impl Source {
    pub(crate) fn name(&self) -> String {
        self.number.map_or_else(|| self.file.clone(), |number| format!("{}#{number}", self.file))
    }
}

#[derive(Default)]
pub(crate) struct Collection {
    pub graphs: Vec<Graph>,
    pub sources: Vec<Source>,
    /// What was merged, skipped or assumed, once for each file.
    pub notes: Vec<String>,
}

impl Collection {
    pub(crate) fn read(paths: &[PathBuf], reading: &Reading) -> Result<Self, Failure> {
        let read = |path| read_collection(path, reading.clone());
        let mut all = Self::default();
        for (path, members) in paths.iter().zip(paths.par_iter().map(read).collect::<Vec<_>>()) {
            let (file, members) = (path.display().to_string(), members?);
            let mut notes = members.iter().flat_map(|member| &member.notes).collect::<Vec<_>>();
            notes.sort();
            notes.dedup();
            all.notes.extend(notes.into_iter().map(|note| format!("{file}: {note}")));
            let has_several = members.len() > 1;
            for (number, member) in (1..).zip(members) {
                all.sources
                    .push(Source { file: file.clone(), number: has_several.then_some(number) });
                all.graphs.push(member.graph);
            }
        }
        Ok(all)
    }

    /// Names the first graph that is not of the kind of the first in `model`, or fails the `test`.
    pub(crate) fn check(
        &self,
        model: &Self,
        test: impl Fn(&Graph, &Graph) -> graphmatch::Result<()>,
    ) -> Result<(), Failure> {
        let first = model.graphs.first().ok_or(Failure::BadInput("there are no graphs".into()))?;
        for (graph, source) in self.graphs.iter().zip(&self.sources) {
            let fault = |cause| Failure::BadInput(format!("{}: {cause}", source.name()));
            if kind(graph) != kind(first) {
                let (own, name, other) = (kind(graph), model.sources[0].name(), kind(first));
                let has_points = graph.points().or(first.points()).is_some();
                let cure = if has_points { "" } else { "; give --directed or --undirected" };
                return Err(fault(format!("this is {own}, but {name} is {other}{cure}")));
            }
            test(graph, first).map_err(|error| fault(error.to_string()))?;
        }
        Ok(())
    }
}

fn kind(graph: &Graph) -> &'static str {
    match graph.points().map(|points| points.ncols()) {
        Some(2) => "a point set in 2D",
        Some(_) => "a point set in 3D",
        None if graph.is_directed() => "a directed graph",
        None => "an undirected graph",
    }
}
