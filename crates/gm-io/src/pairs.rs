//! Pair files: known or forbidden pairs, a truth, or the table of an answer.

use std::path::Path;

use gm_core::{Candidate, Graph, Matching, Node};

use crate::Result;
use crate::error::{Fault, Parsed, shown};
use crate::pair_columns::PairColumns;
use crate::table::Numbers;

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

/// Reads `a b` a line, as [`read_pairs`] does, but a node may be in any number of pairs.
pub fn read_pair_list(path: impl AsRef<Path>, a: &Graph, b: &Graph) -> Result<Vec<(Node, Node)>> {
    let read = || {
        let (table, columns) = PairColumns::open(path.as_ref(), a, b)?;
        let mut pairs = Vec::new();
        table.read_rows(columns.layout, |row| {
            columns.check_width(row)?;
            let lone = || Fault::at(row.line, "a pair is two names, and the row has one");
            pairs.push(columns.pair(row)?.ok_or_else(lone)?);
            Ok(())
        })?;
        Ok(pairs)
    };
    read().map_err(|fault: Fault| fault.in_file(path.as_ref()))
}

fn read(path: &Path, a: &Graph, b: &Graph) -> Parsed<PairFile> {
    let (table, columns) = PairColumns::open(path, a, b)?;
    let confidence = columns.column(&["confidence"]);
    let mut numbers = Numbers::new(columns.layout.separator);
    let mut matching = Matching::empty(a.node_count(), b.node_count());
    let mut lines = vec![0; a.node_count()];
    let mut candidates = confidence.map(|_| vec![Vec::new(); a.node_count()]);
    table.read(columns.layout, |batch| {
        for row in batch.rows() {
            columns.check_width(row)?;
            let Some((of_a, of_b)) = columns.pair(row)? else { continue };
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
            match (confidence.map(|column| row.cell(column)), &mut candidates) {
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
