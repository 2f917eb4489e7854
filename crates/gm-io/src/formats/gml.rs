//! GML, after Himsolt's report: keys, each with a number, a string or a list in brackets.

use gm_core::Direction;
use quick_xml::escape::unescape;

use super::elements::{Checked, Elements, Fields, check_limits, name_by, take};
use crate::Columns;
use crate::draft::Draft;
use crate::error::{Fault, Parsed, shown};
use crate::table::{MAX_LINE_BYTES, Table};

struct Parser<'c> {
    columns: Option<&'c Columns>,
    graphs: Vec<Elements>,
    /// The keys of the lists that are open, in lower case.
    lists: Vec<String>,
    /// The key that waits for its value.
    key: Option<String>,
    /// A string that began on an earlier line.
    string: Option<String>,
    fields: Fields,
}

pub(super) fn read(table: Table, columns: Option<&Columns>) -> Parsed<Vec<Draft>> {
    let (graphs, lists, fields) = Default::default();
    let mut parser = Parser { columns, graphs, lists, key: None, string: None, fields };
    table.read_lines(|line, text| parser.line(text).map_err(|cause| Fault::at(line, cause)))?;
    if let Some(open) = parser.lists.last().or(parser.key.as_ref()) {
        return Err(Fault::cut_short(format!("{} is never closed", shown(open))));
    }
    let named = |mut draft: Draft| {
        name_by(&mut draft, &["label", "name"]);
        draft
    };
    parser.graphs.into_iter().map(|graph| graph.finish().map(named)).collect()
}

impl Parser<'_> {
    fn line(&mut self, mut text: &str) -> Checked<()> {
        loop {
            if let Some(mut string) = self.string.take() {
                let Some((inside, rest)) = text.split_once('"') else {
                    if string.len() > MAX_LINE_BYTES {
                        return Err("a string is past the limit of a line's length".into());
                    }
                    self.string = Some(string + text + " ");
                    return Ok(());
                };
                string += inside;
                // Many writers leave a bare `&` as it is.
                self.value(&unescape(&string).unwrap_or(string.as_str().into()))?;
                text = rest;
            }
            text = text.trim_start();
            let mut length = 1;
            match text.as_bytes().first() {
                None | Some(b'#') => return Ok(()),
                Some(b'"') => self.string = Some(String::new()),
                Some(b'[') => self.open()?,
                Some(b']') => self.close()?,
                _ => {
                    let ends = |c: char| c.is_whitespace() || matches!(c, '[' | ']' | '"');
                    length = text.find(ends).unwrap_or(text.len());
                    self.word(&text[..length])?;
                }
            }
            check_limits(self.lists.len(), self.graphs.len(), self.fields.len())?;
            text = &text[length..];
        }
    }

    fn word(&mut self, word: &str) -> Checked<()> {
        if self.key.is_some() {
            return self.value(word);
        } else if !word.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return Err(format!(
                "{} stands where a key should; put quotes around text",
                shown(word)
            ));
        }
        self.key = Some(word.into());
        Ok(())
    }

    fn value(&mut self, value: &str) -> Checked<()> {
        let key = self.key.take().ok_or_else(|| format!("{} has no key", shown(value)))?;
        match (&self.lists[..], self.graphs.last_mut()) {
            ([list], Some(graph)) if list == "graph" && key.eq_ignore_ascii_case("directed") => {
                graph.draft.direction = Some(match value {
                    "0" => Direction::Undirected,
                    "1" => Direction::Directed,
                    _ => return Err("`directed` must be 0 or 1".into()),
                });
            }
            // networkx writes a vector as one key again and again.
            ([_, _], _) => match self.fields.last_mut() {
                Some(last) if last.0 == key => last.1.extend([" ", value]),
                _ => self.fields.push((key, value.into())),
            },
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self) -> Checked<()> {
        let key = self.key.take().ok_or("a list has no key")?.to_lowercase();
        if self.lists.is_empty() && key == "graph" {
            self.graphs.push(Elements::new(self.columns));
        }
        self.lists.push(key);
        Ok(())
    }

    fn close(&mut self) -> Checked<()> {
        if let Some(key) = &self.key {
            return Err(format!("{} has no value", shown(key)));
        }
        let key = self.lists.pop().ok_or("a `]` closes no list")?;
        let [outer] = &self.lists[..] else { return Ok(()) };
        let mut fields = std::mem::take(&mut self.fields);
        match (self.graphs.last_mut().filter(|_| outer == "graph"), key.as_str()) {
            (Some(graph), "node") => {
                let node = graph.declare(take(&mut fields, "id").as_deref())?;
                graph.describe(node, &fields);
            }
            (Some(graph), "edge") => {
                let [source, target, _] =
                    ["source", "target", "id"].map(|key| take(&mut fields, key));
                graph.add_edge([source.as_deref(), target.as_deref()], None, &fields)?;
            }
            _ => {}
        }
        Ok(())
    }
}
