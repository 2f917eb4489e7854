//! An ordered partition of a graph's nodes, refined until the nodes of a cell have equally many
//! neighbours in every cell. Nothing in the order of the cells depends on how nodes are numbered.
//!
//! A cell that has split is used to split others without its largest part (Hopcroft), so each arc
//! is read O(log n) times.

use std::collections::VecDeque;

use gm_core::{Graph, Node};
use rayon::prelude::*;

use crate::colours::{arcs_at, for_each_arc, mix};
use crate::effort::{Effort, GaveUp};
use crate::invariants;

/// A cell is known by where it starts in the order of the nodes.
pub(crate) type Cell = u32;

/// Takes a hash of each step of a refinement, and says whether to go on. Two refinements that an
/// isomorphism maps onto each other give the same hashes.
pub(crate) trait Trace: FnMut(u64) -> bool {}

impl<T: FnMut(u64) -> bool> Trace for T {}

#[derive(Clone, Copy, Default)]
struct NodeState {
    cell: Cell,
    place: u32,
    /// What the node's cell is about to be split by; zero between splits.
    key: u64,
}

#[derive(Clone, Copy, Default)]
struct CellState {
    len: u32,
    /// How many nodes at the end of the cell have a key.
    keyed: u32,
    queued: bool,
}

pub(crate) struct Partition<'g> {
    graph: &'g Graph,
    order: Vec<Node>,
    nodes: Vec<NodeState>,
    cells: Vec<CellState>,
    /// The cells that were split off, oldest first. Each came from the cell just before it.
    history: Vec<Cell>,
    queue: VecDeque<Cell>,
    keyed_nodes: Vec<Node>,
    keyed_cells: Vec<Cell>,
}

impl<'g> Partition<'g> {
    /// The nodes in cells of one colour, with the splits that follow from that still to be made.
    pub(crate) fn of_colours(graph: &'g Graph, colours: Vec<u64>) -> Self {
        let mut coloured: Vec<(u64, Node)> = colours.into_iter().zip(0..).collect();
        coloured.par_sort_unstable();
        let mut partition = Self {
            graph,
            order: coloured.iter().map(|&(_, node)| node).collect(),
            nodes: vec![NodeState::default(); coloured.len()],
            cells: vec![CellState::default(); coloured.len()],
            history: Vec::new(),
            queue: VecDeque::new(),
            keyed_nodes: Vec::new(),
            keyed_cells: Vec::new(),
        };
        let mut cell = 0;
        for class in coloured.chunk_by(|x, y| x.0 == y.0) {
            partition.cells[cell as usize].len = class.len() as u32;
            for (&(_, node), place) in class.iter().zip(cell..) {
                partition.nodes[node as usize] = NodeState { cell, place, key: 0 };
            }
            cell += class.len() as u32;
        }
        // Only a cell next to a node that still shares its own can split anything.
        let mut can_split = vec![false; coloured.len()];
        for node in partition.shared_cells().flat_map(|cell| partition.members(cell)) {
            for_each_arc(graph, *node, |end, _| can_split[partition.cell_of(end) as usize] = true);
        }
        (0..).zip(can_split).filter(|&(_, can)| can).for_each(|(cell, _)| partition.enqueue(cell));
        partition
    }

    #[inline]
    pub(crate) fn cell_of(&self, node: Node) -> Cell {
        self.nodes[node as usize].cell
    }

    #[inline]
    pub(crate) fn members(&self, cell: Cell) -> &[Node] {
        &self.order[cell as usize..][..self.cells[cell as usize].len as usize]
    }

    #[inline]
    pub(crate) fn is_shared(&self, cell: Cell) -> bool {
        self.cells[cell as usize].len > 1
    }

    pub(crate) fn next_cell(&self, cell: Cell) -> Option<Cell> {
        Some(cell + self.cells[cell as usize].len)
            .filter(|&next| (next as usize) < self.order.len())
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        std::iter::successors((!self.order.is_empty()).then_some(0), |&cell| self.next_cell(cell))
    }

