//! Graph formats that are not read, told apart so that none is taken for an edge list.

use std::path::Path;

use crate::error::{Fault, Parsed};
use crate::table::{Sample, Separator, Table};

pub fn refuse(path: &Path, table: &Table, sample: &Sample) -> Parsed<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let format = by_extension(&extension, sample).or_else(|| by_content(table.top(), sample));
    format.map_or(Ok(()), |format| {
        Err(Fault::whole(format!(
            "this looks like {format}, which is not read; export it as an edge list, \
             `from to [weight]` a line"
        )))
    })
}

/// The formats whose text alone could pass for an edge list.
fn by_extension(extension: &str, sample: &Sample) -> Option<&'static str> {
    let is_ragged = || {
        let rows = sample.rows(Separator::Blank);
        rows.iter().any(|row| row.len() != rows[0].len())
            && rows.iter().flatten().all(|cell| cell.parse::<u64>().is_ok())
    };
    Some(match extension {
        "sif" => "SIF",
        "mtx" => "Matrix Market",
        "g6" | "s6" | "d6" => "graph6",
        "adjlist" => "an adjacency list",
        "tgf" => "Trivial Graph Format",
        "metis" => "METIS",
        "graph" if is_ragged() => "METIS",
        _ => return None,
    })
}

fn by_content(top: &str, sample: &Sample) -> Option<&'static str> {
    let first = sample.lines().next()?.trim().to_lowercase();
    let opens = |starts: &[&str]| starts.iter().any(|start| first.starts_with(start));
    let words: Vec<_> = sample.lines().flat_map(str::split_ascii_whitespace).take(24).collect();
    let is_block = |bracket: char, keywords: &[&str]| {
        let opening = words.iter().position(|word| word.contains(bracket));
        opens(keywords)
            && opening.is_some_and(|k| {
                words[k].ends_with(bracket) || first.contains(&format!("graph{bracket}"))
            })
    };
    let is_problem_line = |line: &str| {
        let mut words = line.split_ascii_whitespace();
        words.next() == Some("p") && words.nth(2).is_some_and(|count| count.parse::<u64>().is_ok())
    };
    let has_link_word = |line: &str| {
        let mut words = line.split_ascii_whitespace();
        matches!(words.nth(1), Some("pp" | "pd" | "->" | "--" | "<->")) && words.next().is_some()
    };
    Some(if top.starts_with("%%MatrixMarket") {
        "Matrix Market"
    } else if opens(&["<?xml", "<graphml", "<gexf", "<!--", "<!doctype", "<html"]) {
        "GraphML or other XML"
    } else if opens(&["{\"", "[{", "[["]) || words[0] == "{" || words[0] == "[" {
        "JSON"
    } else if opens(&["*vertices", "*network"]) {
        "Pajek"
    } else if opens(&["leda.graph"]) {
        "LEDA"
    } else if opens(&[">>graph6<<", ">>sparse6<<", ">>digraph6<<"]) {
        "graph6"
    } else if is_block('[', &["graph", "creator", "version"]) {
        "GML"
    } else if is_block('{', &["graph", "digraph", "strict"]) {
        "Graphviz DOT"
    } else if opens(&["c", "p "]) && sample.lines().any(is_problem_line) {
        "DIMACS"
    } else if sample.lines().all(has_link_word) {
        "SIF or a list of arrows"
    } else {
        return None;
    })
}
