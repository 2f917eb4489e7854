//! What Softassign must recover, and what the combination of kernels must not lose.

use gm_core::Direction::{Directed, Undirected};
use gm_core::{Matcher, Problem, Run, Solution, accuracy, seeded};
use gm_generate::{Pair, erdos_renyi, with_random_weights};
use gm_softassign::{Energy, KernelFamily, KernelSoftassign, Laplacian, Softassign};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn solve(matcher: &dyn Matcher, pair: &Pair) -> Solution {
    matcher.solve(&Problem::new(&pair.a, &pair.b).unwrap(), &Run::default()).unwrap()
}

/// One of the paper's graphs, and a copy that has lost a share of its nodes.
fn corrupted(density: f64, noise: f64, seed: u64) -> Pair {
    let random = &mut seeded(seed);
    let graph = erdos_renyi(30, density, Undirected, random).unwrap();
    Pair::overlapping(&graph, [1.0 - noise, 1.0], random).unwrap()
}

#[test]
fn each_energy_recovers_95_of_100_shuffled_copies_at_each_density() {
    let mut pure = KernelSoftassign::default();
    (pure.kernel, pure.laplacian) = (KernelFamily::Diffusion, Laplacian::Combinatorial);
    (pure.energy, pure.scaled) = (Energy::Kernel, true);
    for matcher in [KernelSoftassign::default(), pure] {
        for density in [0.1, 0.3, 0.5] {
            let pairs = (0..100).map(|seed| corrupted(density, 0.0, seed));
            let solved = pairs.filter(|pair| pair.is_solved_by(solve(&matcher, pair).matching()));
            assert!(solved.count() >= 95, "{matcher:?} at density {density}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(3), ..Default::default() })]

    #[test]
    fn plain_softassign_recovers_directed_weighted_copies(seed: u64, degrees: bool) {
        let random = &mut seeded(seed);
        let graph = erdos_renyi(40, 0.2, Directed, random).unwrap();
        let pair = Pair::copies(&with_random_weights(&graph, random).unwrap(), random).unwrap();
        let mut matcher = Softassign::default();
        matcher.degrees = degrees;
        prop_assert_eq!(accuracy(solve(&matcher, &pair).matching(), &pair.truth), 1.0);
    }

    #[test]
    fn the_combination_solves_whatever_its_first_kernel_solves(seed: u64) {
        let pair = corrupted(0.4, 0.3, seed);
        let mut matcher = KernelSoftassign::default();
        let alone = pair.is_solved_by(solve(&matcher, &pair).matching());
        matcher.combine = true;
        prop_assert!(pair.is_solved_by(solve(&matcher, &pair).matching()) >= alone);
    }

    #[test]
    fn match_strengths_leave_the_slack_to_nodes_without_a_partner(seed: u64) {
        let pair = corrupted(0.3, 0.2, seed);
        let problem = Problem::new(&pair.a, &pair.b).unwrap();
        let strengths = KernelSoftassign::default().match_strengths(&problem, &Run::default());
        let strengths = strengths.unwrap();
        prop_assert!(strengths.columns().into_iter().all(|column| column.sum() < 1.001));
        prop_assert!((strengths.sum() - 24.0).abs() < 1.0);
    }
}
