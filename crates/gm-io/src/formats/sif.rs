//! Cytoscape's simple interaction format, `from kind to...` a line, and its table of edges.

use crate::draft::Draft;
use crate::edge_columns::end_columns;
use crate::error::{Fault, Parsed, shown};
use crate::name_index::NameIndex;
use crate::table::{Heading, Layout, Separator, Table};

#[derive(Default)]
struct Interactions {
    index: NameIndex,
    draft: Draft,
}

impl Interactions {
    fn add(&mut self, from: &str, kind: &str, to: &str) {
        let edge = self.draft.add(self.index.node(from), self.index.node(to), None);
        self.draft.kinds.set(edge, kind);
    }

    fn finish(self) -> Draft {
        Draft { names: self.index.into_names(), ..self.draft }
    }
}

pub(super) fn read(table: Table) -> Parsed<Draft> {
    // The manual's rule: where there are tabs, names may hold spaces.
    let has_tabs = table.sample().lines().any(|line| line.trim().contains('\t'));
    let separator = if has_tabs { Separator::Tab } else { Separator::Blank };
    let mut interactions = Interactions::default();
    table.read_rows(Layout { separator, header: None }, |row| {
        let mut cells = row.cells.iter().filter(|cell| !cell.is_empty());
        let Some(from) = cells.next() else { return Ok(()) };
        interactions.index.node(from);
        let is_unparted = row.cells.len() == 1 && from.split([' ', ',', ';']).count() > 2;
        match (cells.next(), cells.clone().next()) {
            (Some(kind), Some(_)) => cells.for_each(|to| interactions.add(from, kind, to)),
            (None, _) if !is_unparted => {}
            _ => {
                let cause = "a row of SIF is one name, or `from kind to`, parted all by tabs or \
                             all by spaces";
                return Err(Fault::at(row.line, cause));
            }
        }
        Ok(())
    })?;
    Ok(interactions.finish())
}

/// The table that Cytoscape exports has no columns for the ends, but names each edge `a (pp) b`.
pub(super) struct EdgeTable {
    layout: Layout,
    name: usize,
    kind: usize,
    notes: Vec<String>,
}

impl EdgeTable {
    pub(super) fn named_by(heading: &Heading) -> Option<Self> {
        let name = heading.column(&["name", "sharedname"])?;
        let kind = heading.column(&["interaction", "sharedinteraction"])?;
        let (layout, notes) = (Layout::under(heading), heading.notes(&[name, kind]));
        end_columns(&heading.keywords).is_none().then_some(Self { layout, name, kind, notes })
    }

    pub(super) fn read(self, table: Table) -> Parsed<Draft> {
        let mut interactions = Interactions::default();
        table.read_rows(self.layout, |row| {
            let (name, kind) = (row.cell(self.name), row.cell(self.kind));
            let cause = || format!("{} is not like `from ({kind}) to`", shown(name));
            let ends = name.split_once(&format!(" ({kind}) "));
            let (from, to) = ends.ok_or_else(|| Fault::at(row.line, cause()))?;
            interactions.add(from, kind, to);
            Ok(())
        })?;
        Ok(Draft { notes: self.notes, ..interactions.finish() })
    }
}
