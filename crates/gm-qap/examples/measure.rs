//! Times one job and prints a line of JSON. `xtask/python/proofs.py` runs it.
//!
//! `measure search|relax SECONDS FILE` runs the solver, or the semidefinite bound alone, and
//! `measure distance SECONDS A B` the edit distance. Zero seconds means no limit.

use std::error::Error;
use std::time::{Duration, Instant};

use gm_core::{Direction, Problem, Run};
use gm_qap::{EditCosts, Qap};
use gm_sdp::Relaxation;
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let usage = "usage: measure search|relax|distance SECONDS FILE...";
    let limit = Duration::try_from_secs_f64(arguments.get(1).ok_or(usage)?.parse()?)?;
    let run = if limit.is_zero() { Run::default() } else { Run::default().with_time_limit(limit) };
    let mut start = Instant::now();
    let (objective, bound) = match arguments[..] {
        ["search", _, file] => {
            let proof = Qap::default().solve(&gm_io::read_quadratic(file)?, &run)?.proof;
            (proof.objective, proof.bound)
        }
        ["relax", _, file] => {
            let relaxation = Relaxation::solve(&gm_io::read_quadratic(file)?, None, &run)?;
            (relaxation.objective, relaxation.bound)
        }
        ["distance", _, a, b] => {
            let [a, b] = [a, b].map(|file| gm_io::read_graph(file, Direction::Undirected));
            let (a, b) = (a?, b?);
            let (problem, costs) = (Problem::new(&a.graph, &b.graph)?, EditCosts::default());
            let solve = || Qap::default().distance(&problem, &costs, None, None, &run);
            // The first call in a process also probes the processor.
            solve()?;
            start = Instant::now();
            let proof = solve()?.proof;
            (proof.objective, proof.bound)
        }
        _ => return Err(usage.into()),
    };
    let seconds = start.elapsed().as_secs_f64();
    println!("{}", json!({"objective": objective, "bound": bound, "seconds": seconds}));
    Ok(())
}
