//! The two graphs that a command is given.

use std::path::{Path, PathBuf};

use clap::Args;
use graphmatch::io::{GraphFile, read_graphs};
use graphmatch::{Direction, Run};

use crate::failure::Failure;

#[derive(Args)]
pub struct Graphs {
    /// An edge list (`from to [weight]` a line) or a point table (columns x, y, [z], [id])
    pub a: PathBuf,
    /// The graph to compare it with
    pub b: PathBuf,
    /// Read `from to` as an edge that leads one way
    #[arg(long)]
    pub directed: bool,
}

impl Graphs {
    pub fn paths(&self) -> [&Path; 2] {
        [&self.a, &self.b]
    }

    pub fn read(&self, run: &Run) -> Result<[GraphFile; 2], Failure> {
        let direction = if self.directed { Direction::Directed } else { Direction::Undirected };
        let files = read_graphs(self.paths(), direction, run)?;
        let [points, edges] = match files.each_ref().map(|file| file.graph.points().is_some()) {
            [true, false] => [&self.a, &self.b],
            [false, true] => [&self.b, &self.a],
            _ => return Ok(files),
        };
        Err(Failure::BadInput(format!(
            "{} is a point table, but {} is an edge list; points need a header that names `x` and `y`",
            points.display(),
            edges.display()
        )))
    }
}
