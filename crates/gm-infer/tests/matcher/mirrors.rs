use gm_core::Direction::{Directed, Undirected};
use gm_core::{Attribute, Finding, Graph, Names, Node, seeded};
use gm_delaunay::delaunay_graph;
use gm_generate::{Pair, power_law, scatter};

use rand::RngExt;

use crate::{problem, random_graph, solve, sure_pairs, thinned};

/// Two copies of `half`, between which one edge in `crossing` leads to the other side.
fn with_two_sides(half: &Graph, crossing: usize) -> Graph {
    let side = half.node_count() as Node;
    let edges = half.edges().enumerate().flat_map(|(k, (x, y, _))| {
        let shift = if k % crossing == 0 { side } else { 0 };
        [(x, y + shift), (x + side, y + side - shift)]
    });
    Graph::from_edges(2 * half.node_count(), half.direction(), edges).unwrap()
}

#[test]
fn a_mirror_image_takes_its_share_of_the_confidence_until_a_pair_is_known() {
    let half = power_law(100, 900, 2.5, Directed, &mut seeded(10)).unwrap();
    let pair = thinned(&with_two_sides(&half, 4), 0.15);
    let solution = solve(&problem(&pair));
    assert_eq!(solution.findings(), [Finding::RivalAnswer]);
    assert_eq!(solution.sure_pairs(), Some(0));

    let hub = pair.truth.pairs().max_by_key(|&(i, _)| pair.a.neighbours(i).len());
    let (right, wrong) =
        sure_pairs(&solve(&problem(&pair).with_known_pairs(hub).unwrap()), &pair.truth);
    assert!(right > 180 && wrong < 3, "{right} {wrong}");
}

#[test]
fn a_mirror_image_is_found_by_every_kind_of_start() {
    let points = scatter(300, 2, &mut seeded(1));
    let halves = [
        ("dense", power_law(400, 4000, 2.5, Directed, &mut seeded(2)).unwrap(), 0.1),
        ("hubs", power_law(1500, 12_000, 2.5, Undirected, &mut seeded(3)).unwrap(), 0.1),
        ("no hubs", random_graph(3500, 12.0, Undirected, 4), 0.05),
        ("mesh", delaunay_graph(points.view()).unwrap(), 0.02),
    ];
    for (kind, half, loss) in halves {
        for seed in 0..3 {
            let pair = Pair::thinned(&with_two_sides(&half, 50), loss, &mut seeded(seed)).unwrap();
            let solution = solve(&problem(&pair));
            assert_eq!(solution.findings(), [Finding::RivalAnswer], "{kind} {seed}");
            assert!(solution.sure_pairs().unwrap() * 100 < half.node_count(), "{kind} {seed}");
        }
    }
}

#[test]
fn a_few_known_pairs_or_an_attribute_choose_the_side_of_a_large_graph() {
    let half = power_law(400, 8000, 2.5, Directed, &mut seeded(2)).unwrap();
    let sides: Names = ["left", "right"].into_iter().flat_map(|side| [side; 400]).collect();
    let graph = with_two_sides(&half, 4);
    for (seed, known) in (0..8).zip([3, 0].repeat(4)) {
        let random = &mut seeded(seed);
        let [a, b] = [(); 2].map(|()| {
            let copy = gm_generate::thinned(&graph, 0.1, random).unwrap();
            match known {
                0 => copy.with_attribute("side", Attribute::Categories(sides.clone())).unwrap(),
                _ => copy,
            }
        });
        let pair = Pair::shuffled(&a, &b, 800, random).unwrap();
        let problem = problem(&pair).with_known_pairs(pair.truth.pairs().take(known)).unwrap();
        let (right, wrong) = sure_pairs(&solve(&problem), &pair.truth);
        assert!(right > 780 && wrong == 0, "{seed} {known}: {right} {wrong}");
    }
}

#[test]
fn a_prior_that_is_noise_does_not_choose_a_side() {
    let half = power_law(100, 900, 2.5, Directed, &mut seeded(10)).unwrap();
    let pair = thinned(&with_two_sides(&half, 4), 0.15);
    let mut random = seeded(1);
    let scores = (0..1000).map(|k| (k % 200, random.random_range(0..200), random.random()));
    let solution = solve(&problem(&pair).with_prior(scores).unwrap());
    assert!(solution.unused_knowledge().eq(["the prior"]));
    assert_eq!(solution.matching(), solve(&problem(&pair)).matching());
}
