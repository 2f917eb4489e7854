//! Individualisation and refinement. One side singles out a node after another and records what
//! follows; the other searches for choices with the same consequences.

use gm_core::{Node, Random};
use rand::seq::{IndexedRandom, SliceRandom};

use crate::effort::{Effort, GaveUp};
use crate::partition::{Cell, Partition};

/// The record of one way down to cells of single nodes.
#[derive(Default)]
pub(crate) struct Descent {
    /// The cell in which each node was singled out, and where its hashes end.
    levels: Vec<(Cell, usize)>,
    hashes: Vec<u64>,
}

/// One level of the search.
struct Choice {
    age: usize,
    node: Node,
    /// The nodes still to try. Listed only once the first has failed, as it seldom does.
    others: Option<Vec<Node>>,
}

impl Descent {
    /// Singles out `first`, and goes on until the `open` cells and all that are split off on the
    /// way have one node each.
    ///
    /// The newest cell comes first, so one part of the graph is finished before the next is begun,
    /// and a wrong choice is refuted before unrelated ones are piled on it.
    pub(crate) fn record(
        partition: &mut Partition,
        mut first: Option<Node>,
        mut open: Vec<Cell>,
        effort: &mut Effort,
    ) -> Result<Self, GaveUp> {
        let mut descent = Self::default();
        loop {
            while open.pop_if(|cell| !partition.is_shared(*cell)).is_some() {}
            let Some(node) = first.take().or_else(|| Some(partition.members(*open.last()?)[0]))
            else {
                return Ok(descent);
            };
            let (cell, age) = (partition.cell_of(node), partition.history().len());
            partition.split([(node, 1)]);
            partition.refine(effort, |hash| {
                descent.hashes.push(hash);
                true
            })?;
            descent.levels.push((cell, descent.hashes.len()));
            open.extend(partition.history()[age..].iter().rev());
        }
    }

    /// Searches `partition` for the same descent, beginning with `first` if that is given. Leaves
    /// it at the bottom if there is one, and else as it was.
    pub(crate) fn repeat(
        &self,
        partition: &mut Partition,
        first: Option<Node>,
        random: &mut Random,
        effort: &mut Effort,
    ) -> Result<bool, GaveUp> {
        let mut choices: Vec<Choice> = Vec::new();
        while let Some(&(cell, _)) = self.levels.get(choices.len()) {
            let forced = first.filter(|_| choices.is_empty());
            let Some(node) = forced.or_else(|| partition.members(cell).choose(random).copied())
            else {
                return Ok(false);
            };
            let mut choice =
                Choice { age: partition.history().len(), node, others: forced.map(|_| Vec::new()) };
            while !self.agrees(choices.len(), choice.node, partition, effort)? {
                loop {
                    partition.undo(choice.age);
                    let others = choice.others.get_or_insert_with(|| {
                        let mut others = partition.members(partition.cell_of(choice.node)).to_vec();
                        others.retain(|&other| other != choice.node);
                        others.shuffle(random);
                        others
                    });
                    if let Some(other) = others.pop() {
                        choice.node = other;
                        break;
                    }
                    let Some(earlier) = choices.pop() else { return Ok(false) };
                    choice = earlier;
                }
            }
            effort.spend(choice.others.as_ref().map_or(0, Vec::len))?;
            choices.push(choice);
        }
        Ok(true)
    }

    /// Singles out `node`, and says whether that has the consequences recorded for `level`.
    fn agrees(
        &self,
        level: usize,
        node: Node,
        partition: &mut Partition,
        effort: &mut Effort,
    ) -> Result<bool, GaveUp> {
        let start = level.checked_sub(1).map_or(0, |above| self.levels[above].1);
        let mut expected = self.hashes[start..self.levels[level].1].iter();
        partition.split([(node, 1)]);
        Ok(partition.refine(effort, |hash| expected.next() == Some(&hash))? && expected.len() == 0)
    }
}
