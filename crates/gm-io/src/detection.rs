//! Tells a file's format from its text, and from its name where the text could be an edge list.

use std::path::Path;

use crate::Format;
use crate::edge_columns::EdgeColumns;
use crate::error::{Fault, Parsed};
use crate::formats::matrix_shape::Shape;
use crate::formats::{graph6, konect, metis};
use crate::points::PointColumns;
use crate::table::{Heading, Sample, Table, is_number, lines};

/// The formats that are not read by lines, told from the name or the first bytes.
pub(crate) fn by_start(path: &Path, start: &[u8]) -> Option<Format> {
    let marks = start.iter().filter(|byte| !byte.is_ascii_whitespace());
    let marks: Vec<u8> = marks.take(16).map(u8::to_ascii_lowercase).collect();
    let opens = |starts: &[&str]| starts.iter().any(|start| marks.starts_with(start.as_bytes()));
    let extension = extension(path);
    if extension == "graphml"
        || opens(&["<?xml", "<graphml", "<gexf", "<!--", "<!doctype", "<html"])
    {
        Some(Format::GraphMl)
    } else {
        (opens(&["{\"", "[{\"", "[["]) || extension == "json").then_some(Format::Json)
    }
}

pub(crate) fn by_lines(path: &Path, table: &Table) -> Parsed<Format> {
    let (sample, extension) = (table.sample(), extension(path));
    if let Some(format) = by_signature(table.top(), &sample) {
        return Ok(format);
    } else if let Some(format) = unread(&extension, &sample) {
        return Err(Fault::whole(format!(
            "this looks like {format}, which is not read; export it as GraphML or as an edge list"
        )));
    }
    let headings: Vec<_> = sample.headings().collect();
    let has_edge_header = headings.iter().any(|heading| EdgeColumns::named_by(heading).is_some());
    Ok(match extension.as_str() {
        "sif" if !has_edge_header => Format::Sif,
        "gml" => Format::Gml,
        "mtx" => Format::MatrixMarket,
        "g6" | "s6" | "d6" | "graph6" => Format::Graph6,
        "metis" => Format::Metis,
        _ if metis::fits(&sample, extension == "graph") => Format::Metis,
        _ if sample.lines().all(graph6::fits) => Format::Graph6,
        _ if has_middle_word(&sample, &["pp", "pd"]) => Format::Sif,
        _ if Shape::fits(&sample) => Format::Matrix,
        _ if headings.iter().any(|row| PointColumns::named_by(row).is_some()) => Format::PointTable,
        _ if !has_edge_header && headings.iter().any(is_node_header) => Format::NodeTable,
        _ => Format::EdgeList,
    })
}

fn is_node_header(heading: &Heading) -> bool {
    heading.keywords[..2] == ["id", "label"] && !heading.recurs([0, 1])
}

/// In lower case, and the one before `.gz`.
fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |parts| parts.1).into()
}

fn opens(sample: &Sample, starts: &[&str]) -> bool {
    let first = sample.lines().next().unwrap_or("").trim().to_lowercase();
    starts.iter().any(|start| first.starts_with(start))
}

/// Whether the text begins with one of `keywords`, and soon opens a block with `bracket`.
fn is_block(sample: &Sample, bracket: char, keywords: &[&str]) -> bool {
    let mut words = sample.lines().flat_map(str::split_ascii_whitespace).take(48);
    let opening = words.find(|word| word.contains(bracket));
    opens(sample, keywords)
        && opening.is_some_and(|word| {
            word.ends_with(bracket) || word.to_lowercase().contains(&format!("graph{bracket}"))
        })
}

fn has_middle_word(sample: &Sample, middles: &[&str]) -> bool {
    let rows = sample.lines().map(str::split_ascii_whitespace);
    let mut links = rows.filter(|row| row.clone().nth(1).is_some()).peekable();
    links.peek().is_some()
        && links.all(|mut row| {
            row.nth(1).is_some_and(|word| middles.contains(&word)) && row.next().is_some()
        })
}

fn by_signature(top: &str, sample: &Sample) -> Option<Format> {
    let is_problem_line = |line: &str| {
        let mut words = line.split_ascii_whitespace();
        words.next().is_some_and(|word| word.eq_ignore_ascii_case("p"))
            && words.next().is_some_and(|word| word.starts_with(char::is_alphabetic))
            && words.take(2).filter(|count| is_number(count)).count() == 2
    };
    let is_remark = |line: &&str| matches!(line.trim().as_bytes(), [] | [b'c' | b'C', ..]);
    let banner = top.trim_start().trim_start_matches('%').get(.."matrixmarket".len());
    Some(if banner.is_some_and(|word| word.eq_ignore_ascii_case("matrixmarket")) {
        Format::MatrixMarket
    } else if konect::Header::of(top).is_some() {
        Format::Konect
    } else if opens(sample, &["*vertices", "*network"]) {
        Format::Pajek
    } else if opens(sample, &["leda.graph"]) {
        Format::Leda
    } else if opens(sample, &graph6::HEADERS) {
        Format::Graph6
    } else if is_block(sample, '[', &["graph", "creator", "version", "comment"]) {
        Format::Gml
    } else if lines(top).find(|line| !is_remark(line)).is_some_and(is_problem_line) {
        Format::Dimacs
    } else {
        return None;
    })
}

/// Formats that must not be taken for an edge list.
fn unread(extension: &str, sample: &Sample) -> Option<&'static str> {
    Some(match extension {
        "adjlist" => "an adjacency list",
        "tgf" => "Trivial Graph Format",
        _ if is_block(sample, '{', &["graph", "digraph", "strict"]) => "Graphviz DOT",
        _ if has_middle_word(sample, &["->", "--", "<->"]) => "a list of arrows",
        _ => return None,
    })
}
