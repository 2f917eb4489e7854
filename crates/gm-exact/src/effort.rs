//! A count of steps that bounds a search in the same way on every machine.

use gm_core::{Graph, Run};

/// Steps between looks at the clock: fewer stop sooner, and cost more.
const STEPS_PER_LOOK: u64 = 1 << 16;

/// The search ran out of steps, or the run was stopped.
#[derive(Debug)]
pub(crate) struct GaveUp;

pub(crate) struct Effort<'r> {
    run: &'r Run,
    spent: u64,
    limit: u64,
    next_look: u64,
}

impl<'r> Effort<'r> {
    /// Bounded only by the run.
    pub(crate) fn unlimited(run: &'r Run) -> Self {
        Self { run, spent: 0, limit: u64::MAX, next_look: STEPS_PER_LOOK }
    }

    /// Allows `steps` from now on.
    pub(crate) fn allow(&mut self, steps: u64) {
        self.limit = self.spent.saturating_add(steps);
    }

    /// Allows a search among the symmetries of `graph`. More decides harder graphs, and delays the
    /// answer on those that stay undecided. A step takes a few nanoseconds.
    pub(crate) fn allow_search_of(&mut self, graph: &Graph) {
        const LEAST: u64 = 5_000_000;
        const PER_NODE: u64 = 10_000;
        const MOST_FOR_NODES: u64 = 100_000_000;
        const PER_ARC: u64 = 20;
        let for_nodes = (PER_NODE * graph.node_count() as u64).min(MOST_FOR_NODES);
        self.allow(LEAST + for_nodes + PER_ARC * graph.outgoing().arc_count() as u64);
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), GaveUp> {
        self.spent += steps as u64;
        if self.spent >= self.next_look {
            if self.run.should_stop() {
                return Err(GaveUp);
            }
            self.next_look = self.spent + STEPS_PER_LOOK;
        }
        if self.spent > self.limit { Err(GaveUp) } else { Ok(()) }
    }
}
