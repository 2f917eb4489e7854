//! Pajek's networks, after its manual: `*Vertices`, then sections of arcs, edges or a matrix.

use gm_core::Direction::{self, Directed, Undirected};
use gm_core::Node;

use super::elements::name_by;
use super::matrix::{add_entry, with_direction_of_entries};
use super::numbered::{self, check_count, node, node_count};
use crate::draft::Draft;
use crate::error::{Fault, Parsed, shown};
use crate::table::{Layout, Numbers, Row, Separator, Table, is_number};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Title,
    Vertices,
    Pairs(Direction),
    Lists(Direction),
    Matrix,
    /// The partitions and vectors of a project file.
    Other,
}

struct Network {
    draft: Draft,
    numbers: Numbers,
    section: Section,
    nodes: usize,
    /// In a network of two modes, the number of nodes in the first.
    first_mode: Option<usize>,
    /// The relation that the section's edges have, if the network has several.
    relation: Option<String>,
    /// The entries of this matrix so far. Its rows may be wrapped.
    entries: usize,
    labels: usize,
}

pub(super) fn read(table: Table) -> Parsed<Draft> {
    let mut network = Network {
        draft: Draft::default(),
        numbers: Numbers::new(Separator::Blank),
        section: Section::Title,
        nodes: 0,
        first_mode: None,
        relation: None,
        entries: 0,
        labels: 0,
    };
    table.read_rows(Layout::BLANKS, |row| match row.cell(0).strip_prefix('*') {
        Some(name) => network.begin(&name.to_lowercase(), row),
        None => network.add(row),
    })?;
    network.end_section()?;
    let Network { mut draft, nodes, labels, first_mode, section, .. } = network;
    if section == Section::Vertices && labels > 0 {
        check_count("nodes", nodes, labels)?;
    }
    draft.names = numbered::names(nodes, labels + 2 * draft.edges.len())?;
    name_by(&mut draft, &["label"]);
    let is_one_matrix = draft.directions.is_empty() && draft.kinds.is_empty();
    if first_mode.is_none() {
        draft.direction = Some(Directed);
        if is_one_matrix {
            return Ok(with_direction_of_entries(Draft { direction: None, ..draft }));
        }
    }
    Ok(draft)
}

impl Network {
    /// The rows and the columns of a matrix.
    fn shape(&self) -> [usize; 2] {
        self.first_mode.map_or([self.nodes; 2], |rows| [rows, self.nodes - rows])
    }

    fn end_section(&mut self) -> Parsed<()> {
        if self.section == Section::Matrix {
            let [rows, columns] = self.shape();
            check_count("entries in its matrix", rows * columns, self.entries)?;
        }
        self.entries = 0;
        Ok(())
    }

    fn begin(&mut self, name: &str, row: Row) -> Parsed<()> {
        self.end_section()?;
        self.section = match (name, self.section) {
            ("network", Section::Title) => Section::Title,
            ("vertices", Section::Title) => {
                self.nodes = node_count(row.cell(1), row.line)?;
                if is_number(row.cell(2)) {
                    self.first_mode = Some(node(row.cell(2), self.nodes, row.line)? as usize + 1);
                }
                Section::Vertices
            }
            (_, Section::Title) => return Err(Fault::at(row.line, "`*Vertices` must come first")),
            ("vertices", Section::Other) => Section::Other,
            ("network" | "vertices", _) => {
                return Err(Fault::at(row.line, "a second network begins here; save one alone"));
            }
            ("arcs", _) => Section::Pairs(Directed),
            ("edges", _) => Section::Pairs(Undirected),
            ("arcslist", _) => Section::Lists(Directed),
            ("edgeslist", _) => Section::Lists(Undirected),
            ("matrix", _) => Section::Matrix,
            ("partition" | "vector" | "permutation" | "cluster" | "hierarchy", _) => {
                self.draft.notes.push(format!("the {name} on line {} was ignored", row.line));
                Section::Other
            }
            _ => return Err(Fault::at(row.line, format!("{} is no section", shown(row.cell(0))))),
        };
        let number = row.cell(1).strip_prefix(':');
        self.relation = number.map(|number| row.cells.get(2).map_or(number, |name| name).into());
        Ok(())
    }

    fn add(&mut self, row: Row) -> Parsed<()> {
        let (nodes, first_edge) = (self.nodes, self.draft.edges.len());
        let end = |place: usize| node(row.cell(place), nodes, row.line);
        match self.section {
            Section::Title => return Err(Fault::at(row.line, "`*Vertices` must come first")),
            Section::Other => {}
            Section::Vertices => {
                self.draft.fields.set_name(end(0)?, "label", row.cell(1));
                self.labels += 1;
            }
            Section::Pairs(direction) => {
                // How to draw the edge may follow, with or without a weight before it.
                let weight =
                    row.cells.get(2).filter(|cell| is_number(cell) || row.cells.len() == 3);
                let weight = weight.map(|cell| self.numbers.parse(cell, "weight", row.line));
                let edge = self.draft.add(end(0)?, end(1)?, weight.transpose()?);
                self.draft.orient(edge, direction);
            }
            Section::Lists(direction) => {
                for place in 1..row.cells.len() {
                    let edge = self.draft.add(end(0)?, end(place)?, None);
                    self.draft.orient(edge, direction);
                }
            }
            Section::Matrix => self.add_entries(row)?,
        }
        if let Some(relation) = &self.relation {
            (first_edge..self.draft.edges.len()).for_each(|k| self.draft.kinds.set(k, relation));
        }
        Ok(())
    }

    fn add_entries(&mut self, row: Row) -> Parsed<()> {
        let [rows, columns] = self.shape();
        for cell in row.cells {
            if self.entries == rows * columns {
                return Err(Fault::at(row.line, "the matrix has more entries than the nodes need"));
            }
            let (from, to) = (self.entries / columns, self.entries % columns);
            let to = to + self.first_mode.unwrap_or(0);
            let value = self.numbers.parse(cell, "entry", row.line)?;
            add_entry(&mut self.draft, from as Node, to as Node, value);
            self.entries += 1;
        }
        Ok(())
    }
}
