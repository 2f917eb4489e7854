//! Counts how many sweeps each pair lasts. A node costs time only when its partner changes.

use gm_core::{Candidate, Matching, Node};

use crate::posterior::add;

pub(crate) struct Tally {
    sweeps: u32,
    /// Each node's partner, and the sweep since which it has had it.
    current: Vec<(Option<Node>, u32)>,
    /// The sweeps of each node's earlier partners.
    lasted: Vec<Vec<Candidate>>,
}

impl Tally {
    pub(crate) fn new(start: &Matching) -> Self {
        let nodes = start.sizes().0;
        let current = (0..nodes as Node).map(|i| (start.partner_of_a(i), 0)).collect();
        Self { sweeps: 0, current, lasted: vec![Vec::new(); nodes] }
    }

    /// Counts a sweep that ended in `matching`, and in which only `moved` changed partners.
    pub(crate) fn count(&mut self, matching: &Matching, moved: &[Node]) {
        moved.iter().for_each(|&i| self.change(i, matching.partner_of_a(i)));
        self.sweeps += 1;
    }

    fn change(&mut self, i: Node, partner: Option<Node>) {
        let (before, since) =
            std::mem::replace(&mut self.current[i as usize], (partner, self.sweeps));
        if let Some(node) = before.filter(|_| since < self.sweeps) {
            add(&mut self.lasted[i as usize], node, (self.sweeps - since) as f32);
        }
    }

    /// Each node's partners with their share of the sweeps; none at all if no sweep was counted.
    pub(crate) fn into_candidates(mut self) -> Vec<Vec<Candidate>> {
        (0..self.current.len()).for_each(|i| self.change(i as Node, None));
        for candidate in self.lasted.iter_mut().flatten() {
            candidate.probability /= self.sweeps as f32;
        }
        self.lasted
    }
}
