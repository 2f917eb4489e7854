//! The orbits of a graph's symmetries.

use gm_core::{Graph, Node, Random, Run};

use crate::classes::{Classes, coloured};
use crate::colours::for_each_arc;
use crate::descent::Descent;
use crate::effort::{Effort, GaveUp};
use crate::partition::{Cell, Partition};

/// The classes of nodes that the symmetries of `graph` exchange. A symmetry keeps edges, directions
/// and weights, and leaves the `fixed` nodes in place.
///
/// Starts from [`crate::refine_colours`], and splits a class only on proof. What bounded effort
/// leaves undecided stays merged, so a class is never smaller than an orbit in it.
/// Panics if a fixed node is not in the graph.
pub fn orbits(graph: &Graph, fixed: &[Node], run: &Run) -> Classes {
    let mut partition = coloured(graph, fixed, run);
    let decided = split_into_orbits(graph, &mut partition, run).is_ok();
    Classes::new(&partition, decided)
}

fn split_into_orbits(graph: &Graph, partition: &mut Partition, run: &Run) -> Result<(), GaveUp> {
    let mut effort = Effort::unlimited(run);
    partition.settle(&mut effort)?;
    effort.allow_search_of(graph);
    let in_tree = in_hanging_trees(graph, partition);
    let mut search = Search { leaders: graph.nodes().collect(), random: run.random(0), effort };
    let mut next = partition.cells().next();
    while let Some(cell) = next {
        if partition.is_shared(cell) && !in_tree[partition.members(cell)[0] as usize] {
            let age = partition.history().len();
            let strangers = search.outside_first_orbit(partition, cell);
            partition.undo(age);
            partition.split(strangers?.into_iter().map(|node| (node, 1)));
            partition.refine(&mut search.effort, |_| true)?;
        }
        next = partition.next_cell(cell);
    }
    Ok(())
}

/// Which nodes lie on no cycle, nor between two, among the nodes that share their cell. Refinement
/// decides such trees once it has decided the nodes that they hang from.
fn in_hanging_trees(graph: &Graph, partition: &Partition) -> Vec<bool> {
    let is_shared = |node: Node| partition.is_shared(partition.cell_of(node));
    let mut degrees = vec![0_u32; graph.node_count()];
    let mut leaves = Vec::new();
    for &node in partition.shared_cells().flat_map(|cell| partition.members(cell)) {
        for_each_arc(graph, node, |end, _| degrees[node as usize] += u32::from(is_shared(end)));
        if degrees[node as usize] <= 1 {
            leaves.push(node);
        }
    }
    let mut in_tree = vec![false; graph.node_count()];
    while let Some(leaf) = leaves.pop() {
        in_tree[leaf as usize] = true;
        for_each_arc(graph, leaf, |end, _| {
            let degree = &mut degrees[end as usize];
            *degree = degree.saturating_sub(1);
            if *degree == 1 {
                leaves.push(end);
            }
        });
    }
    in_tree
}

struct Search<'r> {
    /// A forest whose trees are nodes known to share an orbit.
    leaders: Vec<Node>,
    random: Random,
    effort: Effort<'r>,
}

impl Search<'_> {
    fn leader(&mut self, mut node: Node) -> Node {
        while self.leaders[node as usize] != node {
            let above = self.leaders[self.leaders[node as usize] as usize];
            self.leaders[node as usize] = above;
            node = above;
        }
        node
    }

    /// The nodes of `cell` that no symmetry exchanges with its first node.
    fn outside_first_orbit(
        &mut self,
        partition: &mut Partition,
        cell: Cell,
    ) -> Result<Vec<Node>, GaveUp> {
        let members = partition.members(cell).to_vec();
        self.effort.spend(members.len())?;
        let first = members[0];
        if members.iter().all(|&node| self.leader(node) == self.leader(first)) {
            return Ok(Vec::new());
        }
        // The descent covers only what singling out `first` disturbs. The rest of the graph is
        // joined alike to all of that, so a symmetry of this part extends to the whole.
        let age = partition.history().len();
        let disturbed = |partition: &Partition| -> Vec<Node> {
            partition.history()[age..].iter().map(|&cell| partition.members(cell)[0]).collect()
        };
        let descent = Descent::record(partition, Some(first), Vec::new(), &mut self.effort)?;
        let originals = disturbed(partition);
        partition.undo(age);

        let mut strangers = Vec::new();
        for node in members {
            if self.leader(node) == self.leader(first) {
                continue;
            }
            if !descent.repeat(partition, Some(node), &mut self.random, &mut self.effort)? {
                strangers.push(node);
                continue;
            }
            for (&original, image) in originals.iter().zip(disturbed(partition)) {
                let [original, image] = [original, image].map(|node| self.leader(node));
                self.leaders[image as usize] = original;
            }
            partition.undo(age);
        }
        Ok(strangers)
    }
}
