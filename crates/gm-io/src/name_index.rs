//! From names to nodes, fast enough for tens of millions of look-ups among millions of names.
//!
//! Nearly every look-up misses the cache. Unlike a library's table, this one lets a batch of names
//! fetch all its slots at once, so that the misses overlap.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;
use gm_core::{Graph, Names, Node};

/// A name of up to 11 bytes with its length, so that finding it touches no other memory; or else
/// a hash of the name.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(Rust, packed(4))]
struct Key(u64, u32);

const LONGEST_IN_KEY: usize = 11;
const HASHED: u32 = u32::MAX;
const VACANT: Node = Node::MAX;

/// More make shorter probes, and take more memory.
const LEAST_SLOTS_PER_NAME: usize = 2;

pub(crate) struct NameIndex {
    /// Probed linearly. The length is a power of two.
    slots: Vec<(Key, Node)>,
    names: Names,
    hasher: RandomState,
}

impl Default for NameIndex {
    fn default() -> Self {
        Self::new()
    }
}

impl NameIndex {
    pub(crate) fn new() -> Self {
        Self {
            slots: vec![(Key(0, 0), VACANT); 64],
            names: Names::default(),
            hasher: RandomState::default(),
        }
    }

    pub(crate) fn of(graph: &Graph) -> Self {
        Self::listing(graph.nodes().map(|node| graph.name(node)))
    }

    /// Numbers `names` in their order. Of two that are the same, the later is found.
    pub(crate) fn listing(names: impl ExactSizeIterator<Item = impl AsRef<str>>) -> Self {
        let mut index = Self::new();
        index.reserve(names.len());
        for name in names {
            let (name, key) = (name.as_ref(), index.key(name.as_ref()));
            index.add(index.slot_of(key, index.home(key), name), key, name);
        }
        index
    }

    #[inline]
    fn key(&self, name: &str) -> Key {
        let bytes = name.as_bytes();
        if bytes.len() > LONGEST_IN_KEY {
            return Key(self.hasher.hash_one(bytes), HASHED);
        }
        // Two words that overlap cover the name, without a loop whose length is unpredictable.
        let (head, tail) = match (bytes.first_chunk(), bytes.last_chunk()) {
            (Some(&first), Some(&last)) => {
                let [first, last] = [first, last].map(u32::from_le_bytes);
                let middle = bytes.get(4..7).filter(|_| bytes.len() > 8).unwrap_or(&[0; 3]);
                let middle = u32::from_le_bytes([0, middle[0], middle[1], middle[2]]);
                (u64::from(first) << 32 | u64::from(last), middle)
            }
            _ => (bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0),
        };
        Key(head, tail | bytes.len() as u32)
    }

    #[inline]
    fn home(&self, Key(head, tail): Key) -> usize {
        self.hasher.hash_one((head, tail)) as usize & (self.slots.len() - 1)
    }

    /// The slot that holds `name`, or the vacant one where it belongs.
    #[inline]
    fn slot_of(&self, key: Key, mut slot: usize, name: &str) -> usize {
        loop {
            let (other, node) = self.slots[slot];
            if node == VACANT
                || (other == key && (key.1 != HASHED || self.names.get(node as usize) == name))
            {
                return slot;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    fn add(&mut self, slot: usize, key: Key, name: &str) {
        self.slots[slot] = (key, self.names.len() as Node);
        self.names.push(name);
    }

    fn reserve(&mut self, more: usize) {
        let needed = (LEAST_SLOTS_PER_NAME * (self.len() + more)).next_power_of_two();
        if needed > self.slots.len() {
            let old = std::mem::replace(&mut self.slots, vec![(Key(0, 0), VACANT); needed]);
            for (key, node) in old.into_iter().filter(|&(_, node)| node != VACANT) {
                // No name with a hashed key is empty, so this finds a vacant slot.
                let slot = self.slot_of(key, self.home(key), "");
                self.slots[slot] = (key, node);
            }
        }
    }

    pub(crate) fn find(&self, name: &str) -> Option<Node> {
        let key = self.key(name);
        Some(self.slots[self.slot_of(key, self.home(key), name)].1).filter(|&node| node != VACANT)
    }

    /// The node of each of `names`, numbering new ones as they come.
    pub(crate) fn intern(&mut self, names: &[&str]) -> Vec<Node> {
        self.reserve(names.len());
        let keys = names.iter().map(|name| self.key(name));
        let keys: Vec<_> = keys.map(|key| (key, self.home(key))).collect();
        self.fetch(&keys);
        let nodes = keys.into_iter().zip(names).map(|((key, home), name)| {
            let slot = self.slot_of(key, home, name);
            if self.slots[slot].1 == VACANT {
                self.add(slot, key, name);
            }
            self.slots[slot].1
        });
        nodes.collect()
    }

    /// The node of `name`, numbered now if it is new.
    pub(crate) fn node(&mut self, name: &str) -> Node {
        self.find(name).unwrap_or_else(|| self.intern(&[name])[0])
    }

    /// Brings into the cache what looking up `keys` will read.
    fn fetch(&self, keys: &[(Key, usize)]) {
        let slots = keys.iter().map(|&(_, home)| self.slots[home]);
        if std::hint::black_box(slots.clone().filter(|slot| slot.0.1 == HASHED).count()) > 0 {
            let long = slots.filter(|slot| slot.0.1 == HASHED);
            std::hint::black_box(
                long.map(|(_, node)| self.names.get(node as usize).len()).sum::<usize>(),
            );
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn into_names(self) -> Names {
        self.names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_one_byte_or_in_length_are_different_nodes() {
        let with_one_change = |length: usize| {
            (0..=length)
                .map(move |at| (0..length).map(|k| if k == at { 'b' } else { 'a' }).collect())
        };
        let names: Vec<String> = (1..20).flat_map(with_one_change).collect();
        let twice: Vec<&str> = names.iter().chain(&names).map(String::as_str).collect();
        let mut index = NameIndex::new();
        let nodes = twice.chunks(7).flat_map(|batch| index.intern(batch));
        assert!(nodes.eq((0..names.len() as Node).cycle().take(twice.len())));
    }
}
