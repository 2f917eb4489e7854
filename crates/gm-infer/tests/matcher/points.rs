//! The default matcher on point sets.

use std::f64::consts::TAU;
use std::time::Duration;

use gm_core::{Finding, Graph, Matcher, Problem, Random, Run, Solution, accuracy, seeded};
use gm_generate::{Pair, jittered, posed, scatter, with_added_points};
use gm_infer::Infer;
use ndarray::{Array2, Axis, array};

use crate::{problem, solve};

/// `a`, and `b` in another pose with `jitter`; each with `strays` of its own.
fn views(
    a: &Array2<f64>,
    b: &Array2<f64>,
    jitter: f64,
    strays: usize,
    random: &mut Random,
) -> Pair {
    let b = jittered(b.view(), jitter, random);
    let [with_a, with_b] = [a, &b].map(|points| with_added_points(points.view(), strays, random));
    Pair::of_points(with_a, posed(with_b.view(), random), a.nrows(), random).unwrap()
}

fn copies(points: &Array2<f64>) -> Pair {
    views(points, points, 0.0, 0, &mut seeded(1))
}

fn score(pair: &Pair) -> f64 {
    accuracy(solve(&problem(pair)).matching(), &pair.truth)
}

fn confidences(solution: &Solution) -> Vec<f32> {
    solution.matching().pairs().map(|(i, _)| solution.confidence(i).unwrap()).collect()
}

fn lattice(sides: &[usize]) -> Array2<f64> {
    let step = |axis: usize| sides[..axis].iter().product::<usize>();
    Array2::from_shape_fn((step(sides.len()), sides.len()), |(k, axis)| {
        (k / step(axis) % sides[axis]) as f64
    })
}

fn ring(corners: usize) -> Array2<f64> {
    Array2::from_shape_fn((corners, 2), |(k, axis)| {
        (TAU * (k as f64 / corners as f64 + 0.25 * axis as f64)).cos()
    })
}

#[test]
fn jittered_points_are_matched_and_strays_left_alone_in_2d_and_3d() {
    for (dimensions, random) in [(2, &mut seeded(2)), (3, &mut seeded(3))] {
        let (mut right, mut sure, mut sure_right, mut strays_matched) = (0.0, 0, 0, 0);
        for _ in 0..20 {
            let points = scatter(30, dimensions, random);
            let pair = views(&points, &points, 0.005, 10, random);
            let solution = solve(&problem(&pair));
            right += accuracy(solution.matching(), &pair.truth) / 20.0;
            for (i, a) in solution.matching().pairs() {
                let is_sure = solution.confidence(i).unwrap() >= Solution::SURE;
                sure += usize::from(is_sure);
                sure_right += usize::from(is_sure && pair.truth.partner_of_a(i) == Some(a));
                strays_matched += usize::from(pair.truth.partner_of_a(i).is_none());
            }
        }
        assert!(
            right > 0.97 && sure > 540 && strays_matched < 20,
            "{right} {sure} {strays_matched}"
        );
        assert!(sure_right as f64 > 0.98 * sure as f64, "{sure_right} of {sure}");
    }
}

#[test]
fn a_large_set_is_followed_through_perspective_and_bending() {
    let random = &mut seeded(4);
    let points = scatter(1500, 2, random);
    let mut bent = points.clone();
    for mut point in bent.outer_iter_mut() {
        point[1] += 0.05 * (3.0 * point[0]).sin();
        point /= 1.0 + 0.3 * point[0];
    }
    assert!(score(&views(&points, &bent, 0.0005, 150, random)) > 0.97);
}

#[test]
fn a_small_part_is_found_whichever_set_comes_first() {
    let random = &mut seeded(5);
    let mut whole = scatter(400, 2, random) * 4.0;
    let part = scatter(25, 2, random);
    whole.slice_mut(ndarray::s![25.., ..]).mapv_inplace(|x| x + 1.0);
    whole.slice_mut(ndarray::s![..25, ..]).assign(&part);
    let pair = views(&part, &whole, 0.001, 0, random);
    assert_eq!(score(&pair), 1.0);
    let reversed = solve(&Problem::new(&pair.b, &pair.a).unwrap());
    assert_eq!(reversed.matching().clone().reversed(), pair.truth);
}

#[test]
fn four_points_are_enough_with_a_stray_on_each_side() {
    let a = array![[1.0, 1.0], [6.0, 2.0], [2.0, 5.0], [8.0, 9.0], [0.0, 11.0]];
    let b = array![[1.0, -1.0], [2.0, -6.0], [5.0, -2.0], [9.0, -8.0], [-30.0, 25.0]];
    let pair = Pair::of_points(a, b, 4, &mut seeded(6)).unwrap();
    assert_eq!(solve(&problem(&pair)).matching(), &pair.truth);
}

#[test]
fn a_mirror_image_is_matched_only_on_request() {
    for dimensions in [2, 3] {
        let random = &mut seeded(7);
        let points = scatter(40, dimensions, random);
        let mut mirrored = points.clone();
        mirrored.invert_axis(Axis(1));
        let pair = views(&points, &mirrored, 0.001, 0, random);
        let refused = solve(&problem(&pair));
        assert_eq!(
            (refused.findings(), refused.sure_pairs()),
            (&[Finding::MirrorImage][..], Some(0))
        );
        let mut matcher = Infer::default();
        matcher.mirror = true;
        assert_eq!(
            matcher.solve(&problem(&pair), &Run::default()).unwrap().matching(),
            &pair.truth
        );
    }
}

