use gm_core::Direction::{Directed, Undirected};
use gm_core::{Attribute, Finding, Graph, Node, Random, accuracy, seeded};
use gm_generate::{Pair, jittered, power_law, scatter};
use ndarray::Array2;
use rand::RngExt;

use crate::{problem, random_graph, solve, sure_pairs, thinned};

fn numbers(values: Array2<f64>) -> Attribute {
    Attribute::Numbers(values.mapv(|x| x as f32))
}

fn words(nodes: usize, mut word: impl FnMut(usize) -> usize) -> Attribute {
    Attribute::Categories((0..nodes).map(|node| word(node).to_string()).collect())
}

/// Two shuffled copies of `graph` that each lose edges, and have one attribute.
fn described(graph: &Graph, loss: f64, values: [Attribute; 2], random: &mut Random) -> Pair {
    let [a, b] = values.map(|values| {
        gm_generate::thinned(graph, loss, random).unwrap().with_attribute("kind", values).unwrap()
    });
    Pair::shuffled(&a, &b, graph.node_count(), random).unwrap()
}

fn cycle(nodes: Node) -> Graph {
    Graph::from_edges(nodes as usize, Undirected, (0..nodes).map(|k| (k, (k + 1) % nodes))).unwrap()
}

#[test]
fn each_kind_of_attribute_finds_what_the_edges_alone_cannot() {
    for nodes in [300, 1600] {
        let mut random = seeded(1);
        let graph = random_graph(nodes, 8.0, Undirected, 2);
        let alone = thinned(&graph, 0.3);
        assert!(accuracy(solve(&problem(&alone)).matching(), &alone.truth) < 0.2);
        let [number, vector] = [1, 8].map(|width| scatter(nodes, width, &mut random));
        let attributes = [
            [0, 1].map(|_| words(nodes, |node| node % (nodes / 4))),
            [number.mapv(|x| (5.0 * x).exp()), number].map(numbers),
            [jittered(vector.view(), 0.12, &mut random), vector].map(numbers),
        ];
        for (kind, values) in attributes.into_iter().enumerate() {
            let pair = described(&graph, 0.3, values, &mut random);
            let (right, wrong) = sure_pairs(&solve(&problem(&pair)), &pair.truth);
            assert!(
                right * 10 > nodes * 8 && wrong * 50 < right,
                "{nodes} {kind}: {right} {wrong}"
            );
        }
    }
}

#[test]
fn knowledge_that_is_noise_is_named_and_changes_nothing() {
    let mut random = seeded(3);
    let graph = power_law(300, 1200, 2.5, Undirected, &mut random).unwrap();
    let plain = thinned(&graph, 0.1);
    let expected = solve(&problem(&plain));
    let mut pair = plain.clone();
    for side in [&mut pair.a, &mut pair.b] {
        let colours = words(300, |_| random.random_range(0..4));
        let noisy = side.clone().with_attribute("colour", colours).unwrap();
        *side = noisy.with_attribute("place", numbers(scatter(300, 3, &mut random))).unwrap();
    }
    let score = |_| (random.random_range(0..300), random.random_range(0..300), random.random());
    let solution = solve(&problem(&pair).with_prior((0..3000).map(score)).unwrap());
    assert_eq!(solution.matching(), expected.matching());
    let unused = ["the attribute `colour`", "the attribute `place`", "the prior"];
    assert_eq!(solution.findings(), unused.map(|name| Finding::UnusedKnowledge(name.into())));
}

#[test]
fn a_prior_on_any_scale_settles_a_symmetric_graph() {
    let pair = Pair::copies(&cycle(50), &mut seeded(4)).unwrap();
    for scale in [1e-9, 1e9] {
        let mut random = seeded(5);
        let mut scores: Vec<_> =
            pair.truth.pairs().map(|(i, a)| (i, a, -scale * random.random::<f64>())).collect();
        scores.extend(
            (0..200).map(|k| {
                (k % 50, random.random_range(0..50), -2.0 * scale * random.random::<f64>())
            }),
        );
        let solution = solve(&problem(&pair).with_prior(scores).unwrap());
        assert_eq!(sure_pairs(&solution, &pair.truth), (50, 0));
    }
}

