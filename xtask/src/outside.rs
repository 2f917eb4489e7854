//! Checks by other people's solvers. Each task solves its cases here, and hands them with our
//! answers to a Python script.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use graphmatch::generate::{Pair, erdos_renyi, scatter, with_random_weights};
use graphmatch::sdp::Solver;
use graphmatch::{Direction, Graph, Method, Problem, Run, accuracy, seeded};
use ndarray::{Array2, ArrayView2};
use serde_json::{Value, json};

use crate::Result;

/// The mean degree of the graphs.
const DEGREE: f64 = 10.0;

#[derive(clap::Args)]
pub(crate) struct PeerOptions {
    /// The nodes of each graph
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u16).range(12..=4000))]
    nodes: u16,
    /// The pairs of graphs, of which every other has weights
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(2..))]
    pairs: u16,
    /// The share of its edges that each copy loses
    #[arg(long, default_value_t = 0.03)]
    loss: f64,
    /// The methods to compare
    #[arg(default_values = ["faq", "rrwm", "ipfp", "spectral", "kernel-softassign"])]
    methods: Vec<String>,
}

pub(crate) fn compare_with_peers(options: &PeerOptions) -> Result<()> {
    let nodes = usize::from(options.nodes);
    let draw = |seed: u16| {
        let random = &mut seeded(seed.into());
        let graph = erdos_renyi(nodes, DEGREE / nodes as f64, Direction::Undirected, random)?;
        if seed.is_multiple_of(2) {
            return Pair::thinned(&graph, options.loss, random);
        }
        Pair::thinned(&with_random_weights(&graph, random)?, options.loss, random)
    };
    let pairs: Vec<Pair> = (0..options.pairs).map(draw).collect::<graphmatch::Result<_>>()?;

    let mut ours = Vec::new();
    for name in &options.methods {
        let matcher = Method::named(name)?.build(&[])?;
        let (start, mut accuracies) = (Instant::now(), Vec::new());
        for pair in &pairs {
            let solution = matcher.solve(&Problem::new(&pair.a, &pair.b)?, &Run::default())?;
            accuracies.push(accuracy(solution.matching(), &pair.truth));
        }
        let seconds = start.elapsed().as_secs_f64();
        ours.push(json!({"method": name, "seconds": seconds, "accuracies": accuracies}));
    }

    let edges = |graph: &Graph| graph.edges().collect::<Vec<_>>();
    let describe = |pair: &Pair| {
        let truth: Vec<_> = pair.truth.pairs().map(|(_, b)| b).collect();
        json!({"a": edges(&pair.a), "b": edges(&pair.b), "truth": truth})
    };
    hand_to(
        "peers.py",
        &json!({"pairs": pairs.iter().map(describe).collect::<Value>(), "ours": ours}),
    )
}

pub(crate) fn check_against_scs() -> Result<()> {
    let rows_of = |matrix: ArrayView2<f64>| -> Value {
        matrix.outer_iter().map(|row| row.to_vec()).collect()
    };
    let mut cases = Vec::new();
    for (seed, (rows, columns)) in (0..).zip([(1, 1), (2, 2), (3, 5), (5, 3), (5, 5), (6, 7)]) {
        let distinct = scatter(rows, columns, &mut seeded(seed));
        let tied = distinct.mapv(f64::round);
        for proximities in [distinct, tied] {
            let mut answers = Vec::new();
            for solver in [Solver::Assignment, Solver::Cone, Solver::Linear] {
                let answer = solver.associate(proximities.view(), &Run::default())?;
                let (lifted, side) = (answer.lifted(), 1 + proximities.len());
                let full = Array2::from_shape_fn((side, side), |(i, j)| lifted.entry(i, j));
                answers
                    .push(json!({"objective": answer.objective(), "lifted": rows_of(full.view())}));
            }
            cases.push(json!({"proximities": rows_of(proximities.view()), "answers": answers}));
        }
    }
    hand_to("full_program.py", &cases.into())
}

/// Runs a script under `$PYTHON`, or else `python3`, with `input` on its standard input.
fn hand_to(script: &str, input: &Value) -> Result<()> {
    let python = std::env::var("PYTHON").unwrap_or_else(|_| "python3".into());
    let mut child = Command::new(&python)
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("python").join(script))
        .stdin(Stdio::piped())
        .spawn()
        .map_err(|cause| format!("cannot run {python}: {cause}"))?;
    let sent = child.stdin.take().expect("it is piped").write_all(input.to_string().as_bytes());
    if !child.wait()?.success() {
        return Err(format!("{script} failed; it needs xtask/python/requirements.txt").into());
    }
    Ok(sent?)
}
