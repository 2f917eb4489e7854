//! The Rust side of `crates/graphmatch-python/benchmarks/call_cost.py`. For each line on standard
//! input, it builds two graphs from lists of edges, matches them, and prints the seconds taken.

use std::error::Error;
use std::time::Instant;

use graphmatch::Direction::Undirected;
use graphmatch::{Graph, Infer, Matcher, Problem, Run, io};

fn main() -> Result<(), Box<dyn Error>> {
    let read = |path| io::read_graph(path, Undirected).map(|file| file.graph);
    let graphs = std::env::args().skip(1).map(read).collect::<Result<Vec<_>, _>>()?;
    let edges = |graph: &Graph| graph.edges().map(|(from, to, _)| (from, to)).collect::<Vec<_>>();
    let lists = [edges(&graphs[0]), edges(&graphs[1])];
    for _ in std::io::stdin().lines() {
        let start = Instant::now();
        let [a, b] = [0, 1].map(|side| {
            Graph::from_edges(graphs[side].node_count(), Undirected, lists[side].iter().copied())
        });
        let solution = Infer::default().solve(&Problem::new(&a?, &b?)?, &Run::default())?;
        println!("{} {}", start.elapsed().as_secs_f64(), solution.edges_kept());
    }
    Ok(())
}