#[test]
fn a_prior_alone_matches_nodes_without_edges() {
    let alone = Graph::from_edges(3, Undirected, []).unwrap();
    let problem =
        gm_core::Problem::new(&alone, &alone).unwrap().with_known_pairs([(2, 0)]).unwrap();
    let scores = [(0, 2, 0.9), (0, 1, 0.1), (1, 1, 0.8), (1, 0, 0.9)];
    let solution = solve(&problem.with_prior(scores).unwrap());
    assert_eq!(solution.matching().pairs().collect::<Vec<_>>(), [(0, 2), (1, 1), (2, 0)]);
}

#[test]
fn an_attribute_leaves_the_symmetry_that_it_does_not_break() {
    let marks = [0, 1].map(|_| words(12, |node| usize::from(node % 6 == 0)));
    let pair = described(&cycle(12), 0.0, marks, &mut seeded(6));
    let solution = solve(&problem(&pair));
    let mut confidences: Vec<f32> =
        pair.a.nodes().map(|i| solution.confidence(i).unwrap()).collect();
    confidences.sort_by(f32::total_cmp);
    assert_eq!(confidences, [[0.25; 8].as_slice(), &[0.5; 4]].concat());
}

#[test]
fn an_attribute_chooses_between_mirror_images() {
    let half = random_graph(80, 8.0, Undirected, 7);
    let sides = half.edges().flat_map(|(x, y, _)| [(x, y), (x + 80, y + 80)]);
    let graph =
        Graph::from_edges(160, Undirected, sides.chain((0..80).map(|k| (k, k + 80)))).unwrap();
    for seed in 0..4 {
        let pair = described(
            &graph,
            0.05,
            [0, 1].map(|_| words(160, |node| node / 80)),
            &mut seeded(seed),
        );
        assert!(accuracy(solve(&problem(&pair)).matching(), &pair.truth) > 0.97, "{seed}");
    }
}

#[test]
fn forbidden_pairs_can_leave_one_choice() {
    let pair = Pair::copies(&cycle(7), &mut seeded(8)).unwrap();
    let others = |(i, a): (Node, Node)| (0..7).filter(move |&b| b != a).map(move |b| (i, b));
    let problem = problem(&pair).with_forbidden_pairs(pair.truth.pairs().take(2).flat_map(others));
    assert_eq!(solve(&problem.unwrap()).matching(), &pair.truth);
}

#[test]
fn kinds_of_edge_tell_apart_the_nodes_of_a_complete_graph() {
    for direction in [Undirected, Directed] {
        let mut random = seeded(9);
        let complete = random_graph(40, 40.0, direction, 0);
        let kinds: Vec<_> =
            complete.edges().map(|(x, y, _)| (x, y, random.random_range(0..3))).collect();
        let [a, b] = [["red", "green", "blue"], ["Red", "Green", "Blue"]].map(|names| {
            let kinds: Vec<_> = kinds
                .iter()
                .map(|&(x, y, kind)| (x, y, (kind + usize::from(random.random_bool(0.05))) % 3))
                .collect();
            let layer = |kind: usize| {
                let edges = kinds.iter().filter(|edge| edge.2 == kind).map(|edge| (edge.0, edge.1));
                (names[kind].to_owned(), Graph::from_edges(40, direction, edges).unwrap())
            };
            Graph::from_layers((0..3).map(layer).collect()).unwrap()
        });
        let pair = Pair::shuffled(&a, &b, 40, &mut random).unwrap();
        assert_eq!(sure_pairs(&solve(&problem(&pair)), &pair.truth), (40, 0));
    }
}

#[test]
fn a_wrong_known_pair_is_kept_and_named() {
    let pair = thinned(&random_graph(300, 10.0, Undirected, 10), 0.1);
    let wrong = (0, pair.truth.partner_of_a(1).unwrap());
    let known = pair.truth.pairs().skip(2).take(30).chain([wrong]);
    let solution = solve(&problem(&pair).with_known_pairs(known).unwrap());
    assert_eq!(solution.matching().partner_of_a(0), Some(wrong.1));
    assert_eq!(solution.findings(), [Finding::ContradictedPair { a: 0, b: wrong.1 }]);
}

#[test]
fn an_attribute_tells_the_corners_of_a_square_apart() {
    let square =
        Graph::from_points(ndarray::array![[0., 0.], [1., 0.], [1., 1.], [0., 1.]]).unwrap();
    let square = square.with_attribute("corner", words(4, |node| node)).unwrap();
    let pair = Pair::copies(&square, &mut seeded(11)).unwrap();
    assert_eq!(solve(&problem(&pair)).matching(), &pair.truth);
}
