//! What a Delaunay triangulation must satisfy, degenerate points included.

use gm_core::{Graph, edges_kept, seeded};
use gm_delaunay::{Triangulation, delaunay_graph};
use gm_generate::{Pair, posed, scatter};
use ndarray::{Array2, array};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn grid(side: usize) -> Array2<f64> {
    Array2::from_shape_fn((side * side, 2), |(k, axis)| [k / side, k % side][axis] as f64)
}

fn keeps_every_edge(pair: &Pair) -> bool {
    let [a, b] = [&pair.a, &pair.b].map(|set| delaunay_graph(set.points().unwrap()).unwrap());
    a.edge_count() == b.edge_count() && edges_kept(&a, &b, &pair.truth) == a.edge_count()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_point_lies_inside_a_circumcircle(count in 3..40_usize, seed: u64) {
        let points = scatter(count, 2, &mut seeded(seed));
        let mesh = Triangulation::new(points.view()).unwrap();
        prop_assert_eq!(count + mesh.triangles().len(), mesh.edges().len() + 1);
        for corners in mesh.triangles() {
            for point in points.outer_iter() {
                let [p, q, r] = corners.map(|corner| &points.row(corner as usize) - &point);
                let inside: f64 = [(&p, &q, &r), (&q, &r, &p), (&r, &p, &q)]
                    .map(|(u, v, w)| u.dot(u) * (v[0] * w[1] - v[1] * w[0]))
                    .iter()
                    .sum();
                prop_assert!(inside < 1e-12);
            }
        }
    }

    #[test]
    fn the_graph_follows_a_relabelling_and_a_change_of_pose(count in 1..80_usize, seed: u64) {
        let random = &mut seeded(seed);
        let points = scatter(count, 2, random);
        let moved = posed(points.view(), random);
        prop_assert!(keeps_every_edge(&Pair::of_points(points, moved, count, random).unwrap()));
    }

    #[test]
    fn cocircular_points_give_one_graph_in_any_order(side in 2..9_usize, seed: u64) {
        let pair = Pair::copies(&Graph::from_points(grid(side)).unwrap(), &mut seeded(seed));
        prop_assert!(keeps_every_edge(&pair.unwrap()));
    }
}

#[test]
fn collinear_points_give_a_path_and_equal_points_hang_on_the_first() {
    let points = array![[2.0, 2.0], [0.0, 0.0], [1.0, 1.0], [-0.0, 0.0]];
    let graph = delaunay_graph(points.view()).unwrap();
    let edges: Vec<_> = graph.edges().map(|(from, to, _)| (from, to)).collect();
    assert_eq!(edges, [(0, 2), (1, 2), (1, 3)]);
    assert_eq!(delaunay_graph(Array2::zeros((5, 2)).view()).unwrap().edge_count(), 4);
    assert_eq!(delaunay_graph(Array2::zeros((0, 2)).view()).unwrap().edge_count(), 0);
}

#[test]
fn the_unit_of_length_does_not_matter() {
    let points = scatter(30, 2, &mut seeded(1));
    let edges = |unit: f64| {
        let graph = delaunay_graph((&points * unit).view()).unwrap();
        graph.edges().collect::<Vec<_>>()
    };
    assert_eq!(edges(1e308), edges(1.0));
    assert_eq!(edges(1e-300), edges(1.0));
}

#[test]
fn a_large_grid_has_two_triangles_to_a_cell() {
    assert_eq!(Triangulation::new(grid(317).view()).unwrap().triangles().len(), 2 * 316 * 316);
}

#[test]
fn points_in_space_are_refused() {
    assert!(Triangulation::new(Array2::zeros((4, 3)).view()).is_err());
}
