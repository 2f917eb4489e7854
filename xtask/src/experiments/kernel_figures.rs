//! Lozano and Escolano's Figure 3, and their future work.

use graphmatch::generate::{Pair, erdos_renyi, thinned};
use graphmatch::{Direction, Random};

use super::chart::{Panel, save_chart};
use super::lab::{Contender, Lab, Series, percent_correct, percent_solved};
use crate::Result;

pub(super) const NODES: usize = 30;
pub(super) const DENSITIES: [f64; 3] = [0.1, 0.3, 0.5];
const NOISE: [f64; 6] = [0.0, 10.0, 20.0, 30.0, 40.0, 50.0];
const TRIALS: usize = 100;

/// Edge noise is not in the paper, and a share of nodes is steadier than a share of graphs.
const EDGE_TRIALS: usize = 20;

const P_STEP: (&str, &str) = ("p-step", "kernel=p-step");
const SCALED_DIFFUSION: (&str, &str) = ("diffusion, β = 1/n", "kernel=diffusion scaled=true");
const KERNELS: [(&str, &str); 4] = [
    ("regularised Laplacian", "kernel=regularised"),
    ("diffusion", "kernel=diffusion"),
    P_STEP,
    ("inverse cosine", "kernel=inverse-cosine"),
];
const SCALED_KERNELS: [(&str, &str); 2] =
    [SCALED_DIFFUSION, ("p-step, a = 2 × largest degree", "kernel=p-step scaled=true")];

/// A random graph as B, and as A what is left when it loses `percent` of its nodes.
pub(super) fn with_lost_nodes(
    density: f64,
    percent: f64,
    random: &mut Random,
) -> graphmatch::Result<Pair> {
    let graph = erdos_renyi(NODES, density, Direction::Undirected, random)?;
    Pair::overlapping(&graph, [1.0 - percent / 100.0, 1.0], random)
}

fn with_lost_edges(density: f64, percent: f64, random: &mut Random) -> graphmatch::Result<Pair> {
    let graph = erdos_renyi(NODES, density, Direction::Undirected, random)?;
    Pair::shuffled(&thinned(&graph, percent / 100.0, random)?, &graph, NODES, random)
}

fn on(laplacian: &str, kernels: &[(&str, &str)]) -> Result<Vec<Contender>> {
    let contender = |(label, settings): &(&str, &str)| {
        Contender::on_edges(
            label,
            "kernel-softassign",
            &format!("laplacian={laplacian} {settings}"),
        )
    };
    kernels.iter().map(contender).collect()
}

fn without_kernels() -> Result<Vec<Contender>> {
    Ok(vec![
        Contender::on_edges("plain Softassign", "softassign", "")?,
        Contender::on_edges("degrees", "softassign", "degrees=true")?,
        Contender::default_on_edges()?,
    ])
}

/// The paper's two picks, and the two ideas of its last section.
fn future_work() -> Result<Vec<Contender>> {
    let energy = format!("{} energy=kernel", SCALED_DIFFUSION.1);
    let normalised =
        [("p-step, normalised Laplacian", P_STEP.1), ("combined kernels", "combine=true")];
    let combinatorial = [SCALED_DIFFUSION, ("kernelized energy", &energy)];
    Ok(on("normalised", &normalised)?
        .into_iter()
        .chain(on("combinatorial", &combinatorial)?)
        .collect())
}

pub(super) fn kernels(lab: &Lab) -> Result<()> {
    let (mut paper, mut future, mut edge_noise) = (Vec::new(), Vec::new(), Vec::new());
    for density in DENSITIES {
        let measure = |contenders: Vec<Contender>| -> Result<Vec<Series>> {
            let draw = |percent, random: &mut Random| with_lost_nodes(density, percent, random);
            let [lines] = lab.compare(&contenders, (&NOISE, TRIALS), draw, percent_solved)?;
            Ok(lines)
        };
        let (title, rivals) =
            (format!("density {}%", density * 100.0), measure(without_kernels()?)?);
        let panel = |title: String, lines: Vec<Series>| {
            let labels = ["nodes lost, %", "% of graphs wholly matched"];
            Panel::new(title, labels, [rivals.clone(), lines].concat())
        };
        let all_kernels = [&KERNELS[..], &SCALED_KERNELS].concat();
        for (laplacian, kernels) in [("normalised", &KERNELS[..]), ("combinatorial", &all_kernels)]
        {
            let lines = measure(on(laplacian, kernels)?)?;
            paper.push(panel(format!("{title}, {laplacian} Laplacian"), lines));
        }
        future.push(panel(format!("{title}, nodes lost"), measure(future_work()?)?));

        let contenders: Vec<_> = without_kernels()?.into_iter().chain(future_work()?).collect();
        let draw = |percent, random: &mut Random| with_lost_edges(density, percent, random);
        let [lines] = lab.compare(&contenders, (&NOISE, EDGE_TRIALS), draw, percent_correct)?;
        let labels = ["edges lost, %", "% of nodes correct"];
        edge_noise.push(Panel::new(format!("{title}, edges lost"), labels, lines));
    }
    future.append(&mut edge_noise);
    save_chart(lab, "kernels", 2, &paper)?;
    save_chart(lab, "kernels-future", 3, &future)
}
