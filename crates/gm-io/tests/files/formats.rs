use gm_core::Direction::{Directed, Undirected};
use gm_core::Run;
use gm_io::{Format, Reading, read_collection, read_graph, read_graphs};

use crate::samples::{GML, GRAPHML, JSON, SAMPLES};
use crate::saved::{assert_refused, edges, gzipped, read, read_as, read_named, save};

#[test]
fn every_format_is_told_from_its_text_however_it_is_saved() {
    for sample in SAMPLES {
        let text = sample.text;
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
        for bytes in [text.into(), gzipped(text), utf16, windows, text.replace('\n', "\r").into()] {
            let file = read_graph(save("graph", bytes).path, Reading::default());
            let file = file.unwrap_or_else(|error| panic!("{text}: {error}"));
            let graph = &file.graph;
            assert_eq!(
                (file.format, graph.is_directed(), graph.node_count(), edges(graph).as_str()),
                (sample.format, sample.is_directed, sample.nodes, sample.edges),
                "{text}"
            );
        }
    }
}

#[test]
fn the_name_or_the_caller_settles_a_text_that_could_be_an_edge_list() {
    const PATH: &str = "3 2\n2\n1 3\n2\n";
    assert_eq!(read(PATH).format, Format::EdgeList);
    assert_eq!(read_named("path.GRAPH.gz", gzipped(PATH)).unwrap().format, Format::Metis);
    assert_eq!(read_named("path.graph", "1 2\n2 3\n").unwrap().format, Format::EdgeList);
    assert_eq!(edges(&read_named("a.sif", "a b\tbinds\tc\n").unwrap().graph), "a b>c:1");
    assert_eq!(read("graph theory\ntheory practice\n").graph.edge_count(), 2);
    assert_eq!(read("1 2 3\n2 3 1\n3 1 2\n").format, Format::EdgeList);
    let mut reading = Reading::default();
    reading.format = Some("Matrix".parse().unwrap());
    assert_eq!(edges(&read_as("0 2\n2 5\n", reading).graph), "0>1:2|1>1:5");
}

#[test]
fn a_file_that_is_cut_short_is_refused_as_such() {
    for text in [
        &GRAPHML[..GRAPHML.len() - 4],
        &GRAPHML[..GRAPHML.rfind("</graph>").unwrap()],
        &GML[..GML.len() - 1],
        &JSON[..JSON.len() - 9],
        "%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n",
        "*Vertices 2\n*Matrix\n0 1\n",
        "*Vertices 2\n1 a\n",
        "LEDA.GRAPH\nvoid\nvoid\n2\n|{}|\n|{}|\n1\n",
        "p edge 3 3\ne 1 2\n",
        "5 4\n2 3 4 5\n1\n",
        "% sym unweighted\n% 2 3 3\n1 2\n",
        "0 1 0 0 0 0 0 0 1\n1 0 0 0 0 0 0 0 0\n",
    ] {
        assert_refused(text, None, "cut short");
    }
    assert_refused(">>graph6<<DQc\nDQ\n", Some(2), "cut short");
    assert_refused(&gzipped(GML)[..40], None, "cut short");
}