#[test]
fn a_point_that_could_be_any_of_k_has_confidence_one_in_k() {
    let line = Array2::from_shape_fn((8, 3), |(k, axis)| (k * axis) as f64);
    let tripled =
        scatter(8, 2, &mut seeded(8)).select(Axis(0), &(0..24).map(|k| k / 3).collect::<Vec<_>>());
    let shapes = [
        (ring(3), 3.0),
        (ring(12), 12.0),
        (lattice(&[4, 7]), 2.0),
        (lattice(&[16, 16]), 4.0),
        (lattice(&[2, 2, 2]), 8.0),
        (line, 2.0),
        (tripled, 3.0),
        (array![[0.0, 0.0], [1.0, 2.0]], 2.0),
        (Array2::ones((5, 2)), 5.0),
        (array![[3.0, 4.0]], 1.0),
    ];
    for (points, k) in shapes {
        let found = confidences(&solve(&problem(&copies(&points))));
        assert_eq!(found.len(), points.nrows());
        assert!(
            found.iter().all(|confidence| (confidence - 1.0 / k).abs() < 0.05),
            "{k}: {found:?}"
        );
    }
}

#[test]
fn a_known_pair_decides_a_symmetric_set_and_a_wrong_one_is_kept() {
    for points in [ring(90), lattice(&[12, 12])] {
        let pair = copies(&points);
        let solution = solve(&problem(&pair).with_known_pairs(pair.truth.pairs().take(1)).unwrap());
        assert_eq!(
            (solution.matching(), solution.sure_pairs()),
            (&pair.truth, Some(points.nrows()))
        );
    }
    let pair = copies(&scatter(40, 2, &mut seeded(9)));
    let wrong = pair.truth.partner_of_a(1).unwrap();
    let solution = solve(&problem(&pair).with_known_pairs([(0, wrong)]).unwrap());
    assert_eq!(solution.matching().partner_of_a(0), Some(wrong));
    assert_eq!(accuracy(solution.matching(), &pair.truth), 38.0 / 40.0);
    let all_known = problem(&pair).with_known_pairs(pair.truth.pairs()).unwrap();
    assert_eq!(solve(&all_known).matching(), &pair.truth);
}

#[test]
fn units_places_and_far_strays_do_not_matter() {
    let random = &mut seeded(10);
    let points = scatter(20, 2, random);
    let mut with_far_stray = points.clone();
    with_far_stray.push_row(array![1e300, -1e300].view()).unwrap();
    for other in [&points * 1e-300, (&points - 0.5) * f64::MAX, &points + 1e9, with_far_stray] {
        let pair = Pair::of_points(points.clone(), other.clone(), 20, random).unwrap();
        assert_eq!(score(&pair), 1.0);
        assert_eq!(score(&Pair::of_points(other.clone(), other, 20, random).unwrap()), 1.0);
    }
}

#[test]
fn unrelated_sets_have_no_real_match_and_no_sure_pair() {
    let random = &mut seeded(11);
    for (count, dimensions) in [(30, 2), (30, 3), (300, 2)] {
        let [a, b] = [(); 2].map(|()| scatter(count, dimensions, random));
        let solution = solve(&problem(&Pair::of_points(a, b, 0, random).unwrap()));
        assert_eq!(
            (solution.findings(), solution.sure_pairs()),
            (&[Finding::NoRealMatch][..], Some(0))
        );
    }
}

#[test]
fn small_degenerate_sets_give_probabilities() {
    let random = &mut seeded(12);
    for trial in 0..300 {
        // Few places, so that points are often equal or in line.
        let [a, b] = [trial % 7, trial / 7 % 9]
            .map(|count| (scatter(1 + count, 2 + trial % 2, random) * 2.5).floor());
        let solution = solve(&problem(&Pair::of_points(a, b, 0, random).unwrap()));
        assert!(
            confidences(&solution).iter().all(|confidence| (0.0..=1.0).contains(confidence)),
            "{trial}"
        );
    }
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let random = &mut seeded(13);
    let points = scatter(200, 2, random);
    let pair = views(&points, &points, 0.01, 40, random);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(&problem(&pair)))
    });
    assert_eq!(one, three);
}

#[test]
fn a_stopped_run_answers_without_sure_pairs_and_mixed_dimensions_are_refused() {
    let pair = copies(&scatter(30, 2, &mut seeded(14)));
    let late = Run::default().with_time_limit(Duration::ZERO);
    let solution = Infer::default().solve(&problem(&pair), &late).unwrap();
    assert_eq!((solution.matching(), solution.sure_pairs()), (&pair.truth, None));
    let solid = Graph::from_points(lattice(&[2, 2, 2])).unwrap();
    assert!(Infer::default().solve(&Problem::new(&pair.a, &solid).unwrap(), &late).is_err());
}
