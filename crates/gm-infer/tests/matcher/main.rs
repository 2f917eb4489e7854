//! What the default matcher promises, on shuffled inputs.

mod knowledge;
mod mirrors;
mod networks;
mod points;
mod shapes;

use gm_core::{Direction, Graph, Matcher, Matching, Problem, Run, Solution, seeded};
use gm_generate::{Pair, erdos_renyi};
use gm_infer::Infer;

fn solve(problem: &Problem) -> Solution {
    Infer::default().solve(problem, &Run::default()).unwrap()
}

fn problem(pair: &Pair) -> Problem<'_> {
    Problem::new(&pair.a, &pair.b).unwrap()
}

fn random_graph(nodes: usize, degree: f64, direction: Direction, seed: u64) -> Graph {
    erdos_renyi(nodes, (degree / nodes as f64).min(1.0), direction, &mut seeded(seed)).unwrap()
}

fn thinned(graph: &Graph, loss: f64) -> Pair {
    Pair::thinned(graph, loss, &mut seeded(99)).unwrap()
}

/// How many pairs are sure and right, and how many sure and wrong.
fn sure_pairs(solution: &Solution, truth: &Matching) -> (usize, usize) {
    let pairs = solution.matching().pairs();
    let sure = pairs.filter(|&(i, _)| solution.confidence(i).unwrap() >= Solution::SURE);
    let (right, wrong): (Vec<_>, Vec<_>) =
        sure.partition(|&(i, a)| truth.partner_of_a(i) == Some(a));
    (right.len(), wrong.len())
}
