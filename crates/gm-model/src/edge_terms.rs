//! What each edge adds to a matching's log-probability, in whole numbers. Whether an edge is kept
//! cannot be predicted, and compilers choose between whole numbers without a branch.

use std::array::from_fn;
use std::hint::select_unpredictable;

use crate::Link;
use crate::coupling::Table;
use crate::levels::{LEVELS, MOST_KINDS};
use crate::links::SURPRISE_STEPS;
use crate::marks::Mark;

/// The unit of the terms: about a thousandth of a nat.
pub(crate) type Ticks = i32;

/// What one step of a link's surprise adds: the scale at which a [`Mark`] holds it.
const TICKS_PER_STEP: Ticks = LEVELS as Ticks;

/// A term for each level, in A and in B.
pub(crate) type BySide = [[f32; LEVELS]; 2];

#[derive(Clone, Debug)]
pub(crate) struct EdgeTerms {
    nats_per_tick: f32,
    /// What an edge adds once both its ends are matched, by side and level.
    present: Box<[[Ticks; MOST_KINDS * LEVELS]; 2]>,
    /// What it adds on top when it is kept, apart from its surprise, by its level in A and in B.
    kept: Box<[[Ticks; LEVELS]; MOST_KINDS * LEVELS]>,
}

impl EdgeTerms {
    /// No terms yet. A kept edge adds `per_surprise` for each nat of surprise on each side.
    pub(crate) fn new(per_surprise: f32) -> Self {
        let nats_per_tick = per_surprise / (SURPRISE_STEPS * TICKS_PER_STEP as f32);
        Self { nats_per_tick, present: Box::new([[0; _]; 2]), kept: Box::new([[0; _]; _]) }
    }

    pub(crate) fn set_kind(
        &mut self,
        kind: usize,
        present: &BySide,
        kept: &BySide,
        agreement: &Table,
    ) {
        for (ours, level) in (0..LEVELS).zip(kind * LEVELS..) {
            for (side, present) in present.iter().enumerate() {
                self.present[side][level] = self.ticks(present[ours]);
            }
            let both = |theirs: usize| kept[0][ours] + kept[1][theirs] + agreement[ours][theirs];
            self.kept[level] = from_fn(|theirs| self.ticks(both(theirs)));
        }
    }

    #[inline(always)]
    pub(crate) fn ticks(&self, nats: f32) -> Ticks {
        (nats * (1.0 / self.nats_per_tick)) as Ticks
    }

    #[inline(always)]
    pub(crate) fn nats(&self, ticks: impl Into<i64>) -> f32 {
        ticks.into() as f32 * self.nats_per_tick
    }

    /// What `link` of a matched node on this `side` adds, by whether its other end is matched.
    #[inline(always)]
    pub(crate) fn present(&self, side: usize, link: &Link, is_matched: bool) -> Ticks {
        select_unpredictable(is_matched, self.present[side][usize::from(link.level)], 0)
    }

    /// What `link` of A adds on top, by the mark of B's link in its place.
    #[inline(always)]
    pub(crate) fn kept(&self, link: &Link) -> impl Fn(Mark) -> Ticks + Copy + use<'_> {
        let by_grade = &self.kept[usize::from(link.level)];
        let surprise = TICKS_PER_STEP * Ticks::from(link.surprise);
        move |mark| {
            let both = by_grade[mark.grade()] + surprise + Ticks::from(mark.scaled_surprise());
            select_unpredictable(mark.is_link(), both, mark.credit().into())
        }
    }
}
