//! Problems too large to list, whose best answer is planted.

use gm_core::{Direction, Problem, Quadratic, Run, Status, seeded};
use gm_generate::{Pair, erdos_renyi, scatter};
use gm_qap::{EditCosts, Qap};
use gm_sdp::Relaxation;

#[test]
fn the_relaxation_alone_proves_and_finds_a_shuffled_copy() {
    let random = &mut seeded(1);
    let pair =
        Pair::copies(&erdos_renyi(9, 0.5, Direction::Directed, random).unwrap(), random).unwrap();
    let costs =
        Quadratic::from_matrices(-pair.a.adjacency_matrix(), pair.b.adjacency_matrix(), None);
    let relaxation = Relaxation::solve(&costs.unwrap(), None, &Run::default()).unwrap();
    let best = -(pair.a.edge_count() as f64);
    assert_eq!((relaxation.bound, relaxation.objective), (best, best));
}

#[test]
fn the_number_of_threads_does_not_change_the_answer() {
    let [a, b] = [1, 2].map(|seed| (scatter(11, 11, &mut seeded(seed)) * 100.0).round());
    let costs = Quadratic::from_matrices(a, b, None).unwrap();
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Qap::default().solve(&costs, &Run::default()).unwrap())
    });
    assert_eq!(one, three);
}

#[test]
fn the_search_finds_a_shuffled_copy_without_a_start() {
    for direction in [Direction::Directed, Direction::Undirected] {
        let random = &mut seeded(2);
        let pair = Pair::copies(&erdos_renyi(24, 0.3, direction, random).unwrap(), random).unwrap();
        let problem = Problem::new(&pair.a, &pair.b).unwrap();
        let answer = Qap::default().most_edges(&problem, None, &Run::default()).unwrap();
        assert!(pair.is_solved_by(&answer.matching));
    }
}

#[test]
fn a_damaged_start_on_large_graphs_is_repaired() {
    for direction in [Direction::Directed, Direction::Undirected] {
        let random = &mut seeded(3);
        let pair =
            Pair::copies(&erdos_renyi(300, 0.03, direction, random).unwrap(), random).unwrap();
        let mut start = pair.truth.clone();
        (0..100).for_each(|node| assert!(start.unpair(node).is_some()));
        let (problem, costs) = (Problem::new(&pair.a, &pair.b).unwrap(), EditCosts::default());
        let found =
            Qap::default().distance(&problem, &costs, None, Some(&start), &Run::default()).unwrap();
        assert_eq!((found.edits.len(), found.proof.status), (0, Status::Optimal));
    }
}
