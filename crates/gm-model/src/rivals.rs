//! Compares whole matchings part by part. A chain rarely crosses between rival answers, so these
//! are found by separate starts, merged where one is better, and weighed where they stay in doubt.

use gm_core::{Matching, Node};

use crate::chain::Chain;
use crate::knob;

/// Nodes of A whose partners in a rival matching only make sense together.
pub(crate) struct Difference {
    /// Each node with its partner in the rival.
    pub(crate) pairs: Vec<(Node, Option<Node>)>,
    /// How likely that is, against the present matching.
    pub(crate) odds: f32,
}

impl Chain<'_> {
    /// Adopts each part of `rival` that is likelier than the present one, and returns the others.
    pub(crate) fn merge(&mut self, rival: &Matching) -> Vec<Difference> {
        let mut cycles = cycles(&self.matching, rival);
        // A cycle that works alone must not tie its neighbours into one large part.
        let mut differences = Vec::new();
        cycles.retain(|cycle| {
            let change = self.impose(rival, cycle);
            self.conclude(change > -1e-3);
            if change <= -1e-3 && change > -knob!("LONE", 3.0) {
                differences.push(self.difference(rival, cycle, change));
            }
            change <= -knob!("LONE", 3.0)
        });
        for part in self.entangled(rival, cycles) {
            let change = self.impose(rival, &part);
            self.conclude(change > 0.0);
            if change <= 0.0 {
                differences.push(self.difference(rival, &part, change));
            }
        }
        differences
    }

    /// The more edges two answers differ in, the more of their gap is chance and model error.
    fn difference(&mut self, rival: &Matching, nodes: &[Node], change: f32) -> Difference {
        let temperatures = nodes
            .iter()
            .map(|&i| self.matching.partner_of_a(i).map_or(1.0, |b| self.temperature(i, b)));
        let doubt = temperatures.sum::<f32>() / nodes.len() as f32
            * (nodes.len() as f32 / 2.0).max(1.0).powf(knob!("DOUBT", 0.0));
        Difference {
            pairs: nodes.iter().map(|&i| (i, rival.partner_of_a(i))).collect(),
            odds: (change / doubt).exp(),
        }
    }

    fn impose(&mut self, rival: &Matching, nodes: &[Node]) -> f32 {
        let parted: f32 = nodes.iter().map(|&i| self.remove(i)).sum();
        parted
            + nodes
                .iter()
                .filter_map(|&i| Some(self.insert(i, rival.partner_of_a(i)?)))
                .sum::<f32>()
    }

    /// Joins the cycles between which runs an edge that needs both to change, or neither.
    fn entangled(&self, rival: &Matching, cycles: Vec<Vec<Node>>) -> Vec<Vec<Node>> {
        let model = self.model;
        let mut cycle_of = vec![usize::MAX; model.a.node_count()];
        for (index, cycle) in cycles.iter().enumerate() {
            cycle.iter().for_each(|&i| cycle_of[i as usize] = index);
        }
        let mut waiting: Vec<_> = cycles.into_iter().map(Some).collect();
        // Bit 0: linked to the present partner of the node in hand. Bit 1: to its rival partner.
        let mut linked = vec![0_u8; model.b.node_count()];
        let mut parts = Vec::new();
        for first in 0..waiting.len() {
            let Some(mut part) = waiting[first].take() else { continue };
            let mut next = 0;
            while let Some(&i) = part.get(next) {
                next += 1;
                let partners = |i| [self.matching.partner_of_a(i), rival.partner_of_a(i)];
                let around = || {
                    partners(i).into_iter().zip([1, 2]).flat_map(|(a, bit)| {
                        a.into_iter()
                            .flat_map(|a| model.b.links(a))
                            .map(move |link| (link.node as usize, bit))
                    })
                };
                around().for_each(|(b, bit)| linked[b] |= bit);
                for link in model.a.links(i) {
                    let [now, then] =
                        partners(link.node).map(|b| b.map_or(0, |b| linked[b as usize]));
                    if (now & 1) + (then >> 1) > (now >> 1) + (then & 1) {
                        part.extend(
                            waiting
                                .get_mut(cycle_of[link.node as usize])
                                .and_then(Option::take)
                                .into_iter()
                                .flatten(),
                        );
                    }
                }
                around().for_each(|(b, _)| linked[b] = 0);
            }
            parts.push(part);
        }
        parts
    }
}

/// The nodes of A on which two matchings differ, in the smallest groups that can change from one
/// to the other without a clash.
fn cycles(present: &Matching, rival: &Matching) -> Vec<Vec<Node>> {
    let mut is_seen = vec![false; present.sizes().0];
    let mut cycles = Vec::new();
    for first in
        (0..is_seen.len() as Node).filter(|&i| present.partner_of_a(i) != rival.partner_of_a(i))
    {
        let (mut cycle, mut waiting) = (Vec::new(), vec![first]);
        while let Some(i) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[i as usize], true) {
                cycle.push(i);
                waiting.extend(rival.partner_of_a(i).and_then(|a| present.partner_of_b(a)));
                waiting.extend(present.partner_of_a(i).and_then(|a| rival.partner_of_b(a)));
            }
        }
        if !cycle.is_empty() {
            cycles.push(cycle);
        }
    }
    cycles
}
