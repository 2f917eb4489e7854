//! Assignments and edits as tables, and with their proofs as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use gm_core::{Edit, Matching, Node, Problem, Proof};
use serde_json::{Value, json};

use crate::answer::rows;
use crate::{TableStyle, status_word, stop_word};

/// Writes the columns `a` and `b`, counted from 0, with a row for every node of both sides.
pub fn write_assignment(
    mut out: impl Write,
    matching: &Matching,
    style: TableStyle,
) -> io::Result<()> {
    let separator = style.separator();
    writeln!(out, "a{separator}b")?;
    rows(matching).try_for_each(|(a, b)| {
        let [a, b] = [a, b].map(|node| node.map_or(String::new(), |node| node.to_string()));
        writeln!(out, "{a}{separator}{b}")
    })
}

/// Writes the columns `edit`, `first`, `second` and `cost`.
pub fn write_edits(
    mut out: impl Write,
    problem: &Problem,
    edits: &[(Edit, f64)],
    style: TableStyle,
) -> io::Result<()> {
    writeln!(out, "{}", ["edit", "first", "second", "cost"].join(&style.separator().to_string()))?;
    edits.iter().try_for_each(|&(edit, cost)| {
        let (kind, first, second) = described(problem, edit);
        for cell in [kind.into(), first, second.unwrap_or_default()] {
            style.write_cell(&mut out, cell)?;
        }
        writeln!(out, "{cost}")
    })
}

/// One JSON object with the proof, and the rows of [`write_assignment`] as `matching`.
pub fn assignment_json(matching: &Matching, proof: &Proof) -> Value {
    document(proof, rows(matching).map(|(a, b)| json!({"a": a, "b": b})).collect())
}

/// One JSON object with the proof, the `matching` by name, and the rows of [`write_edits`] as `edits`.
pub fn edits_json(
    problem: &Problem,
    matching: &Matching,
    edits: &[(Edit, f64)],
    proof: &Proof,
) -> Value {
    let pairs = rows(matching).map(
        |(a, b)| json!({"a": a.map(|a| problem.a().name(a)), "b": b.map(|b| problem.b().name(b))}),
    );
    let edits = edits.iter().map(|&(edit, cost)| {
        let (kind, first, second) = described(problem, edit);
        json!({"edit": kind, "first": first, "second": second, "cost": number(cost)})
    });
    let mut document = document(proof, pairs.collect());
    document["edits"] = edits.collect();
    document
}

fn document(proof: &Proof, pairs: Value) -> Value {
    json!({
        "objective": number(proof.objective),
        "bound": number(proof.bound),
        "status": status_word(proof.status),
        "stop": stop_word(proof.stop),
        "notes": proof.note.as_slice(),
        "matching": pairs,
    })
}

/// A whole number has no decimal point.
fn number(value: f64) -> Value {
    if value as i64 as f64 == value { (value as i64).into() } else { value.into() }
}

fn described<'g>(
    problem: &Problem<'g>,
    edit: Edit,
) -> (&'static str, Cow<'g, str>, Option<Cow<'g, str>>) {
    let (kind, nodes) = edit_parts(edit);
    let name = |&(side, node): &(usize, Node)| [problem.a(), problem.b()][side].name(node);
    (kind, name(&nodes[0]), nodes.get(1).map(name))
}

/// What an edit is called, and the one or two nodes that it names, each after its graph: 0 for A
/// and 1 for B.
pub fn edit_parts(edit: Edit) -> (&'static str, Vec<(usize, Node)>) {
    match edit {
        Edit::DeleteEdge(from, to) => ("delete_edge", vec![(0, from), (0, to)]),
        Edit::DeleteNode(node) => ("delete_node", vec![(0, node)]),
        Edit::RelabelNode(node, partner) => ("relabel_node", vec![(0, node), (1, partner)]),
        Edit::InsertNode(node) => ("insert_node", vec![(1, node)]),
        Edit::InsertEdge(from, to) => ("insert_edge", vec![(1, from), (1, to)]),
    }
}
