//! Node-link JSON as networkx and d3 write it, and Cytoscape's `.cyjs`. Only one node or edge at a
//! time is held as JSON.

use std::cell::Cell;
use std::collections::HashMap;
use std::fmt;
use std::io::{self, BufReader, Read};

use gm_core::Direction;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::elements::{Checked, Elements, Fields, name_by, take};
use crate::Columns;
use crate::draft::Draft;
use crate::error::{Fault, Parsed};
use crate::table::Stream;

/// As JSON in memory, one node or edge may take a hundred times its text.
const MOST_ELEMENT_BYTES: usize = 2 << 20;

struct Parser<'b> {
    graph: Elements,
    nodes: usize,
    /// The places of the nodes that have no id, by name.
    places: HashMap<String, usize>,
    has_made_up_ids: bool,
    /// The bytes read since the last element.
    bytes: &'b Cell<usize>,
}

pub(super) fn read(mut stream: Stream, columns: Option<&Columns>) -> Parsed<Draft> {
    let (graph, bytes) = (Elements::new(columns), &Cell::new(0));
    let mut parser =
        Parser { graph, nodes: 0, places: HashMap::new(), has_made_up_ids: false, bytes };
    let reader = BufReader::new(Metered { stream: &mut stream, bytes });
    let mut json = serde_json::Deserializer::from_reader(reader);
    let outcome = Document(&mut parser).deserialize(&mut json).and_then(|()| json.end());
    stream.finish()?;
    outcome.map_err(|error| match error.to_string().rsplit_once(" at line ") {
        _ if error.is_eof() => Fault::cut_short("it ends inside its JSON"),
        Some((cause, _)) => {
            Fault::at(error.line(), format!("{cause}, at column {}", error.column()))
        }
        None => Fault::whole(error),
    })?;
    let mut draft = parser.graph.finish()?;
    if parser.has_made_up_ids {
        name_by(&mut draft, &["name", "label"]);
    }
    Ok(draft)
}

struct Metered<'s, 'w> {
    stream: &'s mut Stream<'w>,
    bytes: &'s Cell<usize>,
}

impl Read for Metered<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes.get() > MOST_ELEMENT_BYTES {
            let limit = MOST_ELEMENT_BYTES >> 20;
            return Err(io::Error::other(format!(
                "a node, an edge or another value is past the limit of {limit} MiB"
            )));
        }
        self.stream.read(buffer).inspect(|added| self.bytes.set(self.bytes.get() + added))
    }
}

impl Parser<'_> {
    fn fields(&mut self, mut element: Value) -> Fields {
        if let Some(data) = element.get_mut("data").filter(|data| data.is_object()) {
            self.has_made_up_ids |= data.get("SUID").is_some();
            element = data.take();
        }
        let text = |value: Value| match value {
            Value::Null | Value::Object(_) => None,
            Value::String(text) => Some(text),
            other => Some(other.to_string()),
        };
        let pairs: Vec<(String, Value)> = match element {
            Value::Object(fields) => fields.into_iter().collect(),
            Value::Array(cells) => {
                ["source", "target", "weight"].map(String::from).into_iter().zip(cells).collect()
            }
            id => vec![("id".into(), id)],
        };
        pairs.into_iter().filter_map(|(name, value)| Some((name, text(value)?))).collect()
    }

    fn add_node(&mut self, element: Value) -> Checked<()> {
        let mut fields = self.fields(element);
        // d3's links give the place of a node that has no id.
        let id = take(&mut fields, "id").unwrap_or_else(|| {
            let name = fields.iter().find(|field| field.0 == "name");
            self.places.extend(name.map(|field| (field.1.clone(), self.nodes)));
            self.has_made_up_ids = true;
            self.nodes.to_string()
        });
        self.nodes += 1;
        let node = self.graph.declare(Some(&id))?;
        self.graph.describe(node, &fields);
        Ok(())
    }

    fn add_edge(&mut self, element: Value) -> Checked<()> {
        let is_place = element.get("source").is_some_and(Value::is_number);
        let mut fields = self.fields(element);
        let ends = [["source", "from"], ["target", "to"]].map(|[usual, other]| {
            let end = take(&mut fields, usual).or_else(|| take(&mut fields, other))?;
            Some(self.places.get(&end).filter(|_| !is_place).map_or(end, usize::to_string))
        });
        self.graph.add_edge(ends.each_ref().map(Option::as_deref), None, &fields)
    }
}

struct Document<'p, 'b>(&'p mut Parser<'b>);

impl<'de> DeserializeSeed<'de> for Document<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Document<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object with `nodes`, and `links` or `edges`")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.to_lowercase().as_str() {
                "nodes" => map.next_value_seed(List(self.0, Parser::add_node))?,
                "links" | "edges" => map.next_value_seed(List(self.0, Parser::add_edge))?,
                "elements" => map.next_value_seed(Document(self.0))?,
                "directed" => {
                    self.0.graph.draft.direction = Some(match map.next_value()? {
                        true => Direction::Directed,
                        false => Direction::Undirected,
                    });
                }
                "adjacency" => return Err(Error::custom("only node-link JSON is read")),
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}

struct List<'p, 'b>(&'p mut Parser<'b>, fn(&mut Parser<'b>, Value) -> Checked<()>);

impl<'de> DeserializeSeed<'de> for List<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for List<'_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of nodes or edges")
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<(), S::Error> {
        while let Some(element) = list.next_element()? {
            self.0.bytes.set(0);
            self.1(self.0, element).map_err(Error::custom)?;
        }
        Ok(())
    }
}
