//! What a file says of each node, turned from text into numbers, vectors and categories.

use std::collections::{BTreeMap, HashSet};

use gm_core::{Attribute, Names, Node};
use ndarray::{Array2, Axis, concatenate};

use crate::error::{Fault, Parsed, listed, shown};
use crate::name_index::NameIndex;
use crate::table::{Numbers, Separator, is_number, keyword, plain};

/// Fields that name a node, or that Cytoscape keeps for itself.
const NAME_WORDS: [&str; 10] = [
    "id",
    "name",
    "label",
    "nodeid",
    "nxname",
    "sharedname",
    "canonicalname",
    "suid",
    "idoriginal",
    "selected",
];

const MISSING_WORDS: [&str; 9] = ["", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-"];

/// Attributes hold a value for every node, so a small file could ask for much memory. This many
/// values are granted to any file, and [`VALUES_PER_BYTE`] more for each byte that it gives.
const FREE_VALUES: usize = 1 << 24;
const VALUES_PER_BYTE: usize = 4;

/// The text of each field, for the nodes that have it.
#[derive(Default)]
pub(crate) struct NodeFields {
    /// The fields' names in lower case.
    index: NameIndex,
    fields: Vec<Field>,
    bytes: usize,
}

struct Field {
    name: String,
    nodes: Vec<Node>,
    cells: Names,
}

impl NodeFields {
    /// The number by which to [`Self::set`] the field `name`.
    pub(crate) fn field(&mut self, name: &str) -> usize {
        let field = self.index.node(&name.to_lowercase()) as usize;
        if field == self.fields.len() {
            self.fields.push(Field {
                name: name.into(),
                nodes: Vec::new(),
                cells: Names::default(),
            });
        }
        field
    }

    pub(crate) fn set(&mut self, node: Node, field: usize, cell: &str) {
        if !MISSING_WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell)) {
            self.push(node, field, cell);
        }
    }

    /// Sets a field that may name the node, in which `NA` or `-` is a value like any other.
    pub(crate) fn set_name(&mut self, node: Node, field: &str, name: &str) {
        if !name.is_empty() {
            let field = self.field(field);
            self.push(node, field, name);
        }
    }

    fn push(&mut self, node: Node, field: usize, cell: &str) {
        self.fields[field].nodes.push(node);
        self.fields[field].cells.push(cell);
        self.bytes += cell.len();
    }

    pub(crate) fn set_named(&mut self, node: Node, name: &str, cell: &str) {
        let field = self.field(name);
        self.set(node, field, cell);
    }

    /// The values of the field `name`, if each of the `nodes` has one of its own.
    pub(crate) fn as_names(&self, name: &str, nodes: usize) -> Option<Names> {
        let field = &self.fields[self.index.find(name)? as usize];
        (field.distinct() == nodes && field.nodes.len() == nodes)
            .then(|| field.words(nodes))
            .filter(|names| names.iter().all(|name| !name.is_empty()))
    }

    /// Every field but those that only name the nodes. Numbered columns, such as `f1` and `f2`,
    /// make one vector.
    pub(crate) fn into_attributes(
        self,
        names: &Names,
        notes: &mut Vec<String>,
    ) -> Parsed<Vec<(String, Attribute)>> {
        let fields = self.fields.iter().filter(|field| !field.nodes.is_empty());
        let (naming, fields): (Vec<_>, Vec<_>) = fields.partition(|field| field.is_name(names));
        let ignored: Vec<_> = naming.iter().filter(|field| !field.repeats(names)).collect();
        if !ignored.is_empty() {
            let ignored = listed(ignored.iter().map(|field| &field.name));
            notes.push(format!("names are no evidence, so these were ignored: {ignored}"));
        }
        let values = fields.iter().map(|field| field.width().saturating_mul(names.len()));
        if values.fold(0, usize::saturating_add) > FREE_VALUES + VALUES_PER_BYTE * self.bytes {
            return Err(Fault::whole("the attributes are past the limit on missing values"));
        }

        let mut attributes = Vec::new();
        let mut vectors = BTreeMap::<String, Vec<_>>::new();
        for field in fields {
            let stem = field.name.trim_end_matches(|c: char| c.is_ascii_digit());
            match (field.numbers(names.len(), notes), field.name[stem.len()..].parse::<u32>()) {
                (Some(column), Ok(place)) => {
                    let part = (place, &field.name, column);
                    vectors.entry(stem.to_lowercase()).or_default().push(part);
                }
                (numbers, _) => {
                    let words = || {
                        Attribute::Categories(field.words(names.len()).iter().map(plain).collect())
                    };
                    attributes
                        .push((field.name.clone(), numbers.map_or_else(words, Attribute::Numbers)));
                }
            }
        }
        for mut parts in vectors.into_values() {
            parts.sort_by_key(|part| part.0);
            let name = match &parts[..] {
                [first, .., last] => format!("{}..{}", first.1, last.1),
                _ => parts[0].1.clone(),
            };
            let columns: Vec<_> = parts.iter().map(|part| part.2.view()).collect();
            let rows = concatenate(Axis(1), &columns).map_err(Fault::whole)?;
            attributes.push((name, Attribute::Numbers(rows.as_standard_layout().into_owned())));
        }
        Ok(attributes)
    }
}

