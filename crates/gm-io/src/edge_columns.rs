//! Which columns of an edge list hold the two ends and the weight.

use gm_core::Direction;

use crate::columns::{Column, Columns};
use crate::error::{Fault, Parsed, listed};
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

pub(crate) const WEIGHT_WORDS: [&str; 10] = [
    "weight",
    "weights",
    "edgeweight",
    "strength",
    "value",
    "count",
    "score",
    "combinedscore",
    "synapses",
    "w",
];

pub(crate) const KIND_WORDS: [&str; 9] = [
    "layer",
    "kind",
    "interaction",
    "interactiontype",
    "relation",
    "relationship",
    "edgetype",
    "synapsetype",
    "type",
];

/// Numeric rows that it takes to call a first row of two words a header, or bare numbers points.
const TELLING_ROWS: usize = 3;

pub(crate) struct EdgeColumns {
    pub layout: Layout,
    pub ends: [usize; 2],
    /// Without a header, the first edge decides whether there are weights.
    pub weight: Option<usize>,
    pub kind: Option<usize>,
    /// The column in which Gephi says whether each edge is directed.
    pub direction: Option<usize>,
    /// Whether a header or the user has said what the columns hold.
    pub are_named: bool,
    pub notes: Vec<String>,
}

impl EdgeColumns {
    pub(crate) fn find(sample: &Sample, headings: &[Heading]) -> Parsed<Self> {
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
        let first = first_row(headings, layout, &rows);
        if let Some(heading) = first.filter(|heading| is_other_header(heading)) {
            let cause = "the header names neither `source` and `target` nor `x` and `y`";
            return Err(Fault::at(heading.line, cause));
        }
        Ok(match first.filter(|_| is_words_above_numbers(&rows)) {
            Some(heading) => {
                let mut columns = Self::under(heading, [0, 1], None, None);
                columns.notes.push(format!("line {} was taken for a header", heading.line));
                columns
            }
            None => Self::bare(layout),
        })
    }

    /// The columns that the user has `chosen`.
    pub(crate) fn chosen(chosen: &Columns, sample: &Sample, headings: &[Heading]) -> Parsed<Self> {
        let layout = Layout::without_header(sample);
        let names: Vec<_> = chosen.names().collect();
        let heading = if names.is_empty() {
            let rows = sample.rows(layout.separator);
            let weight = chosen.weight.as_ref().and_then(|column| rows[0].get(column.place(None)?));
            let is_header =
                weight.is_some_and(|cell| !is_number(cell)) || is_words_above_numbers(&rows);
            let known = headings.iter().find(|heading| Self::named_by(heading).is_some());
            known.or(first_row(headings, layout, &rows).filter(|_| is_header))
        } else {
            let has_all = |heading: &&Heading| {
                chosen.each().all(|column| column.place(Some(heading)).is_some())
            };
            let missing = || Fault::whole(format!("no header has the columns {}", listed(&names)));
            Some(headings.iter().find(has_all).ok_or_else(missing)?)
        };
        let place = |column: &Option<Column>| column.as_ref()?.place(heading);
        let ends = place(&chosen.from).zip(place(&chosen.to)).map(<[usize; 2]>::from);
        let ends = ends.or_else(|| end_columns(&heading?.keywords)).unwrap_or([0, 1]);
        let (weight, kind) = (place(&chosen.weight), place(&chosen.kind));
        let used: Vec<_> = ends.into_iter().chain(weight).chain(kind).collect();
        if (1..used.len()).any(|k| used[..k].contains(&used[k])) {
            return Err(Fault::whole("one column is chosen for two things"));
        }
        let width = sample.rows(heading.map_or(layout.separator, |heading| heading.separator));
        let width = width.iter().map(Vec::len).max().unwrap_or(0);
        if let Some(column) = used.iter().find(|&&column| column >= width) {
            return Err(Fault::whole(format!("the first rows have no column {}", column + 1)));
        }
        Ok(match heading {
            Some(heading) => Self::under(heading, ends, weight, kind),
            None => Self { ends, weight, kind, are_named: true, ..Self::bare(layout) },
        })
    }

    pub(crate) fn bare(layout: Layout) -> Self {
        let (weight, kind, direction) = (None, None, None);
        Self { layout, ends: [0, 1], weight, kind, direction, are_named: false, notes: Vec::new() }
    }

    pub(crate) fn named_by(heading: &Heading) -> Option<Self> {
        let weight = heading.column(&WEIGHT_WORDS);
        let is_third = weight == Some(2) && heading.column(&KIND_WORDS).is_none_or(|k| k > 2);
        let ends = end_columns(&heading.keywords).or(is_third.then_some([0, 1]))?;
        // A title may hold a header's words, but is wider than the rows or parted another way.
        let fits = heading.below().next().is_none()
            || heading.below().any(|row| row.len() > ends[0].max(ends[1]));
        let is_plain = ends_named(&heading.keywords, &END_WORDS, true).is_some();
        let is_data = heading.recurs(ends)
            || heading.cells.iter().any(|cell| is_number(cell))
            || (!is_plain && (heading.continues_table() || heading.below().next().is_none()));
        let mut kinds = KIND_WORDS.iter().filter_map(|word| heading.column(&[word]));
        let kind = kinds.find(|&k| !ends.contains(&k) && !holds_directions(heading, k));
        (fits && !is_data).then(|| Self::under(heading, ends, weight, kind))
    }

    fn under(
        heading: &Heading,
        ends: [usize; 2],
        weight: Option<usize>,
        kind: Option<usize>,
    ) -> Self {
        let direction = heading.column(&["type", "direction"]);
        let direction = direction.filter(|&column| holds_directions(heading, column));
        let used: Vec<_> = ends.into_iter().chain(weight).chain(kind).chain(direction).collect();
        let (layout, notes) = (Layout::under(heading), heading.notes(&used));
        Self { layout, ends, weight, kind, direction, are_named: true, notes }
    }
}

/// The first row of the table, if it has several cells.
fn first_row<'h>(
    headings: &'h [Heading<'h>],
    layout: Layout,
    rows: &[Vec<Cell>],
) -> Option<&'h Heading<'h>> {
    headings.iter().find(|heading| {
        heading.separator == layout.separator
            && heading.rows_above() == 0
            && heading.cells == rows[0]
    })
}

pub(crate) fn direction_named(word: &str) -> Option<Direction> {
    let words = [
        ("directed", Direction::Directed),
        ("undirected", Direction::Undirected),
        ("mutual", Direction::Undirected),
    ];
    words.into_iter().find(|known| known.0.eq_ignore_ascii_case(word)).map(|known| known.1)
}

fn holds_directions(heading: &Heading, column: usize) -> bool {
    let first = heading.below().find(|row| row.len() > column);
    first.is_some_and(|row| direction_named(&row[column]).is_some())
}

/// The columns that a header's `keywords` name as the first and the second of two nodes.
pub(crate) fn end_columns(keywords: &[String]) -> Option<[usize; 2]> {
    ends_named(keywords, &END_WORDS, true).or_else(|| ends_named(keywords, &END_MARKS, false))
}

fn ends_named(keywords: &[String], pairs: &[[&str; 2]], alone: bool) -> Option<[usize; 2]> {
    let column = |end: &str| {
        keywords.iter().position(|keyword| {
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

pub(crate) fn is_numeric(row: &[Cell]) -> bool {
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
