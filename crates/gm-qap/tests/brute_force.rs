//! Every bound and every claim of optimality, against a list of all matchings.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use gm_core::{
    Direction, Graph, Matching, Node, Problem, Proof, Quadratic, Random, Run, Solution, Status,
    edges_kept, seeded,
};
use gm_qap::{EditCosts, Labels, Qap};
use gm_sdp::Relaxation;
use ndarray::Array2;
use rand::RngExt;

/// The least `cost` over all matchings, or over those that leave no node of A out.
fn least((rows, columns): (usize, usize), partial: bool, cost: &dyn Fn(&Matching) -> f64) -> f64 {
    fn from(
        row: Node,
        matching: &mut Matching,
        partial: bool,
        cost: &dyn Fn(&Matching) -> f64,
    ) -> f64 {
        if row as usize == matching.sizes().0 {
            return cost(matching);
        }
        let mut best = if partial { from(row + 1, matching, partial, cost) } else { f64::INFINITY };
        for column in 0..matching.sizes().1 as Node {
            if matching.try_pair(row, column) {
                best = best.min(from(row + 1, matching, partial, cost));
                matching.unpair(row);
            }
        }
        best
    }
    from(0, &mut Matching::empty(rows, columns), partial, cost)
}

/// Runs that stop at once, at some reports of progress, and at some moment.
fn hurried(seed: u64) -> [Run; 3] {
    let (flag, reports) = (Arc::new(AtomicBool::new(false)), AtomicUsize::new(0));
    let cancelled = Run::default().with_cancellation(flag.clone());
    [
        Run::default().with_time_limit(Duration::from_micros(20 + seed % 7 * 30)),
        Run::default().with_time_limit(Duration::ZERO),
        cancelled.with_progress(move |_| {
            flag.store(reports.fetch_add(1, Relaxed) > seed as usize % 3, Relaxed)
        }),
    ]
}

#[track_caller]
fn check(proof: &Proof, true_cost: f64, least: f64, seed: u64) {
    let slack = 1e-9 * least.abs() + 1e-12;
    assert!(
        (proof.objective - true_cost).abs() <= slack,
        "seed {seed}: {proof:?} costs {true_cost}"
    );
    assert!(proof.bound <= least + slack, "seed {seed}: {proof:?} passes {least}");
    assert!(
        proof.status != Status::Optimal || true_cost <= least + slack,
        "seed {seed}: {proof:?}"
    );
}

/// Checks the solver, and on small problems the relaxation by itself, with and without time.
fn check_solvers(costs: &Quadratic, cost: &dyn Fn(&Matching) -> f64, least: f64, seed: u64) {
    let qap = Qap::with_semidefinite(seed.is_multiple_of(2));
    let answer = qap.solve(costs, &Run::default()).unwrap();
    check(&answer.proof, cost(&answer.matching), least, seed);
    assert_eq!(answer.proof.status, Status::Optimal, "seed {seed}");
    for run in hurried(seed) {
        let answer = qap.solve(costs, &run).unwrap();
        check(&answer.proof, cost(&answer.matching), least, seed);
    }
    let unhurried = (costs.size() <= 6).then(Run::default);
    for run in hurried(seed).into_iter().chain(unhurried) {
        let relaxation = Relaxation::solve(costs, None, &run).unwrap();
        assert!(relaxation.bound <= least, "seed {seed}: {relaxation:?} passes {least}");
    }
}

/// Whole, fractional, tiny or very uneven costs of either sign, often zero.
fn draw_cost(seed: u64, random: &mut Random) -> f64 {
    let whole = f64::from(random.random_range(-4..9_i32)) * f64::from(random.random_bool(0.7));
    match seed % 5 {
        0 => whole * random.random::<f64>(),
        1 => whole * 1e-30,
        2 if random.random_bool(0.1) => whole * 1e5,
        _ => whole,
    }
}

#[test]
fn matrices_get_their_least_cost_and_no_bound_passes_it() {
    for seed in 0..160 {
        let (random, size) = (&mut seeded(seed), 1 + seed as usize % 8);
        let [a, b, linear] = [0.5, 0.5, 0.0].map(|symmetry| {
            let matrix = Array2::from_shape_simple_fn((size, size), || draw_cost(seed, random));
            if random.random_bool(symmetry) { &matrix + &matrix.t() } else { matrix }
        });
        let linear = linear * f64::from(seed % 3 == 0);
        let cost = |matching: &Matching| {
            let pairs: Vec<_> = matching.pairs().map(|(i, k)| (i as usize, k as usize)).collect();
            let with_all = |i, k| pairs.iter().map(|&(j, l)| a[[i, j]] * b[[k, l]]).sum::<f64>();
            pairs.iter().map(|&(i, k)| linear[[i, k]] + with_all(i, k)).sum::<f64>()
        };
        let costs = Quadratic::from_matrices(a.clone(), b.clone(), Some(linear.clone())).unwrap();
        check_solvers(&costs, &cost, least((size, size), false, &cost), seed);
    }
}

