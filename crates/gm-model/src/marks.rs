//! Says in one step whether a node of B has a link, and what the link is like.

use gm_core::Node;

use crate::levels::LEVELS;
use crate::{Link, Model, Network};

/// Up to this many marks, all rows are made at once. More leave the cache, and are slower than
/// marking a row when it is needed.
const MOST_TABLED: usize = 1 << 20;

/// What an edge of A gets back, in ticks, where B has only flipped it. More finds the truth in rougher
/// meshes, and blurs near answers.
const FLIP_CREDIT: u16 = 1600;

/// A link's surprise and the grade of its weight; or a flip's credit; or nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark(u16);

impl Mark {
    const IS_LINK: u16 = 1 << 15;

    #[inline(always)]
    pub(crate) fn of(link: &Link) -> Self {
        let grade = u16::from(link.level) % LEVELS as u16;
        Self(Self::IS_LINK | (u16::from(link.surprise) * LEVELS as u16) | grade)
    }

    #[inline(always)]
    pub(crate) fn is_link(self) -> bool {
        self.0 & Self::IS_LINK != 0
    }

    #[inline(always)]
    pub(crate) fn is_flip(self) -> bool {
        self.0 == FLIP_CREDIT
    }

    /// What an edge of A adds here, if this is no link.
    #[inline(always)]
    pub(crate) fn credit(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(crate) fn grade(self) -> usize {
        usize::from(self.0) % LEVELS
    }

    /// The link's surprise, times [`LEVELS`].
    #[inline(always)]
    pub(crate) fn scaled_surprise(self) -> u16 {
        self.0 & (u16::from(u8::MAX) * LEVELS as u16)
    }
}

/// The links of a few nodes, by their other end and their layer.
pub(crate) struct Rows<'r, const N: usize> {
    rows: [&'r [Mark]; N],
    layers: u64,
    /// The last mark of a row is always empty. It stands for no node, which saves a branch.
    last: usize,
}

impl<const N: usize> Rows<'_, N> {
    #[inline(always)]
    pub(crate) fn at(&self, end: Option<Node>, layer: u8) -> [Mark; N] {
        let place = u64::from(end.unwrap_or(Node::MAX)) * self.layers + u64::from(layer);
        self.rows.map(|row| row[place.min(self.last as u64) as usize])
    }
}

fn row_length(network: &Network) -> usize {
    network.node_count() * network.layers() + 1
}

/// Marks the links and flips of `node` in `row`, or takes the marks away.
#[inline(always)]
fn write(row: &mut [Mark], network: &Network, node: Option<Node>, is_marked: bool) {
    let Some(node) = node else { return };
    let or_blank = |mark| if is_marked { mark } else { Mark::default() };
    for link in network.links(node) {
        row[link.node as usize * network.layers() + usize::from(link.layer)] =
            or_blank(Mark::of(link));
    }
    for &other in network.flips(node) {
        row[other as usize] = or_blank(Mark(FLIP_CREDIT));
    }
}

/// The row of each node and one without links; or nothing, if they would be too many.
pub(crate) fn table(network: &Network) -> Vec<Mark> {
    let length = row_length(network);
    let count = Some(length * (network.node_count() + 1)).filter(|&count| count <= MOST_TABLED);
    let mut table = vec![Mark::default(); count.unwrap_or(0)];
    for (node, row) in network.nodes().zip(table.chunks_mut(length)) {
        write(row, network, Some(node), true);
    }
    table
}

/// The rows of two nodes of B at a time.
pub(crate) struct Marks<'m> {
    model: &'m Model,
    /// The rows last asked for, each after its node, unless the model has a table.
    held: [(Option<Node>, Vec<Mark>); 2],
}

impl<'m> Marks<'m> {
    pub(crate) fn new(model: &'m Model) -> Self {
        let length = if model.marks.is_empty() { row_length(&model.b) } else { 0 };
        Self { model, held: std::array::from_fn(|_| (None, vec![Mark::default(); length])) }
    }

    /// The rows of one or two `nodes`. That of `None` is empty.
    #[inline(always)]
    pub(crate) fn rows<const N: usize>(&mut self, nodes: [Option<Node>; N]) -> Rows<'_, N> {
        let Model { b, marks: table, .. } = self.model;
        if table.is_empty() {
            for (&node, (held, row)) in nodes.iter().zip(&mut self.held) {
                if node != *held {
                    write(row, b, std::mem::replace(held, node), false);
                    write(row, b, node, true);
                }
            }
        }
        let last = row_length(b) - 1;
        let rows = std::array::from_fn(|slot| {
            let node = nodes[slot].map_or(b.node_count(), |node| node as usize);
            let row =
                if table.is_empty() { &self.held[slot].1 } else { &table[node * (last + 1)..] };
            &row[..=last]
        });
        Rows { rows, layers: b.layers() as u64, last }
    }
}
