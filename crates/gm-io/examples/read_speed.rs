//! Times the reading of a generated edge list: 10 million edges among a million names.
//!
//! `cargo run --release -p gm-io --example read_speed`

use std::io::{BufWriter, Write};
use std::time::Instant;

use gm_core::{Direction, Run, seeded};
use rand::RngExt;

const NAMES: u32 = 1_000_000;
const EDGES: usize = 10_000_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = tempfile::NamedTempFile::new()?;
    let mut out = BufWriter::new(file.as_file());
    let mut random = seeded(1);
    for _ in 0..EDGES {
        writeln!(out, "n{} n{}", random.random_range(0..NAMES), random.random_range(0..NAMES))?;
    }
    out.flush()?;
    let megabytes = file.as_file().metadata()?.len() as f64 / 1e6;

    let start = Instant::now();
    gm_io::read_graph(file.path(), Direction::Undirected)?;
    println!("one file:  {:.0} MB/s", megabytes / start.elapsed().as_secs_f64());
    let start = Instant::now();
    gm_io::read_graphs([file.path(); 2], [&Default::default(); 2], &Run::default())?;
    println!("two files: {:.0} MB/s", 2.0 * megabytes / start.elapsed().as_secs_f64());
    Ok(())
}
