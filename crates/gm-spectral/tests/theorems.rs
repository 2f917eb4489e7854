//! What spectra, heat kernels and distances must satisfy.

use gm_core::Direction::{Directed, Undirected};
use gm_core::{Error, Graph, seeded};
use gm_generate::{Pair, erdos_renyi, scatter, with_random_weights};
use gm_spectral::Laplacian::{Combinatorial, Normalised};
use gm_spectral::*;
use ndarray::Array2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn close(x: &Array2<f64>, y: &Array2<f64>) -> bool {
    x.dim() == y.dim() && x.iter().zip(y).all(|(x, y)| x == y || (x - y).abs() < 1e-8)
}

fn path(nodes: u32) -> Graph {
    Graph::from_edges(nodes as usize, Undirected, (1..nodes).map(|to| (to - 1, to))).unwrap()
}

prop_compose! {
    fn graphs()(nodes in 1..30_usize, density in 0.0..0.7, weighted: bool, seed: u64) -> Graph {
        let graph = erdos_renyi(nodes, density, Undirected, &mut seeded(seed)).unwrap();
        if weighted { with_random_weights(&graph, &mut seeded(seed)).unwrap() } else { graph }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn spectra_heat_kernels_and_distances_follow_a_relabelling(graph in graphs(), seed: u64) {
        let pair = Pair::copies(&graph, &mut seeded(seed)).unwrap();
        let follows = |of: &dyn Fn(&Graph) -> Array2<f64>| {
            close(&of(&pair.a), &pair.in_order_of_a(of(&pair.b).view()))
        };
        prop_assert!(follows(&|graph| geodesic_distances(graph).unwrap()));
        for laplacian in [Combinatorial, Normalised] {
            let spectrum = |graph: &Graph| laplacian.spectrum(graph).unwrap();
            let gaps = &spectrum(&pair.a).values() - &spectrum(&pair.b).values();
            prop_assert!(gaps.iter().all(|gap| gap.abs() < 1e-9));
            prop_assert!(follows(&|graph| spectrum(graph).heat_kernel(0.7).unwrap()));
            prop_assert!(follows(&|graph| spectrum(graph).path_length_distribution(2).unwrap()));
        }
    }

    #[test]
    fn a_spectrum_rebuilds_its_laplacian_and_has_a_zero_for_each_component(graph in graphs()) {
        let distances = geodesic_distances(&graph).unwrap();
        let is_first = |&node: &usize| (0..node).all(|other| distances[[node, other]].is_infinite());
        let components = (0..graph.node_count()).filter(is_first).count();
        for laplacian in [Combinatorial, Normalised] {
            let spectrum = laplacian.spectrum(&graph).unwrap();
            prop_assert!(close(&spectrum.map(|x| x).unwrap(), &laplacian.matrix(&graph).unwrap()));
            prop_assert_eq!(spectrum.values().iter().filter(|&&x| x == 0.0).count(), components);
            prop_assert!(laplacian == Combinatorial || spectrum.values().iter().all(|&x| x < 2.001));
        }
    }

    #[test]
    fn the_heat_kernel_is_the_series_of_path_lengths_from_zero(graph in graphs()) {
        let (spectrum, time) = (Normalised.spectrum(&graph).unwrap(), 0.8_f64);
        let mut series = Array2::zeros(spectrum.vectors().dim());
        let mut factor = (-time).exp();
        for length in 0..20 {
            series.scaled_add(factor, &spectrum.path_length_distribution(length).unwrap());
            factor *= time / f64::from(length + 1);
        }
        prop_assert!(close(&series, &spectrum.heat_kernel(time).unwrap()));
    }

    #[test]
    fn search_agrees_with_floyd_and_warshall_and_with_the_spectrum(graph in graphs()) {
        let mut shortest = graph.adjacency_matrix().mapv(|x| if x > 0.0 { x } else { f64::INFINITY });
        shortest.diag_mut().fill(0.0);
        for via in 0..graph.node_count() {
            shortest = Array2::from_shape_fn(shortest.dim(), |(from, to)| {
                shortest[[from, to]].min(shortest[[from, via]] + shortest[[via, to]])
            });
        }
        prop_assert!(close(&geodesic_distances(&graph).unwrap(), &shortest));
        if !graph.is_weighted() {
            prop_assert_eq!(spectral_geodesic_distances(&graph).unwrap(), shortest);
        }
    }

    #[test]
    fn the_polar_factor_leaves_a_semidefinite_rest(rows in 1..9_usize, more in 0..4_usize, seed: u64) {
        let matrix = scatter(rows, rows + more, &mut seeded(seed));
        let factor = nearest_orthogonal(matrix.view()).unwrap();
        prop_assert!(close(&factor.dot(&factor.t()), &Array2::eye(rows)));
        prop_assert!(close(&nearest_orthogonal(matrix.t()).unwrap().reversed_axes(), &factor));
        let rest = matrix.dot(&factor.t());
        prop_assert!(close(&rest, &rest.t().to_owned()));
        prop_assert!(Spectrum::new(rest.view()).unwrap().values()[0] > -1e-9);
    }
}

#[test]
fn spectral_distances_are_right_or_refused() {
    for nodes in 1..50 {
        match spectral_geodesic_distances(&path(nodes)) {
            Ok(distances) => assert_eq!(distances, geodesic_distances(&path(nodes)).unwrap()),
            Err(error) => assert!(nodes > 20 && matches!(error, Error::Numerical(_))),
        }
    }
    assert!(spectral_geodesic_distances(&path(50)).is_err());
}

#[test]
fn a_large_heat_kernel_has_the_same_bits_on_any_number_of_threads() {
    let graph = erdos_renyi(520, 0.02, Undirected, &mut seeded(1)).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Combinatorial.spectrum(&graph).unwrap().heat_kernel(1.0).unwrap())
    });
    assert!(one == three);
    assert!(one.outer_iter().all(|row| (row.sum() - 1.0).abs() < 1e-9));
}

#[test]
fn extreme_weights_scale_the_spectrum_or_are_refused() {
    let star = |direction, weight| {
        Graph::from_weighted_edges(3, direction, [(0, 1, weight), (0, 2, weight)]).unwrap()
    };
    for weight in [1e-300, 1e300] {
        let spectrum = Combinatorial.spectrum(&star(Undirected, weight)).unwrap();
        assert!((spectrum.values()[2] / weight - 3.0).abs() < 1e-9);
    }
    for graph in [star(Undirected, f64::MAX), star(Undirected, -1.0), star(Directed, 1.0)] {
        assert!(Normalised.spectrum(&graph).is_err() && geodesic_distances(&graph).is_err());
    }
    assert!(matches!(Normalised.matrix(&path(MOST_NODES as u32 + 1)), Err(Error::TooLarge(_))));
}
