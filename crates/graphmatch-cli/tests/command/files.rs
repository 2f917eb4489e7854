use std::io::Write;
use std::process::Stdio;

use graphmatch::generate::{Pair, erdos_renyi};
use graphmatch::{Direction, Graph, seeded};
use serde_json::json;

use crate::folder::{Folder, Outcome};

#[test]
fn info_says_what_was_read_from_standard_input() {
    let folder = Folder::with_graphs("", "");
    let mut command = folder.command("info - --columns from,to,kind,weight --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"q p road 2\np q road 2\nr q rail 5\ns\n").unwrap();
    let outcome = Outcome::from(child.wait_with_output().unwrap());
    let facts: serde_json::Value = serde_json::from_str(&outcome.out).unwrap();
    let keys = ["format", "nodes", "edges", "directed", "weighted", "isolated_nodes", "layers"];
    let expected = json!(["edge-list", 4, 2, false, true, 1, {"rail": 1, "road": 1}]);
    assert_eq!(json!(keys.map(|key| &facts[key])), expected);
    assert!(facts["notes"][0].as_str().unwrap().ends_with("merged: 1"));
}

#[test]
fn each_kind_of_knowledge_settles_a_symmetry() {
    const GML: &str = "graph [ edge [ source y target z ] edge [ source x target y ] ]";
    for (first, last, expected) in [("x", "z", "p=x q=y r=z"), ("z", "x", "p=z q=y r=x")] {
        let folder = Folder::with_graphs("r q\nq p\n", GML)
            .with("prior", &format!("p {first} 90\np {last} 10\nr {last} 80\n"))
            .with("forbid", &format!("p {last}\n"))
            .with("cells-a", "id,type\nr,motor\np,sensory\nq,inter\n")
            .with("cells-b", &format!("ID;Type\ny;inter\n{first};sensory\n{last};motor\n"))
            .with("kinds-a", "from,to,kind\nr,q,gap\nq,p,chemical\n")
            .with("kinds-b.sif", &format!("y chemical {first}\ny gap {last}\n"));
        for arguments in [
            "a b --prior prior",
            "a b --forbid forbid",
            "a b --nodes-a cells-a --nodes-b cells-b",
            "kinds-a kinds-b.sif",
        ] {
            assert_eq!(folder.pairs(&format!("match {arguments}")), expected, "{arguments}");
        }
    }
}

#[test]
fn hostile_names_stay_text_in_every_output() {
    let folder = Folder::with_graphs("<script>alert(1)</script> =1+1\n=1+1 r\n", "y z\nx y\n");
    for (arguments, report) in
        [("match a b -o pairs.csv", "page.html"), ("score a b pairs.csv", "picture.svg")]
    {
        assert_eq!(folder.run(&format!("{arguments} --report {report}")).status, Some(0));
        let text = folder.read(report);
        assert!(text.contains("&#60;script&#62;alert(1)") && !text.contains("<script>alert"));
    }
    assert!(
        folder.read("picture.svg").starts_with("<svg")
            && folder.read("pairs.csv").contains("\n'=1+1,y,")
    );
    for arguments in ["--report page.pdf", "--report x.svg -o ./x.svg", "--report no/page.html"] {
        assert_eq!(folder.run(&format!("match a b {arguments}")).status, Some(2), "{arguments}");
    }
}

#[test]
fn completions_know_the_options_and_the_methods() {
    let script = Folder::with_graphs("", "").run("completions bash").out;
    assert!(
        ["--nodes-a", "matrix-market", "kernel-softassign"]
            .iter()
            .all(|word| script.contains(word))
    );
}

#[test]
fn a_known_pair_that_the_edges_contradict_is_kept_and_named() {
    let random = &mut seeded(1);
    let graph = erdos_renyi(100, 0.12, Direction::Undirected, random).unwrap();
    let pair = Pair::thinned(&graph, 0.03, random).unwrap();
    let listed =
        |graph: &Graph| graph.edges().map(|(x, y, _)| format!("{x} {y}\n")).collect::<String>();
    let [right, wrong] = [0, 2].map(|node| pair.truth.partner_of_a(node).unwrap());
    let folder = Folder::with_graphs(&listed(&pair.a), &listed(&pair.b))
        .with("known", &format!("0 {right}\n1 {wrong}\n"));
    let outcome = folder.run("match a b --known known");
    assert!(outcome.out.contains(&format!("\n1\t{wrong}\t")));
    assert!(outcome.err.contains(&format!("contradict the known pair of `1` and `{wrong}`")));
    let named = &folder.json("match a b --known known")["contradicted_pairs"];
    assert_eq!(*named, json!([{"a": "1", "b": wrong.to_string()}]));
}
