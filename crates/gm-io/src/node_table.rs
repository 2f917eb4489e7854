//! Node tables: a row for each node, with its name and its attributes.

use std::path::Path;

use crate::draft::Draft;
use crate::error::{Fault, Parsed, shown};
use crate::name_index::NameIndex;
use crate::table::{Heading, Layout, Sample, Table};

const ID_WORDS: [&str; 7] = ["id", "node", "nodeid", "name", "sharedname", "vertex", "label"];

struct NodeColumns {
    layout: Layout,
    id: usize,
    /// Empty without a header.
    names: Vec<String>,
}

impl NodeColumns {
    fn find(sample: &Sample, index: &NameIndex) -> Self {
        let best = sample.headings().filter_map(|heading| Self::named_by(&heading, index)).next();
        best.unwrap_or_else(|| Self {
            layout: Layout::without_header(sample),
            id: 0,
            names: Vec::new(),
        })
    }

    /// A header stands just above the rows, and over a column of nodes it holds no node itself.
    fn named_by(heading: &Heading, index: &NameIndex) -> Option<Self> {
        let rows: Vec<_> = heading.below().collect();
        let nodes_in =
            |column: usize| rows.iter().filter_map(|row| index.find(row.get(column)?)).count();
        let named = ID_WORDS.iter().filter_map(|word| heading.column(&[word]));
        // Of columns that hold as many nodes, the last is taken.
        let id = [0].into_iter().chain(named.clone().rev()).max_by_key(|&k| nodes_in(k))?;
        let is_named = named.clone().any(|column| column == id);
        let starts_table = rows.first().is_some_and(|row| {
            row.get(id).is_some_and(|name| is_named || index.find(name).is_some())
        });
        let is_title = rows.iter().all(|row| row.len() < 2)
            || (!is_named && rows.iter().all(|row| row.len() != heading.cells.len()));
        // The first row may be a node without edges, and then its values are like the others.
        let is_data = index.find(&heading.cells[id]).is_some()
            || (!is_named && (heading.continues_table() || has_common_values(heading)));
        (starts_table && !is_title && !is_data).then(|| Self {
            layout: Layout::under(heading),
            id,
            names: heading.cells.iter().map(|cell| cell.to_string()).collect(),
        })
    }
}

fn has_common_values(heading: &Heading) -> bool {
    // pandas numbers the columns of an array, and leaves the corner empty.
    !heading.cells[0].is_empty()
        && (1..heading.cells.len()).any(|column| {
            crate::table::is_number(&heading.cells[column]) || heading.recurs([column; 2])
        })
}

/// `draft` with the attributes and the other nodes of the table at `path`.
pub(crate) fn read(table: Table, path: &Path, mut draft: Draft) -> Parsed<Draft> {
    let mut index = NameIndex::listing(draft.names.iter());
    let columns = NodeColumns::find(&table.sample(), &index);
    let (known, mut lines) = (index.len(), vec![0; index.len()]);
    let (mut fields, mut is_first) = (Vec::new(), true);
    for name in &columns.names {
        let field = draft.fields.field(name);
        if fields.contains(&field) && !name.is_empty() {
            return Err(Fault::whole(format!("the header names {} twice", shown(name))));
        }
        fields.push(field);
    }
    table.read_rows(columns.layout, |row| {
        let name = row.cell(columns.id);
        let is_header = row.cells.len() == 1 && ID_WORDS.contains(&&*name.to_lowercase());
        if std::mem::take(&mut is_first) && is_header && index.find(name).is_none() {
            return Ok(());
        } else if name.is_empty() {
            return Err(Fault::at(row.line, "the node's name is missing"));
        } else if name.eq_ignore_ascii_case("total") && index.find(name).is_none() {
            return Err(Fault::at(row.line, "a row of totals is no node; remove it"));
        }
        let node = index.node(name);
        lines.resize(index.len(), 0);
        match std::mem::replace(&mut lines[node as usize], row.line) {
            0 => {}
            first => {
                return Err(Fault::at(row.line, format!("{} is on line {first} too", shown(name))));
            }
        }
        for column in fields.len()..row.cells.len() {
            fields.push(draft.fields.field(&format!("column{}", column + 1)));
        }
        for (column, cell) in row.cells.iter().enumerate().filter(|cell| cell.0 != columns.id) {
            draft.fields.set(node, fields[column], cell);
        }
        Ok(())
    })?;

    let unlisted = lines[..known].iter().filter(|&&line| line == 0).count();
    draft.names = index.into_names();
    if known == 0 {
        return Ok(draft);
    } else if unlisted == known {
        return Err(Fault::whole(format!(
            "no row names a node of the graph, such as {}; put the names in the first column",
            shown(draft.names.get(0))
        )));
    } else if unlisted > 0 && fields.len() > 1 {
        draft.notes.push(format!("nodes that {} leaves out: {unlisted}", path.display()));
    }
    if draft.names.len() > known {
        let (added, first) = (draft.names.len() - known, shown(draft.names.get(known)));
        if draft.points.is_some() {
            return Err(Fault::at(lines[known], format!("{first} is no point of the set")));
        }
        draft.notes.push(format!(
            "nodes that only {} names, such as {first}, were added without edges: {added}",
            path.display()
        ));
    }
    Ok(draft)
}