impl Field {
    fn entries(&self) -> impl Iterator<Item = (usize, &str)> {
        self.nodes.iter().map(|&node| node as usize).zip(self.cells.iter())
    }

    fn distinct(&self) -> usize {
        self.cells.iter().collect::<HashSet<_>>().len()
    }

    fn repeats(&self, names: &Names) -> bool {
        self.entries().all(|(node, cell)| names.get(node) == cell)
    }

    /// A `label` that many nodes share is a class, such as an atom's element.
    fn is_name(&self, names: &Names) -> bool {
        let word = keyword(&self.name);
        let is_class = || word == "label" && 4 * self.distinct() <= 3 * self.nodes.len();
        (NAME_WORDS.contains(&word.as_str()) && !is_class())
            || (self.nodes.len() == names.len() && self.repeats(names))
    }

    fn words(&self, nodes: usize) -> Names {
        let mut words = vec![""; nodes];
        self.entries().for_each(|(node, cell)| words[node] = cell);
        words.into_iter().collect()
    }

    /// The length of the first vector, or 1.
    fn width(&self) -> usize {
        let first = self.cells.get(0);
        if components(first).all(is_number) { components(first).count().max(1) } else { 1 }
    }

    /// A row of numbers for each node, if every cell is one of the same length.
    fn numbers(&self, nodes: usize, notes: &mut Vec<String>) -> Option<Array2<f32>> {
        let is_numeric = |cell: &&str| components(cell).all(is_number);
        if 2 * self.cells.iter().filter(is_numeric).count() <= self.cells.len() {
            return None;
        }
        let mut rows = Array2::from_elem((nodes, self.width()), f32::NAN);
        let (mut numbers, mut row) = (Numbers::new(Separator::Blank), Vec::new());
        let doubt = self.entries().find(|&(node, cell)| {
            let values = components(cell).map(|part| Some(numbers.parse(part, "", 0).ok()? as f32));
            row.clear();
            row.extend(values.map(|value| value.unwrap_or(f32::NAN)));
            rows.row_mut(node).iter_mut().zip(&row).for_each(|(slot, &value)| *slot = value);
            row.len() != rows.ncols() || row.iter().any(|value| !value.is_finite())
        });
        let cause = match (doubt, numbers.finish()) {
            (None, Ok(())) => return Some(rows),
            (Some((_, cell)), _) => format!("{} is not like its other numbers", shown(cell)),
            _ => "its commas may mark decimals or thousands".into(),
        };
        notes.push(format!("{} was read as categories, since {cause}", shown(&self.name)));
        None
    }
}

/// A number, or the parts of a vector such as `1 2 3` or `[1, 2, 3]`.
fn components(cell: &str) -> impl Iterator<Item = &str> {
    let is_one = is_number(cell);
    let parts = cell.trim_matches(['[', ']', '(', ')']);
    parts.split(move |c| !is_one && matches!(c, ' ' | ',' | ';')).filter(|part| !part.is_empty())
}
