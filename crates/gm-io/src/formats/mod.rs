//! One reader for each format. A new format joins here and in `detection`.

mod dimacs;
mod elements;
mod gml;
pub(crate) mod graph6;
mod graphml;
mod json;
pub(crate) mod konect;
mod leda;
mod matrix;
mod matrix_market;
pub(crate) mod matrix_shape;
pub(crate) mod metis;
mod numbered;
mod pajek;
mod sif;
mod snap;

use std::path::Path;

use crate::draft::Draft;
use crate::edge_columns::EdgeColumns;
use crate::error::{Fault, Parsed};
use crate::points::PointColumns;
use crate::table::{Stream, Table, Text};
use crate::{Columns, Format, Reading, detection, edges, node_table, points};

/// The graphs of a file; maybe no more than the first `wanted`.
pub(crate) fn read(
    path: &Path,
    text: Text,
    reading: &Reading,
    wanted: usize,
) -> Parsed<(Format, Vec<Draft>)> {
    let columns = reading.columns.as_ref();
    match reading.format.or_else(|| detection::by_start(path, text.peek())) {
        Some(Format::GraphMl) => Ok((Format::GraphMl, graphml::read(Stream::new(text), columns)?)),
        Some(Format::Json) => Ok((Format::Json, vec![json::read(Stream::new(text), columns)?])),
        named => {
            let table = Table::of(text)?;
            let format = match named.map_or_else(|| detection::by_lines(path, &table), Ok)? {
                Format::Matrix | Format::PointTable if named.is_none() && columns.is_some() => {
                    Format::EdgeList
                }
                format => format,
            };
            Ok((format, read_lines(path, table, format, reading, wanted)?))
        }
    }
}

fn read_lines(
    path: &Path,
    table: Table,
    format: Format,
    reading: &Reading,
    wanted: usize,
) -> Parsed<Vec<Draft>> {
    let draft = match format {
        Format::Gml => return gml::read(table, reading.columns.as_ref()),
        Format::Graph6 => return graph6::read(table, wanted),
        Format::Dimacs => dimacs::read(table),
        Format::Konect => konect::read(table),
        Format::Leda => leda::read(table),
        Format::Matrix => matrix::read(table),
        Format::MatrixMarket => matrix_market::read(table),
        Format::Metis => metis::read(table),
        Format::NodeTable => node_table::read(table, path, Draft::default()),
        Format::Pajek => pajek::read(table),
        Format::Sif => sif::read(table),
        Format::PointTable => {
            let columns = table.sample().headings().find_map(|row| PointColumns::named_by(&row));
            let cause = "points need a header that names `x` and `y`";
            points::read(table, columns.ok_or_else(|| Fault::whole(cause))?)
        }
        _ => read_edge_list(table, reading.columns.as_ref()),
    };
    Ok(vec![draft?])
}

fn read_edge_list(table: Table, chosen: Option<&Columns>) -> Parsed<Draft> {
    let sample = table.sample();
    let headings: Vec<_> = sample.headings().collect();
    if let Some(columns) = headings.iter().find_map(sif::EdgeTable::named_by) {
        return columns.read(table);
    }
    let columns = match chosen {
        Some(chosen) => EdgeColumns::chosen(chosen, &sample, &headings)?,
        None => EdgeColumns::find(&sample, &headings)?,
    };
    let header = snap::Header::of(table.top());
    Ok(header.apply(edges::read(table, columns)?))
}
