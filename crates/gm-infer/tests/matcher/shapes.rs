use gm_core::Direction::Undirected;
use gm_core::{Graph, Node, Status, accuracy, seeded};
use gm_delaunay::delaunay_graph;
use gm_generate::{Pair, jittered, scatter};

use crate::{problem, random_graph, solve, sure_pairs};

fn copies(nodes: Node, edge: impl Fn(Node) -> (Node, Node)) -> Pair {
    let edges = (0..nodes).map(edge).filter(|edge| edge.0 != edge.1);
    let graph = Graph::from_edges(nodes as usize, Undirected, edges).unwrap();
    Pair::copies(&graph, &mut seeded(1)).unwrap()
}

#[test]
fn a_node_that_could_be_any_of_k_has_confidence_one_in_k() {
    let (cycle, star) = (copies(8, |k| (k, (k + 1) % 8)), copies(6, |k| (0, k)));
    for pair in [cycle, star] {
        let solution = solve(&problem(&pair));
        assert_eq!(solution.status(), Status::Optimal);
        for i in pair.a.nodes() {
            let degree = |node| pair.a.neighbours(node).len();
            let alike = pair.a.nodes().filter(|&other| degree(other) == degree(i)).count();
            assert!((solution.confidence(i).unwrap() * alike as f32 - 1.0).abs() < 1e-4);
            assert_eq!(solution.candidates(i).unwrap().len(), alike);
        }
    }
}

#[test]
fn a_jittered_mesh_is_matched_without_its_coordinates() {
    let mut random = seeded(2);
    let points = scatter(300, 2, &mut random);
    let moved = jittered(points.view(), 0.002, &mut random);
    let [a, b] = [points, moved].map(|points| {
        let mesh = delaunay_graph(points.view()).unwrap();
        Graph::from_edges(300, Undirected, mesh.edges().map(|edge| (edge.0, edge.1))).unwrap()
    });
    let pair = Pair::shuffled(&a, &b, 300, &mut random).unwrap();
    let solution = solve(&problem(&pair));
    assert!(accuracy(solution.matching(), &pair.truth) > 0.93);
    assert!(sure_pairs(&solution, &pair.truth).1 <= 3);
}

#[test]
fn a_connected_piece_is_placed_with_all_its_edges() {
    let graph = random_graph(1000, 8.0, Undirected, 3);
    let mut piece = vec![0];
    for next in 0..30 {
        let fresh = graph.neighbours(piece[next]).iter().filter(|node| !piece.contains(node));
        piece.extend(fresh.take(3).copied().collect::<Vec<_>>());
    }
    let small = graph.subgraph(&piece[..30]).unwrap();
    let pair = Pair::shuffled(&small, &graph, 0, &mut seeded(4)).unwrap();
    assert_eq!(solve(&problem(&pair)).edges_kept(), small.edge_count());
}
