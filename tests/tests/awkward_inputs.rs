//! Each named method answers or refuses whatever it is given, and never fails in between.

use std::time::Duration;

use graphmatch::Direction::{Directed, Undirected};
use graphmatch::generate::{Pair, erdos_renyi, scatter, with_random_weights};
use graphmatch::{Error, Graph, METHODS, Matcher, Method, Problem, Run, Stop, seeded};
use ndarray::Array2;

/// Every method but the default, and the settings that take another path through the code.
fn matchers() -> Vec<(String, Box<dyn Matcher>)> {
    let variants: [(&str, &[(&str, &str)]); 9] = [
        ("sdp", &[("solver", "cone"), ("embedding", "laplacian-eigenmap")]),
        ("sdp", &[("solver", "linear"), ("embedding", "heat-kernel"), ("dimensions", "1")]),
        ("sdp", &[("embedding", "commute-time"), ("alignment", "signs")]),
        ("softassign", &[("degrees", "true")]),
        ("kernel-softassign", &[("combine", "true")]),
        ("kernel-softassign", &[("energy", "kernel")]),
        ("kernel-softassign", &[("kernel", "inverse-cosine"), ("laplacian", "combinatorial")]),
        ("kernel-softassign", &[("kernel", "diffusion"), ("scaled", "true")]),
        ("kernel-softassign", &[("kernel", "regularised"), ("beta", "1e6")]),
    ];
    let plain = METHODS[1..].iter().map(|method| (method.name(), &[][..]));
    let build = |(name, changes): (&str, &[(&str, &str)])| {
        (format!("{name} {changes:?}"), Method::named(name).unwrap().build(changes).unwrap())
    };
    plain.chain(variants).map(build).collect()
}

fn awkward_graphs() -> Vec<Graph> {
    let plain = |nodes, edges: &[_]| Graph::from_edges(nodes, Undirected, edges.to_vec());
    let path = |[x, y, z]: [f64; 3]| {
        Graph::from_weighted_edges(4, Undirected, [(0, 1, x), (1, 2, y), (2, 3, z)])
    };
    let graphs = [
        plain(1, &[]),
        plain(5, &[]),
        plain(3, &[(0, 0), (1, 1)]),
        plain(7, &[(0, 1), (1, 1), (2, 3), (3, 4), (4, 2)]),
        erdos_renyi(6, 1.0, Undirected, &mut seeded(1)),
        path([f64::MAX, f64::MAX, 1.0]),
        path([5e-324, 1e-300, 1.0]),
        path([5e-324; 3]),
        path([0.0; 3]),
        path([-1.0, 2.0, f64::MIN]),
        Graph::from_points(Array2::zeros((1, 2))),
        Graph::from_points(Array2::ones((4, 2))),
        Graph::from_points(Array2::from_shape_fn((5, 2), |(k, _)| k as f64 * 1e-310)),
        Graph::from_points((scatter(6, 2, &mut seeded(1)) - 0.5) * f64::MAX),
        Graph::from_points(scatter(4, 3, &mut seeded(1))),
    ];
    graphs.map(Result::unwrap).into()
}

/// Small graphs with points and edges, which every method takes.
fn meshes(nodes: usize) -> Pair {
    let points = scatter(nodes, 2, &mut seeded(2));
    let mesh = graphmatch::delaunay::delaunay_graph(points.view()).unwrap();
    Pair::overlapping(&mesh, [0.9; 2], &mut seeded(3)).unwrap()
}

#[test]
fn degenerate_graphs_get_a_full_matching_or_a_refusal() {
    let graphs = awkward_graphs();
    for (name, matcher) in matchers() {
        for (a, b) in graphs.iter().flat_map(|a| graphs.iter().map(move |b| (a, b))) {
            match matcher.solve(&Problem::new(a, b).unwrap(), &Run::default()) {
                Ok(solution) => {
                    assert_eq!(solution.matching().len(), a.node_count().min(b.node_count()));
                    assert_eq!(solution.confidence(0), None, "{name}");
                }
                Err(Error::Unsupported { method, .. }) => assert!(name.starts_with(method)),
                Err(error) => panic!("{name}: {error}\n{a:?}\n{b:?}"),
            }
        }
    }
}

#[test]
fn an_absurd_setting_gets_an_answer_or_an_explanation() {
    let pair = meshes(8);
    let problem = Problem::new(&pair.a, &pair.b).unwrap();
    let values = ["0", "-1", "1", "1e-300", "1e-6", "20", "60", "1e6", "1e308", "4000000000"];
    for method in &METHODS[1..] {
        for setting in method.settings() {
            for value in values {
                let matcher = method.build(&[(&setting.name, value)]);
                match matcher.and_then(|matcher| matcher.solve(&problem, &Run::default())) {
                    Ok(solution) => assert!(!solution.matching().is_empty()),
                    Err(Error::Invalid(message)) => assert!(message.contains('`'), "{message}"),
                    Err(error) => panic!("{} {setting:?} {value}: {error}", method.name()),
                }
            }
        }
    }
}

#[test]
fn a_graph_past_the_limit_is_refused() {
    let huge = Graph::from_points(Array2::zeros((100_000, 2))).unwrap();
    for (name, matcher) in matchers() {
        let refusal = matcher.solve(&Problem::new(&huge, &huge).unwrap(), &Run::default());
        assert!(matches!(refusal, Err(Error::Unsupported { .. })), "{name}");
    }
}

#[test]
fn a_run_without_time_still_gives_a_full_matching() {
    let pair = meshes(20);
    let run = Run::default().with_time_limit(Duration::ZERO);
    for (name, matcher) in matchers() {
        let solution = matcher.solve(&Problem::new(&pair.a, &pair.b).unwrap(), &run).unwrap();
        assert_eq!((solution.matching().len(), solution.stop()), (18, Stop::TimeLimit), "{name}");
    }
}

/// In a complete graph, only the direction or the weights tell the nodes apart.
#[test]
fn direction_and_weights_are_used_or_refused() {
    let edges = || (0..8).flat_map(|from| (0..from).map(move |to| (from, to)));
    let plain = Graph::from_edges(8, Undirected, edges()).unwrap();
    let graphs = [
        Graph::from_edges(8, Directed, edges()).unwrap(),
        with_random_weights(&plain, &mut seeded(1)).unwrap(),
    ];
    for pair in graphs.map(|graph| Pair::copies(&graph, &mut seeded(4)).unwrap()) {
        for method in &METHODS[1..] {
            let problem = Problem::new(&pair.a, &pair.b).unwrap();
            match method.build(&[]).unwrap().solve(&problem, &Run::default()) {
                Ok(solution) => assert_eq!(solution.matching(), &pair.truth, "{}", method.name()),
                Err(error) => assert!(matches!(error, Error::Unsupported { .. }), "{error}"),
            }
        }
    }
}

#[test]
fn the_number_of_threads_does_not_change_the_answer() {
    let pair = meshes(60);
    let problem = Problem::new(&pair.a, &pair.b).unwrap();
    let pools = [1, 3].map(|count| rayon::ThreadPoolBuilder::new().num_threads(count).build());
    for (name, matcher) in matchers() {
        let solve = || matcher.solve(&problem, &Run::default()).unwrap();
        let [one, three] = pools.each_ref().map(|pool| pool.as_ref().unwrap().install(solve));
        assert_eq!(one, three, "{name}");
    }
}
