//! Point tables: a header that names `x`, `y`, and optionally `z` and `id`.

use ndarray::Array2;

use crate::draft::Draft;
use crate::error::{Fault, Parsed, shown};
use crate::name_index::NameIndex;
use crate::table::{Heading, Layout, Numbers, Table, is_number};

const AXES: [&str; 3] = ["x", "y", "z"];
const ID_WORDS: [&str; 7] = ["id", "name", "label", "point", "landmark", "node", ""];

pub(crate) struct PointColumns {
    layout: Layout,
    axes: Vec<usize>,
    id: Option<usize>,
    notes: Vec<String>,
}

impl PointColumns {
    pub(crate) fn named_by(heading: &Heading) -> Option<Self> {
        let axes: Vec<usize> = AXES.iter().map_while(|axis| heading.column(&[axis])).collect();
        let &[x, y, ..] = &axes[..] else { return None };
        if heading.cells.iter().any(|cell| is_number(cell) || cell.starts_with('{')) {
            return None;
        }
        let id = heading.column(&ID_WORDS);
        // `x y` alone is an edge too, unless most of the rows under it are coordinates.
        let (numeric, others): (Vec<_>, Vec<_>) = heading.below().partition(|row| {
            [x, y].iter().all(|&k| row.get(k).is_some_and(|cell| is_number(cell)))
        });
        let is_header = match heading.cells.len() {
            2 => {
                numeric.len() >= others.len().max(1)
                    && !heading.recurs([x, y])
                    && !heading.continues_table()
            }
            _ => id.is_some() || !numeric.is_empty(),
        };
        let notes = heading.notes(&[&axes[..], id.as_slice()].concat());
        is_header.then(|| Self { layout: Layout::under(heading), axes, id, notes })
    }
}

pub(crate) fn read(table: Table, columns: PointColumns) -> Parsed<Draft> {
    let mut numbers = Numbers::new(columns.layout.separator);
    let mut index = NameIndex::new();
    let (mut coordinates, mut lines) = (Vec::new(), Vec::new());
    table.read(columns.layout, |batch| {
        for row in batch.rows() {
            for (&column, role) in
                columns.axes.iter().zip(["x coordinate", "y coordinate", "z coordinate"])
            {
                coordinates.push(numbers.parse(row.cell(column), role, row.line)?);
            }
            if let Some(name) = columns.id.map(|column| row.cell(column)) {
                let node = index.intern(&[name])[0];
                if name.is_empty() {
                    return Err(Fault::at(row.line, "the point has no id"));
                } else if let Some(first) = lines.get(node as usize) {
                    return Err(Fault::at(
                        row.line,
                        format!("the id {} is on line {first} too", shown(name)),
                    ));
                } else if name.eq_ignore_ascii_case("total") {
                    return Err(Fault::at(row.line, "a row of totals is no point; remove it"));
                }
            }
            lines.push(row.line);
        }
        Ok(())
    })?;
    numbers.finish()?;
    if lines.is_empty() {
        return Err(Fault::whole("the file has a header, but no points under it"));
    }
    let points = Array2::from_shape_vec((lines.len(), columns.axes.len()), coordinates);
    let names = match columns.id {
        Some(_) => index.into_names(),
        None => (0..lines.len()).map(|point| point.to_string()).collect(),
    };
    let points = Some(points.map_err(Fault::whole)?);
    Ok(Draft { names, points, notes: columns.notes, ..Draft::default() })
}
