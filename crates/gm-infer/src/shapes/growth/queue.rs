//! The free nodes around a growing matching, most promising first.

use std::collections::BinaryHeap;

use gm_core::Node;

/// Each node is in it once at most, with the partner that it is offered, if that is worked out yet.
pub(super) struct Queue {
    /// A priority above a node. An entry that is not the node's latest has lapsed.
    heap: BinaryHeap<u64>,
    latest: Vec<Option<(u64, Option<Node>)>>,
}

impl Queue {
    pub(super) fn new(nodes: usize) -> Self {
        Self { heap: BinaryHeap::new(), latest: vec![None; nodes] }
    }

    #[inline]
    pub(super) fn push(&mut self, priority: f32, node: Node, offer: Option<Node>) {
        // The bits of positive numbers sort as the numbers do.
        let entry = u64::from((priority + 1.0).max(0.0).to_bits()) << Node::BITS | u64::from(node);
        self.latest[node as usize] = Some((entry, offer));
        self.heap.push(entry);
    }

    #[inline]
    pub(super) fn withdraw(&mut self, node: Node) {
        self.latest[node as usize] = None;
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Node, Option<Node>)> {
        std::iter::from_fn(|| self.heap.pop()).find_map(|entry| {
            let node = entry as Node;
            Some((node, self.latest[node as usize].take_if(|latest| latest.0 == entry)?.1))
        })
    }

    pub(super) fn clear(&mut self) {
        self.heap.clear();
    }
}
