//! Exact answers, checked against brute force and against families whose symmetry is known.

mod brute_force;
mod families;

use std::time::Duration;

use gm_core::{Direction, Graph, Problem, Run, edges_kept, seeded};
use gm_exact::{Isomorphism, isomorphism, orbits, placements, refine_colours};
use gm_generate::{Pair, power_law, with_random_weights};

use families::{cubic, cycle, rook, shrikhande, union};

fn compare(a: &Graph, b: &Graph, run: &Run) -> Isomorphism {
    let pair = Pair::shuffled(a, b, 0, &mut seeded(1)).unwrap();
    isomorphism(&Problem::new(&pair.a, &pair.b).unwrap(), run)
}

#[test]
fn shuffled_copies_keep_every_edge_and_have_the_known_orbits() {
    let mut random = seeded(2);
    for (name, graph, orbit_count) in families::all(1000, &mut random) {
        let Pair { a, b, .. } = Pair::copies(&graph, &mut random).unwrap();
        let Isomorphism::Found { matching, .. } =
            isomorphism(&Problem::new(&a, &b).unwrap(), &Run::default())
        else {
            panic!("{name}");
        };
        assert_eq!(edges_kept(&a, &b, &matching), graph.edge_count(), "{name}");
        let classes = orbits(&a, &[], &Run::default());
        assert!(classes.are_orbits(), "{name}");
        assert!(orbit_count.is_none_or(|count| classes.iter().count() == count as usize), "{name}");
    }
}

#[test]
fn graphs_that_refinement_cannot_tell_apart_are_not_called_isomorphic() {
    let mut random = seeded(3);
    for (a, b) in [
        (rook(), shrikhande()),
        (cycle(1000), union(&[cycle(500), cycle(500)])),
        (cubic(500, &mut random), cubic(500, &mut random)),
    ] {
        assert_eq!(
            refine_colours(&union(&[a.clone(), b.clone()]), &[], &Run::default()).iter().count(),
            1
        );
        assert_eq!(compare(&a, &b, &Run::default()), Isomorphism::Impossible);
    }
}

#[test]
fn a_hard_instance_or_a_stopped_run_is_undecided() {
    let mixture = |rooks| {
        union(&(0..20).map(|k| if k < rooks { rook() } else { shrikhande() }).collect::<Vec<_>>())
    };
    assert_eq!(compare(&mixture(10), &mixture(11), &Run::default()), Isomorphism::Undecided);

    let (graph, late) =
        (cubic(10_000, &mut seeded(4)), Run::default().with_time_limit(Duration::ZERO));
    assert_eq!(compare(&graph, &graph, &late), Isomorphism::Undecided);
    let classes = orbits(&graph, &[], &late);
    assert!(!classes.are_orbits() && classes.class_of(0).len() == 10_000);
}

#[test]
fn weights_are_compared_by_rank() {
    let graph = with_random_weights(&cycle(30), &mut seeded(5)).unwrap();
    let reweighted = |change: fn(f64) -> f64| {
        let edges = graph.edges().map(|(from, to, weight)| (from, to, change(weight)));
        Graph::from_weighted_edges(30, Direction::Undirected, edges).unwrap()
    };
    let pair = Pair::shuffled(&graph, &reweighted(|w| 1e-200 * w * w), 30, &mut seeded(6)).unwrap();
    let found = isomorphism(&Problem::new(&pair.a, &pair.b).unwrap(), &Run::default());
    assert_eq!(found, Isomorphism::Found { matching: pair.truth, is_unique: true });
    assert_eq!(compare(&graph, &reweighted(|w| -w), &Run::default()), Isomorphism::Impossible);
    assert!(matches!(compare(&graph, &cycle(30), &Run::default()), Isomorphism::Found { .. }));
}

#[test]
fn a_piece_of_a_network_is_placed_in_different_ways() {
    let mut random = seeded(7);
    let network = power_law(1000, 4000, 2.5, Direction::Undirected, &mut random).unwrap();
    let piece = families::piece(&network, 30, &mut random);
    let problem = Problem::new(&network, &piece).unwrap();
    let found = placements(&problem, 5, &Run::default());
    assert!(found.induced && !found.exhaustive && found.matchings.len() == 5);
    for (k, matching) in found.matchings.iter().enumerate() {
        assert_eq!(edges_kept(&network, &piece, matching), piece.edge_count());
        assert!(!found.matchings[..k].contains(matching));
    }
    assert_eq!(placements(&problem, 5, &Run::default()), found);
    assert_ne!(placements(&problem, 5, &Run::default().with_seed(1)), found);
}
