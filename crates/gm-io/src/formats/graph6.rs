//! graph6, sparse6 and digraph6, after Brendan McKay's description: one graph a line, in six bits
//! a character.

use gm_core::{Direction, MAX_NODES, Names, Node};

use super::numbered::MOST_UNMENTIONED_NODES;
use crate::draft::Draft;
use crate::error::{Fault, Parsed};
use crate::table::{Table, is_comment};

pub(crate) const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

const LOWEST: u8 = 63;
const HIGHEST: u8 = 126;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Triangle,
    Square,
    Sparse,
}

struct Line<'t> {
    encoding: Encoding,
    nodes: usize,
    data: &'t [u8],
}

fn bits(data: &[u8]) -> impl Iterator<Item = bool> {
    data.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - LOWEST) >> bit & 1 == 1))
}

fn number(bits: impl Iterator<Item = bool>) -> usize {
    bits.fold(0, |number, bit| 2 * number + usize::from(bit))
}

impl<'t> Line<'t> {
    fn of(text: &'t str) -> Result<Self, String> {
        let (encoding, bytes) = match text.as_bytes() {
            [b':', rest @ ..] => (Encoding::Sparse, rest),
            [b'&', rest @ ..] => (Encoding::Square, rest),
            bytes => (Encoding::Triangle, bytes),
        };
        if !bytes.iter().all(|byte| (LOWEST..=HIGHEST).contains(byte)) {
            return Err("graph6 has only the characters from `?` to `~`".into());
        }
        let parts = match bytes {
            [HIGHEST, HIGHEST, rest @ ..] => rest.split_at_checked(6),
            [HIGHEST, rest @ ..] => rest.split_at_checked(3),
            _ => bytes.split_at_checked(1),
        };
        let (size, data) = parts.ok_or("the line is cut short")?;
        let nodes = number(bits(size));
        let needed = match encoding {
            _ if nodes > MAX_NODES => {
                return Err(format!("{nodes} nodes are past the limit of {MAX_NODES}"));
            }
            Encoding::Triangle => (nodes * nodes.saturating_sub(1) / 2).div_ceil(6),
            Encoding::Square => (nodes * nodes).div_ceil(6),
            Encoding::Sparse => data.len(),
        };
        if data.len() != needed {
            let fault = if data.len() < needed { "cut short" } else { "too long" };
            return Err(format!("the line is {fault} for a graph of {nodes} nodes"));
        }
        Ok(Self { encoding, nodes, data })
    }

    fn edges(&self) -> Vec<(Node, Node)> {
        let nodes = self.nodes as Node;
        let marked = |pairs: &mut dyn Iterator<Item = (Node, Node)>| {
            pairs.zip(bits(self.data)).filter_map(|(pair, bit)| bit.then_some(pair)).collect()
        };
        match self.encoding {
            Encoding::Triangle => marked(&mut (1..nodes).flat_map(|b| (0..b).map(move |a| (a, b)))),
            Encoding::Square => {
                marked(&mut (0..nodes).flat_map(|a| (0..nodes).map(move |b| (a, b))))
            }
            Encoding::Sparse => self.sparse_edges(),
        }
    }

    fn sparse_edges(&self) -> Vec<(Node, Node)> {
        let width = self.nodes.next_power_of_two().trailing_zeros().max(1) as usize;
        let (mut bits, mut current, mut edges) = (bits(self.data), 0, Vec::new());
        for _ in 0..6 * self.data.len() / (1 + width) {
            current += number(bits.by_ref().take(1));
            let other = number(bits.by_ref().take(width));
            if current.max(other) >= self.nodes {
                break;
            } else if other > current {
                current = other;
            } else {
                edges.push((other as Node, current as Node));
            }
        }
        edges
    }

    fn draft(&self) -> Draft {
        let is_directed = self.encoding == Encoding::Square;
        Draft {
            names: (0..self.nodes).map(|node| node.to_string()).collect(),
            edges: self.edges(),
            direction: Some(if is_directed { Direction::Directed } else { Direction::Undirected }),
            ..Draft::default()
        }
    }
}

pub(crate) fn fits(text: &str) -> bool {
    Line::of(text.trim()).is_ok_and(|line| line.nodes > 1)
}

/// The first `wanted` graphs. The whole file is checked before any is unpacked.
pub(crate) fn read(table: Table, wanted: usize) -> Parsed<Vec<Draft>> {
    let (mut texts, mut unmentioned) = (Names::default(), 0);
    table.read_lines(|number, text| {
        let text = HEADERS.iter().fold(text.trim(), |text, header| text.trim_start_matches(header));
        if text.is_empty() || is_comment(text) {
            return Ok(());
        }
        let line = Line::of(text).map_err(|cause| Fault::at(number, cause))?;
        unmentioned += line.nodes.saturating_sub(6 * text.len());
        if unmentioned > MOST_UNMENTIONED_NODES {
            let cause =
                format!("the file is past the limit of {MOST_UNMENTIONED_NODES} isolated nodes");
            return Err(Fault::at(number, cause));
        } else if texts.len() < wanted {
            texts.push(text);
        }
        Ok(())
    })?;
    texts.iter().map(|text| Ok(Line::of(text).map_err(Fault::whole)?.draft())).collect()
}
