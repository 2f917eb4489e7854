//! The user's text inside markup.

use std::fmt::{self, Display, Write};

/// Stays text in SVG and in HTML, also inside an attribute's quotes.
pub(crate) struct Escaped<'t>(pub &'t str);

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' | '\'' => write!(out, "&#{};", u32::from(character)),
            // XML forbids these even when they are escaped.
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => out.write_char(' '),
            _ => out.write_char(character),
        })
    }
}

/// `text`, with its end left out if it has more than `most` characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.into(),
    }
}
