//! Measures the default matcher on point sets, each turned, scaled, shifted and shuffled at random.
//!
//! ```text
//! cargo run --release -p gm-infer --example points -- generated
//! cargo run --release -p gm-infer --example points -- frames FILE...         equal rows correspond
//! cargo run --release -p gm-infer --example points -- pairs STRAYS DIR...    a.csv, b.csv, truth.tsv
//! ```

use std::path::Path;
use std::time::Instant;

use gm_core::{Direction, Graph, Matcher, Node, Problem, Random, Run, Solution, accuracy, seeded};
use gm_generate::{Pair, jittered, posed, scatter, with_added_points};
use ndarray::{Array2, ArrayView2, Axis};
use rand::seq::SliceRandom;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SEED: u64 = 101;

/// Points, dimensions, jitter, strays on each side, perspective, and draws.
const GENERATED: [(usize, usize, f64, usize, f64, usize); 9] = [
    (30, 2, 0.02, 0, 0.0, 200),
    (30, 2, 0.05, 0, 0.0, 200),
    (30, 2, 0.01, 15, 0.0, 200),
    (30, 3, 0.02, 10, 0.0, 100),
    (400, 2, 0.002, 40, 0.3, 10),
    (10_000, 2, 0.0005, 1000, 0.0, 3),
    (10_000, 2, 0.0005, 1000, 0.3, 3),
    (10_000, 3, 0.002, 1000, 0.0, 3),
    (100_000, 2, 0.0001, 10_000, 0.0, 1),
];

/// Two sets whose first rows correspond, and how many those are.
type Views = (Array2<f64>, Array2<f64>, usize);

fn measure(name: &str, all: Vec<Views>, random: &mut Random) -> Result<()> {
    let (mut right, mut sure, mut sure_right, mut seconds) = (0.0, 0, 0, 0.0);
    let count = all.len() as f64;
    for (a, b, shared) in all {
        let pair = Pair::of_points(a, posed(b.view(), random), shared, random)?;
        let start = Instant::now();
        let solution =
            gm_infer::Infer::default().solve(&Problem::new(&pair.a, &pair.b)?, &Run::default())?;
        seconds += start.elapsed().as_secs_f64();
        right += accuracy(solution.matching(), &pair.truth);
        sure += solution.sure_pairs().unwrap_or(0);
        let is_sure = |i| solution.confidence(i) >= Some(Solution::SURE);
        sure_right += pair
            .truth
            .pairs()
            .filter(|&(i, a)| solution.matching().partner_of_a(i) == Some(a) && is_sure(i))
            .count();
    }
    let (right, trust) = (100.0 * right / count, 100.0 * sure_right as f64 / sure as f64);
    println!(
        "{name}: {right:.1}% right, {trust:.1}% of sure pairs right, {:.1} ms",
        1e3 * seconds / count
    );
    Ok(())
}

fn generated(random: &mut Random) -> Result<()> {
    for (count, dimensions, jitter, strays, tilt, draws) in GENERATED {
        let draw = |_| {
            let a = scatter(count, dimensions, random);
            let b = jittered(a.view(), jitter, random);
            let [a, mut b] = [a, b].map(|points| with_added_points(points.view(), strays, random));
            b.outer_iter_mut().for_each(|mut point| point /= 1.0 + tilt * point[0]);
            (a, b, count)
        };
        let name = format!(
            "{count} in {dimensions}D, jitter {jitter}, {strays} strays, perspective {tilt}"
        );
        measure(&name, (0..draws).map(draw).collect(), random)?;
    }
    Ok(())
}

fn read(path: impl AsRef<Path>) -> Result<Graph> {
    Ok(gm_io::read_graph(path, Direction::Undirected)?.graph)
}

fn points(table: &Graph) -> Result<ArrayView2<'_, f64>> {
    Ok(table.points().ok_or("a file is no point table")?)
}

fn frames(paths: &[String]) -> Result<Vec<Views>> {
    let frames = paths
        .iter()
        .map(|path| Ok(points(&read(path)?)?.to_owned()))
        .collect::<Result<Vec<_>>>()?;
    let later = |(k, a): (usize, &Array2<f64>)| -> Vec<Views> {
        frames[k + 1..].iter().map(|b| (a.clone(), b.clone(), a.nrows().min(b.nrows()))).collect()
    };
    Ok(frames.iter().enumerate().flat_map(later).collect())
}

fn labelled_pair(folder: &Path, strays: usize, random: &mut Random) -> Result<Views> {
    let (a, b) = (read(folder.join("a.csv"))?, read(folder.join("b.csv"))?);
    let truth = gm_io::read_pairs(folder.join("truth.tsv"), &a, &b)?.matching;
    let (in_a, in_b): (Vec<Node>, Vec<Node>) = truth.pairs().unzip();
    let mut with_strays = |table: &Graph, labelled: Vec<Node>| -> Result<_> {
        let mut others: Vec<Node> = table.nodes().filter(|node| !labelled.contains(node)).collect();
        others.shuffle(random);
        let rows = labelled.iter().chain(others.iter().take(strays)).map(|&node| node as usize);
        Ok(points(table)?.select(Axis(0), &rows.collect::<Vec<_>>()))
    };
    Ok((with_strays(&a, in_a)?, with_strays(&b, in_b)?, truth.len()))
}

fn main() -> Result<()> {
    let random = &mut seeded(SEED);
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [task] if task == "generated" => generated(random),
        [task, paths @ ..] if task == "frames" => {
            measure("all pairs of frames", frames(paths)?, random)
        }
        [task, strays, folders @ ..] if task == "pairs" => {
            let pairs = folders
                .iter()
                .map(|folder| labelled_pair(folder.as_ref(), strays.parse()?, random));
            measure(&format!("{strays} strays"), pairs.collect::<Result<_>>()?, random)
        }
        _ => Err("usage: points generated | frames FILE... | pairs STRAYS DIR...".into()),
    }
}
