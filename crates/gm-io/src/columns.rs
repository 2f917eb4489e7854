//! The user's own word on what each column holds.

use std::str::FromStr;

use crate::error::shown;
use crate::table::{Heading, keyword};

/// Which columns of an edge list, or which attributes of an edge, to read. Others are ignored.
///
/// It is written as the columns' roles in their order, such as `from,to,time,weight`, or as roles
/// with a column's name or number, such as `from=bait,to=prey,weight=4`. The roles are `from`,
/// `to`, `weight` and `kind`. `time` and `skip` stand for a column that is ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    pub(crate) from: Option<Column>,
    pub(crate) to: Option<Column>,
    pub(crate) weight: Option<Column>,
    pub(crate) kind: Option<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    /// Counted from 0.
    Place(usize),
    Named(String),
}

impl Column {
    pub(crate) fn name(&self) -> Option<&str> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }

    pub(crate) fn place(&self, heading: Option<&Heading>) -> Option<usize> {
        match self {
            Self::Place(place) => Some(*place),
            Self::Named(name) => {
                let exact = heading?.cells.iter().position(|cell| cell == name);
                exact.or(heading?.column(&[&keyword(name)]))
            }
        }
    }
}

impl Columns {
    pub(crate) fn each(&self) -> impl Iterator<Item = &Column> {
        [&self.from, &self.to, &self.weight, &self.kind].into_iter().flatten()
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.each().filter_map(Column::name)
    }
}

impl FromStr for Columns {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut columns = Self::default();
        for (place, item) in text.split(',').enumerate() {
            let (role, column) = match item.split_once('=').map(|(role, at)| (role, at.trim())) {
                None => (item, Column::Place(place)),
                Some((role, at)) => match at.parse::<usize>() {
                    Ok(0) => return Err("columns are counted from 1".into()),
                    Ok(number) => (role, Column::Place(number - 1)),
                    Err(_) => (role, Column::Named(at.into())),
                },
            };
            let slot = match keyword(role).as_str() {
                "from" | "source" => &mut columns.from,
                "to" | "target" => &mut columns.to,
                "weight" => &mut columns.weight,
                "kind" | "layer" | "type" => &mut columns.kind,
                "time" | "skip" | "" => continue,
                _ => {
                    return Err(format!(
                        "{} is none of from, to, weight, kind, time and skip; write \
                         `from,to,skip,weight` or `from=NAME,to=NAME`",
                        shown(role)
                    ));
                }
            };
            if slot.replace(column).is_some() {
                return Err(format!("{} is given twice", shown(role)));
            }
        }
        if columns.from.is_some() != columns.to.is_some() {
            return Err("give both `from` and `to`, or neither".into());
        }
        Ok(columns)
    }
}
