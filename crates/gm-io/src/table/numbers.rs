//! Numbers with a decimal point or a decimal comma, but never one of each.

use super::Separator;
use crate::error::{Fault, Parsed, shown};

/// Whether `cell` is meant as a number, finite or not.
pub(crate) fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok() || with_comma(cell).is_some()
}

fn with_comma(cell: &str) -> Option<f64> {
    cell.contains(',').then(|| cell.replacen(',', ".", 1).parse().ok())?
}

/// Reads the numbers of one file, and remembers how they are written.
pub(crate) struct Numbers {
    separator: Separator,
    /// The decimal mark, and the line that first used it.
    mark: Option<(char, usize)>,
    /// Whether some number shows that the mark does not group thousands.
    mark_is_decimal: bool,
    has_whole_numbers: bool,
}

impl Numbers {
    pub(crate) fn new(separator: Separator) -> Self {
        Self { separator, mark: None, mark_is_decimal: false, has_whole_numbers: false }
    }

    /// The value of `cell`, which holds the `role` of a row.
    pub(crate) fn parse(&mut self, cell: &str, role: &str, line: usize) -> Parsed<f64> {
        let value = cell.parse().ok().or_else(|| with_comma(cell));
        let Some(value) = value.filter(|value: &f64| value.is_finite()) else {
            return Err(match cell {
                "" => Fault::at(line, format!("the {role} is missing")),
                _ => Fault::at(line, format!("the {role} {} is no finite number", shown(cell))),
            });
        };
        let Some(place) = cell.bytes().position(|byte| byte == b'.' || byte == b',') else {
            self.has_whole_numbers = true;
            return Ok(value);
        };
        let mark = char::from(cell.as_bytes()[place]);
        let (first_mark, first_line) = *self.mark.get_or_insert((mark, line));
        if mark != first_mark {
            let cause = format!(
                "{} has `{mark}` where line {first_line} has `{first_mark}`; use one decimal mark, \
                 and none for thousands",
                shown(cell)
            );
            return Err(Fault::at(line, cause));
        }
        if !self.mark_is_decimal {
            let whole = cell[..place].trim_start_matches(['-', '+']);
            let grouped = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
            self.mark_is_decimal = !grouped || cell.len() - place != ".000".len();
        }
        Ok(value)
    }

    /// Refuses a file whose every mark may as well group thousands, as in `950` and `1,200`.
    pub(crate) fn finish(self) -> Parsed<()> {
        match self.mark {
            Some((mark, line))
                if !self.mark_is_decimal
                    && self.has_whole_numbers
                    && (mark == ',' || self.separator == Separator::Semicolon) =>
            {
                let cause = format!(
                    "`{mark}` before three digits may mark decimals or thousands; remove it if \
                     thousands, or add a 0 after the digits if decimals"
                );
                Err(Fault::at(line, cause))
            }
            _ => Ok(()),
        }
    }
}
