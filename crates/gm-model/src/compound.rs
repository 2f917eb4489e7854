//! Moves of several nodes at once. Two like branches or components can trade places, but no single
//! swap leads from one arrangement to the other without breaking edges.

use gm_core::Node;
use rand::RngExt;

use crate::chain::Chain;
use crate::knob;

/// Disjoint pairs of nodes of B whose holders trade places. Doing it twice undoes it, so it is its
/// own reverse move.
pub(crate) type Compound = Vec<(Node, Node)>;

impl Chain<'_> {
    /// Gives `a` to the matched node `i`, lets the neighbours that lose their edge follow it, and so
    /// on outwards. Returns the best such move of two swaps or more, with its change in
    /// log-probability, and leaves the matching as it was.
    pub(crate) fn compound_from(
        &mut self,
        i: Node,
        a: Node,
        reach: f32,
    ) -> Option<(Compound, f32)> {
        let model = self.model;
        let mut swaps = vec![(self.matching.partner_of_a(i)?, a)];
        let mut change = self.toggle(i, a);
        let (mut best, mut next) = (None, 0);
        let mut highest = change;
        while next < swaps.len()
            && swaps.len() < knob!("CSIZE", 24) as usize
            && change > highest - reach
        {
            let (from, to) = swaps[next];
            next += 1;
            if model.b.degree(from).max(model.b.degree(to)) > knob!("CDEG", 6) as usize {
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
                    (link.node, model.likeness(j, link.node) + 0.3 * self.random.random::<f32>())
                });
                let Some((place, _)) = fits.max_by(|x, y| x.1.total_cmp(&y.1)) else { continue };
                if model.b.degree(place).max(model.b.degree(left.node)) > knob!("CDEG", 6) as usize
                {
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
        let (length, change) = best?;
        swaps.truncate(length);
        Some((swaps, change))
    }
}