#[test]
fn listed_pairs_get_their_least_cost_and_no_bound_passes_it() {
    for seed in 0..120 {
        let random = &mut seeded(seed);
        let sizes = (random.random_range(1..=5), random.random_range(1..=6));
        let mut pairs = vec![];
        for (b, a) in (0..sizes.1 as Node).flat_map(|b| (0..sizes.0 as Node).map(move |a| (b, a))) {
            if pairs.is_empty() || random.random_bool(0.7) {
                pairs.push((a, b, -draw_cost(seed, random)));
            }
        }
        let count = pairs.len() as u32;
        let draw = |_| {
            (random.random_range(0..count), random.random_range(0..count), draw_cost(seed, random))
        };
        let interactions: Vec<_> = (0..4 * count).map(draw).collect();
        let cost = |matching: &Matching| {
            let has = |&(a, b, _): &(Node, Node, f64)| matching.partner_of_a(a) == Some(b);
            if pairs.iter().filter(|pair| has(pair)).count() < matching.len() {
                return f64::INFINITY;
            }
            let both = interactions
                .iter()
                .filter(|x| has(&pairs[x.0 as usize]) && has(&pairs[x.1 as usize]));
            pairs.iter().filter(|pair| has(pair)).chain(both).map(|x| x.2).sum()
        };
        let costs = Quadratic::from_lists(sizes, &pairs, &interactions).unwrap();
        check_solvers(&costs, &cost, least(sizes, true, &cost), seed);
    }
}

/// Two unrelated graphs with loops.
fn draw_graphs(most_nodes: Node, random: &mut Random) -> [Graph; 2] {
    let direction = if random.random() { Direction::Directed } else { Direction::Undirected };
    [(); 2].map(|()| {
        let (nodes, density) = (random.random_range(1..=most_nodes), random.random_range(0.0..0.7));
        let all = (0..nodes).flat_map(|from| (0..nodes).map(move |to| (from, to)));
        Graph::from_edges(nodes as usize, direction, all.filter(|_| random.random_bool(density)))
            .unwrap()
    })
}

#[test]
fn the_most_edges_are_kept_and_no_bound_falls_short() {
    for seed in 0..150 {
        let mut graphs = draw_graphs(8, &mut seeded(seed));
        graphs.sort_by_key(Graph::node_count);
        let [a, b] = &graphs;
        let known = (seed % 3 == 0).then_some((0, 0));
        let cost = |matching: &Matching| match known {
            Some((a, b)) if matching.partner_of_a(a) != Some(b) => f64::INFINITY,
            _ => -(edges_kept(a, b, matching) as f64),
        };
        let least = least((a.node_count(), b.node_count()), false, &cost);
        let problem = Problem::new(a, b).unwrap().with_known_pairs(known).unwrap();
        let answer = Qap::default().most_edges(&problem, None, &Run::default()).unwrap();
        assert_eq!(
            (answer.proof.objective, answer.proof.status),
            (least, Status::Optimal),
            "seed {seed}"
        );
        for run in hurried(seed) {
            let answer = Qap::default().most_edges(&problem, None, &run).unwrap();
            check(&answer.proof, cost(&answer.matching), least, seed);
            assert!(
                Solution::new(&problem, answer.matching, &run).bound() as f64 >= -least,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn edit_distance_is_the_least_under_any_costs_and_labels() {
    for seed in 0..200 {
        let random = &mut seeded(seed);
        let [a, b] = &draw_graphs(if seed % 20 == 0 { 8 } else { 6 }, random);
        let mut price = || [0.0, 0.1, 0.5, 1.0, 1.0, 3.0][random.random_range(0..6)];
        let mut costs = EditCosts::default();
        (costs.delete_node, costs.insert_node, costs.relabel_node) = (price(), price(), price());
        (costs.delete_edge, costs.insert_edge) = (price(), price());
        let [of_a, of_b] = [a, b]
            .map(|graph| graph.nodes().map(|_| random.random_range(0..3)).collect::<Vec<u8>>());
        let cost = |matching: &Matching| {
            let (kept, pairs) = (edges_kept(a, b, matching), matching.len());
            let relabelled =
                matching.pairs().filter(|&(a, b)| of_a[a as usize] != of_b[b as usize]);
            costs.relabel_node * relabelled.count() as f64
                + costs.delete_node * (a.node_count() - pairs) as f64
                + costs.insert_node * (b.node_count() - pairs) as f64
                + costs.delete_edge * (a.edge_count() - kept) as f64
                + costs.insert_edge * (b.edge_count() - kept) as f64
        };
        let least = least((a.node_count(), b.node_count()), true, &cost);
        let (problem, labels) = (Problem::new(a, b).unwrap(), Labels::new(&of_a, &of_b));
        for (index, run) in hurried(seed).into_iter().chain([Run::default()]).enumerate() {
            let found =
                Qap::default().distance(&problem, &costs, Some(&labels), None, &run).unwrap();
            check(&found.proof, cost(&found.matching), least, seed);
            assert!(index < 3 || found.proof.status == Status::Optimal, "seed {seed}");
        }
    }
}

#[test]
fn costs_that_could_overflow_or_are_no_numbers_are_refused() {
    for cost in [1e8, 1e200, f64::INFINITY, f64::NAN] {
        let matrix = || ndarray::array![[0.0, cost], [cost, 0.0]];
        assert!(Quadratic::from_matrices(matrix(), matrix(), None).is_err(), "{cost}");
        assert!(Quadratic::from_lists((1, 1), &[(0, 0, cost * cost)], &[]).is_err(), "{cost}");
    }
}
