use std::collections::{BTreeSet, HashSet};

use gm_core::{Direction, Graph, Node, Problem, Random, Run, seeded};
use gm_exact::{Isomorphism, isomorphism, orbits, placements, refine_colours};
use gm_generate::Pair;
use rand::RngExt;

const DRAWS: u64 = 1500;

/// A graph with loops that is often symmetric: each edge is repeated around a turn of the nodes.
fn small_graph(nodes: Node, direction: Direction, weights: u32, random: &mut Random) -> Graph {
    let turn = random.random_range(0..nodes);
    let mut edges = BTreeSet::new();
    for _ in 0..random.random_range(0..=if turn == 0 { 3 * nodes } else { 4 }) {
        let [from, to, weight] = [nodes, nodes, weights].map(|end| random.random_range(0..end));
        edges.extend(
            (0..nodes).map(|k| ((from + k * turn) % nodes, (to + k * turn) % nodes, weight)),
        );
    }
    let edges = edges.into_iter().map(|(from, to, weight)| (from, to, 1.0 + f64::from(weight)));
    let graph = Graph::from_weighted_edges(nodes as usize, direction, edges).unwrap();
    let plain =
        Graph::from_edges(nodes as usize, direction, graph.edges().map(|(from, to, _)| (from, to)));
    Pair::copies(&if weights > 1 { graph } else { plain.unwrap() }, random).unwrap().a
}

fn setting(seed: u64) -> (Direction, Random) {
    ([Direction::Undirected, Direction::Directed][seed as usize % 2], seeded(seed))
}

/// Every one-to-one map of `a` into `b` that keeps weighted edges, and if `induced` their absence.
fn maps(a: &Graph, b: &Graph, induced: bool) -> Vec<Vec<Node>> {
    let (a, b) = (a.adjacency_matrix(), b.adjacency_matrix());
    let agrees = |own: f64, other: f64| own == other || (!induced && own == 0.0);
    let mut maps = vec![Vec::new()];
    for node in 0..a.nrows() {
        let longer = maps.iter().flat_map(|map: &Vec<usize>| {
            (0..b.nrows())
                .filter(|image| !map.contains(image))
                .map(|image| [map, &[image][..]].concat())
        });
        let fits = |map: &Vec<usize>| {
            (0..=node).all(|k| {
                agrees(a[[k, node]], b[[map[k], map[node]]])
                    && agrees(a[[node, k]], b[[map[node], map[k]]])
            })
        };
        maps = longer.filter(fits).collect();
    }
    maps.into_iter().map(|map| map.into_iter().map(|image| image as Node).collect()).collect()
}

#[test]
fn orbits_are_those_of_all_symmetries() {
    for seed in 0..DRAWS {
        let (direction, mut random) = setting(seed);
        let graph = small_graph(
            random.random_range(1..=7),
            direction,
            random.random_range(1..=2),
            &mut random,
        );
        let fixed = &[0][..usize::from(seed % 3 == 0)];
        let mut symmetries = maps(&graph, &graph, true);
        symmetries.retain(|map| fixed.iter().all(|&node| map[node as usize] == node));
        let classes = orbits(&graph, fixed, &Run::default());
        for node in graph.nodes() {
            let orbit: BTreeSet<_> = symmetries.iter().map(|map| map[node as usize]).collect();
            assert!(orbit.iter().eq(classes.class_of(node)), "seed {seed}");
        }
    }
}

#[test]
fn refinement_agrees_with_recolouring_round_by_round() {
    for seed in 0..DRAWS / 5 {
        let (direction, mut random) = setting(seed);
        let graph = gm_generate::erdos_renyi(60, 0.02, direction, &mut random).unwrap();
        let mut colours = vec![0; 60];
        for _ in graph.nodes() {
            let views = graph.nodes().map(|node| {
                [graph.outgoing(), graph.incoming()].map(|side| {
                    let mut around: Vec<_> =
                        side.neighbours(node).iter().map(|&end| colours[end as usize]).collect();
                    around.sort_unstable();
                    around
                })
            });
            let views: Vec<_> = views.collect();
            colours = views
                .iter()
                .map(|view| views.iter().position(|other| other == view).unwrap() as Node)
                .collect();
        }
        let classes = refine_colours(&graph, &[], &Run::default());
        assert!(graph.nodes().map(|node| classes.class_of(node)[0]).eq(colours), "seed {seed}");
    }
}

#[test]
fn an_isomorphism_is_found_exactly_when_there_is_one() {
    for seed in 0..DRAWS {
        let (direction, mut random) = setting(seed);
        let a = small_graph(6, direction, 1, &mut random);
        let b = if seed % 4 < 2 {
            Pair::copies(&a, &mut random).unwrap().b
        } else {
            small_graph(6, direction, 1, &mut random)
        };
        let known = (seed % 3 == 0).then_some((0, 0));
        let mut all = maps(&a, &b, true);
        all.retain(|map| known.is_none() || map[0] == 0);
        match isomorphism(
            &Problem::new(&a, &b).unwrap().with_known_pairs(known).unwrap(),
            &Run::default(),
        ) {
            Isomorphism::Found { matching: found, is_unique } => {
                assert!(!is_unique || all.len() == 1, "seed {seed}");
                assert!(all.contains(&found.pairs().map(|pair| pair.1).collect()))
            }
            outcome => assert!(outcome == Isomorphism::Impossible && all.is_empty(), "seed {seed}"),
        }
    }
}

#[test]
fn every_placement_is_listed() {
    for seed in 0..DRAWS {
        let (direction, mut random) = setting(seed);
        let [a, b] = [4, 7].map(|nodes| small_graph(nodes, direction, 1, &mut random));
        let known: Vec<_> = [(1, 2), (3, 0)].into_iter().take(seed as usize % 3).collect();
        let [induced, any] = [true, false].map(|induced| {
            let all = maps(&a, &b, induced).into_iter();
            all.filter(|map| known.iter().all(|&(node, image)| map[node as usize] == image))
                .collect::<HashSet<_>>()
        });
        let found = placements(
            &Problem::new(&a, &b).unwrap().with_known_pairs(known).unwrap(),
            1000,
            &Run::default(),
        );
        assert!(found.exhaustive && found.induced != induced.is_empty(), "seed {seed}");
        let listed: HashSet<Vec<_>> =
            found.matchings.iter().map(|m| m.pairs().map(|pair| pair.1).collect()).collect();
        assert_eq!(listed.len(), found.matchings.len());
        assert_eq!(listed, if found.induced { induced } else { any }, "seed {seed}");
    }
}
