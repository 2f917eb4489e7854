//! Nodes and edges that each come with named fields, as in GraphML, GML and JSON.

use std::collections::BTreeSet;

use gm_core::{Direction, Node};

use crate::Columns;
use crate::columns::Column;
use crate::draft::Draft;
use crate::edge_columns::{KIND_WORDS, WEIGHT_WORDS, direction_named};
use crate::error::{Fault, Parsed, listed, shown};
use crate::name_index::NameIndex;
use crate::table::{as_it_looks, keyword};

/// The names and the values of one element's fields.
pub(super) type Fields = Vec<(String, String)>;

/// An error that does not yet know its line.
pub(super) type Checked<T> = Result<T, String>;

/// Refuses a file that would fill the memory with what no real one has: lists `depth` deep, this
/// many `graphs`, or this many `fields` in one element.
pub(super) fn check_limits(depth: usize, graphs: usize, fields: usize) -> Checked<()> {
    let limits = [
        (depth, 128, "levels of nesting"),
        (graphs, 50_000, "graphs"),
        (fields, 10_000, "attributes of one node or edge"),
    ];
    let passed = limits.iter().find(|(count, most, _)| count > most);
    passed.map_or(Ok(()), |(_, most, what)| {
        Err(format!("the file is past the limit of {most} {what}"))
    })
}

pub(super) struct Elements {
    pub draft: Draft,
    ids: NameIndex,
    is_declared: Vec<bool>,
    weight: Role,
    kind: Role,
    weighted_edges: usize,
    ignored: BTreeSet<String>,
}

/// The field of the edges that holds their weight, or their kind.
struct Role {
    /// What it may be called, the likeliest first.
    keywords: Vec<String>,
    is_chosen: bool,
    /// The first edge that has such a field settles it.
    name: Option<String>,
}

impl Role {
    fn new(usual: &[&str], column: Option<&Option<Column>>) -> Self {
        let chosen = column.and_then(|column| column.as_ref()?.name());
        let keywords = match (chosen, column) {
            (Some(name), _) => vec![keyword(name)],
            (None, Some(None)) => Vec::new(),
            _ => usual.iter().map(|&word| word.into()).collect(),
        };
        Self { keywords, is_chosen: chosen.is_some(), name: None }
    }

    fn value<'f>(&mut self, fields: &'f Fields, fits: impl Fn(&str) -> bool) -> Option<&'f str> {
        if self.name.is_none() {
            let ranked = fields.iter().filter_map(|(name, value)| {
                let word = keyword(name);
                let rank = self.keywords.iter().position(|known| *known == word)?;
                (rank == 0 || fits(value)).then_some((rank, name))
            });
            self.name = ranked.min().map(|best| best.1.clone());
        }
        let field = fields.iter().find(|field| Some(&field.0) == self.name.as_ref())?;
        Some(field.1.trim()).filter(|value| !value.is_empty())
    }
}

impl Elements {
    pub(super) fn new(columns: Option<&Columns>) -> Self {
        Self {
            draft: Draft::default(),
            ids: NameIndex::new(),
            is_declared: Vec::new(),
            weight: Role::new(&WEIGHT_WORDS, columns.map(|columns| &columns.weight)),
            kind: Role::new(&KIND_WORDS, columns.map(|columns| &columns.kind)),
            weighted_edges: 0,
            ignored: BTreeSet::new(),
        }
    }

    fn mention(&mut self, id: Option<&str>, role: &str) -> Checked<Node> {
        let id = id.map(on_one_line).filter(|id| !id.is_empty());
        let node = self.ids.node(&id.ok_or_else(|| format!("the {role} is missing"))?);
        self.is_declared.resize(self.ids.len(), false);
        Ok(node)
    }

    pub(super) fn declare(&mut self, id: Option<&str>) -> Checked<Node> {
        let node = self.mention(id, "node's `id`")?;
        if std::mem::replace(&mut self.is_declared[node as usize], true) {
            return Err(format!("two nodes have the id {}", shown(id.unwrap_or(""))));
        }
        Ok(node)
    }

