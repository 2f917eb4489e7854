//! From a path to a graph.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use gm_core::{Direction, Graph, Run};

use crate::draft::Draft;
use crate::error::{Fault, Parsed};
use crate::table::{Table, Text, Watch};
use crate::{Columns, Error, Format, Result, formats, node_table};

/// Smaller files are read before another thread would have woken. A pipe has no size.
const LEAST_SHARED_BYTES: usize = 8192;

/// What the caller knows about a file. The default leaves everything to the file, and a
/// [`Direction`] converts into a reading that sets only that.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// Overrules the file. An edge that the file calls undirected then leads both ways. A file
    /// that says nothing is undirected by default.
    pub direction: Option<Direction>,
    /// The format, in place of the one that the file seems to have.
    pub format: Option<Format>,
    /// What the columns hold, in place of what their names suggest.
    pub columns: Option<Columns>,
    /// A table of the nodes' attributes. A node that only this table names is isolated.
    pub nodes: Option<PathBuf>,
}

impl From<Direction> for Reading {
    fn from(direction: Direction) -> Self {
        Self { direction: Some(direction), ..Self::default() }
    }
}

/// A graph, and how its file was understood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphFile {
    /// The graph. Its nodes are in the order of their numbers, or else of their first mention.
    pub graph: Graph,
    /// The kind of file.
    pub format: Format,
    /// What was merged, skipped or assumed, in words for the user.
    pub notes: Vec<String>,
}

/// Reads a file that holds one graph or point set, gzipped or not. The path `-` is standard input.
pub fn read_graph(path: impl AsRef<Path>, reading: impl Into<Reading>) -> Result<GraphFile> {
    let (path, reading) = (path.as_ref(), reading.into());
    let parsed = parse_one(path, &reading, &|_| true)?;
    let direction = reading.direction.or(parsed.1.stated_direction());
    build(path, parsed, direction.unwrap_or(Direction::Undirected))
}

/// Reads every graph of a file, in order. graph6, GraphML and GML files may hold several; any
/// other holds one.
pub fn read_collection(
    path: impl AsRef<Path>,
    reading: impl Into<Reading>,
) -> Result<Vec<GraphFile>> {
    let (path, reading) = (path.as_ref(), reading.into());
    let (format, drafts) = parse(path, &reading, &|_| true, usize::MAX)?;
    let each = drafts.into_iter().map(|draft| {
        let direction = reading.direction.or(draft.stated_direction());
        build(path, (format, draft), direction.unwrap_or(Direction::Undirected))
    });
    each.collect()
}

/// Reads two files as [`read_graph`] does, both at once. Unless a reading sets the direction, they
/// are directed if both files say so. On long files it reports progress to `run`, and ends with
/// [`Error::Stopped`] if `run` says so.
pub fn read_graphs(
    paths: [&Path; 2],
    readings: [&Reading; 2],
    run: &Run,
) -> Result<[GraphFile; 2]> {
    let sizes = paths.map(|path| path.metadata().map_or(0, |file| file.len() as usize));
    let (done, failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let watch = |bytes: usize| {
        run.report("reading", done.fetch_add(bytes, Relaxed) + bytes, sizes[0] + sizes[1]);
        !run.should_stop() && !failed.load(Relaxed)
    };
    let is_small = sizes.iter().all(|size| (1..LEAST_SHARED_BYTES).contains(size));
    let mut parsed = both([0, 1], is_small, |side| {
        parse_one(paths[side], readings[side], &watch).inspect_err(|_| failed.store(true, Relaxed))
    })?;
    let direction = readings[0].direction.or(readings[1].direction);
    let direction = direction.unwrap_or_else(|| agree(parsed.each_mut().map(|file| &mut file.1)));
    let [a, b] = parsed;
    both([(paths[0], a), (paths[1], b)], is_small, |(path, parsed)| build(path, parsed, direction))
}

/// Forgetting a direction loses some evidence, where inventing one would make false evidence.
fn agree(drafts: [&mut Draft; 2]) -> Direction {
    let is_directed = |draft: &&mut Draft| draft.stated_direction() == Some(Direction::Directed);
    if drafts.iter().all(is_directed) {
        return Direction::Directed;
    }
    for draft in drafts.into_iter().filter(is_directed) {
        let note = "the edges' direction was ignored, since the other file states none; \
                    `--directed` reads both as directed";
        draft.notes.push(note.into());
    }
    Direction::Undirected
}

fn both<T: Send, U: Send>(
    [a, b]: [T; 2],
    is_small: bool,
    work: impl Fn(T) -> Result<U> + Sync,
) -> Result<[U; 2]> {
    match if is_small { (work(a), work(b)) } else { rayon::join(|| work(a), || work(b)) } {
        (Err(Error::Stopped(_)), Err(cause)) => Err(cause),
        (a, b) => Ok([a?, b?]),
    }
}

fn parse_one(path: &Path, reading: &Reading, watch: Watch) -> Result<(Format, Draft)> {
    let (format, drafts) = parse(path, reading, watch, 2)?;
    if format == Format::NodeTable && reading.format.is_none() {
        let cause = "this is a table of nodes; give the table of edges, and this one with \
                     `--nodes-a` or `--nodes-b`";
        return Err(Fault::whole(cause).in_file(path));
    }
    let cause = "the file holds several graphs, and one is needed; save that one alone";
    let [draft] = drafts.try_into().map_err(|_| Fault::whole(cause).in_file(path))?;
    Ok((format, draft))
}

/// At least one graph, and maybe no more than the first `wanted`.
fn parse(
    path: &Path,
    reading: &Reading,
    watch: Watch,
    wanted: usize,
) -> Result<(Format, Vec<Draft>)> {
    let read = || -> Parsed<_> {
        let (format, drafts) = formats::read(path, Text::open(path, watch)?, reading, wanted)?;
        if drafts.iter().all(|draft| draft.names.is_empty()) {
            return Err(Fault::whole("the file holds no graph with a node"));
        }
        Ok((format, drafts))
    };
    let (format, mut drafts) = read().map_err(|fault| fault.in_file(path))?;
    for draft in &mut drafts {
        if let Some(columns) = &reading.columns {
            draft.keep_only(columns);
        }
        if let Some(nodes) = &reading.nodes {
            let read = |table| node_table::read(table, nodes, std::mem::take(draft));
            *draft =
                Table::open(nodes, watch).and_then(read).map_err(|fault| fault.in_file(nodes))?;
        }
    }
    Ok((format, drafts))
}

fn build(path: &Path, (format, draft): (Format, Draft), direction: Direction) -> Result<GraphFile> {
    let (graph, notes) = draft.build(direction).map_err(|fault| fault.in_file(path))?;
    Ok(GraphFile { graph, format, notes })
}
