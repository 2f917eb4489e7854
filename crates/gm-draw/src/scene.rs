//! The part of two matched graphs that is drawn.

use std::collections::{HashMap, HashSet, VecDeque};

use gm_core::{Graph, Matching, Node};

use crate::Report;

/// More nodes or edges than these make a blot, and slow the layout and the browser.
const MOST_NODES: usize = 300;
const MOST_EDGES: usize = 2500;
const MOST_POINTS: usize = 1500;

/// A part grows by this many neighbours of each node. More would make it one hub's star.
const BRANCHES: usize = 4;

/// A node of A and its partner in B, or one of them alone.
pub(crate) type Slot = [Option<Node>; 2];

/// Two graphs and a matching, seen from either side.
#[derive(Clone, Copy)]
pub(crate) struct Sides<'s> {
    pub graphs: [&'s Graph; 2],
    matching: &'s Matching,
}

impl<'s> Sides<'s> {
    pub(crate) fn of(report: &Report<'s>) -> Self {
        let graphs = [report.problem.a(), report.problem.b()];
        Self { graphs, matching: report.solution.matching() }
    }

    pub(crate) fn slot(&self, side: usize, node: Node) -> Slot {
        match side {
            0 => [Some(node), self.matching.partner_of_a(node)],
            _ => [self.matching.partner_of_b(node), Some(node)],
        }
    }

    /// Every node of A, then the nodes of B that have no partner.
    pub(crate) fn slots(self) -> impl Iterator<Item = Slot> + Clone {
        let of =
            move |side: usize| self.graphs[side].nodes().map(move |node| self.slot(side, node));
        of(0).chain(of(1).filter(|slot| slot[0].is_none()))
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.graphs[0].node_count() + self.graphs[1].node_count() - self.matching.len()
    }

    /// Whether the edge between two slots is in both graphs.
    pub(crate) fn is_kept(&self, from: Slot, to: Slot) -> bool {
        (0..2).all(|side| {
            from[side].zip(to[side]).is_some_and(|(from, to)| self.graphs[side].has_edge(from, to))
        })
    }

    /// The edges at `slot` in one graph, each as its two ends.
    pub(crate) fn edges(self, slot: Slot, side: usize) -> impl Iterator<Item = [Slot; 2]> {
        let graph = self.graphs[side];
        let outgoing = slot[side].map_or(&[][..], |node| graph.neighbours(node));
        let incoming = slot[side].filter(|_| graph.is_directed());
        let incoming = incoming.map_or(&[][..], |node| graph.incoming().neighbours(node));
        let incoming = incoming.iter().filter(move |&&from| Some(from) != slot[side]);
        let outgoing = outgoing.iter().map(move |&to| [slot, self.slot(side, to)]);
        outgoing.chain(incoming.map(move |&from| [self.slot(side, from), slot]))
    }

    fn neighbours(self, slot: Slot) -> impl Iterator<Item = Slot> {
        let edges = self.edges(slot, 0).chain(self.edges(slot, 1));
        edges.map(move |[from, to]| if from == slot { to } else { from })
    }

    pub(crate) fn has_points(&self) -> bool {
        self.graphs.iter().all(|graph| graph.points().is_some())
    }
}

pub(crate) struct Edge {
    /// Places among the scene's slots.
    pub ends: [usize; 2],
    pub is_kept: bool,
}

pub(crate) struct Scene<'s> {
    pub sides: Sides<'s>,
    pub slots: Vec<Slot>,
    /// Those of each graph that join two of the slots.
    pub edges: [Vec<Edge>; 2],
}

impl<'s> Scene<'s> {
    pub(crate) fn of(report: &Report<'s>) -> Self {
        let sides = Sides::of(report);
        let slots: Vec<_> = match sides.has_points() {
            true => sides.slots().step_by(sides.slot_count().div_ceil(MOST_POINTS)).collect(),
            false => grown(sides),
        };
        let places: HashMap<_, _> = slots.iter().copied().zip(0..).collect();
        let edges = [0, 1].map(|side| {
            let is_directed = sides.graphs[side].is_directed();
            let leaving = |&slot| sides.edges(slot, side).filter(move |ends| ends[0] == slot);
            let edges = slots.iter().flat_map(leaving).filter_map(|[from, to]| {
                let ends = [places[&from], *places.get(&to)?];
                (is_directed || ends[0] <= ends[1])
                    .then(|| Edge { ends, is_kept: sides.is_kept(from, to) })
            });
            edges.collect()
        });
        Self { sides, slots, edges }
    }

    /// Says which part this is, unless it is the whole.
    pub(crate) fn caption(&self) -> Option<String> {
        let (shown, all) = (self.slots.len(), self.sides.slot_count());
        let part = match self.sides.has_points() {
            true => "an even sample",
            false => "a part around the best-connected node",
        };
        (shown < all)
            .then(|| format!("Showing {part}: {shown} of {all} pairs and unmatched nodes."))
    }
}

/// Grows a part from the best-connected node, until it is full or the whole.
fn grown(sides: Sides) -> Vec<Slot> {
    let degree = |slot: &Slot| {
        let of =
            |side: usize| slot[side].map_or(0, |node| sides.graphs[side].neighbours(node).len());
        of(0).min(of(1))
    };
    let mut starts = sides.slots().max_by_key(degree).into_iter().chain(sides.slots());
    let (mut slots, mut seen, mut waiting) = (Vec::new(), HashSet::new(), VecDeque::new());
    // An edge that is kept is counted in both graphs.
    let mut edges = 0;
    while slots.len() < MOST_NODES && edges < 2 * MOST_EDGES {
        let next = match waiting.pop_front() {
            Some(slot) => {
                let fresh: Vec<_> = sides
                    .neighbours(slot)
                    .filter(|other| !seen.contains(other))
                    .take(BRANCHES)
                    .collect();
                waiting.extend((!fresh.is_empty()).then_some(slot));
                fresh
            }
            None => match starts.find(|slot| !seen.contains(slot)) {
                Some(start) => vec![start],
                None => break,
            },
        };
        for slot in next {
            if slots.len() < MOST_NODES && seen.insert(slot) {
                edges += sides.neighbours(slot).filter(|other| seen.contains(other)).count();
                slots.push(slot);
                waiting.push_back(slot);
            }
        }
    }
    slots
}
