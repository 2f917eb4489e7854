//! Random networks.

use gm_core::{Direction, Error, Graph, Node, Random, Result};
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand_distr::StandardNormal;

use crate::check_probability;

/// A graph without loops in which each edge is present with probability `density`.
/// Takes time in proportion to its nodes and edges.
pub fn erdos_renyi(
    nodes: usize,
    density: f64,
    direction: Direction,
    random: &mut Random,
) -> Result<Graph> {
    check_probability("the density", density)?;
    let mut edges = Vec::new();
    for from in 0..nodes {
        let mut to = if direction == Direction::Directed { 0 } else { from };
        loop {
            // The gap to the next edge is geometric.
            let gap = (1.0 - random.random::<f64>()).ln() / (-density).ln_1p();
            to = to.saturating_add(gap as usize);
            if to >= nodes || density == 0.0 {
                break;
            }
            if to != from {
                edges.push((from as Node, to as Node));
            }
            to += 1;
        }
    }
    Graph::from_edges(nodes, direction, edges)
}

/// A Chung–Lu graph without loops, whose degrees have a power-law tail of the given `exponent`.
/// It draws `edges` edges; the few that repeat count once.
pub fn power_law(
    nodes: usize,
    edges: usize,
    exponent: f64,
    direction: Direction,
    random: &mut Random,
) -> Result<Graph> {
    /// Ranks start here, so that the largest hub does not touch every node.
    const FIRST_RANK: f64 = 10.0;
    let appeal = (0..nodes).map(|rank| (rank as f64 + FIRST_RANK).powf(1.0 / (1.0 - exponent)));
    let ends = WeightedIndex::new(appeal)
        .ok()
        .filter(|_| exponent > 1.0)
        .ok_or_else(|| Error::Invalid("a power law needs a node and an exponent above 1".into()))?;
    let drawn = (0..edges).map(|_| (random.sample(&ends) as Node, random.sample(&ends) as Node));
    Graph::from_edges(nodes, direction, drawn.filter(|(from, to)| from != to))
}

/// A tree in which each node hangs on a random earlier one, so that its first nodes are a tree too.
pub fn random_tree(nodes: usize, random: &mut Random) -> Result<Graph> {
    let edges = (1..nodes as Node).map(|node| (random.random_range(0..node), node));
    Graph::from_edges(nodes, Direction::Undirected, edges)
}

/// The edges of `graph` with log-normal weights.
pub fn with_random_weights(graph: &Graph, random: &mut Random) -> Result<Graph> {
    let weighted = graph
        .edges()
        .map(|(from, to, _)| (from, to, random.sample::<f64, _>(StandardNormal).exp()));
    Graph::from_weighted_edges(graph.node_count(), graph.direction(), weighted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_density_is_the_share_of_possible_edges() {
        let edges = |density, direction| {
            erdos_renyi(200, density, direction, &mut gm_core::seeded(3)).unwrap().edge_count()
        };
        assert_eq!(edges(0.0, Direction::Undirected), 0);
        assert_eq!(edges(1.0, Direction::Undirected), 19_900);
        assert_eq!(edges(1.0, Direction::Directed), 39_800);
        assert!(edges(0.3, Direction::Undirected).abs_diff(5970) < 200);
    }
}
