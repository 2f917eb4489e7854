use gm_core::{Attribute, Graph, Problem};
use gm_io::{GraphFile, Reading, read_graph, read_pair_list, read_prior, unpaired_notes};

use crate::samples::{GML, GRAPHML, JSON};
use crate::saved::{edges, read, read_named, save};

fn attributes(graph: &Graph) -> String {
    let each = graph.attributes().map(|(name, values)| match values {
        Attribute::Numbers(rows) => format!("{name}={:?}", rows.as_slice().unwrap()).to_lowercase(),
        Attribute::Categories(words) => {
            format!("{}={:?}", name.to_lowercase(), words.iter().collect::<Vec<_>>())
        }
        _ => unreachable!(),
    });
    each.collect::<Vec<_>>().join(" ")
}

fn with_nodes(table: &str) -> gm_io::Result<GraphFile> {
    let (edges, nodes) = (save("edges", "a b\nb c\n"), save("nodes", table));
    let mut reading = Reading::default();
    reading.nodes = Some(nodes.path.clone());
    read_graph(&edges.path, reading)
}

#[test]
fn graph_files_give_attributes_but_never_names() {
    assert_eq!(attributes(&read(GRAPHML).graph), r#"colour=["blue", "red", "red"]"#);
    assert_eq!(attributes(&read(GML).graph), "size=[2.0, 4.0] pos=[1.0, 2.0, 3.0, 4.0]");
    assert_eq!(attributes(&read(JSON).graph), "pos=[1.0, 2.0, nan, nan] size=[2.0, nan]");
    let copied = r#"{"nodes": [{"id": "p", "gene": "p", "Name": "x"}, {"id": "q", "gene": "q"}]}"#;
    assert_eq!(attributes(&read(copied).graph), "");
    let atoms =
        r#"graph [ node [ id 1 label "C" ] node [ id 2 label "C" ] node [ id 3 label "O" ] ]"#;
    assert_eq!(attributes(&read(atoms).graph), r#"label=["c", "c", "o"]"#);
}

#[test]
fn every_spelling_of_a_node_table_gives_the_same_attributes() {
    for table in [
        "id,kind,f1,f2\nc,x,1.5,2\na,y,,3\nb,x,0,4\n",
        "Cells\n\nKind;Label;ID;F2;F1\nx;Cee;c;2;1,5\ny;Ay;a;3;NA\nX;Bee;b;4;0\n",
        "neuron kind f1 f2\nb x 0 4\nc x 1.5 2\na y NaN 3\n",
        ",kind,f1,f2\nb,x,0,4\nc,x,1.5,2\na,y,,3\n",
    ] {
        let expected = r#"kind=["y", "x", "x"] f1..f2=[nan, 3.0, 0.0, 4.0, 1.5, 2.0]"#;
        assert_eq!(attributes(&with_nodes(table).unwrap().graph), expected, "{table}");
    }
    let file = with_nodes("d x\nb y\na x\n").unwrap();
    assert_eq!(attributes(&file.graph), r#"column2=["x", "y", "", "x"]"#);
    assert!(file.notes[0].ends_with("leaves out: 1") && file.notes[1].contains("`d`"));
    assert!(with_nodes("id,size\na,1\nb,2\nc,3O\n").unwrap().notes[0].contains("`3O`"));
    for (table, word) in [("id,kind\np,x\n", "no row names"), ("a x\nb y\na z\n", "line 1 too")] {
        assert!(with_nodes(table).unwrap_err().to_string().contains(word), "{table}");
    }
}

#[test]
fn kinds_of_edge_become_layers() {
    for (name, text) in [
        ("a.csv", "pre,post,type\na,b,chemical\nb,c,Gap\na,b,gap\n"),
        ("a.sif", "a chemical b\nb gap c\na gap b\n"),
        ("a.net", "*Vertices 3\n1 a\n2 b\n3 c\n*Arcs :1 chemical\n1 2\n*Arcs :2 gap\n2 3\n1 2\n"),
        (
            "a.json",
            r#"{"edges": [{"source": "a", "target": "b", "kind": "chemical"},
            {"source": "b", "target": "c", "kind": "gap"}, {"source": "a", "target": "b", "kind": "gap"}]}"#,
        ),
    ] {
        let graph = read_named(name, text).unwrap().graph;
        let layers: Vec<_> = graph.layers().map(|(name, layer)| (name, edges(layer))).collect();
        assert_eq!(layers, [("chemical", "0>1:1".into()), ("gap", "0>1:1|1>2:1".into())], "{name}");
        assert_eq!(edges(&graph), "a>b:1|b>c:1");
    }
}

#[test]
fn what_the_other_graph_lacks_is_pointed_out() {
    let [a, b] =
        ["id,Size,kind\na,1,x\n", "id,size\na,big\n"].map(|table| with_nodes(table).unwrap());
    let notes = unpaired_notes(&Problem::new(&a.graph, &b.graph).unwrap());
    assert!(notes.len() == 2 && notes[0].ends_with("`kind`") && notes[1].contains("categories"));
}

#[test]
fn every_spelling_of_a_prior_gives_the_same_scores() {
    let (a, b) = (read("p q\n").graph, read("x y\n").graph);
    let prior = |text: &str| read_prior(save("prior", text).path, &a, &b);
    for text in [
        "q x 2.5\nq y -1\n",
        "Hits\n\nFly;Yeast;Identity\nq;x;2,5\nq;y;-1\n",
        "score,b,a,evalue\n2.5,x,q,0\n-1,y,q,0\n",
        "q x 1 1 1 1 1 1 1 1 0 2.5\nq y 1 1 1 1 1 1 1 1 0 -1\n",
    ] {
        assert_eq!(prior(text).unwrap().scores, [(1, 0, 2.5), (1, 1, -1.0)], "{text}");
    }
    assert!(prior("p x 1\nr x 2\n").unwrap().notes[0].contains("line 2, `r`"));
    for (text, word) in [
        ("x p 1\n", "swapped"),
        ("p x 1\nq y\n", "line 2"),
        ("p x\nq y 1\n", "line 2"),
        ("p x inf\n", "finite"),
        ("a b evalue\np x 0\n", "higher"),
    ] {
        assert!(prior(text).unwrap_err().to_string().contains(word), "{text}");
    }
    let list = |text: &str| read_pair_list(save("pairs", text).path, &a, &b);
    assert_eq!(list("a,b\nq,x\nq,y\n").unwrap(), [(1, 0), (1, 1)]);
    assert!(list("q z\n").is_err() && list("q\n").is_err());
}
