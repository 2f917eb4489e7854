//! What the formats share that declare how many nodes and edges they have, and number the nodes.
//!
//! No count is trusted with memory: only what the file goes on to list takes any.

use gm_core::{MAX_NODES, Names, Node};

use crate::error::{Fault, Parsed, shown};

/// A header may claim this many nodes beyond those that the rest of the file could mention.
pub(super) const MOST_UNMENTIONED_NODES: usize = 1_000_000;

/// A count of `what`.
pub(super) fn count(word: &str, what: &str, line: usize) -> Parsed<usize> {
    let is_huge = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    word.parse().map_err(|_| match word {
        "" => Fault::at(line, format!("the number of {what} is missing")),
        _ if is_huge => Fault::at(line, format!("{} {what} are past the limit", shown(word))),
        _ => Fault::at(line, format!("{} is no number of {what}", shown(word))),
    })
}

pub(super) fn node_count(word: &str, line: usize) -> Parsed<usize> {
    match count(word, "nodes", line)? {
        nodes if nodes <= MAX_NODES => Ok(nodes),
        nodes => Err(Fault::at(line, format!("{nodes} nodes are past the limit of {MAX_NODES}"))),
    }
}

/// The node that `word` numbers from 1, among `nodes`.
#[inline]
pub(super) fn node(word: &str, nodes: usize, line: usize) -> Parsed<Node> {
    match word.parse::<Node>() {
        Ok(number) if (1..=nodes).contains(&(number as usize)) => Ok(number - 1),
        _ if word.is_empty() => Err(Fault::at(line, "a node is missing; is the file cut short?")),
        _ => Err(Fault::at(line, format!("{} is no node between 1 and {nodes}", shown(word)))),
    }
}

/// Refuses a file that has another number of `what` than it promised.
pub(super) fn check_count(what: &str, promised: usize, found: usize) -> Parsed<()> {
    let detail = format!("it promises {promised} {what}, and has {found}");
    match found.cmp(&promised) {
        std::cmp::Ordering::Less => Err(Fault::cut_short(detail)),
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Greater => Err(Fault::whole(format!("the header is wrong: {detail}"))),
    }
}

pub(super) fn check_claim(nodes: usize, mentions: usize) -> Parsed<()> {
    if nodes <= mentions + MOST_UNMENTIONED_NODES {
        return Ok(());
    }
    Err(Fault::whole(format!(
        "the header claims {nodes} nodes, which is past the limit of {MOST_UNMENTIONED_NODES} \
         more than the file mentions"
    )))
}

/// The numbers from 1, for a file that has this many `mentions` of nodes.
pub(super) fn names(nodes: usize, mentions: usize) -> Parsed<Names> {
    check_claim(nodes, mentions)?;
    Ok((1..=nodes).map(|number| number.to_string()).collect())
}

/// Names for two sets of nodes that are each numbered from 1, such as rows and columns.
pub(super) fn names_of_two_sets([rows, columns]: [usize; 2], mentions: usize) -> Parsed<Names> {
    check_claim(rows + columns, mentions)?;
    let of_rows = (1..=rows).map(|number| format!("r{number}"));
    Ok(of_rows.chain((1..=columns).map(|number| format!("c{number}"))).collect())
}

pub(super) const TWO_SETS_NOTE: &str =
    "the graph joins two sets of nodes, which were named r1, r2, … and c1, c2, …";
