//! Nodes that cannot be told apart.

use std::ops::Range;

use gm_core::{Graph, Node, Run};

use crate::colours;
use crate::effort::Effort;
use crate::partition::Partition;

/// A graph's nodes in classes. Two nodes that a symmetry exchanges are always in the same class.
#[derive(Clone, Debug)]
pub struct Classes {
    order: Vec<Node>,
    spans: Vec<Range<u32>>,
    are_orbits: bool,
}

impl Classes {
    pub(crate) fn new(partition: &Partition, are_orbits: bool) -> Self {
        let mut order = partition.order().to_vec();
        let mut spans = vec![0..0; order.len()];
        for cell in partition.cells() {
            let members = &mut order[cell as usize..][..partition.members(cell).len()];
            members.sort_unstable();
            for &node in &*members {
                spans[node as usize] = cell..cell + members.len() as u32;
            }
        }
        let are_orbits = are_orbits || partition.shared_cells().next().is_none();
        Self { order, spans, are_orbits }
    }

    /// The nodes in the class of `node`, itself included, in rising order.
    #[inline]
    pub fn class_of(&self, node: Node) -> &[Node] {
        let span = &self.spans[node as usize];
        &self.order[span.start as usize..span.end as usize]
    }

    /// Every class once.
    pub fn iter(&self) -> impl Iterator<Item = &[Node]> {
        self.order.chunk_by(|&x, &y| self.spans[x as usize] == self.spans[y as usize])
    }

    /// Whether each class is known to be one orbit. If not, some may be several.
    pub fn are_orbits(&self) -> bool {
        self.are_orbits
    }
}

pub(crate) fn coloured<'g>(graph: &'g Graph, fixed: &[Node], run: &Run) -> Partition<'g> {
    Partition::of_colours(graph, colours::spread(graph, colours::by_degree(graph, fixed), run))
}

/// Colour refinement: the coarsest classes in which nodes have equally many neighbours in every
/// class, by direction and by weight. Loops count, and each `fixed` node is alone in its class.
///
/// Reads each edge O(log n) times. A run that is cut short leaves coarser classes.
/// Panics if a fixed node is not in the graph.
pub fn refine_colours(graph: &Graph, fixed: &[Node], run: &Run) -> Classes {
    let mut partition = coloured(graph, fixed, run);
    let _ = partition.refine(&mut Effort::unlimited(run), |_| true);
    Classes::new(&partition, false)
}
