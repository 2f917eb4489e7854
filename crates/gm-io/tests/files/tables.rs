//! Files as people save them give the clean file's result, or a message that names the cause.

use std::path::Path;
use std::time::Duration;

use gm_core::{Run, seeded};
use gm_io::{Error, Format, Reading, read_graphs};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::saved::{assert_refused, edges, read, read_named};

#[test]
fn every_spelling_of_an_edge_list_gives_the_same_graph() {
    let clean = read("ant bee 1.5\nbee cat 2\ncat ant 30\ndog\n").graph;
    assert_eq!(
        (edges(&clean).as_str(), clean.node_count()),
        ("ant>bee:1.5|bee>cat:2|cat>ant:30", 4)
    );
    for text in [
        "ant\tbee\t1.5\r\nbee\tcat\t2\rcat\tant\t3e1\ndog",
        "ant\t\tbee\t1.5\nbee\tcat\t\t2\ncat\tant\t30\ndog\n",
        "ant\tbee\t1.5\nbee cat 2\ncat\tant\t30\ndog\n",
        "\u{feff}ant, bee, 1.5,\n\n  \nbee,cat,2,\n,,\ncat,ant,30,\ndog,,\n",
        "ant;bee;1,5\nbee;cat;2\ncat;ant;30\ndog\n",
        "ant bee 1,5\nbee cat 2,0\ncat ant 30,0\ndog\n",
        "# zoo\n% more\n  ant  bee 1.5 # heavy\nbee\u{a0}cat 2\ncat ant 30\ndog\n",
        "\"ant\",\"bee\",\"1,5\"\n\"bee\",\"cat\",\"2\"\n\"cat\",\"ant\",\"30\"\n\"dog\"\n",
        "sep=;\nZoo, from A to Z\n\nFROM ;To;Weight (kg)\nant;bee;1,5\nbee;cat;2\ncat;ant;30\ndog\n",
        "weight,Target Node,year,Source Node\n1.5,bee,1,ant\n2,cat,1,bee\n30,ant,1,cat\n,,,dog\n",
        "eater eaten weight\nant bee 1.5\neater eaten weight\nbee cat 2\ncat ant 30\ndog\n",
        "# target source weight\nbee ant 1.5\ncat bee 2\nant cat 30\n\"\" dog\n",
        "ant bee {'weight': 1.5}\nbee cat {'weight': 2}\ncat ant {'weight': 30}\ndog\n",
    ] {
        assert_eq!(read(text).graph, clean, "{text:?}");
    }
    let utf16 = "\u{feff}ant bee 1.5\nbee cat 2\ncat ant 30\ndog\n".encode_utf16();
    let bytes: Vec<u8> = utf16.flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_named("graph.txt", bytes).unwrap().graph, clean);
}

#[test]
fn names_may_hold_separators_quotes_and_accents() {
    for (text, expected) in [
        ("La Paz,El Alto\nEl Alto,Oruro\nSanta Cruz\n", "La Paz>El Alto:1|El Alto>Oruro:1"),
        ("\"Doe, J\" \"6\"\" nail\"\n", "Doe, J>6\" nail:1"),
        ("Doe, J\tRoe, R\n", "Doe, J>Roe, R:1"),
        ("0,0 0,1\n0,1 1,1\n", "0,0>0,1:1|0,1>1,1:1"),
        ("L\u{e9}on a\nLe\u{301}on b\n", "Léon>a:1|Léon>b:1"),
        ("\"#one\" \"#two\"\n", "#one>#two:1"),
    ] {
        assert_eq!(edges(&read(text).graph), expected);
    }
}

#[test]
fn a_header_s_words_are_names_where_the_rows_use_them() {
    for text in [
        "x y\ny z\n",
        "node1 node2\nnode2 node3\n",
        "source mid\nsource target\n",
        "x y 1\n1 2 3\n",
    ] {
        assert_eq!(read(text).graph.edge_count(), 2, "{text:?}");
    }
    assert_eq!(edges(&read("x y\n").graph), "x>y:1");
    assert_eq!(edges(&read("node1 node2\n").graph), "node1>node2:1");
}

#[test]
fn what_was_assumed_is_noted() {
    for (text, word) in [
        ("Zoo\nsource,target\na,b\n", "skipped"),
        ("source,target,year\na,b,1990\n", "year"),
        ("Person,Friend\n1,2\n2,3\n3,1\n", "taken for a header"),
        ("Person,Friend\na,b\nb,c\n", "if it is a header"),
        ("a b\na b\n", "merged: 1"),
        ("Zoo\na b\n", "if it is a title"),
        ("Ann Bob\nBOB Ann\n", "two nodes"),
        ("a b 1\nb c 2\n", "read as weights"),
        ("a|b\nb|c\n", "no edges"),
    ] {
        let notes = read(text).notes;
        assert!(notes.len() == 1 && notes[0].contains(word), "{text:?}: {notes:?}");
    }
    assert!(read("a b\nb c\nc d\n").notes.is_empty());
}

