//! What one graph tells of its nodes or edges, and the other does not.

use std::collections::HashSet;

use gm_core::{Attribute, Problem};

use crate::error::{listed, shown};

/// Says which attributes and layers have no counterpart to be compared with.
pub fn unpaired_notes(problem: &Problem) -> Vec<String> {
    let mut notes = Vec::new();
    let (attributes, layers) = (problem.shared_attributes(), problem.shared_layers());
    for (which, graph) in [("first", problem.a()), ("second", problem.b())] {
        let own = graph.attributes().map(|attribute| attribute.0);
        if let Some(names) = left_over(own, attributes.iter().map(|shared| shared.0)) {
            notes.push(format!(
                "only the {which} graph has these attributes, so they are not used: {names}"
            ));
        }
        let own = graph.layers().map(|layer| layer.0);
        if let Some(names) = left_over(own, layers.iter().map(|shared| shared.0)) {
            notes.push(format!("only the {which} graph has these kinds of edge: {names}"));
        }
    }
    for (name, values) in attributes {
        let [of_a, of_b] = values.map(attribute_type);
        if of_a != of_b {
            notes.push(format!(
                "{} holds {of_a} in the first graph and {of_b} in the second, so it is not used",
                shown(name)
            ));
        }
    }
    notes
}

/// What an attribute holds, in words: `categories`, `numbers` or `vectors of 3 numbers`.
pub fn attribute_type(values: &Attribute) -> String {
    match values {
        Attribute::Numbers(rows) if rows.ncols() == 1 => "numbers".into(),
        Attribute::Numbers(rows) => format!("vectors of {} numbers", rows.ncols()),
        _ => "categories".into(),
    }
}

fn left_over<'n>(
    own: impl Iterator<Item = &'n str>,
    shared: impl Iterator<Item = &'n str>,
) -> Option<String> {
    let shared: HashSet<_> = shared.map(str::to_lowercase).collect();
    let names = listed(own.filter(|name| !shared.contains(&name.to_lowercase())));
    (!names.is_empty()).then_some(names)
}
