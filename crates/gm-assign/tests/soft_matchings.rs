//! The edge affinity against dense products, and rounding with known pairs.

use std::time::Duration;

use gm_assign::{EdgeAffinity, Rounder, mutual_pairs, round};
use gm_core::{Direction, Graph, Matching, Run, seeded};
use ndarray::{Array2, array};
use rand::RngExt;

#[test]
fn the_affinity_equals_its_dense_products() {
    let random = &mut seeded(1);
    for (rows, columns) in [(1, 1), (5, 70), (33, 32), (300, 280), (400, 420)] {
        for direction in [Direction::Undirected, Direction::Directed] {
            let [a, b] = [rows, columns].map(|nodes: u32| {
                let mut end = || random.random_range(0..nodes);
                let edges = (0..nodes * 40).map(|_| (end(), end(), f64::from(end()) - 2.0));
                Graph::from_weighted_edges(nodes as usize, direction, edges).unwrap()
            });
            let shape = (rows as usize, columns as usize);
            let soft = Array2::from_shape_simple_fn(shape, || f64::from(random.random::<u8>()));
            let (x, y) = (a.adjacency_matrix(), b.adjacency_matrix());
            let mut expected = x.dot(&soft).dot(&y.t());
            if direction == Direction::Directed {
                expected += &x.t().dot(&soft).dot(&y);
            }
            let mut affinity = EdgeAffinity::new(&a, &b);
            assert_eq!(affinity.apply(soft.view()), expected);

            let matching = gm_assign::maximise(soft.view()).unwrap();
            let is_pair = |(a, b)| f64::from(matching.partner_of_a(a as u32) == Some(b as u32));
            let expected = affinity.apply(Array2::from_shape_fn(shape, is_pair).view());
            assert_eq!(affinity.apply_to_matching(&matching), expected);
        }
    }
}

#[test]
fn rounding_keeps_known_pairs_and_the_mutual_rule_drops_second_choices() {
    let scores = array![[9.0, 1.0, 0.0], [8.0, 5.0, 0.0], [0.0, 0.0, 1.0]];
    let pairs = |matching: Matching| matching.pairs().collect::<Vec<_>>();
    let free = round(scores.view(), &Matching::empty(3, 3), &Run::default()).unwrap();
    assert_eq!(pairs(mutual_pairs(&free, scores.view())), [(0, 0), (2, 2)]);
    let known = Matching::from_pairs(3, 3, [(0, 2)]).unwrap();
    let kept = round(scores.view(), &known, &Run::default()).unwrap();
    assert_eq!(pairs(kept), [(0, 2), (1, 0), (2, 1)]);
}

#[test]
fn a_rounder_finds_the_best_matching_whatever_came_before() {
    let (random, mut rounder) = (&mut seeded(2), Rounder::default());
    for _ in 0..200 {
        let (rows, columns) = (random.random_range(6..8), random.random_range(6..8));
        let scores = Array2::from_shape_simple_fn((rows, columns), || random.random::<f64>());
        let rounded =
            rounder.round(scores.view(), &Matching::empty(rows, columns), &Run::default());
        assert_eq!(rounded, gm_assign::maximise(scores.view()));
    }
}

#[test]
fn a_stopped_rounding_is_greedy_and_complete() {
    let scores = array![[9.0, 8.0, 0.0], [9.0, 1.0, 0.0]];
    let stopped = Run::default().with_time_limit(Duration::ZERO);
    let matching = round(scores.view(), &Matching::empty(2, 3), &stopped).unwrap();
    assert_eq!(matching.pairs().collect::<Vec<_>>(), [(0, 0), (1, 1)]);
}
