//! Priors: `a b score` a line, or the table that BLAST writes.

use std::path::Path;

use gm_core::{Graph, Node};

use crate::Result;
use crate::error::{Fault, Parsed, shown};
use crate::pair_columns::PairColumns;
use crate::table::{Numbers, Row, is_number};

const SCORE_WORDS: [&str; 7] =
    ["score", "bitscore", "similarity", "prior", "probability", "confidence", "weight"];

/// Of these, less is better.
const COST_WORDS: [&str; 6] = ["evalue", "pvalue", "distance", "cost", "rank", "dissimilarity"];

/// The columns of BLAST's `-outfmt 6`, of which the last is the bit score.
const BLAST_COLUMNS: usize = 12;

/// The scores in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PriorFile {
    /// A node of A, a node of B and their score, for `Problem::with_prior`.
    pub scores: Vec<(Node, Node, f64)>,
    /// What was skipped or assumed, in words for the user.
    pub notes: Vec<String>,
}

/// Reads `a b score` a line, where higher is likelier; pairs without scores are all as likely.
/// Similarities often cover more than the graphs do, so a row that names no node is skipped with a
/// note, unless all do.
pub fn read_prior(path: impl AsRef<Path>, a: &Graph, b: &Graph) -> Result<PriorFile> {
    read(path.as_ref(), a, b).map_err(|fault| fault.in_file(path.as_ref()))
}

fn read(path: &Path, a: &Graph, b: &Graph) -> Parsed<PriorFile> {
    let (table, columns) = PairColumns::open(path, a, b)?;
    let mut numbers = Numbers::new(columns.layout.separator);
    let mut file = PriorFile { scores: Vec::new(), notes: Vec::new() };
    let (mut score_column, mut skipped, mut first_skipped) = (None, 0, None);
    table.read_rows(columns.layout, |row| {
        let column = match score_column {
            Some(column) => column,
            None => *score_column.insert(find_scores(&columns, row, &mut file.notes)?),
        };
        if columns.keywords.is_empty() && row.cells.len() > column.unwrap_or(1) + 1 {
            let cause = "the row has more cells than the first; give every pair a score or none, \
                         and put quotes around a name that holds the separator";
            return Err(Fault::at(row.line, cause));
        }
        match columns.pair(row) {
            Ok(Some((of_a, of_b))) => {
                let score = column.map(|k| numbers.parse(row.cell(k), "score", row.line));
                file.scores.push((of_a, of_b, score.unwrap_or(Ok(1.0))?));
            }
            Ok(None) => {}
            Err(fault) => {
                skipped += 1;
                first_skipped.get_or_insert(fault);
            }
        }
        Ok(())
    })?;
    numbers.finish()?;
    match first_skipped {
        fault if file.scores.is_empty() => {
            return Err(fault.unwrap_or(Fault::whole("the file has no pair")));
        }
        Some(Fault::Content { line: Some(line), cause }) => file.notes.push(format!(
            "rows that name no node were skipped: {skipped}; on line {line}, {cause}"
        )),
        _ => {}
    }
    Ok(file)
}

fn find_scores(
    columns: &PairColumns,
    first: Row,
    notes: &mut Vec<String>,
) -> Parsed<Option<usize>> {
    if let Some(column) = columns.column(&SCORE_WORDS) {
        return Ok(Some(column));
    } else if let Some(column) = columns.column(&COST_WORDS) {
        return Err(Fault::whole(format!(
            "a higher score must be likelier, unlike {}; negate it, and call it `score`",
            shown(&columns.keywords[column])
        )));
    }
    let width = first.cells.len().max(columns.keywords.len());
    let others: Vec<_> = (0..width).filter(|column| !columns.sides.contains(column)).collect();
    match others[..] {
        [] => Ok(None),
        [column] => Ok(Some(column)),
        _ if width == BLAST_COLUMNS && others.iter().all(|&k| is_number(first.cell(k))) => {
            notes.push("the last column was read as BLAST's bit score".into());
            Ok(Some(width - 1))
        }
        _ => Err(Fault::at(
            first.line,
            "several columns could be the score; name one `score` in a header",
        )),
    }
}
