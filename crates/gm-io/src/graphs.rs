//! Chooses the reader for a graph file. A new format joins here.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use gm_core::{Direction, Graph, Run};

use crate::edge_columns::EdgeColumns;
use crate::error::Parsed;
use crate::points::PointColumns;
use crate::table::{Table, Watch};
use crate::{Error, Result, edges, foreign, points};

/// Smaller files are read before another thread would have woken. A pipe has no size.
const LEAST_SHARED_BYTES: usize = 8192;

/// The kind of file that a graph came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `from to [weight]` a line.
    EdgeList,
    /// Coordinates under a header that names `x` and `y`.
    PointTable,
}

/// A graph, and how its file was understood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphFile {
    /// The graph. Its nodes are in the order of their first mention.
    pub graph: Graph,
    /// The kind of file.
    pub format: Format,
    /// What was merged, skipped or assumed, in words for the user.
    pub notes: Vec<String>,
}

/// Reads an edge list or a point table. Points have no edges, so `direction` does not touch them.
pub fn read_graph(path: impl AsRef<Path>, direction: Direction) -> Result<GraphFile> {
    let path = path.as_ref();
    read(path, direction, &|_| true).map_err(|fault| fault.in_file(path))
}

/// Reads two files as [`read_graph`] does, both at once. On long files it reports progress to
/// `run`, and ends with [`Error::Stopped`] if `run` says so.
pub fn read_graphs(paths: [&Path; 2], direction: Direction, run: &Run) -> Result<[GraphFile; 2]> {
    let sizes = paths.map(|path| path.metadata().map_or(0, |file| file.len() as usize));
    let (done, failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let watch = |bytes: usize| {
        run.report("reading", done.fetch_add(bytes, Relaxed) + bytes, sizes[0] + sizes[1]);
        !run.should_stop() && !failed.load(Relaxed)
    };
    let read_one = |path| {
        let file = read(path, direction, &watch).map_err(|fault| fault.in_file(path));
        file.inspect_err(|_| failed.store(true, Relaxed))
    };
    let files = if sizes.iter().all(|size| (1..LEAST_SHARED_BYTES).contains(size)) {
        paths.map(read_one).into()
    } else {
        rayon::join(|| read_one(paths[0]), || read_one(paths[1]))
    };
    match files {
        (Err(Error::Stopped(_)), Err(cause)) => Err(cause),
        (a, b) => Ok([a?, b?]),
    }
}

fn read(path: &Path, direction: Direction, watch: Watch) -> Parsed<GraphFile> {
    let table = Table::open(path, watch)?;
    let sample = table.sample();
    foreign::refuse(path, &table, &sample)?;
    let headings: Vec<_> = sample.headings().collect();
    match headings.iter().find_map(PointColumns::named_by) {
        Some(columns) => points::read(table, columns),
        None => {
            let columns = EdgeColumns::find(&sample, &headings)?;
            edges::read(table, columns, direction)
        }
    }
}
