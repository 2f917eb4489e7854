use std::time::Duration;

use gm_core::Direction::{Directed, Undirected};
use gm_core::{Finding, Graph, Matcher, Node, Run, Stop, accuracy, edges_kept, seeded};
use gm_generate::{Pair, power_law, with_random_weights};
use gm_infer::Infer;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{problem, random_graph, solve, sure_pairs, thinned};

fn any_graph(directed: bool) -> impl Strategy<Value = Graph> {
    let edges = |nodes: Node| prop::collection::vec((0..nodes, 0..nodes, -2..3), 0..40);
    let parts = (1..14_u32).prop_flat_map(move |nodes| (Just(nodes), edges(nodes), any::<bool>()));
    parts.prop_map(move |(nodes, edges, is_weighted)| {
        let direction = if directed { Directed } else { Undirected };
        let edges = edges.into_iter().map(|(from, to, weight)| (from, to, f64::from(weight)));
        match is_weighted {
            true => Graph::from_weighted_edges(nodes as usize, direction, edges),
            false => {
                Graph::from_edges(nodes as usize, direction, edges.map(|edge| (edge.0, edge.1)))
            }
        }
        .unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_answer_holds_known_pairs_avoids_forbidden_ones_and_has_probabilities(
        (a, b) in any::<bool>().prop_flat_map(|directed| (any_graph(directed), any_graph(directed))),
        pairs in prop::collection::vec((0..14_u32, 0..14_u32), 0..12),
    ) {
        let mut pairs = pairs.into_iter().filter(|&(i, j)| a.nodes().contains(&i) && b.nodes().contains(&j));
        let known = pairs.next();
        let forbidden: Vec<_> = pairs.filter(|&pair| Some(pair) != known).collect();
        let problem = gm_core::Problem::new(&a, &b)?.with_known_pairs(known)?;
        let solution = solve(&problem.with_forbidden_pairs(forbidden.clone())?);
        let matching = solution.matching();
        prop_assert!(known.is_none_or(|(i, j)| matching.partner_of_a(i) == Some(j)));
        prop_assert!(matching.pairs().all(|pair| !forbidden.contains(&pair)));
        prop_assert!(matching.pairs().all(|(i, j)| matching.partner_of_b(j) == Some(i)));
        prop_assert_eq!(solution.edges_kept(), edges_kept(&a, &b, matching));
        for i in a.nodes() {
            let total: f32 = solution.candidates(i).unwrap().iter().map(|x| x.probability).sum();
            prop_assert!((0.0..1.01).contains(&total), "{total}");
        }
    }

    #[test]
    fn a_shuffled_copy_without_symmetry_is_recovered_exactly(seed in 0..1000_u64, directed: bool) {
        let graph = random_graph(60, 12.0, if directed { Directed } else { Undirected }, seed);
        let pair = Pair::copies(&graph, &mut seeded(seed))?;
        prop_assert_eq!(sure_pairs(&solve(&problem(&pair)), &pair.truth), (60, 0));
    }
}

/// One pair for each form: dense, sparse with hubs, and sparse without.
fn noisy_pairs() -> [Pair; 3] {
    [
        random_graph(300, 10.0, Undirected, 1),
        power_law(4000, 28_000, 2.5, Undirected, &mut seeded(2)).unwrap(),
        random_graph(6000, 20.0, Undirected, 3),
    ]
    .map(|graph| thinned(&graph, 0.04))
}

#[test]
fn every_form_finds_the_truth_and_the_same_on_any_number_of_threads() {
    let pools =
        [1, 2].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap());
    for pair in noisy_pairs() {
        let [one, two] = pools.each_ref().map(|pool| pool.install(|| solve(&problem(&pair))));
        assert!(one == two, "{:?}", one.approach());
        let (right, wrong) = sure_pairs(&one, &pair.truth);
        assert!(right * 10 > pair.truth.len() * 9 && wrong * 100 < right, "{right} {wrong}");
    }
}

#[test]
fn direction_weights_and_known_pairs_work_in_both_forms() {
    for nodes in [200, 3000] {
        let graph = power_law(nodes, 8 * nodes, 2.5, Directed, &mut seeded(4)).unwrap();
        let pair = thinned(&with_random_weights(&graph, &mut seeded(5)).unwrap(), 0.15);
        let solution = solve(&problem(&pair).with_known_pairs(pair.truth.pairs().take(5)).unwrap());
        assert!(accuracy(solution.matching(), &pair.truth) > 0.95, "{nodes}");
    }
}

#[test]
fn nodes_without_a_partner_are_left_alone() {
    let graph = power_law(600, 4200, 2.5, Undirected, &mut seeded(6)).unwrap();
    let pair = Pair::overlapping(&graph, [0.9; 2], &mut seeded(7)).unwrap();
    let solution = solve(&problem(&pair));
    let strays: Vec<_> = pair.a.nodes().filter(|&i| pair.truth.partner_of_a(i).is_none()).collect();
    let alone = strays.iter().filter(|&&i| solution.matching().partner_of_a(i).is_none());
    assert!(alone.count() * 10 >= strays.len() * 8);
    assert!(accuracy(solution.matching(), &pair.truth) > 0.95);
}

#[test]
fn unrelated_graphs_are_called_so_and_have_no_sure_pairs() {
    for (seed, (nodes, degree)) in (0..).zip([(150, 10.0), (300, 4.0), (1000, 10.0)].repeat(3)) {
        let [a, b] = [0, 50].map(|side| random_graph(nodes, degree, Undirected, side + seed));
        let solution = solve(&gm_core::Problem::new(&a, &b).unwrap());
        assert_eq!(solution.findings(), [Finding::NoRealMatch]);
        assert_eq!(solution.sure_pairs(), Some(0));
    }
}

#[test]
fn a_run_that_is_cut_short_in_any_phase_keeps_known_pairs_and_claims_no_confidence() {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    let pair = &noisy_pairs()[1];
    let known = pair.truth.pairs().next().unwrap();
    let problem = problem(pair).with_known_pairs([known]).unwrap();
    let cancelled_in = |phase: &'static str| {
        let flag = Arc::new(AtomicBool::new(false));
        let run = Run::default().with_cancellation(flag.clone());
        run.with_progress(move |now| _ = flag.fetch_or(now.phase == phase, Ordering::Relaxed))
    };
    let phases = [
        "describing the nodes",
        "weighing all pairs",
        "spreading from the anchors",
        "settling",
        "sampling",
        "weighing rivals",
    ];
    for run in
        phases.map(cancelled_in).into_iter().chain([Run::default().with_time_limit(Duration::ZERO)])
    {
        let solution = Infer::default().solve(&problem, &run).unwrap();
        assert_ne!(solution.stop(), Stop::Finished);
        assert_eq!(solution.matching().partner_of_a(known.0), Some(known.1));
        assert_eq!(solution.sure_pairs(), None);
    }
}
