//! Counts what a matching does to the edges between its matched nodes.

use gm_core::{Matching, Node};

use crate::Model;
use crate::coupling::Table;
use crate::levels::LEVELS;

/// About this many links are counted at most: enough for any rate, and the same time at any size.
const MOST_LINKS_COUNTED: usize = 400_000;

/// The edges of one kind between matched nodes.
#[derive(Clone, Default)]
pub(crate) struct Counts {
    /// All of them, by side and level.
    pub(crate) present: [[f32; LEVELS]; 2],
    /// The kept ones, by their level in A and in B.
    pub(crate) kept: Table,
}

impl Counts {
    /// The kept edges by side and level.
    pub(crate) fn kept_by_level(&self) -> [[f32; LEVELS]; 2] {
        [
            std::array::from_fn(|level| self.kept[level].iter().sum()),
            std::array::from_fn(|level| self.kept.iter().map(|row| row[level]).sum()),
        ]
    }

    /// How many are kept, and how many each side has.
    pub(crate) fn totals(&self) -> (f32, [f32; 2]) {
        (gm_simd::sum(self.kept.as_flattened()), self.present.map(|counts| gm_simd::sum(&counts)))
    }
}

pub(crate) struct Census {
    pub(crate) kinds: Vec<Counts>,
    /// The pairs, by whether their node of A and their node of B have a loop.
    pub(crate) loops: [[f32; 2]; 2],
    /// For each pair: how many links it keeps, and how many each side has.
    by_pair: Vec<(f32, [f32; 2])>,
}

impl Census {
    pub(crate) fn of(model: &Model, matching: &Matching) -> Self {
        let mut census = Self {
            kinds: vec![Counts::default(); model.a.densities().len()],
            loops: [[0.0; 2]; 2],
            by_pair: Vec::new(),
        };
        let layers = model.a.layers();
        let links: usize = matching.pairs().map(|(i, _)| model.a.degree(i)).sum();
        // For each node of A and each layer: the pair that last had a link to it in B, and its level.
        let mut marks = vec![(Node::MAX, 0); model.a.node_count() * layers];
        for (i, a) in matching.pairs().step_by(links / MOST_LINKS_COUNTED + 1) {
            let has_loop = [model.a.loop_level(i), model.b.loop_level(a)].map(|own| own.is_some());
            census.loops[usize::from(has_loop[0])][usize::from(has_loop[1])] += 1.0;
            let (mut kept, mut present) = (0.0, [0.0; 2]);
            // Each edge is met from both its ends, and counts half at each.
            for link in model.b.links(a) {
                if let Some(j) = matching.partner_of_b(link.node) {
                    let (kind, level) = kind_and_level(link.level);
                    census.kinds[kind].present[1][level] += 0.5;
                    present[1] += 1.0;
                    marks[j as usize * layers + usize::from(link.layer)] = (i, level as u8);
                }
            }
            for link in
                model.a.links(i).iter().filter(|link| matching.partner_of_a(link.node).is_some())
            {
                let (kind, ours) = kind_and_level(link.level);
                census.kinds[kind].present[0][ours] += 0.5;
                present[0] += 1.0;
                let (marked_by, level) =
                    marks[link.node as usize * layers + usize::from(link.layer)];
                if marked_by == i {
                    census.kinds[kind].kept[ours][usize::from(level)] += 0.5;
                    kept += 1.0;
                }
            }
            census.by_pair.push((kept, present));
        }
        census
    }

    /// [`Counts::totals`] over all kinds.
    pub(crate) fn totals(&self) -> (f32, [f32; 2]) {
        let add =
            |x: (f32, [f32; 2]), y: (f32, [f32; 2])| (x.0 + y.0, [0, 1].map(|k| x.1[k] + y.1[k]));
        self.kinds.iter().map(Counts::totals).fold((0.0, [0.0; 2]), add)
    }

    /// The correlation between the fates of two edges of one node, from how much more the nodes'
    /// losses vary than independent losses would.
    pub(crate) fn correlation(&self, survival: [f32; 2]) -> f32 {
        let (mut excess, mut scale) = (0.0, 1.0);
        for &(kept, present) in &self.by_pair {
            for (links, survival) in present.into_iter().zip(survival).filter(|side| side.0 > 1.0) {
                let variance = survival * (1.0 - survival);
                excess += (kept - survival * links).powi(2) / links - variance;
                scale += variance * (links - 1.0);
            }
        }
        (excess / scale).max(0.0)
    }
}

fn kind_and_level(level: u8) -> (usize, usize) {
    (usize::from(level) / LEVELS, usize::from(level) % LEVELS)
}
