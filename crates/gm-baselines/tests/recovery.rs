//! Each method recovers a shuffled copy where its theory says that it must.

use gm_baselines::*;
use gm_core::Direction::{self, Directed, Undirected};
use gm_core::{Matcher, Problem, Run, accuracy, seeded};
use gm_generate::{Pair, erdos_renyi, posed, scatter, with_added_points, with_random_weights};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn recovers(matcher: &dyn Matcher, pair: &Pair, known: usize) -> bool {
    let problem = Problem::new(&pair.a, &pair.b).unwrap();
    let problem = problem.with_known_pairs(pair.truth.pairs().take(known)).unwrap();
    accuracy(matcher.solve(&problem, &Run::default()).unwrap().matching(), &pair.truth) == 1.0
}

/// Random weights make eigenvalues, strengths and centralities distinct.
fn weighted_copies(nodes: usize, direction: Direction, seed: u64) -> Pair {
    let random = &mut seeded(seed);
    let graph = erdos_renyi(nodes, 0.6, direction, random).unwrap();
    Pair::copies(&with_random_weights(&graph, random).unwrap(), random).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(5), ..Default::default() })]

    #[test]
    fn a_simple_spectrum_gives_away_a_copy(nodes in 12..50_usize, seed: u64) {
        let pair = weighted_copies(nodes, Undirected, seed);
        prop_assert!(recovers(&Umeyama::default(), &pair, 0));
        // As η falls, only each eigenvector's own copy counts, and the similarity is the truth.
        let mut grampa = Grampa::default();
        grampa.eta = 1e-6;
        prop_assert!(recovers(&grampa, &pair, 0));
    }

    /// By the rearrangement inequality, the first assignment is already the truth.
    #[test]
    fn distinct_strengths_give_away_a_copy(nodes in 12..50_usize, directed: bool, seed: u64) {
        let pair = weighted_copies(nodes, if directed { Directed } else { Undirected }, seed);
        prop_assert!(recovers(&Faq::default(), &pair, 0));
        prop_assert!(recovers(&Ipfp::default(), &pair, 0));
        prop_assert!(recovers(&SpectralMatching::default(), &pair, 0));
        prop_assert!(recovers(&Rrwm::default(), &pair, 0));
    }

    #[test]
    fn known_pairs_lead_to_the_rest_of_a_noisy_copy(seed: u64) {
        let random = &mut seeded(seed);
        let graph = erdos_renyi(60, 0.3, Undirected, random).unwrap();
        let pair = Pair::thinned(&graph, 0.1, random).unwrap();
        for matcher in [&Faq::default() as &dyn Matcher, &Ipfp::default(), &Rrwm::default()] {
            prop_assert!(recovers(matcher, &pair, 15));
        }
    }

    /// The proximities of a copy are a permutation of a positive definite matrix.
    #[test]
    fn scott_and_longuet_higgins_recover_a_copy_in_the_same_pose(count in 1..60_usize, seed: u64) {
        let random = &mut seeded(seed);
        let points = scatter(count, 3, random) * 640.0;
        let more = with_added_points(points.view(), count / 10, random);
        let pair = Pair::of_points(points, more, count, random).unwrap();
        prop_assert!(recovers(&ScottLonguetHiggins::default(), &pair, 0));
    }

    #[test]
    fn shapiro_and_brady_recover_a_copy_in_any_pose(count in 3..60_usize, seed: u64) {
        let random = &mut seeded(seed);
        let points = scatter(count, 2, random);
        let pair = Pair::of_points(posed(points.view(), random), points, count, random).unwrap();
        prop_assert!(recovers(&ShapiroBrady::default(), &pair, 0));
    }
}
