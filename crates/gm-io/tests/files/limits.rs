//! Hostile and damaged files. `FUZZ_ROUNDS=100000` runs the fuzzing for longer.

use gm_core::{Random, seeded};
use gm_io::{Reading, read_collection, read_pair_list, read_prior};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::samples::SAMPLES;
use crate::saved::{assert_refused, gzipped, read, save};

#[test]
fn a_header_cannot_claim_more_than_the_file_could_hold() {
    for nodes in ["1000000000000", "99999999999999999999999", "150000000"] {
        for text in [
            format!("%%MatrixMarket matrix coordinate pattern general\n{nodes} {nodes} 0\n"),
            format!("*Vertices {nodes}\n"),
            format!("p edge {nodes} 0\n"),
            format!("% sym unweighted\n% 1 {nodes} {nodes}\n1 2\n"),
        ] {
            let error = read_collection(save("graph", &text).path, Reading::default()).unwrap_err();
            assert!(error.to_string().contains("limit"), "{text}: {error}");
        }
    }
    assert_refused(">>sparse6<<:~~~~~~~~\n", Some(1), "limit");
    assert_refused(">>sparse6<<:~~?F~~~~\n", Some(1), "limit");
}

#[test]
fn endless_unpacking_nesting_and_values_are_refused() {
    let megabyte = gzipped(format!("#{}\n", " ".repeat(1022)).repeat(1024));
    assert_refused(megabyte.repeat(1000), None, "unpacks");
    assert_refused(format!("graph [{}", " a [".repeat(1000)), Some(1), "nesting");
    assert_refused(format!("<graphml>{}", "<a>".repeat(1000)), Some(1), "nesting");
    assert_refused(format!("{{\"nodes\":{}", "[".repeat(1000)), Some(1), "recursion");
    assert_refused(format!("graph [ node [{}", " a 1 b 1".repeat(6000)), Some(1), "attributes");
    let numbers = "0,".repeat(gm_io::MAX_LINE_BYTES + 10_000);
    let long = crate::saved::read_named("graph", format!("{{\"nodes\":[[{numbers}0]]}}"));
    assert!(long.unwrap_err().to_string().contains("limit"));
    let nodes: String = (0..5000).map(|k| format!("node [ id {k} key{k}x 1 ]\n")).collect();
    assert_refused(format!("graph [\n{nodes}]"), None, "limit");
}

/// `text` with a few pieces removed, repeated or replaced.
fn damaged(text: &str, random: &mut Random) -> Vec<u8> {
    const PIECES: [&str; 24] = [
        "0",
        "1",
        "2",
        "-1",
        "1e999",
        "4294967296",
        "18446744073709551615",
        " ",
        "\n",
        "\t",
        ",",
        ";",
        "\"",
        "[",
        "]",
        "<",
        "/>",
        "&",
        "{",
        "*",
        "~",
        "%",
        "é",
        "",
    ];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.random_range(1..4) {
        let mut span = |longest: usize| {
            let start = random.random_range(0..=bytes.len());
            start..bytes.len().min(start + random.random_range(0..longest))
        };
        let (place, copied) = (span(4), span(40));
        let piece = match random.random_range(0..4) {
            0 => bytes[copied].to_vec(),
            _ => PIECES.choose(random).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(place, piece);
    }
    bytes
}

fn rounds() -> usize {
    std::env::var("FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap())
}

#[test]
fn damaged_graphs_are_read_or_refused_without_a_panic() {
    let (file, mut random) = (save("graph", ""), seeded(7));
    for sample in SAMPLES {
        let read_count = (0..rounds()).filter(|round| {
            std::fs::write(&file.path, damaged(sample.text, &mut random)).unwrap();
            let mut reading = Reading::default();
            reading.format = (round % 2 == 0).then_some(sample.format);
            reading.direction = (round % 3 == 0).then_some(gm_core::Direction::Directed);
            reading.columns = (round % 7 == 0).then(|| "to,from,weight,kind".parse().unwrap());
            read_collection(&file.path, reading).is_ok()
        });
        assert!((1..rounds()).contains(&read_count.count()), "{}", sample.text);
    }
}

#[test]
fn damaged_knowledge_is_read_or_refused_without_a_panic() {
    let (edges, table, mut random) = (save("graph", "a b\nb c\n"), save("table", ""), seeded(8));
    let graph = read("a b\nb c\n").graph;
    let mut reading = Reading::default();
    reading.nodes = Some(table.path.clone());
    for text in
        ["id,kind,f1,f2\na,x,1,2\nb,y,NA,3\n", "a\tb\t[1, 2]\nb\tc\t[3, 4]\n", "a b 1\nb c 2\n"]
    {
        let read_count = (0..rounds()).filter(|_| {
            std::fs::write(&table.path, damaged(text, &mut random)).unwrap();
            read_prior(&table.path, &graph, &graph).is_ok()
                | read_pair_list(&table.path, &graph, &graph).is_ok()
                | read_collection(&edges.path, reading.clone()).is_ok()
        });
        assert!((1..rounds()).contains(&read_count.count()), "{text}");
    }
}
