use serde_json::json;

use crate::folder::Folder;

const MATRICES: &str = "3\n\n0 5 1\n5 0 2\n1 2 0\n\n0 3 1 3 0\n2 1 2 0\n";
const LISTS: &str = "c three pairs\np 2 2 3 1\na 2 1 1 -1\na 0 0 0 -1.5\na 1 0 1 -1\ne 0 2 4\n";

#[test]
fn both_kinds_of_problem_file_are_solved_and_proved() {
    let folder =
        Folder::with_graphs(MATRICES, LISTS).with("remark", &MATRICES.replacen('3', "3 24", 1));
    for (file, least) in [("a", json!(24)), ("remark", json!(24)), ("b", json!(-1.5))] {
        let document = folder.json(&format!("qap {file} --bound"));
        assert_eq!(
            [&document["objective"], &document["bound"], &document["status"]],
            [&least, &least, &json!("optimal")]
        );
    }
    assert_eq!(folder.run("qap b").out, "a\tb\n0\t0\n1\t\n\t1\n");
}

#[test]
fn a_broken_problem_file_is_refused_with_its_line() {
    let cases = [
        ("2\n0 1 1 0\n0 1 1\n", "line 3: two matrices of size 2 have 8 numbers"),
        ("2\n0 1 1 0\n0 x 1 0\n", "line 3: `x` is no finite number"),
        ("99999999\n", "line 1: a size of 99999999 is past the limit"),
        ("2\n0 4e9 4e9 0\n0 4e9 4e9 0\n", "scale them down"),
        ("p 1 1 1 0\na 0 0 1 2\n", "line 2: there is no node 1"),
        ("p 2 2 2 0\na 0 0 1 2\na 1 0 1 2\n", "line 3: line 2 has the same pair"),
        ("p 1 1 1 1\na 0 0 0 2\n", "line 1: this announces"),
        ("gm 0 1\np 1 1 0 0\n", "several problems"),
    ];
    for (text, message) in cases {
        let outcome = Folder::with_graphs(text, "").run("qap a");
        assert!(outcome.status == Some(2) && outcome.err.contains(message), "{}", outcome.err);
    }
}

#[test]
fn distance_lists_the_edits_under_the_given_costs_and_labels() {
    let folder = Folder::with_graphs("p q\nq r\n", "y x\n")
        .with("of-a", "node,label\np,C\nq,N\nr,O\n")
        .with("of-b", "x N\ny S\nx N\n")
        .with("bare", "x\ny\n")
        .with("wrong", "x N\nz S\n");
    assert_eq!(folder.json("distance a b")["objective"], 2);
    let document =
        folder.json("distance a b --labels-a of-a --labels-b of-b --set relabel_node=0.5");
    assert_eq!(
        (&document["objective"], &document["edits"][2]["edit"]),
        (&json!(2.5), &json!("relabel_node"))
    );
    let table = folder.run("distance a b --labels-a of-a --labels-b of-b --set relabel_node=9").out;
    assert!(
        table.contains("delete_node\tp\t\t1\n") && table.ends_with("insert_edge\ty\tx\t1\n"),
        "{table}"
    );
    assert!(
        folder.run("distance a b --labels-a of-a --labels-b wrong").err.contains("wrong, line 2")
    );
    assert!(folder.run("distance a b --labels-a of-a --labels-b bare").err.contains("no node a"));
    assert_eq!(folder.run("distance a b --set insert_edge=-1").status, Some(2));
}

/// Two triangles and a ring of six have the same degrees, so counting cannot tell them apart.
#[test]
fn a_bound_on_request_proves_what_counting_cannot() {
    let folder =
        Folder::with_graphs("1 4\n2 5\n4 6\n5 3\n6 1\n3 2\n", "c f\na d\nb e\nf a\ne c\nd b\n");
    assert_eq!(folder.json("match a b")["bound"], 6);
    assert_eq!(folder.json("match a b --bound")["bound"], 4);
    let document = folder.json("match a b --method edges");
    assert_eq!((&document["edges_kept"], &document["status"]), (&json!(4), &json!("optimal")));
}

#[test]
fn a_problem_too_large_for_the_relaxation_says_so() {
    let rings = |length: usize| -> String {
        let name = |node: usize| node * 77 % 200;
        (0..200)
            .map(|k| format!("{} {}\n", name(k), name(k - k % length + (k + 1) % length)))
            .collect()
    };
    let outcome = Folder::with_graphs(&rings(4), &rings(5)).run("distance a b --bound");
    assert!(outcome.err.contains("too large for the semidefinite bound"), "{}", outcome.err);
}
