//! Depth-first search in a random order, begun anew when it is stuck.

use gm_core::{Node, Random};
use rand::RngExt;

use super::domains::Domains;
use crate::effort::{Effort, GaveUp};

/// Dead ends before the first new beginning, and how that number grows. A search that went wrong
/// early is cheaper to drop than to refute, but only a search that ends can prove anything.
const FIRST_PATIENCE: f64 = 60.0;
const PATIENCE_GROWTH: f64 = 1.2;

pub(super) enum End {
    Exhausted,
    /// It found as many placements as were wanted, or met as many dead ends as were allowed.
    Cut,
    GaveUp,
}

pub(super) struct Search<'s> {
    domains: Domains<'s>,
    random: Random,
    pub effort: Effort<'s>,
    found: Vec<Vec<Node>>,
    wanted: usize,
    dead_ends_left: u64,
}

impl<'s> Search<'s> {
    pub(super) fn new(domains: Domains<'s>, random: Random, effort: Effort<'s>) -> Self {
        Self { domains, random, effort, found: Vec::new(), wanted: 0, dead_ends_left: 0 }
    }

    /// One placement, as the image of each node, or the proof that there is none.
    pub(super) fn draw(&mut self) -> Result<Option<Vec<Node>>, GaveUp> {
        let mut patience = FIRST_PATIENCE;
        loop {
            match self.list(1, patience as u64) {
                (_, End::GaveUp) => return Err(GaveUp),
                (found, End::Cut) if found.is_empty() => patience *= PATIENCE_GROWTH,
                (mut found, _) => return Ok(found.pop()),
            }
        }
    }

    /// The first `wanted` placements that one search meets within so many `dead_ends`.
    pub(super) fn list(&mut self, wanted: usize, dead_ends: u64) -> (Vec<Vec<Node>>, End) {
        (self.wanted, self.dead_ends_left) = (wanted, dead_ends);
        let end = self.extend();
        (std::mem::take(&mut self.found), end)
    }

    fn extend(&mut self) -> End {
        let Some((node, mut images)) = self.domains.most_constrained() else {
            self.found.push(self.domains.images().to_vec());
            return if self.found.len() < self.wanted { End::Exhausted } else { End::Cut };
        };
        while !images.is_empty() {
            let image = images.swap_remove(self.random.random_range(..images.len()));
            let mark = self.domains.mark();
            let end = if self.domains.place(node, image) {
                self.extend()
            } else {
                self.dead_ends_left -= 1;
                if self.dead_ends_left == 0 { End::Cut } else { End::Exhausted }
            };
            self.domains.take_back(node, mark);
            if !matches!(end, End::Exhausted) {
                return end;
            }
            if self.effort.spend(self.domains.take_steps()).is_err() {
                return End::GaveUp;
            }
        }
        End::Exhausted
    }
}
