//! From names to nodes, fast enough for tens of millions of look-ups among millions of names.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use gm_core::{Graph, Names, Node};
use hashbrown::HashTable;

/// A name of up to 11 bytes with its length, so that finding it touches no other memory; or else
/// a hash of the name.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(Rust, packed(4))]
struct Key(u64, u32);

const LONGEST_IN_KEY: usize = 11;
const HASHED: u32 = u32::MAX;

#[derive(Default)]
pub struct NameIndex {
    nodes: HashTable<(Key, Node)>,
    names: Names,
    hasher: RandomState,
    keys: Vec<Key>,
}

impl NameIndex {
    pub fn of(graph: &Graph) -> Self {
        let mut index =
            Self { nodes: HashTable::with_capacity(graph.node_count()), ..Self::default() };
        for node in graph.nodes() {
            let name = graph.name(node);
            index.add(index.key(&name), &name);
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
    fn find_by(&self, key: Key, name: &str) -> Option<Node> {
        let is_it = |&(other, node): &(Key, Node)| {
            other == key && (key.1 != HASHED || self.names.get(node as usize) == name)
        };
        self.nodes.find(hash(&self.hasher, key), is_it).map(|&(_, node)| node)
    }

    #[cold]
    fn add(&mut self, key: Key, name: &str) -> Node {
        let node = self.names.len() as Node;
        self.names.push(name);
        let hasher = &self.hasher;
        self.nodes.insert_unique(hash(hasher, key), (key, node), |entry| hash(hasher, entry.0));
        node
    }

    pub fn find(&self, name: &str) -> Option<Node> {
        self.find_by(self.key(name), name)
    }

    /// Replaces `nodes` with the node of each of `names`, numbering new ones as they come.
    pub fn intern(&mut self, names: &[&str], nodes: &mut Vec<Node>) {
        let mut keys = std::mem::take(&mut self.keys);
        keys.extend(names.iter().map(|name| self.key(name)));
        nodes.clear();
        // With the keys made beforehand, this loop is short enough for its cache misses to overlap.
        for (key, name) in keys.drain(..).zip(names) {
            nodes.push(self.find_by(key, name).unwrap_or_else(|| self.add(key, name)));
        }
        self.keys = keys;
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn into_names(self) -> Names {
        self.names
    }
}

#[inline]
fn hash(hasher: &RandomState, Key(head, tail): Key) -> u64 {
    hasher.hash_one((head, tail))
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
        let mut nodes = Vec::new();
        NameIndex::default().intern(&twice, &mut nodes);
        assert!(nodes.into_iter().eq((0..names.len() as Node).cycle().take(twice.len())));
    }
}
