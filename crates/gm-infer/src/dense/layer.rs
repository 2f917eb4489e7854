//! One layer of a graph, and its product with a panel.

use gm_core::Node;
use gm_model::Network;

use super::strip::{Lanes, Strip, WIDTH, weighted_sum};

/// One layer of a graph on some of its nodes, which are numbered by their place in that list.
pub(super) struct Layer {
    /// Each node with its links' span, those with fewest first, so that the processor can foresee
    /// where each loop over them ends.
    spans: Vec<(usize, std::ops::Range<usize>)>,
    links: Vec<(u32, f32)>,
    degrees: Vec<f32>,
    in_shares: Vec<f32>,
}

impl Layer {
    pub(super) fn all_of(network: &Network, nodes: &[Node]) -> Vec<Self> {
        let mut place = vec![None; network.node_count()];
        nodes.iter().zip(0..).for_each(|(&node, index)| place[node as usize] = Some(index));
        (0..network.layers() as u8).map(|layer| Self::of(network, nodes, &place, layer)).collect()
    }

    fn of(network: &Network, nodes: &[Node], place: &[Option<u32>], layer: u8) -> Self {
        let (mut spans, mut links, mut degrees) = (Vec::new(), Vec::new(), Vec::new());
        for (index, &node) in nodes.iter().enumerate() {
            let start = links.len();
            let own = network.links(node).iter().filter(|link| link.layer == layer);
            links.extend(
                own.filter_map(|&link| Some((place[link.node as usize]?, network.strength(link)))),
            );
            degrees.push(links[start..].iter().map(|link| link.1).sum());
            spans.push((index, start..links.len()));
        }
        spans.sort_by_key(|(_, span)| span.len());
        let total: f32 = degrees.iter().sum();
        let mut in_shares = vec![0.0; nodes.len()];
        links.iter().for_each(|&(to, strength)| in_shares[to as usize] += strength / total);
        Self { spans, links, degrees, in_shares }
    }

    pub(super) fn link_count(&self) -> usize {
        self.links.len()
    }

    /// The total strength of the links of `node`.
    #[inline(always)]
    pub(super) fn degree(&self, node: usize) -> f32 {
        self.degrees[node]
    }

    /// The mean of `panel` over the ends of all links, by their strength.
    #[inline(always)]
    pub(super) fn mean_at_ends(&self, panel: &[Strip]) -> Lanes {
        weighted_sum(panel, &self.in_shares)
    }

    /// Gives `visit` each node, with the sum of its neighbours' strips in `panel`, each times the
    /// strength of its link.
    #[inline(always)]
    pub(super) fn mix(&self, panel: &[Strip], mut visit: impl FnMut(usize, Lanes)) {
        for (node, span) in &self.spans {
            let mut sums = [0.0; WIDTH];
            for &(neighbour, strength) in &self.links[span.clone()] {
                panel[neighbour as usize].add_to(&mut sums, strength);
            }
            visit(*node, sums);
        }
    }
}
