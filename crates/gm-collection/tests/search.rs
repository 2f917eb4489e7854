//! Searches for shuffled, edited copies.

use std::time::Duration;

use gm_baselines::Umeyama;
use gm_collection::Index;
use gm_core::{Direction, Graph, Problem, Random, Run, seeded};
use gm_generate::{Pair, erdos_renyi, rewired};
use gm_qap::{EditCosts, Qap};

fn index_of(sizes: impl Iterator<Item = usize>, direction: Direction, seed: u64) -> Index {
    let random = &mut seeded(seed);
    let draw =
        |nodes| erdos_renyi(nodes, (8.0 / nodes as f64).min(0.3), direction, random).unwrap();
    Index::new(sizes.map(draw).collect(), &Run::default()).unwrap()
}

fn edited(graph: &Graph, share: f64, random: &mut Random) -> Graph {
    Pair::copies(&rewired(graph, share, random).unwrap(), random).unwrap().a
}

#[test]
fn an_edited_copy_finds_its_original_among_graphs_of_its_kind() {
    for direction in [Direction::Directed, Direction::Undirected] {
        let (index, random) = (index_of([25; 400].into_iter(), direction, 1), &mut seeded(2));
        for original in (0..400).step_by(67) {
            let query = edited(&index.graphs()[original], 0.08, random);
            let hits = index.search(&query, 3, None, &Run::default()).unwrap();
            assert_eq!((hits.len(), hits[0].graph), (3, original));
            assert!(hits.is_sorted_by_key(|hit| hit.distance));
        }
    }
}

#[test]
fn graphs_of_any_size_share_an_index() {
    let sizes = [1, 2, 5, 32, 33, 70, 260];
    let (index, random) = (index_of(sizes.into_iter(), Direction::Undirected, 3), &mut seeded(4));
    for (original, graph) in index.graphs().iter().enumerate() {
        let hits = index.search(&edited(graph, 0.02, random), 1, None, &Run::default()).unwrap();
        assert_eq!(hits[0].graph, original);
        assert!(hits[0].distance <= graph.edge_count() / 10);
    }
}

#[test]
fn the_edit_distance_lies_between_each_bound_and_distance() {
    let (index, run) =
        (index_of((0..30).map(|k| 1 + k % 8), Direction::Directed, 5), Run::default());
    let query =
        Graph::from_edges(6, Direction::Directed, [(3, 3), (3, 1), (1, 5), (0, 1)]).unwrap();
    let hits = index.search(&query, usize::MAX, None, &run).unwrap();
    assert_eq!(hits.len(), 30);
    for hit in hits {
        let problem = Problem::new(&query, &index.graphs()[hit.graph]).unwrap();
        let exact = Qap::default().distance(&problem, &EditCosts::default(), None, None, &run);
        assert!((hit.bound..=hit.distance).contains(&(exact.unwrap().proof.objective as usize)));
    }
}

#[test]
fn a_copy_is_found_where_all_nodes_look_alike() {
    let random = &mut seeded(6);
    let ring = |step: u32| {
        let edges = (0..53).flat_map(|node| [1, 7, step].map(|step| (node, (node + step) % 53)));
        edited(&Graph::from_edges(53, Direction::Undirected, edges).unwrap(), 0.0, random)
    };
    let index = Index::new((8..26).map(ring).collect(), &Run::default()).unwrap();
    let query = edited(&index.graphs()[11], 0.0, random);
    assert_eq!(index.search(&query, 1, None, &Run::default()).unwrap()[0].distance, 0);
}

#[test]
fn the_number_of_threads_does_not_change_the_hits() {
    let [one, three] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let index = index_of([14; 200].into_iter(), Direction::Undirected, 7);
            let queries = [0, 1].map(|k| edited(&index.graphs()[k], 0.3, &mut seeded(8)));
            index.search_each(&queries.each_ref(), 4, None, &Run::default()).unwrap()
        })
    });
    assert_eq!(one, three);
}

#[test]
fn a_search_without_time_answers_and_a_wrong_query_is_refused() {
    let (index, run) = (index_of(20..24, Direction::Directed, 9), Run::default());
    let query = edited(&index.graphs()[0], 0.2, &mut seeded(10));
    let hurried = run.clone().with_time_limit(Duration::ZERO);
    assert_eq!(index.search(&query, 2, None, &hurried).unwrap().len(), 2);
    assert!(index.search(&query, 2, Some(&Umeyama::default()), &run).is_err());
    for (nodes, direction) in
        [(5, Direction::Undirected), (0, Direction::Directed), (2001, Direction::Directed)]
    {
        let query = Graph::from_edges(nodes, direction, []).unwrap();
        assert!(index.search(&query, 1, None, &run).is_err());
    }
    assert!(Index::new(Vec::new(), &run).is_err());
}
