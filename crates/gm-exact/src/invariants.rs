//! What tells nodes apart where counting neighbours cannot. Each function gives some nodes a key that
//! no symmetry changes, and that is not zero.

use gm_core::{Graph, Node};

use crate::colours::{arcs_at, for_each_arc, mix};
use crate::partition::Partition;

/// Balls are measured in cells of this many nodes. A search soon decides a smaller one.
const LEAST_CELL: usize = 16;

/// A ball grows by whole steps, up to this radius and until it would read more arcs than this.
/// Larger ones see longer cycles, and cost more where all nodes are alike.
const MOST_RADIUS: usize = 3;
const MOST_ARCS: usize = 128;

/// The size of each node's connected part among the nodes in shared cells. It tells a long cycle
/// from two short ones.
pub(crate) fn part_sizes(graph: &Graph, partition: &Partition) -> Vec<(Node, u64)> {
    let mut sizes: Vec<(Node, u64)> = Vec::new();
    let mut seen = vec![false; graph.node_count()];
    for &root in partition.shared_cells().flat_map(|cell| partition.members(cell)) {
        let start = sizes.len();
        let mut reach = |node: Node, sizes: &mut Vec<_>| {
            if partition.is_shared(partition.cell_of(node))
                && !std::mem::replace(&mut seen[node as usize], true)
            {
                sizes.push((node, 0));
            }
        };
        reach(root, &mut sizes);
        let mut next = start;
        while let Some(&(node, _)) = sizes.get(next) {
            for_each_arc(graph, node, |end, _| reach(end, &mut sizes));
            next += 1;
        }
        sizes[start..].iter_mut().for_each(|(_, size)| *size = (next - start) as u64);
    }
    sizes
}

/// How many nodes lie one, two and more steps from each node of a large cell. In a regular graph, it
/// singles out the few nodes near a short cycle.
pub(crate) fn ball_sizes(graph: &Graph, partition: &Partition) -> Vec<(Node, u64)> {
    let cells = partition.cells().map(|cell| partition.members(cell));
    let mut is_in_ball = vec![false; graph.node_count()];
    let mut ball = [0; MOST_ARCS + 2];
    let measure = |&centre: &Node| {
        (ball[0], is_in_ball[centre as usize]) = (centre, true);
        let (mut rim, mut arcs, mut key) = (0..1, 0, 0);
        for _ in 0..MOST_RADIUS {
            arcs += ball[rim.clone()].iter().map(|&node| arcs_at(graph, node)).sum::<usize>();
            if arcs > MOST_ARCS {
                break;
            }
            let mut size = rim.end;
            for place in rim.clone() {
                for_each_arc(graph, ball[place], |end, _| {
                    ball[size] = end;
                    size += usize::from(!std::mem::replace(&mut is_in_ball[end as usize], true));
                });
            }
            (rim, key) = (rim.end..size, mix(key, size as u64));
        }
        ball[..rim.end].iter().for_each(|&node| is_in_ball[node as usize] = false);
        (centre, key | 1)
    };
    cells.filter(|members| members.len() >= LEAST_CELL).flatten().map(measure).collect()
}
