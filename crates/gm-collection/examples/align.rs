//! Measures an alignment beside the matches of each pair alone, on files in which the same node has
//! the same name. The nodes are shuffled first, and names play no part in matching.
//!
//! `align directed|undirected SEED FILE...`

use std::error::Error;
use std::time::Instant;

use gm_collection::{align, match_pairs};
use gm_core::{Direction, Graph, Matching, Problem, Run, seeded};
use gm_generate::Pair;
use gm_infer::Infer;

/// The true pairs, those of them that `matching` misses, and its pairs that are wrong.
fn errors(a: &Graph, b: &Graph, matching: &Matching) -> [usize; 3] {
    let shared = a.nodes().filter(|&x| b.nodes().any(|y| a.name(x) == b.name(y))).count();
    let right = matching.pairs().filter(|&(x, y)| a.name(x) == b.name(y)).count();
    [shared, shared - right, matching.len() - right]
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [direction, seed, files @ ..] = &arguments[..] else {
        return Err("usage: align directed|undirected SEED FILE...".into());
    };
    let direction =
        if direction == "directed" { Direction::Directed } else { Direction::Undirected };
    let (random, run) = (&mut seeded(seed.parse()?), Run::default());
    let mut graphs = Vec::new();
    for file in files {
        graphs.push(Pair::copies(&gm_io::read_graph(file, direction)?.graph, random)?.a);
    }
    let pairs: Vec<_> = (0..graphs.len()).flat_map(|y| (0..y).map(move |x| (x, y))).collect();
    let report = |title: &str, matchings: Vec<Matching>, start: Instant| {
        let seconds = start.elapsed().as_secs_f64();
        let each = pairs.iter().zip(&matchings);
        let each: Vec<_> =
            each.map(|(&(x, y), found)| errors(&graphs[x], &graphs[y], found)).collect();
        let [all, missed, wrong] = [0, 1, 2].map(|k| each.iter().map(|x| x[k]).sum::<usize>());
        println!("{title}: {missed} of {all} pairs missed, {wrong} wrong, {seconds:.3} s");
    };

    let start = Instant::now();
    let alignment = align(&graphs.iter().collect::<Vec<_>>(), &Infer::default(), &run)?;
    report("aligned", pairs.iter().map(|&(x, y)| alignment.between(x, y)).collect(), start);

    let start = Instant::now();
    let problems = pairs.iter().map(|&(x, y)| Problem::new(&graphs[x], &graphs[y]));
    let alone = match_pairs(&problems.collect::<Result<Vec<_>, _>>()?, &Infer::default(), &run);
    let matchings = alone.into_iter().map(|solution| Ok(solution?.matching().clone()));
    report("each pair alone", matchings.collect::<gm_core::Result<_>>()?, start);
    Ok(())
}
