//! Pair files, and answers written and read back.

use std::io;

use gm_core::{Candidate, Direction, Graph, Matching, Problem, Run, Solution};
use gm_io::{Destination, PairFile, TableStyle, read_pairs, write_json, write_table};

fn named(names: &[&str]) -> Graph {
    let graph = Graph::from_edges(names.len(), Direction::Undirected, []).unwrap();
    graph.with_names(names.iter().collect()).unwrap()
}

fn pairs_in(text: impl AsRef<[u8]>, a: &Graph, b: &Graph) -> Result<PairFile, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    read_pairs(file.path(), a, b).map_err(|error| error.to_string())
}

#[test]
fn every_spelling_of_a_pair_file_gives_the_same_pairs() {
    let (a, b) = (named(&["a", "p q", "r"]), named(&["s", "b"]));
    for text in [
        "a b\n\"p q\" s\n",
        "p q\ts\r\na\tb\r\nr\t\r\na\tb\r\n",
        "a,b,confidence\na,b,1\np q,s,0.5\nr,,\n",
        "My pairs\n\nTarget;Source\nb;a\ns;p q\n",
    ] {
        let pairs: Vec<_> = pairs_in(text, &a, &b).unwrap().matching.pairs().collect();
        assert_eq!(pairs, [(0, 1), (1, 0)], "{text:?}");
    }
}

#[test]
fn unknown_names_and_second_partners_are_refused() {
    let (a, b) = (named(&["p", "q"]), named(&["s", "t"]));
    for (text, words) in [
        ("p s\nq tt\n", "line 2: `tt` is no node of the second graph"),
        ("s p\n", "swapped"),
        ("p s\n\np t\n", "line 3: `p` already has another partner, on line 1"),
        ("p s\nq s\n", "line 2: `s` already has another partner, on line 1"),
        ("p s t\n", "two names"),
    ] {
        let message = pairs_in(text, &a, &b).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

fn solution(problem: &Problem, probabilities: &[(u32, f32)]) -> Solution {
    let (nodes_a, nodes_b) = (problem.a().node_count(), problem.b().node_count());
    let matching = Matching::from_pairs(nodes_a, nodes_b, (1..nodes_a as u32).zip(0..)).unwrap();
    let list = probabilities.iter().map(|&(node, probability)| Candidate { node, probability });
    Solution::new(problem, matching, &Run::default()).with_candidates(vec![list.collect(); nodes_a])
}

#[test]
fn a_table_of_awkward_names_reads_back_and_holds_no_formula() {
    let graph = named(&["a", "=1+1", "'=1+1", "#tag", "x,y", "6\" nail", "tab\there", "-3", "b"]);
    let problem = Problem::new(&graph, &graph).unwrap();
    let solution = solution(&problem, &[(0, 0.899_99)]);
    for style in [TableStyle::Tsv, TableStyle::Csv] {
        let mut table = Vec::new();
        write_table(&mut table, &problem, &solution, style).unwrap();
        let read = pairs_in(&table, &graph, &graph).unwrap();
        assert_eq!(&read.matching, solution.matching());
        assert_eq!(read.candidates.unwrap()[1][0].probability, 0.8999);
        let table = String::from_utf8(table).unwrap();
        assert_eq!(table.lines().count(), 1 + 9 + 1);
        assert_eq!(table.contains("\n=1+1"), style == TableStyle::Tsv);
    }
}

#[test]
fn the_json_lists_other_likely_partners() {
    let (a, b) = (named(&["p", "q"]), named(&["s", "t", "u"]));
    let problem = Problem::new(&a, &b).unwrap();
    let mut text = Vec::new();
    let solution = solution(&problem, &[(0, 0.75), (2, 0.125), (1, 0.001)]);
    write_json(&mut text, &problem, &solution, serde_json::json!({"extra": 1})).unwrap();
    let document: serde_json::Value = serde_json::from_slice(&text).unwrap();
    let expected = serde_json::json!({
        "a": "q", "b": "s", "confidence": 0.75, "alternatives": [{"b": "u", "probability": 0.125}]
    });
    assert_eq!((&document["pairs"][1], &document["extra"]), (&expected, &1.into()));
    assert!(document["pairs"][0]["b"].is_null() && document["pairs"][3]["a"].is_null());
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pairs.tsv");
    std::fs::write(&path, "old").unwrap();
    let destination = Destination::check(&path).unwrap();
    let failing =
        |out: &mut dyn io::Write| out.write_all(b"half").and(Err(io::Error::other("full")));
    assert!(destination.write(failing).is_err());
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    destination.write(|out| out.write_all(b"new")).unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), b"new");
    assert!(Destination::check(folder.path()).is_err());
    assert!(Destination::check(&folder.path().join("missing/pairs.tsv")).is_err());
}
