//! Signs that an edge list was meant otherwise than it was read.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use gm_core::{Names, Node};

use crate::error::{Fault, Parsed, shown};
use crate::table::plain;

/// Whole numbers that all lie in one of these may be years, dates, or Unix times in seconds or
/// milliseconds.
const TIMES: [RangeInclusive<f64>; 4] =
    [1800.0..=2100.0, 18_000_101.0..=21_000_101.0, 5e8..=2.5e9, 5e11..=2.5e12];

/// Refuses a third column that looks like times, and points out one that may hold labels.
pub(crate) fn doubt_weights(weights: &[f64], line: usize) -> Parsed<Option<String>> {
    let varies = weights.iter().any(|&weight| weight != weights[0]);
    if !varies || weights.iter().any(|weight| weight.fract() != 0.0) {
        return Ok(None);
    }
    if TIMES.iter().any(|times| weights.iter().all(|weight| times.contains(weight))) {
        let cause = "the third column may hold times and not weights; say which with \
                     `--columns from,to,time` or `--columns from,to,weight`, or in a header";
        return Err(Fault::at(line, cause));
    }
    let note = "the third column was read as weights; if it holds times or labels, say so with \
                `--columns from,to,time` or `--columns from,to,kind`";
    Ok(Some(note.into()))
}

/// Points out two names that may be one, typed in two ways.
pub(crate) fn near_namesakes(names: &Names) -> Option<String> {
    /// Larger graphs are not typed by hand, and the check would slow them.
    const MOST_NAMES: usize = 500;
    if names.len() > MOST_NAMES {
        return None;
    }
    let mut seen = HashMap::new();
    names.iter().filter(|name| !name.contains(|c: char| c.is_ascii_digit())).find_map(|name| {
        let other = seen.insert(plain(name), name)?;
        Some(format!("{} and {} were read as two nodes", shown(other), shown(name)))
    })
}

pub(crate) fn mentions(edges: &[(Node, Node)], node: Node) -> usize {
    edges.iter().filter(|&&(from, to)| from == node || to == node).count()
}

/// Whether the first row is two words that no other row uses, or counts the nodes and the rows.
pub(crate) fn may_be_header(names: &Names, edges: &[(Node, Node)]) -> bool {
    let ((from, to), rows) = (edges[0], edges.len());
    let is_lone_word = |node: Node| {
        !names.get(node as usize).contains(|c: char| c.is_ascii_digit())
            && mentions(edges, node) == 1
    };
    let counts = |node: Node, most: usize, slack: usize| {
        let count = names.get(node as usize).parse();
        count.is_ok_and(|count: usize| count <= most && most - count <= slack)
    };
    rows > 2
        && ((is_lone_word(from) && is_lone_word(to))
            || (counts(from, names.len(), 2) && counts(to, rows - 1, 0)))
}
