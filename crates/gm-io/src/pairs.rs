//! Pair files: known pairs, a truth, or the table of an answer.

use std::path::Path;

use gm_core::{Candidate, Graph, Matching, Node};

use crate::Result;
use crate::answer::without_formula_guard;
use crate::edge_columns::end_columns;
use crate::error::{Fault, Parsed, shown};
use crate::name_index::NameIndex;
use crate::table::{Heading, Layout, Numbers, Row, Separator, Table, is_number};

/// The pairs in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PairFile {
    /// The pairs.
    pub matching: Matching,
    /// For each node of A, its partner with the file's confidence, if every pair has one.
    pub candidates: Option<Vec<Vec<Candidate>>>,
}

/// Reads `a b` a line: the name of a node of `a`, and that of its partner in `b`. A row with an
/// empty cell gives no pair. A name that is no node, or a node with two partners, is an error.
pub fn read_pairs(path: impl AsRef<Path>, a: &Graph, b: &Graph) -> Result<PairFile> {
    read(path.as_ref(), a, b).map_err(|fault| fault.in_file(path.as_ref()))
}

struct PairColumns {
    layout: Layout,
    sides: [usize; 2],
    confidence: Option<usize>,
}

impl PairColumns {
    fn named_by(heading: &Heading, names: &[NameIndex; 2]) -> Option<Self> {
        let lettered = heading.column(&["a"]).zip(heading.column(&["b"]));
        let sides = lettered.map(<[usize; 2]>::from).or_else(|| end_columns(heading))?;
        let confidence = heading.column(&["confidence"]);
        let is_node = |side: usize| names[side].find(&heading.cells[sides[side]]).is_some();
        let is_data =
            confidence.is_none() && ((is_node(0) && is_node(1)) || heading.continues_table());
        (!is_data).then(|| Self { layout: Layout::under(heading), sides, confidence })
    }

    fn node(&self, row: Row, side: usize, names: &[NameIndex; 2]) -> Parsed<Option<Node>> {
        let name = row.cell(self.sides[side]);
        let guarded =
            without_formula_guard(name).filter(|_| self.layout.separator == Separator::Comma);
        let node =
            guarded.and_then(|name| names[side].find(name)).or_else(|| names[side].find(name));
        if node.is_some() || name.is_empty() {
            return Ok(node);
        }
        let hint = match names[1 - side].find(name) {
            Some(_) => ", but of the other; are the columns swapped?",
            None if row.line == 1 => "; if this is a header, call the columns `a` and `b`",
            None => "",
        };
        let graph = ["first", "second"][side];
        Err(Fault::at(row.line, format!("{} is no node of the {graph} graph{hint}", shown(name))))
    }

    fn check_width(&self, row: Row) -> Parsed<()> {
        let fits = match row.cells {
            _ if self.layout.header.is_some() => true,
            [_] | [_, _] => true,
            [_, _, score] => is_number(score),
            _ => false,
        };
        let cause = "a pair is two names; put quotes around a name that holds the separator";
        if fits { Ok(()) } else { Err(Fault::at(row.line, cause)) }
    }
}

fn read(path: &Path, a: &Graph, b: &Graph) -> Parsed<PairFile> {
    let table = Table::open(path, &|_| true)?;
    let names = rayon::join(|| NameIndex::of(a), || NameIndex::of(b)).into();
    let sample = table.sample();
    let columns = sample.headings().find_map(|heading| PairColumns::named_by(&heading, &names));
    let columns = columns.unwrap_or_else(|| PairColumns {
        layout: Layout::without_header(&sample),
        sides: [0, 1],
        confidence: None,
    });

    let mut numbers = Numbers::new(columns.layout.separator);
    let mut matching = Matching::empty(a.node_count(), b.node_count());
    let mut lines = vec![0; a.node_count()];
    let mut candidates = columns.confidence.map(|_| vec![Vec::new(); a.node_count()]);
    table.read(columns.layout, |batch| {
        for row in batch.rows() {
            columns.check_width(row)?;
            let pair = columns.node(row, 0, &names)?.zip(columns.node(row, 1, &names)?);
            let Some((of_a, of_b)) = pair else { continue };
            if !matching.try_pair(of_a, of_b) && matching.partner_of_a(of_a) != Some(of_b) {
                let (name, earlier) = match matching.partner_of_b(of_b) {
                    Some(rival) => (b.name(of_b), lines[rival as usize]),
                    None => (a.name(of_a), lines[of_a as usize]),
                };
                let cause =
                    format!("{} already has another partner, on line {earlier}", shown(&name));
                return Err(Fault::at(row.line, cause));
            }
            lines[of_a as usize] = row.line;
            match (columns.confidence.map(|column| row.cell(column)), &mut candidates) {
                (Some(cell), Some(lists)) if !cell.is_empty() => {
                    let probability = numbers.parse(cell, "confidence", row.line)? as f32;
                    if !(0.0..=1.0).contains(&probability) {
                        return Err(Fault::at(row.line, "a confidence lies between 0 and 1"));
                    }
                    lists[of_a as usize] = vec![Candidate { node: of_b, probability }];
                }
                _ => candidates = None,
            }
        }
        Ok(())
    })?;
    Ok(PairFile { matching, candidates })
}
