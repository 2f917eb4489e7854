//! An answer as a table.

use std::io::{self, Write};

use gm_core::{Matching, Node, Problem, Solution};

use crate::TableStyle;

/// Every node of A with its partner, then the nodes of B that have none.
pub(crate) fn rows(matching: &Matching) -> impl Iterator<Item = (Option<Node>, Option<Node>)> {
    let (nodes_a, nodes_b) = matching.sizes();
    let left_over = (0..nodes_b as Node).filter(|&b| matching.partner_of_b(b).is_none());
    let of_a = (0..nodes_a as Node).map(|a| (Some(a), matching.partner_of_a(a)));
    of_a.chain(left_over.map(|b| (None, Some(b))))
}

/// Four decimals, rounded down so that no pair becomes sure by rounding.
pub(crate) fn rounded(probability: f32) -> f32 {
    (probability * 1e4).floor() / 1e4
}

/// Writes the columns `a`, `b` and `confidence`, with a row for every node of both graphs.
pub fn write_table(
    mut out: impl Write,
    problem: &Problem,
    solution: &Solution,
    style: TableStyle,
) -> io::Result<()> {
    let separator = style.separator();
    writeln!(out, "a{separator}b{separator}confidence")?;
    for (a, b) in rows(solution.matching()) {
        for (graph, node) in [(problem.a(), a), (problem.b(), b)] {
            style.write_cell(&mut out, node.map_or("".into(), |node| graph.name(node)))?;
        }
        match a.and_then(|a| solution.confidence(a)) {
            Some(confidence) => writeln!(out, "{}", rounded(confidence))?,
            None => writeln!(out)?,
        }
    }
    Ok(())
}
