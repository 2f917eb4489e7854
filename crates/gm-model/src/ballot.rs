//! Counts the votes of one walk, without branches that depend on them.

use std::hint::select_unpredictable;

use gm_core::Node;

use crate::edge_terms::Ticks;

/// Slots for each vote that may be cast. Fewer collide more often, and more leave the cache.
const SLOTS_PER_VOTE: usize = 4;

/// A hash table of totals, which stays in the cache however large the graph is.
pub(crate) struct Ballot {
    /// A slot without votes is empty.
    slots: Vec<(Node, Ticks)>,
    /// The first `count` are the slots that are in use.
    used: Vec<u32>,
    count: usize,
    race: Race,
    may_collide: bool,
}

impl Ballot {
    /// For up to `votes` votes at a time, among so many `nodes`.
    pub(crate) fn new(nodes: usize, votes: usize) -> Self {
        let slots = nodes.min(SLOTS_PER_VOTE * votes).next_power_of_two();
        Self {
            slots: vec![(0, 0); slots],
            used: vec![0; slots + 1],
            count: 0,
            race: Race::default(),
            may_collide: slots < nodes,
        }
    }

    /// Adds `votes`, none of them negative.
    #[inline(always)]
    pub(crate) fn cast(&mut self, votes: impl IntoIterator<Item = (Node, Ticks)>) {
        if self.may_collide { self.cast_as::<true>(votes) } else { self.cast_as::<false>(votes) }
    }

    // Apart from its caller, the loop has enough registers.
    #[inline(never)]
    fn cast_as<const MAY_COLLIDE: bool>(&mut self, votes: impl IntoIterator<Item = (Node, Ticks)>) {
        let (slots, used) = (&mut self.slots[..], &mut self.used[..]);
        let (mut count, mut race) = (self.count, self.race);
        let mask = slots.len().checked_sub(1).expect("there is a slot");
        for (node, vote) in votes {
            let mut place = node as usize & mask;
            while MAY_COLLIDE
                && select_unpredictable(slots[place].1 == 0, node, slots[place].0) != node
            {
                place = (place + 1) & mask;
            }
            let before = slots[place].1;
            slots[place] = (node, before + vote);
            used[count] = place as u32;
            count += usize::from((before == 0) & (vote != 0));
            race.note(node, before + vote);
        }
        (self.count, self.race) = (count, race);
    }

    /// The node with the most votes, and how far it is ahead.
    pub(crate) fn leader(&self) -> (Node, Ticks) {
        (self.race.leader, self.race.first - self.race.second)
    }

    /// Each node that has votes, with their total. Running through it empties the ballot.
    #[inline(always)]
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = (Node, Ticks)> {
        self.race = Race::default();
        let used = &self.used[..std::mem::take(&mut self.count)];
        used.iter().map(|&place| std::mem::take(&mut self.slots[place as usize]))
    }
}

/// The two highest totals of votes so far.
#[derive(Clone, Copy, Default)]
struct Race {
    leader: Node,
    first: Ticks,
    second: Ticks,
}

impl Race {
    #[inline(always)]
    fn note(&mut self, node: Node, votes: Ticks) {
        let of_rival = select_unpredictable(node == self.leader, 0, votes.min(self.first));
        self.second = self.second.max(of_rival);
        self.leader = select_unpredictable(votes > self.first, node, self.leader);
        self.first = self.first.max(votes);
    }
}
