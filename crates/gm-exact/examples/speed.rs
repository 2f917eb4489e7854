//! Times the exact searches.
//!
//! `cargo run --release -p gm-exact --example speed -- families | large | small | EDGE_LIST...`

#[path = "../tests/exact/families.rs"]
mod families;

use std::time::Instant;

use gm_core::{Direction::Undirected, Graph, Problem, Random, Result, Run, seeded};
use gm_exact::{Isomorphism, isomorphism, orbits, placements, refine_colours};
use gm_generate::{Pair, erdos_renyi, power_law};

const SEED: u64 = 101;
const PLACEMENTS: usize = 32;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}

fn symmetry(name: &str, graph: &Graph, random: &mut Random) -> Result<()> {
    let (Pair { a, b, .. }, run) = (Pair::copies(graph, random)?, Run::default());
    let problem = Problem::new(&a, &b)?;
    let (_, refining) = timed(|| refine_colours(&a, &[], &run));
    let (found, searching) =
        timed(|| matches!(isomorphism(&problem, &run), Isomorphism::Found { .. }));
    let (classes, splitting) = timed(|| orbits(&a, &[], &run));
    println!(
        "{name:22} refinement {refining:6.1} ms | isomorphism {searching:6.1} ms, found: {found} | \
         {} orbits {splitting:.1} ms, decided: {}",
        classes.iter().count(),
        classes.are_orbits()
    );
    Ok(())
}

fn placing(
    name: &str,
    draws: usize,
    mut draw: impl FnMut() -> Result<(Graph, Graph)>,
) -> Result<()> {
    let (mut placed, mut times) = (0, Vec::new());
    for _ in 0..draws {
        let (small, large) = draw()?;
        let problem = Problem::new(&small, &large)?;
        let (found, time) = timed(|| placements(&problem, PLACEMENTS, &Run::default()));
        placed += usize::from(!found.matchings.is_empty());
        times.push(time);
    }
    times.sort_by(f64::total_cmp);
    let (median, most) = (times[draws / 2], times[draws - 1]);
    println!("{name:22} placed {placed} of {draws}, median {median:.2} ms, at most {most:.2} ms");
    Ok(())
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let random = &mut seeded(SEED);
    for argument in std::env::args().skip(1) {
        match argument.as_str() {
            "families" => {
                for (name, graph, _) in families::all(10_000, random) {
                    symmetry(name, &graph, random)?;
                }
            }
            "large" => {
                for edges in [1_500_000, 10_000_000] {
                    let graph = power_law(1_000_000, edges, 2.5, Undirected, random)?;
                    symmetry(&format!("{edges} edges"), &graph, random)?;
                }
            }
            "small" => {
                for (size, density) in
                    [15, 21, 27].into_iter().flat_map(|n| [0.1, 0.3, 0.5].map(|d| (n, d)))
                {
                    placing(&format!("{size} of 30, density {density}"), 100, || {
                        let graph = erdos_renyi(30, density, Undirected, random)?;
                        let pair =
                            Pair::overlapping(&graph, [f64::from(size) / 30.0, 1.0], random)?;
                        Ok((pair.a, pair.b))
                    })?;
                }
            }
            path => {
                let network = gm_io::read_graph(path, Undirected)?.graph;
                let name = path.rsplit('/').next().unwrap_or(path);
                placing(name, 30, || {
                    Ok((families::piece(&network, 30, random), Pair::copies(&network, random)?.a))
                })?;
            }
        }
    }
    Ok(())
}
