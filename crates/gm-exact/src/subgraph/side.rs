//! One graph during the search for a placement.

use gm_core::{Graph, Node};

/// One graph, with the placed nodes marked.
pub(super) struct Side<'g> {
    pub graph: &'g Graph,
    pub is_placed: Vec<bool>,
    /// How many arcs join each node to placed nodes.
    pub contacts: Vec<u32>,
    /// The nodes that are neither placed nor next to a placed one.
    pub untouched: usize,
    /// During a step, how each node is joined to the newly placed one: 1 from it, 2 to it.
    pub links: Vec<u8>,
}

impl<'g> Side<'g> {
    pub(super) fn new(graph: &'g Graph) -> Self {
        let nodes = graph.node_count();
        Self {
            graph,
            is_placed: vec![false; nodes],
            contacts: vec![0; nodes],
            untouched: nodes,
            links: vec![0; nodes],
        }
    }

    /// The nodes that `node` leads to, and those that lead to it if that is different.
    pub(super) fn around(&self, node: Node) -> [&'g [Node]; 2] {
        let incoming =
            if self.graph.is_directed() { self.graph.incoming().neighbours(node) } else { &[] };
        [self.graph.neighbours(node), incoming]
    }

    pub(super) fn is_untouched(&self, node: Node) -> bool {
        self.contacts[node as usize] == 0
    }

    pub(super) fn place(&mut self, node: Node) {
        self.is_placed[node as usize] = true;
        // A placed node counts as its own contact, so that it is never untouched.
        for (ends, link) in self.around(node).into_iter().chain([&[node][..]]).zip([1, 2, 0]) {
            for &end in ends {
                self.untouched -= usize::from(self.is_untouched(end));
                self.contacts[end as usize] += 1;
                self.links[end as usize] |= link;
            }
        }
    }

    pub(super) fn end_step(&mut self, node: Node) {
        self.around(node).into_iter().flatten().for_each(|&end| self.links[end as usize] = 0);
    }

    pub(super) fn take_back(&mut self, node: Node) {
        self.is_placed[node as usize] = false;
        for &end in self.around(node).into_iter().flatten().chain([&node]) {
            self.contacts[end as usize] -= 1;
            self.untouched += usize::from(self.is_untouched(end));
        }
    }

    pub(super) fn degree(&self, node: Node) -> usize {
        self.around(node).iter().map(|ends| ends.len()).sum()
    }

    /// The degrees of the neighbours of `node`, largest first.
    pub(super) fn degrees_around(&self, node: Node) -> Vec<usize> {
        let ends = self.around(node).into_iter().flatten();
        let mut degrees: Vec<_> = ends.map(|&end| self.degree(end)).collect();
        degrees.sort_unstable_by(|x, y| y.cmp(x));
        degrees
    }
}
