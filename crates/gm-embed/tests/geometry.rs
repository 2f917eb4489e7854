//! What embeddings keep, and what alignment undoes.

use gm_core::{Direction, Graph, Run, seeded};
use gm_embed::Embedding::{CommuteTime, HeatKernel, Isomap, LaplacianEigenmap};
use gm_embed::{Alignment, classical_scaling, distortion, proximities, squared_distances};
use gm_generate::{Pair, erdos_renyi, random_tree, scatter, with_random_weights};
use gm_spectral::{Laplacian, geodesic_distances};
use ndarray::{Array2, Axis, array};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn squares(points: &Array2<f64>) -> Array2<f64> {
    squared_distances(points.view(), points.view())
}

fn largest_gap(x: Array2<f64>, y: &Array2<f64>) -> f64 {
    (x - y).iter().map(|gap| gap.abs()).max_by(f64::total_cmp).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(4), ..Default::default() })]

    #[test]
    fn scaling_recovers_euclidean_distances(count in 1..30_usize, seed: u64) {
        let expected = squares(&scatter(count, 3, &mut seeded(seed)));
        let points = classical_scaling(expected.mapv(f64::sqrt).view(), 5).unwrap();
        prop_assert!(largest_gap(squares(&points), &expected) < 1e-8);
    }

    /// Random weights keep the eigenvalues apart, so that the axes are fixed up to sign.
    #[test]
    fn embeddings_follow_a_relabelling(nodes in 8..25_usize, seed: u64) {
        let random = &mut seeded(seed);
        let graph = erdos_renyi(nodes, 0.7, Direction::Undirected, random).unwrap();
        let pair = Pair::copies(&with_random_weights(&graph, random).unwrap(), random).unwrap();
        for embedding in [Isomap, LaplacianEigenmap, HeatKernel, CommuteTime] {
            let [x, y] = [&pair.a, &pair.b].map(|graph| squares(&embedding.embed(graph, 3).unwrap()));
            prop_assert!(largest_gap(pair.in_order_of_a(y.view()), &x) < 1e-6);
        }
    }

    #[test]
    fn commute_times_on_a_tree_are_distances_times_the_volume(nodes in 2..25_usize, seed: u64) {
        let tree = random_tree(nodes, &mut seeded(seed)).unwrap();
        let expected = geodesic_distances(&tree).unwrap() * (2 * tree.edge_count()) as f64;
        prop_assert!(largest_gap(squares(&CommuteTime.embed(&tree, nodes).unwrap()), &expected) < 1e-6);
    }

    #[test]
    fn heat_coordinates_factor_the_centred_heat_kernel(nodes in 2..25_usize, seed: u64) {
        let tree = random_tree(nodes, &mut seeded(seed)).unwrap();
        let spectrum = Laplacian::Combinatorial.spectrum(&tree).unwrap();
        let kernel = spectrum.heat_kernel(1.0 / spectrum.values()[1]).unwrap() - 1.0 / nodes as f64;
        let points = HeatKernel.embed(&tree, nodes).unwrap();
        prop_assert!(largest_gap(points.dot(&points.t()), &kernel) < 1e-8);
    }

    #[test]
    fn proximities_ignore_an_affine_map_of_both_sets(seed: u64) {
        let random = &mut seeded(seed);
        let (x, y) = (scatter(9, 2, random), scatter(12, 2, random));
        let map = |points: &Array2<f64>| points.dot(&array![[3.0, 1.0, 4.0], [0.5, -2.0, -1.5]]) + 7.0;
        let mapped = proximities(map(&x).view(), map(&y).view(), 0.9).unwrap();
        prop_assert!(largest_gap(proximities(x.view(), y.view(), 0.9).unwrap(), &mapped) < 1e-8);
    }

    #[test]
    fn full_alignment_undoes_a_shuffle_a_turn_and_a_reflection(
        eighths in 0..8_u8,
        offset in -0.1..0.1_f64,
        seed: u64,
    ) {
        let random = &mut seeded(seed);
        let mut points = scatter(30, 2, random);
        points -= &points.mean_axis(Axis(0)).unwrap();
        // The search is local, so the turn lies near one of its starts.
        let (sin, cos) = (f64::from(eighths) * std::f64::consts::FRAC_PI_4 + offset).sin_cos();
        let moved = points.dot(&array![[cos, sin], [sin, -cos]]);
        let pair = Pair::of_points(points, moved, 30, random).unwrap();
        let (x, y) = (pair.a.points().unwrap(), pair.b.points().unwrap());
        let aligned = Alignment::Full.align(x, y, 0.9, &Run::default()).unwrap();
        let gaps = squared_distances(x, aligned.view());
        prop_assert!(pair.truth.pairs().all(|(a, b)| gaps[[a as usize, b as usize]] < 1e-9));
    }
}

#[test]
fn a_proximity_is_a_gaussian_of_the_distance_in_standard_deviations() {
    let near = proximities(array![[0.0]].view(), array![[10.0]].view(), 2.0).unwrap();
    assert!((near[[0, 0]] - (-0.5_f64).exp()).abs() < 1e-12);
}

#[test]
fn distortion_is_zero_for_a_scaled_isometry_and_one_for_a_collapse() {
    let path = Graph::from_edges(3, Direction::Undirected, [(0, 1), (1, 2)]).unwrap();
    let of = |points: Array2<f64>| distortion(&path, points.view()).unwrap();
    assert!(of(array![[0.0], [5.0], [10.0]]) < 1e-7);
    assert!((of(array![[0.0], [1.0], [0.0]]) - (2.0_f64 / 3.0).sqrt()).abs() < 1e-12);
    assert_eq!(of(Array2::zeros((3, 2))), 1.0);
}

#[test]
fn isomap_sets_components_twice_the_longest_path_apart() {
    let graph = Graph::from_edges(3, Direction::Undirected, [(0, 1)]).unwrap();
    let expected = array![[0.0, 1.0, 4.0], [1.0, 0.0, 4.0], [4.0, 4.0, 0.0]];
    assert!(largest_gap(squares(&Isomap.embed(&graph, 3).unwrap()), &expected) < 1e-9);
}
