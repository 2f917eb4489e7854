//! The `out.` files of KONECT, after its handbook: `from to [weight [time]]` a line, under
//! `% sym|asym|bip WEIGHTS` and maybe `% EDGES NODES NODES`.

use gm_core::{Direction, Node};

use super::numbered::{self, TWO_SETS_NOTE, check_count, node, node_count};
use crate::draft::Draft;
use crate::error::{Fault, Parsed};
use crate::table::{Layout, Numbers, Separator, Table, lines};

pub(crate) struct Header {
    structure: String,
    weights: String,
    counts: Vec<String>,
}

impl Header {
    pub(crate) fn of(top: &str) -> Option<Self> {
        let comments = lines(top).filter(|line| !line.trim().is_empty());
        let mut comments = comments
            .map_while(|line| line.trim().strip_prefix('%'))
            .map(|line| line.split_ascii_whitespace().map(str::to_lowercase).collect::<Vec<_>>());
        let [structure, weights] = comments.next()?.try_into().ok()?;
        let is_count = |word: &String| word.bytes().all(|byte| byte.is_ascii_digit());
        let counts = comments.next().filter(|words| words.len() == 3 && words.iter().all(is_count));
        let is_konect = ["sym", "asym", "bip"].contains(&structure.as_str());
        is_konect.then(|| Self { structure, weights, counts: counts.unwrap_or_default() })
    }
}

pub(crate) fn read(table: Table) -> Parsed<Draft> {
    let cause = "the first line must be like `% sym unweighted`";
    let header = Header::of(table.top()).ok_or_else(|| Fault::at(1, cause))?;
    if header.weights == "dynamic" {
        return Err(Fault::at(1, "edges come and go in this file; save the graph of one moment"));
    }
    let (promised, limits) = match &header.counts[..] {
        [edges, left, right] => (
            Some(numbered::count(edges, "edges", 2)?),
            [node_count(left, 2)?, node_count(right, 2)?],
        ),
        _ => (None, [gm_core::MAX_NODES; 2]),
    };
    let (mut draft, mut numbers) = (Draft::default(), Numbers::new(Separator::Blank));
    let (mut highest, mut has_times) = ([0; 2], false);
    table.read_rows(Layout::BLANKS, |row| {
        let from = node(row.cell(0), limits[0], row.line)?;
        let to = node(row.cell(1), limits[1], row.line)?;
        highest = [highest[0].max(from as usize + 1), highest[1].max(to as usize + 1)];
        has_times |= row.cells.len() > 3;
        let weight = row.cells.get(2).map(|cell| numbers.parse(cell, "weight", row.line));
        draft.add(from, to, weight.transpose()?);
        Ok(())
    })?;
    let found = draft.edges.len();
    check_count("edges", promised.unwrap_or(found), found)?;
    if has_times {
        draft.notes.push("the fourth column holds times, and was ignored".into());
    }
    let sizes = if promised.is_some() { limits } else { highest };
    if header.structure == "bip" {
        draft.edges.iter_mut().for_each(|edge| edge.1 += sizes[0] as Node);
        draft.names = numbered::names_of_two_sets(sizes, 2 * found)?;
        draft.notes.push(TWO_SETS_NOTE.into());
    } else {
        let is_directed = header.structure == "asym";
        draft.names = numbered::names(sizes[0].max(sizes[1]), 2 * found)?;
        draft.direction =
            Some(if is_directed { Direction::Directed } else { Direction::Undirected });
    }
    Ok(draft)
}