#[test]
fn a_malformed_or_ambiguous_row_is_refused_with_its_line() {
    for (text, line, word) in [
        ("a b 1\r\n\r\nb c inf\r\n", 3, "finite"),
        ("a b NaN\nb c 1\n", 1, "finite"),
        ("a b likes\n", 1, "header"),
        ("a b 1700000000\nb c 1700000060\n", 1, "times"),
        ("a b 1999\nb c 2004\n", 1, "times"),
        ("Id,Friend\n1,one\n", 1, "neither"),
        ("a b 1\nb c\n", 2, "no weight"),
        ("a b\nb c 1\n", 2, "third cell"),
        ("a b 1 1990\n", 1, "4 cells"),
        ("a,b,1\n,c,2\n", 2, "missing"),
        ("a,b,1\nTotal,,1\n", 2, "missing"),
        ("from,to,weight\na,b,1,5\n", 2, "4 cells"),
        ("a;b;950\nb;c;1,200\n", 2, "thousands"),
        ("a;b;1,5\nb;c;1.200\n", 2, "decimal mark"),
        ("a b\n\"b c\n", 2, "quote"),
        ("My friends\n\na,b\nb,c\n", 1, "title"),
        ("a b\nb c\nc,d\n", 3, "not parted"),
        ("a #b\n#b c\n", 2, "comment"),
        ("a b\nb\0 c\n", 2, "control"),
        ("id,x,y\np,1,2\np,3,4\n", 3, "line 2"),
        ("id,x,y\n,mm,mm\np,1,2\n", 2, "x coordinate"),
        ("x y\n1 2\n3 4\n5\n", 4, "y coordinate"),
    ] {
        assert_refused(text, Some(line), word);
    }
    assert_refused(b"a b\rb Z\xfcrich\r", Some(2), "UTF-8");
    assert_refused("Id,Label\n1,one\n", None, "table of nodes");
    assert_refused("# nothing\n\n", None, "empty");
    assert_refused("source,target\n", None, "no rows");
    assert_refused("0.5 1.5\n2.5 3.5\n4.5 5.5\n", None, "points or edges");
    assert_refused("a".repeat(2 * gm_io::MAX_LINE_BYTES), Some(1), "limit");
}

#[test]
fn every_spelling_of_a_point_table_gives_the_same_points() {
    let clean = read("id,x,y\n0,1.5,-2\n1,3,4\n");
    assert_eq!(clean.format, Format::PointTable);
    assert_eq!(clean.graph.points().unwrap(), ndarray::array![[1.5, -2.0], [3.0, 4.0]]);
    for text in [
        "x y\n1.5 -2\n3 4\n",
        "# x y\n1.5 -2\n3 4\n",
        "Survey points\n\nY (m);X (m);Name;Kind\n-2;1,5;0;tree\n4;3;1;rock\n",
        ",x,y\n0,1.5,-2\n1,3,4\n",
    ] {
        let graph = read(text).graph;
        assert_eq!((graph.points(), graph.name(1)), (clean.graph.points(), "1".into()), "{text:?}");
    }
    assert_eq!(read("x\ty\tz\n1\t2\t3\n").graph.points().unwrap().dim(), (1, 3));
}

#[test]
fn a_file_of_many_blocks_keeps_its_edges_and_line_numbers() {
    const EDGES: usize = 60_000;
    let rows = (0..EDGES).map(|k| format!("n{k} a-rather-long-name-{}\r\n", k % 1000));
    let text: String = rows.collect();
    let graph = read(&text).graph;
    assert_eq!((graph.node_count(), graph.edge_count()), (EDGES + 1000, EDGES));
    assert_refused(text.clone() + "a b c d", Some(EDGES + 1), "4 cells");

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let late = Run::default().with_time_limit(Duration::ZERO);
    assert!(matches!(
        read_graphs([file.path(); 2], [&Reading::default(); 2], &late),
        Err(Error::Stopped(_))
    ));
    let paths = [file.path(), Path::new("missing.edges")];
    assert!(matches!(
        read_graphs(paths, [&Reading::default(); 2], &Run::default()),
        Err(Error::File { .. })
    ));
}

#[test]
fn random_text_is_read_or_refused_without_a_panic() {
    let pieces = [
        "x", "y", "id", "source", "target", "weight", "1", "2.5", "é", "\"", "#", "[", "graph",
        " ", " ", "\t", ",", ",", ";", "\n", "\n", "\r", "\u{2003}",
    ];
    let mut random = seeded(5);
    let read_count = (0..2000).filter(|_| {
        let length = random.random_range(1..30);
        let text: String = (0..length).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        read_named("graph.txt", text).is_ok_and(|file| file.graph.node_count() > 0)
    });
    assert!((200..1800).contains(&read_count.count()));
}
