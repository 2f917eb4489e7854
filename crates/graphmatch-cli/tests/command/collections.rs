use serde_json::json;

use crate::folder::Folder;

fn three_graphs() -> Folder {
    Folder::with_graphs("p q\nq r\nr p\nr =s\n", "z w\nx y\nz x\ny z\n")
        .with("c", "3 1\n2 3\n1 2\n3 4\n4 5\n")
}

#[test]
fn an_alignment_has_a_column_for_each_graph_and_a_row_for_a_lone_node() {
    let folder = three_graphs();
    assert_eq!(folder.run("align a b c --directed -o out.csv").status, Some(0));
    let table = folder.read("out.csv");
    let rows: Vec<_> = table.lines().map(|line| line.rsplit_once(',').unwrap().0).collect();
    assert_eq!(rows, ["a,b,c", "p,x,1", "q,y,2", "r,z,3", "'=s,w,4", ",,5"]);
    let document = folder.json("align a b c --directed");
    assert_eq!(document["rows"][4], json!({"nodes": [null, null, "5"], "support": null}));
}

#[test]
fn each_query_of_a_file_gets_its_nearest_graphs() {
    // The queries are a complete graph and a path; the collection has a path, a star and a ring.
    let folder = three_graphs().with("queries.g6", "C~\nCU\n").with("many.g6", "Ch\nCs\nCl\n");
    let table = folder.run("search queries.g6 many.g6 c --top 1").out;
    let expected = "query rank file graph distance bound\n1 1 many.g6 3 2 2\n2 1 many.g6 1 0 0\n";
    assert_eq!(table, expected.replace(' ', "\t"));
    let results = &folder.json("search a c b")["results"];
    assert_eq!([&results[0]["file"], &results[1]["distance"]], [&json!("b"), &json!(2)]);
}

#[test]
fn a_graph_that_does_not_fit_the_others_is_named() {
    let folder = three_graphs().with("points", "x,y\n0,0\n1,0\n0,2\n");
    let cases = [
        ("align a", "two or more"),
        ("align a b points", "points: this is a point set in 2D, but a is"),
        ("search points points", "points: a search compares edges"),
        ("search a b missing", "missing"),
    ];
    for (command, message) in cases {
        let outcome = folder.run(command);
        assert!(outcome.status == Some(2) && outcome.err.contains(message), "{}", outcome.err);
    }
}
