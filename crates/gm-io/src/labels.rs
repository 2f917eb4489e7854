//! Label files: `node label` a line.

use std::path::Path;

use gm_core::Graph;

use crate::Result;
use crate::error::{Fault, Parsed, shown};
use crate::name_index::NameIndex;
use crate::table::{Heading, Layout, Table};

/// The label of each node of `graph`, which is empty for a node that the file leaves out. A header
/// names the columns `node` (or `id`, or `name`) and `label`.
pub fn read_labels(path: impl AsRef<Path>, graph: &Graph) -> Result<Vec<String>> {
    read(path.as_ref(), graph).map_err(|fault| fault.in_file(path.as_ref()))
}

fn read(path: &Path, graph: &Graph) -> Parsed<Vec<String>> {
    let table = Table::open(path, &|_| true)?;
    let (sample, names) = (table.sample(), NameIndex::of(graph));
    let named = |heading: Heading| {
        let columns = [heading.column(&["node", "id", "name"])?, heading.column(&["label"])?];
        Some((Layout::under(&heading), columns))
    };
    let found = sample.headings().find_map(named);
    let (layout, columns) = found.unwrap_or_else(|| (Layout::without_header(&sample), [0, 1]));
    let mut labels: Vec<Option<String>> = vec![None; graph.node_count()];
    table.read(layout, |batch| {
        for row in batch.rows() {
            let [name, label] = columns.map(|column| row.cell(column));
            let fault = |cause: &str| Fault::at(row.line, format!("{} {cause}", shown(name)));
            if layout.header.is_none() && row.cells.len() > 2 {
                return Err(fault(
                    "has several labels; put quotes around one that holds the separator",
                ));
            }
            let unknown =
                || fault("is no node of the graph; a header calls the columns `node` and `label`");
            let node = names.find(name).ok_or_else(unknown)?;
            if labels[node as usize].get_or_insert_with(|| label.into()) != label {
                return Err(fault("already has another label"));
            }
        }
        Ok(())
    })?;
    if labels.iter().flatten().all(String::is_empty) {
        return Err(Fault::whole("the file gives no node a label"));
    }
    Ok(labels.into_iter().map(Option::unwrap_or_default).collect())
}
