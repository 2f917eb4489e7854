//! Moves of several nodes at once. Two like branches or components can trade places, but no single
//! swap leads from one arrangement to the other without breaking edges.

use gm_core::Node;
use rand::RngExt;

use crate::chain::Chain;

/// The longest move. Larger parts are exchanged by fusing rival answers.
const MOST_SWAPS: usize = 24;

/// A node with more links than this takes no part: too many would have to follow it.
pub(crate) const MOST_LINKS: usize = 6;

/// Edges that may be broken on the way, before the followers have mended them.
const VALLEY_EDGES: f32 = 3.0;

/// Chance added to the likeness by which a follower picks its place, to break ties.
const JITTER: f32 = 0.3;

/// Disjoint pairs of nodes of B whose holders trade places. Doing it twice undoes it, so it is its
/// own reverse move.
pub(crate) type Compound = Vec<(Node, Node)>;

impl Chain<'_> {
    /// Gives `a` to the matched node `i`, lets the neighbours that lose their edge follow it, and so
    /// on outwards. Returns the best such move of two swaps or more, if it loses at most `reach`, and
    /// leaves the matching as it was.
    pub(crate) fn compound_from(&mut self, i: Node, a: Node, reach: f32) -> Option<Compound> {
        let model = self.model;
        let mut swaps = vec![(self.matching.partner_of_a(i)?, a)];
        let mut change = self.toggle(i, a);
        let (mut best, mut next) = (None, 0);
        let mut highest = change;
        let valley = reach + VALLEY_EDGES * self.noise.typical_edge();
        while next < swaps.len() && swaps.len() < MOST_SWAPS && change > highest - valley {
            let (from, to) = swaps[next];
            next += 1;
            if model.b.degree(from).max(model.b.degree(to)) > MOST_LINKS {
                continue;
            }
            let leads_to =
                |node: Node, other: Node| model.b.links(node).iter().any(|link| link.node == other);
            for left in model.b.links(from).iter().filter(|link| !leads_to(to, link.node)) {
                let is_untouched = |node: Node| {
                    swaps.iter().all(|&(x, y)| x != node && y != node)
                        && model.known().partner_of_b(node).is_none()
                };
                let Some(j) =
                    self.matching.partner_of_b(left.node).filter(|_| is_untouched(left.node))
                else {
                    continue;
                };
                let places = model.b.links(to).iter().filter(|link| {
                    link.layer == left.layer
                        && is_untouched(link.node)
                        && !leads_to(from, link.node)
                });
                let fits = places.map(|link| {
                    (
                        link.node,
                        model.pair_term(j, link.node) + JITTER * self.random.random::<f32>(),
                    )
                });
                let Some((place, _)) = fits.max_by(|x, y| x.1.total_cmp(&y.1)) else { continue };
                if model.b.degree(place).max(model.b.degree(left.node)) > MOST_LINKS {
                    continue;
                }
                swaps.push((left.node, place));
                change += self.exchange(left.node, place);
                highest = highest.max(change);
                if best.is_none_or(|(_, most)| change > most) {
                    best = Some((swaps.len(), change));
                }
            }
        }
        self.undo();
        let (length, _) = best.filter(|&(_, change)| change > -reach)?;
        swaps.truncate(length);
        Some(swaps)
    }
}
