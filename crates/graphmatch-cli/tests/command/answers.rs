use crate::folder::Folder;

fn europe() -> Folder {
    let folder = Folder::with_graphs(
        include_str!("../../../../docs/example/english.csv"),
        include_str!("../../../../docs/example/native.csv"),
    );
    folder.with("truth", include_str!("../../../../docs/example/truth.csv"))
}

#[test]
fn the_answer_comes_with_its_score() {
    let document = Folder::with_graphs("n e\ns w\ne s\nw n\n", "3 1\n4 2\n1 4\n").json("match a b");
    assert_eq!((&document["edges_kept"], &document["status"]), (&3.into(), &"optimal".into()));
}

#[test]
fn either_graph_may_be_the_larger() {
    let folder = Folder::with_graphs("r s\nt r\np q\nq r\nr q\nq s\n", "2 3\n1 3\n2 1\n1 2\n0 1\n");
    assert_eq!(folder.json("match a b --directed")["edges_kept"], 5);
    let folder = Folder::with_graphs("r s\nq r\nr p\np q\nq p\n", "2 3\n1 2\n3 1\n2 1\n");
    assert_eq!(folder.pairs("match a b --directed"), "p=1 q=2 r=3 s=");
    assert_eq!(folder.pairs("match b a --directed"), "1=p 2=q 3=r =s");
}

#[test]
fn known_pairs_hold_in_any_order() {
    for known in ["t 3\np 1\n", "p 1\nt 3\n"] {
        let folder = Folder::with_graphs("r s\np q\nt p\nq r\ns t\n", "4 1\n2 5\n3 2\n1 3\n5 4\n");
        assert_eq!(
            folder.with("known", known).pairs("match a b --known known"),
            "p=1 q=4 r=5 s=2 t=3"
        );
    }
}

#[test]
fn each_graph_may_have_its_own_unit_of_weight() {
    let folder = Folder::with_graphs(
        "q r 8e250\np q 1e250\nr s 70e250\n",
        "3 4 1e-9\n1 2 70e-9\n2 3 8e-9\n",
    );
    assert_eq!(folder.pairs("match a b"), "p=4 q=3 r=2 s=1");
}

#[test]
fn single_nodes_match_each_other() {
    assert_eq!(Folder::with_graphs("here\n", "there\n").pairs("match a b"), "here=there");
}

#[test]
fn a_mirrored_point_table_is_pointed_out_and_matched_on_request() {
    let folder = Folder::with_graphs(
        "id,x,y\np,0,0\nq,7,1\nr,2,5\ns,9,8\nt,4,11\nu,12,3\n",
        "y;x;id\n4;11;5\n7;1;2\n12;3;6\n0;0;1\n9;8;4\n2;5;3\n",
    );
    assert!(folder.run("match a b").err.contains("try --set mirror=true"));
    assert_eq!(folder.pairs("match a b --set mirror=true"), "p=1 q=2 r=3 s=4 t=5 u=6");
}

#[test]
fn the_example_is_matched_and_its_table_can_be_scored() {
    let folder = europe();
    for table in ["pairs.tsv", "pairs.csv"] {
        let outcome = folder.run(&format!("match a b -o {table}"));
        assert_eq!((outcome.status, outcome.out.as_str()), (Some(0), ""));
        for word in ["Read a: 42 nodes", "Method: auto", "sure", "Kept"] {
            assert!(outcome.err.contains(word), "{}", outcome.err);
        }
        let scores = folder.json(&format!("score a b {table} --truth truth"));
        assert!(scores["accuracy"].as_f64().unwrap() > 0.8, "{scores}");
        assert_eq!(scores["sure_pairs"], folder.json("match a b")["sure_pairs"]);
    }
    assert!(folder.read("pairs.csv").starts_with("a,b,confidence\n"));
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let folder = europe();
    let [one, three] =
        [1, 3].map(|n| folder.run(&format!("match a b --quiet --seed 7 --threads {n}")));
    assert!(one.out.starts_with("a\tb\tconfidence\n") && one.err.is_empty());
    assert_eq!(one.out, three.out);
}

#[test]
fn score_prints_the_measures() {
    let folder =
        Folder::with_graphs("p q\nq r\n", "1 2\n2 3\n3 1\n").with("pairs", "p 1\nq 2\nr 3\n");
    let table = folder.with("truth", "p 1\nq 3\n").run("score a b pairs --truth truth").out;
    for row in ["accuracy\t0.5000", "edges_kept\t2", "edge_correctness\t1.0000", "s3\t0.6667"] {
        assert!(table.lines().any(|line| line == row), "{table}");
    }
}

#[test]
fn methods_lists_the_default_first() {
    let folder = Folder::with_graphs("", "");
    assert!(folder.run("methods").out.starts_with("auto (the default)"));
    assert_eq!(folder.json("methods")["methods"][0]["name"], "auto");
}
