//! Alignments of shuffled copies, in which a node's name says which it is.

use std::time::Duration;

use gm_baselines::Faq;
use gm_collection::{Alignment, align, match_pairs};
use gm_core::{
    Direction, Graph, Matcher, Matching, Node, Problem, Random, Result, Run, Solution, Stop, seeded,
};
use gm_generate::{Pair, erdos_renyi, jittered, posed, scatter, thinned};
use gm_infer::Infer;

/// A shuffled `share` of the nodes, each named by its index in `graph`.
fn part(graph: Graph, share: f64, random: &mut Random) -> Graph {
    let names = graph.nodes().map(|node| node.to_string()).collect::<Vec<_>>();
    let named = graph.with_names(names.iter().map(String::as_str).collect()).unwrap();
    Pair::overlapping(&named, [share; 2], random).unwrap().a
}

fn noisy_copies(count: usize, direction: Direction, share: f64, seed: u64) -> Vec<Graph> {
    let random = &mut seeded(seed);
    let graph = erdos_renyi(40, 0.25, direction, random).unwrap();
    (0..count).map(|_| part(thinned(&graph, 0.04, random).unwrap(), share, random)).collect()
}

/// Also checks that every node is in exactly one row.
fn aligned(graphs: &[Graph], matcher: &dyn Matcher, run: &Run) -> Alignment {
    let alignment = align(&graphs.iter().collect::<Vec<_>>(), matcher, run).unwrap();
    for (column, graph) in graphs.iter().enumerate() {
        let mut nodes: Vec<Node> = alignment.rows().iter().filter_map(|row| row[column]).collect();
        nodes.sort_unstable();
        assert!(nodes.into_iter().eq(graph.nodes()));
    }
    alignment
}

#[track_caller]
fn assert_true_rows(graphs: &[Graph], alignment: &Alignment) {
    let mut seen = std::collections::HashSet::new();
    for row in alignment.rows() {
        let mut names: Vec<_> =
            row.iter().zip(graphs).filter_map(|(node, graph)| Some(graph.name((*node)?))).collect();
        names.dedup();
        assert!(names.len() == 1 && seen.insert(names[0].clone()), "{names:?}");
    }
}

#[test]
fn copies_that_each_lack_some_nodes_get_one_row_for_each_node() {
    for direction in [Direction::Directed, Direction::Undirected] {
        let graphs = noisy_copies(5, direction, 0.95, 1);
        assert_true_rows(&graphs, &aligned(&graphs, &Infer::default(), &Run::default()));
    }
}

#[test]
fn more_point_sets_than_are_all_paired_are_aligned() {
    let random = &mut seeded(2);
    let points = scatter(15, 2, random);
    let view = |_| {
        let moved = posed(jittered(points.view(), 0.002, random).view(), random);
        part(Graph::from_points(moved).unwrap(), 1.0, random)
    };
    let graphs: Vec<_> = (0..16).map(view).collect();
    let alignment = aligned(&graphs, &Infer::default(), &Run::default());
    assert_true_rows(&graphs, &alignment);
    assert!(alignment.support().iter().all(|support| support.unwrap() > 0.8));
}

/// Pairs equal names, but gives nonsense if the two graphs' edges add up to a multiple of three.
struct Unreliable;

impl Matcher for Unreliable {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        let (a, b) = (problem.a(), problem.b());
        let fails = (a.edge_count() + b.edge_count()).is_multiple_of(3);
        let partner = |x| b.nodes().find(|&y| if fails { x == y } else { a.name(x) == b.name(y) });
        let pairs = a.nodes().filter_map(|x| Some((x, partner(x)?)));
        Ok(Solution::new(
            problem,
            Matching::from_pairs(a.node_count(), b.node_count(), pairs)?,
            run,
        ))
    }
}

#[test]
fn failed_pairs_are_overruled_and_lower_the_support() {
    let graphs = noisy_copies(7, Direction::Undirected, 1.0, 3);
    let alignment = aligned(&graphs, &Unreliable, &Run::default());
    assert_true_rows(&graphs, &alignment);
    assert!(alignment.support().iter().any(|support| support.unwrap() < 0.9));
}

#[test]
fn the_number_of_threads_does_not_change_an_alignment() {
    let graphs = noisy_copies(5, Direction::Undirected, 0.8, 4);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| aligned(&graphs, &Faq::default(), &Run::default()))
    });
    assert_eq!(one, three);
}

#[test]
fn a_run_without_time_or_edges_still_places_every_node() {
    let graphs = noisy_copies(4, Direction::Directed, 0.9, 5);
    let hurried = Run::default().with_time_limit(Duration::ZERO);
    assert_eq!(aligned(&graphs, &Infer::default(), &hurried).stop(), Stop::TimeLimit);
    let bare = [1, 3, 2].map(|nodes| Graph::from_edges(nodes, Direction::Undirected, []).unwrap());
    aligned(&bare, &Infer::default(), &Run::default());
    assert!(align(&[&bare[0]], &Infer::default(), &Run::default()).is_err());
}

#[test]
fn a_batch_gives_the_answers_of_separate_calls_in_order() {
    let graphs = noisy_copies(6, Direction::Undirected, 0.9, 6);
    let mut problems: Vec<_> =
        graphs.windows(2).map(|two| Problem::new(&two[0], &two[1]).unwrap()).collect();
    problems[1] = problems[1].clone().with_forbidden_pairs([(0, 0)]).unwrap();
    let (matcher, run) = (Faq::default(), Run::default());
    let separate: Vec<_> = problems.iter().map(|problem| matcher.solve(problem, &run)).collect();
    assert!(separate[1].is_err());
    assert_eq!(match_pairs(&problems, &matcher, &run), separate);
}