    pub(super) fn describe(&mut self, node: Node, fields: &Fields) {
        for (name, value) in fields {
            match name.to_lowercase().as_str() {
                "label" | "name" => self.draft.fields.set_name(node, name, &on_one_line(value)),
                _ => self.draft.fields.set_named(node, name, &on_one_line(value)),
            }
        }
    }

    pub(super) fn add_edge(
        &mut self,
        [source, target]: [Option<&str>; 2],
        direction: Option<Direction>,
        fields: &Fields,
    ) -> Checked<()> {
        let from = self.mention(source, "edge's `source`")?;
        let to = self.mention(target, "edge's `target`")?;
        let weight =
            self.weight.value(fields, |text| text.trim().parse::<f64>().is_ok()).map(|text| {
                let weight = text.parse().ok().filter(|weight: &f64| weight.is_finite());
                weight.ok_or_else(|| {
                    format!(
                        "the weight {} is no finite number; `--columns from,to` ignores weights",
                        shown(text)
                    )
                })
            });
        self.weighted_edges += usize::from(weight.is_some());
        let edge = self.draft.add(from, to, weight.transpose()?);
        if let Some(direction) = direction {
            self.draft.orient(edge, direction);
        }
        if let Some(kind) = self.kind.value(fields, |text| direction_named(text).is_none()) {
            self.draft.kinds.set(edge, &on_one_line(kind));
        }
        for (name, _) in fields {
            if !self.ignored.contains(name) {
                self.ignored.insert(name.clone());
            }
        }
        Ok(())
    }

    /// The graph, with its nodes named by their ids.
    pub(super) fn finish(mut self) -> Parsed<Draft> {
        let notes = &mut self.draft.notes;
        for (role, what) in [(&self.weight, "weights"), (&self.kind, "kinds")] {
            match &role.name {
                Some(name) => {
                    self.ignored.remove(name);
                    if what == "weights" && !name.eq_ignore_ascii_case("weight") {
                        notes.push(format!("the edges' {} was read as their weight", shown(name)));
                    }
                }
                None if role.is_chosen => {
                    let name = shown(&role.keywords[0]);
                    return Err(Fault::whole(format!("no edge has {name}, to take {what} from")));
                }
                None => {}
            }
        }
        let unweighted = self.draft.edges.len() - self.weighted_edges;
        if self.weighted_edges > 0 && unweighted > 0 {
            notes.push(format!("edges without a weight were given 1: {unweighted}"));
        }
        if !self.ignored.is_empty() {
            notes.push(format!("ignored attributes of edges: {}", listed(&self.ignored)));
        }
        let names = self.ids.into_names();
        let undeclared = names.iter().zip(&self.is_declared).filter(|node| !node.1);
        let undeclared: Vec<_> = undeclared.map(|node| node.0).collect();
        if !undeclared.is_empty() {
            notes.push(format!("nodes that only edges name were added: {}", listed(undeclared)));
        }
        Ok(Draft { names, ..self.draft })
    }
}

/// Names the nodes by the first of `fields` in which each has a value of its own, if any.
pub(super) fn name_by(draft: &mut Draft, fields: &[&str]) -> bool {
    let names = fields.iter().find_map(|field| draft.fields.as_names(field, draft.names.len()));
    names.map(|names| draft.names = names).is_some()
}

/// Takes the field `name` out of `fields`.
pub(super) fn take(fields: &mut Fields, name: &str) -> Option<String> {
    let place = fields.iter().position(|field| field.0.eq_ignore_ascii_case(name))?;
    Some(fields.remove(place).1)
}

/// Escapes can spell what no table could hold, and an answer is a table.
fn on_one_line(text: &str) -> String {
    let plain = as_it_looks(text.replace(char::is_control, " "));
    if plain.trim().len() == plain.len() { plain } else { plain.trim().into() }
}
