//! The picture and the page show the answer that they are given.

use gm_core::Direction::{Directed, Undirected};
use gm_core::{Candidate, Finding, Graph, Matching, Node, Problem, Run, Solution, seeded};
use gm_draw::{Report, Verdict};
use quick_xml::events::Event;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

const HOSTILE: &str = "</script><script>alert(1)</script>&\"'\u{1}";

/// `graph` in another order, and the matching that finds it again.
fn shuffled(graph: &Graph) -> (Graph, Matching) {
    let mut order: Vec<Node> = graph.nodes().collect();
    order.shuffle(&mut seeded(3));
    let matching = Matching::from_pairs(order.len(), order.len(), order.iter().copied().zip(0..));
    (graph.subgraph(&order).unwrap(), matching.unwrap())
}

fn rows(page: &str) -> Vec<Value> {
    let data = page.split_once("type=\"application/json\">").unwrap().1;
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

/// The values of one attribute on every element of a kind. Panics unless `svg` is well formed.
fn attribute(svg: &str, element: &str, name: &str) -> Vec<String> {
    let mut reader = quick_xml::Reader::from_str(svg);
    let events =
        std::iter::from_fn(|| Some(reader.read_event().unwrap()).filter(|x| *x != Event::Eof));
    let values = events.filter_map(|event| match event {
        Event::Start(tag) | Event::Empty(tag) if tag.name().0 == element => {
            Some(tag.try_get_attribute(name).unwrap()?.value.into())
        }
        _ => None,
    });
    values.collect()
}

#[test]
fn rows_count_each_pair_s_edges_and_names_stay_text() {
    let named = |edges: &[(Node, Node)]| {
        let graph = Graph::from_edges(4, Directed, edges.iter().copied()).unwrap();
        graph.with_names([HOSTILE, "q", "r", "s"].into_iter().collect()).unwrap()
    };
    let a = named(&[(0, 1), (1, 0), (2, 0), (0, 0), (0, 3)]);
    let (b, mut matching) = shuffled(&named(&[(0, 1), (1, 0), (0, 2), (0, 0), (0, 3)]));
    let spare = matching.unpair(3).unwrap();
    let partner = matching.partner_of_a(0).unwrap();
    let mut candidates = vec![Vec::new(); 4];
    candidates[0] = [(partner, 0.75), (spare, 0.25)]
        .map(|(node, probability)| Candidate { node, probability })
        .into();
    let problem = Problem::new(&a, &b).unwrap();
    let solution = Solution::new(&problem, matching, &Run::default())
        .with_candidates(candidates)
        .with_finding(Finding::ContradictedPair { a: 0, b: partner });
    let report = Report::new(&problem, &solution)
        .with_titles([HOSTILE.into(), HOSTILE.into()])
        .with_notes(vec![HOSTILE.into()]);

    let (page, picture) = (report.page(), report.picture());
    let rows = rows(&page);
    assert_eq!(rows.len(), 5);
    assert_eq!(
        *rows.iter().find(|row| row["a"] == HOSTILE).unwrap(),
        json!({"a": HOSTILE, "b": HOSTILE, "confidence": 0.75, "remark": "known, but contradicted",
            "kept": 3, "lost": 2, "new": 2, "alternatives": [["s", 0.25]],
            "supporters": [["q", "q"]], "supporter_count": 1})
    );
    assert_eq!((page.matches("<script").count(), page.matches("</script").count()), (2, 2));
    assert!(!picture.contains("<script") && !picture.contains('\u{1}'));
    assert_eq!(attribute(&picture, "circle", "data-row").len(), 8);
    assert!(["3 kept", "2 lost", "2 new", "3 unsure"].iter().all(|words| picture.contains(words)));
    assert!(Verdict::new(&problem, &solution).warnings[0].contains(HOSTILE));
}

#[test]
fn partners_share_a_place_and_a_ring_is_drawn_round() {
    const NODES: usize = 20;
    let ring = (0..NODES as Node).map(|node| (node, (node + 1) % NODES as Node));
    let a = Graph::from_edges(NODES, Undirected, ring).unwrap();
    let (b, matching) = shuffled(&a);
    let problem = Problem::new(&a, &b).unwrap();
    let picture =
        Report::new(&problem, &Solution::new(&problem, matching, &Run::default())).picture();
    let [x, y] = ["cx", "cy"].map(|name| {
        let values = attribute(&picture, "circle", name);
        assert_eq!(values[..NODES], values[NODES..2 * NODES]);
        let values = values[..NODES].iter().map(|value| value.parse::<f64>().unwrap());
        let mean = values.clone().sum::<f64>() / NODES as f64;
        values.map(|value| value - mean).collect::<Vec<_>>()
    });
    assert!(x.iter().zip(&y).all(|(x, y)| (220.0..290.0).contains(&x.hypot(*y))));
}

#[test]
fn a_large_answer_shows_a_stated_part_with_its_least_sure_pair() {
    const NODES: Node = 50_000;
    let edges = (1..NODES).map(|node| (node, node / 3));
    let a = Graph::from_edges(NODES as usize, Undirected, edges).unwrap();
    let (b, matching) = shuffled(&a);
    let candidates = matching.pairs().map(|(a, node)| {
        vec![Candidate { node, probability: if a == 43_211 { 0.1 } else { 1.0 } }]
    });
    let problem = Problem::new(&a, &b).unwrap();
    let solution = Solution::new(&problem, matching.clone(), &Run::default());
    let page = Report::new(&problem, &solution.with_candidates(candidates.collect())).page();
    assert!(page.contains("300 of 50000 pairs") && page.contains("of the 50000 rows"));
    assert!(page.len() < 3 << 20 && page.contains("<b>49999</b>"));
    assert!(rows(&page).iter().any(|row| row["a"] == "43211"));
}

#[test]
fn lone_nodes_and_extreme_points_have_finite_places() {
    let points = |rows: Vec<[f64; 2]>| Graph::from_points(rows.into()).unwrap();
    for a in [
        Graph::from_edges(1, Undirected, []).unwrap(),
        Graph::from_edges(3, Directed, [(1, 1)]).unwrap(),
        points(vec![[1.0, 1.0], [1.0, 1.0]]),
        points(vec![[f64::MIN, 1e-300], [f64::MAX, 0.0]]),
    ] {
        let (b, matching) = shuffled(&a);
        let problem = Problem::new(&a, &b).unwrap();
        let picture =
            Report::new(&problem, &Solution::new(&problem, matching, &Run::default())).picture();
        let places = ["cx", "cy"].map(|name| attribute(&picture, "circle", name)).concat();
        assert!(places.iter().all(|value| (-5.0..600.0).contains(&value.parse::<f64>().unwrap())));
    }
}
