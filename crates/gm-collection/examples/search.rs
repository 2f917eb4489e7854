//! Measures how often, and how fast, an edited copy finds its original in a random collection.
//!
//! `search GRAPHS NODES DENSITY QUERIES SEED`. A copy loses a tenth of its edges, gains as many
//! others, and is shuffled.

use std::error::Error;
use std::time::Instant;

use gm_collection::Index;
use gm_core::{Direction, Run, seeded};
use gm_generate::{Pair, erdos_renyi, rewired};
use rand::RngExt;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = std::env::args().skip(1).map(|word| word.parse());
    let [graphs, nodes, density, queries, seed] = arguments.collect::<Result<Vec<f64>, _>>()?[..]
    else {
        return Err("usage: search GRAPHS NODES DENSITY QUERIES SEED".into());
    };
    let (random, run) = (&mut seeded(seed as u64), Run::default());
    let draw = |_| erdos_renyi(nodes as usize, density, Direction::Undirected, random);
    let graphs = (0..graphs as usize).map(draw).collect::<Result<Vec<_>, _>>()?;
    let start = Instant::now();
    let index = Index::new(graphs.clone(), &run)?;
    println!("built in {:.2} s", start.elapsed().as_secs_f64());

    let (mut found, mut times) = (0, Vec::new());
    for _ in 0..queries as usize {
        let original = random.random_range(0..graphs.len());
        let query = Pair::copies(&rewired(&graphs[original], 0.1, random)?, random)?.a;
        let start = Instant::now();
        let hits = index.search(&query, 5, None, &run)?;
        times.push(1000.0 * start.elapsed().as_secs_f64());
        found += usize::from(hits[0].graph == original);
    }
    times.sort_by(f64::total_cmp);
    let (mean, most) = (times.iter().sum::<f64>() / queries, times[times.len() - 1]);
    println!("{found} of {queries} found first; {mean:.1} ms on average, {most:.1} ms at most");
    Ok(())
}