#[test]
fn a_malformed_file_is_refused_with_its_line() {
    for (text, line, word) in [
        ("<graphml>\n<graph>\n<node id='a'/>\n<node id='a'/>", 4, "two nodes"),
        ("<graphml><graph>\n<edge source='a'/></graph></graphml>", 2, "`target` is missing"),
        ("<graphml><graph>\n<hyperedge/></graph></graphml>", 2, "hyperedges"),
        ("<?xml version='1.0'?>\n<gexf/>", 2, "only GraphML"),
        ("graph [\nedge [ source 1 target 2 weight NaN ]\n]", 2, "finite"),
        ("graph [\nnode [ id ]\n]", 2, "no value"),
        ("{\"nodes\": [],\n\"links\": 4}", 2, "a list"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n3 1 1\n", 3, "between 1 and 2"),
        ("%%MatrixMarket matrix coordinate complex general\n1 1 1\n", 1, "complex"),
        (",p,q,r\np,0,1,0\nq,1,0,0\nr,0,n/a,0\n", 4, "entry"),
        ("*Vertices 2\n*Edges\n0 1\n", 3, "between 1 and 2"),
    ] {
        assert_refused(text, Some(line), word);
    }
    assert_refused("digraph G {\na -> b\n}\n", None, "DOT");
    assert_refused("{\"graph\": {}}", None, "no graph");
}

#[test]
fn a_collection_gives_every_graph_and_is_no_single_graph() {
    for text in [
        "A_\nBw\n",
        "graph [ node [ id 1 ] node [ id 2 ] ]\ngraph [ edge [ source 1 target 2 ] node [ id 3 ] ]",
    ] {
        let files = read_collection(save("many", text).path, Undirected).unwrap();
        assert_eq!(files.iter().map(|file| file.graph.node_count()).collect::<Vec<_>>(), [2, 3]);
        assert_refused(text, None, "several graphs");
    }
}

#[test]
fn two_files_are_directed_if_both_or_the_caller_say_so() {
    let [arcs, silent, both_ways] =
        ["p sp 2 1\na 2 1 5\n", "a b\n", "p edge 2 2\ne 2 1 5\ne 1 2 5\n"]
            .map(|text| save("graph", text));
    let read = |other: &crate::saved::Saved, reading: Reading| {
        read_graphs([&arcs.path, &other.path], [&reading; 2], &Run::default()).unwrap()
    };
    assert!(read(&arcs, Reading::default())[0].graph.is_directed());
    assert!(!read(&arcs, Undirected.into())[0].graph.is_directed());
    let [mixed, _] = read(&silent, Reading::default());
    assert!(!mixed.graph.is_directed() && mixed.notes[0].contains("--directed"));
    assert_eq!(edges(&read(&both_ways, Directed.into())[1].graph), "1>2:5|2>1:5");
}

#[test]
fn the_caller_can_say_what_the_columns_hold() {
    let with = |columns: &str| {
        let mut reading = Reading::from(Directed);
        reading.columns = Some(columns.parse().unwrap());
        reading
    };
    for (text, columns, expected) in [
        ("a b 1999\nb c 2004\n", "from,to,time", "a>b:1|b>c:1"),
        ("a b 1999\nb c 2004\n", "from,to,weight", "a>b:1999|b>c:2004"),
        ("x 7 a b\n", "skip,weight,to,from", "b>a:7"),
        ("u v conf\na b 7\n", "from,to,weight", "a>b:7"),
        ("Title\nPrey,Conf,Bait\na,7,b\n", "from=bait,to=prey,weight=2", "b>a:7"),
        ("source,target,weight\na,b,7\n", "from,to", "a>b:1"),
        ("graph [ edge [ source 1 target 2 weight 3 cost 4 ] ]", "weight=cost", "1>2:4"),
    ] {
        assert_eq!(edges(&read_as(text, with(columns)).graph), expected, "{text}");
    }
    for columns in ["from=x,to=y", "from,to,weight", "from=1,to=1"] {
        assert!(read_graph(save("graph", "a b\n").path, with(columns)).is_err(), "{columns}");
    }
    for columns in ["from", "from,to,wieght", "from=0,to=1", "from,to,to"] {
        assert!(columns.parse::<gm_io::Columns>().is_err(), "{columns}");
    }
}

#[test]
fn one_line_of_xml_or_json_may_be_longer_than_a_table_s() {
    let ids = || (0..60_000).map(|k| format!("Zürich-{k}"));
    let xml: String = ids().map(|id| format!("<node id='{id}'/>")).collect();
    let json: Vec<_> = ids().map(|id| format!("{{\"id\":\"{id}\"}}")).collect();
    for text in [
        format!("<graphml><graph>{xml}</graph></graphml>"),
        format!("{{\"nodes\":[{}]}}", json.join(",")),
    ] {
        assert!(text.len() > gm_io::MAX_LINE_BYTES);
        assert!(read(&text).graph.names().unwrap().iter().eq(ids()));
    }
}
