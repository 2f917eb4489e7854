//! GraphML, after its primer. Nested graphs are flattened, and ports are their nodes.

use std::collections::HashMap;

use gm_core::{Direction, Node};
use quick_xml::errors::Error as XmlError;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::elements::{Checked, Elements, Fields, check_limits, name_by};
use crate::Columns;
use crate::draft::Draft;
use crate::edge_columns::direction_named;
use crate::error::{Fault, Parsed, shown};
use crate::table::Stream;

/// Each element takes every default, so many would make a small file slow.
const MOST_DEFAULTS: usize = 256;

struct Key {
    name: String,
    domain: String,
    is_boolean: bool,
}

/// An element whose end has not been read.
enum Open {
    Root,
    Key(String),
    Graph(Option<Direction>),
    Node(Node, Fields),
    Edge([Option<String>; 2], Option<Direction>, Fields),
    /// A `data` or `default` element, with its key. Its text is dropped once it proves to hold XML.
    Value(String, Option<String>),
    /// The label that yEd draws on a node.
    Label(String),
    Other,
}

#[derive(Default)]
struct Parser<'c> {
    columns: Option<&'c Columns>,
    keys: HashMap<String, Key>,
    /// Keys' ids with their defaults.
    defaults: Fields,
    open: Vec<Open>,
    graphs: Vec<Elements>,
}

pub(super) fn read(stream: Stream, columns: Option<&Columns>) -> Parsed<Vec<Draft>> {
    let mut reader = Reader::from_reader(stream);
    reader.config_mut().expand_empty_elements = true;
    let (mut parser, mut buffer) = (Parser { columns, ..Parser::default() }, Vec::new());
    let outcome = loop {
        buffer.clear();
        let step = match reader.read_event_into(&mut buffer) {
            Ok(Event::Eof) if parser.open.is_empty() => break Ok(()),
            Ok(Event::Eof) | Err(XmlError::Syntax(_)) => {
                break Err(Fault::cut_short("it ends before `</graphml>`"));
            }
            Ok(event) => parser.take(event),
            Err(error) => Err(error.to_string()),
        };
        if let Err(cause) = step {
            break Err(Fault::at(reader.get_ref().line(), cause));
        }
    };
    reader.into_inner().finish().and(outcome)?;
    let is_cytoscape = parser.keys.values().any(|key| key.name == "SUID");
    let named = |mut draft: Draft| {
        // igraph, yEd and Cytoscape make up ids, and keep the user's names beside them.
        let is_made_up = |id: &str| {
            id.starts_with('n') && id.bytes().all(|b| b.is_ascii_digit() || b"n:".contains(&b))
        };
        if (is_cytoscape || draft.names.iter().all(is_made_up))
            && name_by(&mut draft, &["name", "label"])
        {
            draft.notes.push("nodes are called by their names or labels, not their ids".into());
        }
        draft
    };
    parser.graphs.into_iter().map(|graph| graph.finish().map(named)).collect()
}

fn attribute(tag: &BytesStart, name: &str) -> Checked<Option<String>> {
    let found = tag.try_get_attribute(name).map_err(|error| error.to_string())?;
    let value = found.map(|found| found.normalized_value(XmlVersion::Implicit1_0));
    Ok(value.transpose().map_err(|error| error.to_string())?.map(String::from))
}

fn is_true(word: &str) -> bool {
    word.trim() == "1" || word.trim().eq_ignore_ascii_case("true")
}

