//! The three solvers of program (8) agree, and their answers satisfy it.

use std::time::Duration;

use gm_core::{Run, seeded};
use gm_generate::scatter;
use gm_sdp::Solver::{self, Assignment, Cone, Linear};
use ndarray::{Array2, Axis, array};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SOLVERS: [Solver; 3] = [Assignment, Cone, Linear];
const TOLERANCE: f64 = 1e-5;

prop_compose! {
    /// With few levels there are many ties.
    fn proximities()(rows in 1..14_usize, columns in 1..14_usize, ties: bool, seed: u64) -> Array2<f64> {
        scatter(rows, columns, &mut seeded(seed)).mapv(|x| if ties { x.round() } else { x })
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(6), ..Default::default() })]

    #[test]
    fn every_solver_proves_the_same_optimum_and_rounds_to_it(near in proximities()) {
        let answers = SOLVERS.map(|solver| solver.associate(near.view(), &Run::default()).unwrap());
        for answer in &answers {
            let pairs = answer.matching().pairs();
            let rounded: f64 = pairs.map(|(a, b)| near[[a as usize, b as usize]]).sum();
            prop_assert!((answer.objective() - answers[0].objective()).abs() < TOLERANCE);
            prop_assert!((rounded - answer.objective()).abs() < TOLERANCE);
            prop_assert!(answer.duality_gap() < TOLERANCE);
        }
    }

    #[test]
    fn the_lifted_matrix_satisfies_the_program(near in proximities()) {
        for solver in SOLVERS {
            let answer = solver.associate(near.view(), &Run::default()).unwrap();
            let (matrix, lifted) = (answer.matrix(), answer.lifted());
            for sums in [0, 1].map(|axis| matrix.sum_axis(Axis(axis))) {
                let least = f64::from(sums.len() == near.nrows().min(near.ncols()));
                prop_assert!(sums.iter().all(|sum| (least - TOLERANCE..1.0 + TOLERANCE).contains(sum)));
            }
            prop_assert_eq!(lifted.entry(0, 0), 1.0);
            prop_assert!(lifted.diagonal().iter().all(|&entry| entry >= 0.0));
            for (k, &share) in (1..).zip(matrix) {
                prop_assert_eq!(lifted.entry(0, k), share);
                prop_assert!((lifted.entry(k, k) - share).abs() < 1e-12);
            }
        }
    }
}

#[test]
fn the_cone_program_blends_tied_matchings() {
    let answer = Cone.associate(Array2::ones((2, 2)).view(), &Run::default()).unwrap();
    assert!(answer.matrix().iter().all(|share| (share - 0.5).abs() < TOLERANCE));
}

#[test]
fn a_stopped_solver_gives_a_matching_and_an_honest_gap() {
    let near = array![[0.9, 0.8, 0.0], [0.9, 0.1, 0.0]];
    for solver in SOLVERS {
        let stopped = Run::default().with_time_limit(Duration::ZERO);
        let answer = solver.associate(near.view(), &stopped).unwrap();
        assert_eq!((answer.matching().len(), answer.objective()), (2, 1.0));
        assert!(answer.objective() + answer.duality_gap() >= 1.7);
    }
}

#[test]
fn bad_and_oversized_proximities_are_refused() {
    for near in [array![[f64::NAN]], Array2::zeros((0, 3)), Array2::zeros((1, 601))] {
        assert!(Cone.associate(near.view(), &Run::default()).is_err());
    }
}
