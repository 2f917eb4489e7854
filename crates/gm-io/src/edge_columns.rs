//! Which columns of an edge list hold the two ends and the weight.

use crate::error::{Fault, Parsed};
use crate::table::{Cell, Heading, Layout, Sample, is_number};

/// Words that name the two ends, alone or joined to one of [`NODE_WORDS`].
const END_WORDS: [[&str; 2]; 10] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["source", "destination"],
    ["origin", "destination"],
    ["sender", "receiver"],
    ["parent", "child"],
    ["pre", "post"],
];

/// Marks that name the two ends only when joined to one of [`NODE_WORDS`].
const END_MARKS: [[&str; 2]; 3] = [["1", "2"], ["a", "b"], ["start", "end"]];

const NODE_WORDS: [&str; 10] =
    ["node", "id", "nodeid", "name", "vertex", "graph", "gene", "protein", "interactor", "user"];

const WEIGHT_WORDS: [&str; 9] = [
    "weight",
    "weights",
    "edgeweight",
    "strength",
    "value",
    "count",
    "score",
    "combinedscore",
    "w",
];

/// Numeric rows that it takes to call a first row of two words a header, or bare numbers points.
const TELLING_ROWS: usize = 3;

pub struct EdgeColumns {
    pub layout: Layout,
    pub ends: [usize; 2],
    /// Without a header, the first edge decides whether there are weights.
    pub weight: Option<usize>,
    pub notes: Vec<String>,
}

impl EdgeColumns {
    pub fn find(sample: &Sample, headings: &[Heading]) -> Parsed<Self> {
        if let Some(columns) = headings.iter().find_map(Self::named_by) {
            return Ok(columns);
        }
        let layout = Layout::without_header(sample);
        let rows = sample.rows(layout.separator);
        if look_like_coordinates(&rows) {
            return Err(Fault::whole(
                "these rows may be points or edges; add the header `x y` or `source target`",
            ));
        }
        let first = headings.iter().find(|heading| {
            heading.separator == layout.separator
                && heading.rows_above() == 0
                && heading.cells == rows[0]
        });
        if let Some(heading) = first.filter(|heading| is_other_header(heading)) {
            let cause = "the header names neither `source` and `target` nor `x` and `y`";
            return Err(Fault::at(heading.line, cause));
        }
        Ok(match first.filter(|_| is_words_above_numbers(&rows)) {
            Some(heading) => {
                let mut columns = Self::under(heading, [0, 1], None);
                columns.notes.push(format!("line {} was taken for a header", heading.line));
                columns
            }
            None => Self { layout, ends: [0, 1], weight: None, notes: Vec::new() },
        })
    }

    fn named_by(heading: &Heading) -> Option<Self> {
        let weight = heading.column(&WEIGHT_WORDS);
        let ends = end_columns(heading).or(weight.filter(|&k| k == 2).map(|_| [0, 1]))?;
        // A title may hold a header's words, but is wider than the rows or parted another way.
        let fits = heading.below().next().is_none()
            || heading.below().any(|row| row.len() > ends[0].max(ends[1]));
        let is_plain = ends_named(heading, &END_WORDS, true).is_some();
        let is_data = heading.recurs(ends)
            || heading.cells.iter().any(|cell| is_number(cell))
            || (!is_plain && (heading.continues_table() || heading.below().next().is_none()));
        (fits && !is_data).then(|| Self::under(heading, ends, weight))
    }

    fn under(heading: &Heading, ends: [usize; 2], weight: Option<usize>) -> Self {
        let notes = heading.notes(&[ends[0], ends[1], weight.unwrap_or(ends[0])]);
        Self { layout: Layout::under(heading), ends, weight, notes }
    }
}

/// The columns that `heading` names as the first and the second of two nodes.
pub fn end_columns(heading: &Heading) -> Option<[usize; 2]> {
    ends_named(heading, &END_WORDS, true).or_else(|| ends_named(heading, &END_MARKS, false))
}

fn ends_named(heading: &Heading, pairs: &[[&str; 2]], alone: bool) -> Option<[usize; 2]> {
    let column = |end: &str| {
        heading.keywords.iter().position(|keyword| {
            let rest = keyword.strip_prefix(end).or(keyword.strip_suffix(end));
            rest.is_some_and(|rest| NODE_WORDS.contains(&rest) || (alone && rest.is_empty()))
        })
    };
    pairs.iter().find_map(|[from, to]| Some([column(from)?, column(to)?]))
}

/// The header of a table of nodes, or of one that has lost a column.
fn is_other_header(heading: &Heading) -> bool {
    heading.column(&["id", "weight"]).is_some_and(|k| k < 2 && !heading.recurs([k, k]))
}

fn is_numeric(row: &[Cell]) -> bool {
    row.iter().all(|cell| is_number(cell))
}

fn is_words_above_numbers(rows: &[Vec<Cell>]) -> bool {
    rows.len() > TELLING_ROWS
        && rows[0].len() == 2
        && !rows[0].iter().any(|cell| is_number(cell))
        && rows[1..].iter().all(|row| is_numeric(row))
}

/// Names are seldom fractions, and those of a graph recur.
fn look_like_coordinates(rows: &[Vec<Cell>]) -> bool {
    let numeric = rows.iter().filter(|row| row.len() > 1 && is_numeric(&row[row.len() - 2..]));
    let is_fraction =
        |cell: &&Cell| is_number(cell) && !cell.parse::<f64>().is_ok_and(|x| x.fract() == 0.0);
    let fractions: Vec<_> = numeric.map(|row| &row[1]).filter(is_fraction).collect();
    let recurs = |cell: &&Cell| rows.iter().any(|row| row.first() == Some(cell));
    fractions.len() >= TELLING_ROWS
        && 2 * fractions.len() > rows.len()
        && !fractions.iter().any(recurs)
}