impl Parser<'_> {
    fn take(&mut self, event: Event) -> Checked<()> {
        match event {
            Event::Start(tag) => {
                let open = self.start(&tag)?;
                let fields = match self.open.last() {
                    Some(Open::Node(_, fields) | Open::Edge(.., fields)) => fields.len(),
                    _ => 0,
                };
                self.open.push(open);
                return check_limits(self.open.len(), self.graphs.len(), fields);
            }
            Event::End(_) => return self.end(),
            Event::Text(text) => self.add_text(&text),
            Event::CData(text) => self.add_text(&text),
            Event::GeneralRef(name) => {
                self.add_text(&unescape(&format!("&{};", &*name)).map_err(|e| e.to_string())?);
            }
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, more: &str) {
        if let Some(Open::Value(_, Some(text)) | Open::Label(text)) = self.open.last_mut() {
            *text += more;
        }
    }

    fn start(&mut self, tag: &BytesStart) -> Checked<Open> {
        let get = |name| attribute(tag, name);
        let name = tag.local_name().into_inner();
        if let Some(Open::Value(_, text)) = self.open.last_mut() {
            *text = None;
        }
        Ok(match (self.open.last(), name, self.graphs.last_mut()) {
            (None, "graphml", _) => Open::Root,
            (None, ..) => {
                return Err(format!("this XML is {}, and only GraphML is read", shown(name)));
            }
            (Some(Open::Root), "key", _) => {
                let id = get("id")?.ok_or("a key has no `id`")?;
                let key = Key {
                    name: get("attr.name")?.unwrap_or_else(|| id.clone()),
                    domain: get("for")?.unwrap_or_else(|| "all".into()),
                    is_boolean: get("attr.type")?.is_some_and(|kind| kind == "boolean"),
                };
                self.keys.insert(id.clone(), key);
                Open::Key(id)
            }
            (Some(Open::Key(id)), "default", _) => Open::Value(id.clone(), Some(String::new())),
            (Some(parent @ (Open::Root | Open::Node(..) | Open::Edge(..))), "graph", _) => {
                let direction = get("edgedefault")?.and_then(|word| direction_named(&word));
                if matches!(parent, Open::Root) {
                    let mut graph = Elements::new(self.columns);
                    graph.draft.direction = direction;
                    self.graphs.push(graph);
                }
                Open::Graph(direction)
            }
            (Some(Open::Graph(_)), "node", Some(graph)) => {
                Open::Node(graph.declare(get("id")?.as_deref())?, Fields::new())
            }
            (Some(Open::Graph(usual)), "edge", _) => {
                let own = get("directed")?.map(|word| match is_true(&word) {
                    true => Direction::Directed,
                    false => Direction::Undirected,
                });
                Open::Edge([get("source")?, get("target")?], own.or(*usual), Fields::new())
            }
            (Some(Open::Graph(_)), "hyperedge", _) => return Err("hyperedges are not read".into()),
            (Some(Open::Node(..) | Open::Edge(..)), "data", _) => {
                Open::Value(get("key")?.ok_or("a value has no `key`")?, Some(String::new()))
            }
            (_, "NodeLabel" | "Label.Text", _) => Open::Label(String::new()),
            _ => Open::Other,
        })
    }

    fn end(&mut self) -> Checked<()> {
        match self.open.pop() {
            Some(Open::Value(key, Some(text))) => match self.open.last_mut() {
                Some(Open::Node(_, fields) | Open::Edge(.., fields)) => fields.push((key, text)),
                _ if self.defaults.len() < MOST_DEFAULTS => self.defaults.push((key, text)),
                _ => {
                    return Err(format!("the keys are past the limit of {MOST_DEFAULTS} defaults"));
                }
            },
            Some(Open::Label(text)) => {
                let mut owners = self.open.iter_mut().rev();
                let owner = owners.find(|open| matches!(open, Open::Node(..) | Open::Edge(..)));
                if let Some(Open::Node(_, fields)) = owner
                    && fields.iter().all(|field| field.0 != "label")
                {
                    fields.push(("label".into(), text));
                }
            }
            Some(Open::Node(node, fields)) => {
                let fields = self.resolved(fields, "node");
                if let Some(graph) = self.graphs.last_mut() {
                    graph.describe(node, &fields);
                }
            }
            Some(Open::Edge([source, target], direction, fields)) => {
                let fields = self.resolved(fields, "edge");
                if let Some(graph) = self.graphs.last_mut() {
                    graph.add_edge([source.as_deref(), target.as_deref()], direction, &fields)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The `fields` of an element of this `domain`, with the defaults, and with names for keys.
    fn resolved(&self, mut fields: Fields, domain: &str) -> Fields {
        for default in &self.defaults {
            let applies = [domain, "all"].contains(&self.keys[&default.0].domain.as_str());
            if applies && fields.iter().all(|field| field.0 != default.0) {
                fields.push(default.clone());
            }
        }
        for (id, value) in &mut fields {
            if let Some(key) = self.keys.get(id) {
                id.clone_from(&key.name);
                if key.is_boolean {
                    *value = is_true(value).to_string();
                }
            }
        }
        fields
    }
}