    /// The cells with more than one node.
    pub(crate) fn shared_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.is_shared(cell))
    }

    /// The nodes, cell by cell.
    pub(crate) fn order(&self) -> &[Node] {
        &self.order
    }

    /// The cells that were split off, oldest first.
    pub(crate) fn history(&self) -> &[Cell] {
        &self.history
    }

    /// Merges cells again until the history has the length `age`.
    pub(crate) fn undo(&mut self, age: usize) {
        for cell in self.history.drain(age..).rev() {
            let parent = self.nodes[self.order[cell as usize - 1] as usize].cell;
            let len = self.cells[cell as usize].len;
            for &node in &self.order[cell as usize..][..len as usize] {
                self.nodes[node as usize].cell = parent;
            }
            self.cells[parent as usize].len += len;
        }
    }

    /// Makes every split that follows, unless `trace` objects: then it returns false.
    pub(crate) fn refine(
        &mut self,
        effort: &mut Effort,
        mut trace: impl Trace,
    ) -> Result<bool, GaveUp> {
        while let Some(splitter) = self.queue.pop_front() {
            self.cells[splitter as usize].queued = false;
            let (hash, steps) = self.count_arcs_from(splitter);
            let steps = steps + 2 * self.keyed_nodes.len();
            let hash = mix(hash, self.split_by_keys());
            effort.spend(steps)?;
            if !trace(hash) {
                self.queue.drain(..).for_each(|cell| self.cells[cell as usize].queued = false);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Moves `keyed` nodes to the end of their cells, in new cells by their key, which is not zero.
    /// Returns a hash of the splits.
    pub(crate) fn split(&mut self, keyed: impl IntoIterator<Item = (Node, u64)>) -> u64 {
        for (node, key) in keyed {
            self.nodes[node as usize].key = key;
            self.keyed_nodes.push(node);
        }
        self.split_by_keys()
    }

    fn enqueue(&mut self, cell: Cell) {
        if !std::mem::replace(&mut self.cells[cell as usize].queued, true) {
            self.queue.push_back(cell);
        }
    }

    /// Keys each node by its arcs from `splitter`. Returns a hash of the arcs to nodes that are
    /// alone in their cell, and the steps taken.
    fn count_arcs_from(&mut self, splitter: Cell) -> (u64, usize) {
        let (mut hash, mut steps) = (u64::from(splitter), 0);
        for &node in &self.order[splitter as usize..][..self.cells[splitter as usize].len as usize]
        {
            steps += 1 + arcs_at(self.graph, node);
            for_each_arc(self.graph, node, |end, label| {
                let state = &mut self.nodes[end as usize];
                if self.cells[state.cell as usize].len == 1 {
                    hash = hash.wrapping_add(mix(label, state.cell.into()));
                } else {
                    if state.key == 0 {
                        self.keyed_nodes.push(end);
                    }
                    state.key = state.key.wrapping_add(label);
                }
            });
        }
        (hash, steps)
    }

    fn split_by_keys(&mut self) -> u64 {
        for node in self.keyed_nodes.drain(..) {
            let NodeState { cell, place, .. } = self.nodes[node as usize];
            let state = &mut self.cells[cell as usize];
            if state.keyed == 0 {
                self.keyed_cells.push(cell);
            }
            state.keyed += 1;
            let target = cell + state.len - state.keyed;
            self.nodes[self.order[target as usize] as usize].place = place;
            self.nodes[node as usize].place = target;
            self.order.swap(place as usize, target as usize);
        }
        let mut cells = std::mem::take(&mut self.keyed_cells);
        cells.sort_unstable();
        let hash = cells.drain(..).fold(0, |hash, cell| mix(hash, self.split_cell(cell)));
        self.keyed_cells = cells;
        hash
    }

    fn split_cell(&mut self, cell: Cell) -> u64 {
        let CellState { len, keyed, queued } = self.cells[cell as usize];
        let (first_keyed, end) = (cell + len - keyed, cell + len);
        let nodes = &mut self.nodes;
        self.order[first_keyed as usize..end as usize]
            .sort_unstable_by_key(|&node| nodes[node as usize].key);

        let age = self.history.len();
        self.cells[cell as usize] = CellState { len: len - keyed, keyed: 0, queued };
        let (mut part, mut part_key, mut hash) = (cell, 0, u64::from(cell));
        for place in first_keyed..end {
            let state = &mut nodes[self.order[place as usize] as usize];
            if state.key != part_key {
                (part, part_key) = (place, state.key);
                hash = mix(hash ^ u64::from(place), part_key);
                if part != cell {
                    self.cells[part as usize] = CellState::default();
                    self.history.push(part);
                }
            }
            *state = NodeState { cell: part, place, key: 0 };
            self.cells[part as usize].len += 1;
        }

        let parts = || self.history[age..].iter().copied().chain([cell]);
        let largest = parts().max_by_key(|&part| self.cells[part as usize].len).filter(|_| !queued);
        for index in age..=self.history.len() {
            let part = self.history.get(index).copied().unwrap_or(cell);
            if Some(part) != largest {
                self.enqueue(part);
            }
        }
        hash
    }

    /// Refines a partition that is fresh from [`Self::of_colours`] as far as no search is needed.
    /// Returns a hash of every step.
    pub(crate) fn settle(&mut self, effort: &mut Effort) -> Result<u64, GaveUp> {
        let mut hash = 0;
        let mut note = |step| {
            hash = mix(hash, step);
            true
        };
        self.refine(effort, &mut note)?;
        for invariant in [invariants::part_sizes, invariants::ball_sizes] {
            effort.spend(self.order.len())?;
            note(self.split(invariant(self.graph, self)));
            self.refine(effort, &mut note)?;
        }
        Ok(hash)
    }
}
