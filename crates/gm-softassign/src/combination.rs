//! A combination of kernels. Different kernels fail on different graphs, and a matching is cheap to
//! judge, so each kernel anneals alone and the best answer wins.

use gm_core::{Graph, Matching, Node, Problem, Result, Run};
use gm_kernels::Laplacian::{self, Combinatorial, Normalised};
use rayon::prelude::*;

use crate::KernelFamily::{self, Diffusion, PStep, Regularised};
use crate::KernelSoftassign;

/// The paper's two picks, and the next best on each Laplacian. Each more takes one more annealing.
const KERNELS: [(KernelFamily, Laplacian); 4] = [
    (PStep, Normalised),
    (Diffusion, Combinatorial),
    (Regularised, Normalised),
    (PStep, Combinatorial),
];

/// The best of what `solve` finds with the `chosen` kernel and with each of [`KERNELS`].
pub(crate) fn best_of_kernels(
    chosen: &KernelSoftassign,
    problem: &Problem,
    run: &Run,
    solve: impl Fn(&KernelSoftassign) -> Result<Matching> + Sync,
) -> Result<Matching> {
    let judged = |settings: &KernelSoftassign| {
        solve(settings).map(|matching| (misfit(problem, &matching), matching))
    };
    let first = judged(chosen)?;
    if first.0 == 0.0 {
        return Ok(first.1);
    }
    let others = KERNELS.map(|(kernel, laplacian)| KernelSoftassign {
        kernel,
        laplacian,
        scaled: laplacian == Combinatorial,
        ..chosen.clone()
    });
    let untried = others.par_iter().filter(|&other| other != chosen && !run.should_stop());
    let rivals: Vec<_> = untried.map(judged).collect::<Result<_>>()?;
    Ok(rivals.into_iter().fold(first, |best, next| if next.0 < best.0 { next } else { best }).1)
}

/// Σ (X_ab − Y_ij)² over the matched pairs (a, i) and (b, j).
fn misfit(problem: &Problem, matching: &Matching) -> f64 {
    let weight = |graph: &Graph, from: Node, to: Node| {
        let arcs = graph.outgoing();
        arcs.find(from, to).map_or(0.0, |arc| arcs.weights().map_or(1.0, |all| all[arc]))
    };
    let pairs: Vec<_> = matching.pairs().collect();
    let gaps = pairs.iter().flat_map(|&(a, i)| {
        pairs.iter().map(move |&(b, j)| weight(problem.a(), a, b) - weight(problem.b(), i, j))
    });
    gaps.map(|gap| gap * gap).sum()
}
