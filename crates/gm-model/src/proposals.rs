//! The moves that a chain tries. Only moves with a real chance are listed, so nodes that are
//! settled cost nothing.

use gm_core::Node;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::chain::Chain;
use crate::compound::Compound;
use crate::{Walker, knob};

#[derive(Default)]
pub(crate) struct Proposals {
    /// Pairs to make, or to part if they are made.
    pairs: Vec<(Node, Node)>,
    compounds: Vec<Compound>,
    /// Nodes of A that may part from their partner, or take any of `strays`.
    loose: Vec<Node>,
    /// Nodes of B that are free or may become so.
    strays: Vec<Node>,
}

impl Proposals {
    /// The moves of `nodes` that lose at most `reach` in log-probability. Also returns the nodes
    /// that have any.
    pub(crate) fn of(
        chain: &mut Chain,
        walker: &mut Walker,
        nodes: &[Node],
        reach: f32,
        compound: bool,
    ) -> (Self, Vec<Node>) {
        let model = chain.model;
        let mut list = Self::default();
        let mut restless = Vec::new();
        list.strays =
            model.b.nodes().filter(|&a| chain.matching.partner_of_b(a).is_none()).collect();
        let mut candidates = Vec::new();
        for &i in nodes.iter().filter(|&&i| model.known().partner_of_a(i).is_none()) {
            let before = (list.pairs.len(), list.compounds.len(), list.loose.len());
            let held = chain.matching.partner_of_a(i);
            candidates.clear();
            if let Some(listed) = model.listed(i) {
                list.pairs.extend(
                    listed.iter().filter(|term| model.is_open(i, term.0)).map(|term| (i, term.0)),
                );
                restless.push(i);
                continue;
            }
            let small = compound && model.a.degree(i) <= knob!("CDEG", 12) as usize;
            let limits = (
                knob!("STEPS", 1000) as usize,
                knob!("MOST", 12) as usize,
                reach * if small { knob!("CMARG", 2.0) } else { knob!("MARG", 1.0) },
            );
            let state = (&chain.noise, &chain.matching);
            let mut found =
                walker.candidates(state, i, limits, |_| true, &mut chain.random).to_vec();
            found.sort_unstable_by(|x, y| y.1.total_cmp(&x.1));
            candidates.extend(found.iter().map(|found| found.0).filter(|&a| Some(a) != held));
            let walked = candidates.len();
            if model.a.degree(i) <= knob!("LDEG", 3) as usize {
                candidates.extend(
                    look_alike(chain, i)
                        .filter(|a| Some(*a) != held && !found.iter().any(|f| f.0 == *a)),
                );
            }

            for (place, &a) in candidates.iter().enumerate().filter(|&(_, &a)| model.is_open(i, a))
            {
                let holder = chain.matching.partner_of_b(a);
                let change = chain.toggle(i, a);
                chain.undo();
                if change > -reach {
                    list.pairs.push((i, a));
                    list.pairs.extend(holder.map(|k| (k, a)));
                    list.pairs.extend(holder.zip(held));
                } else if small && (place < knob!("CTRY", 2) as usize || place >= walked) {
                    let found = chain.compound_from(i, a, knob!("CREACH", 2.0) * reach);
                    list.compounds
                        .extend(found.filter(|found| found.1 > -reach).map(|found| found.0));
                }
            }
            let change = chain.remove(i);
            chain.undo();
            if change > -reach {
                list.loose.push(i);
                list.strays.extend(held);
            }
            if before != (list.pairs.len(), list.compounds.len(), list.loose.len()) {
                list.pairs.extend(held.map(|a| (i, a)));
                restless.push(i);
            }
        }
        list.pairs.sort_unstable();
        list.pairs.dedup();
        (list, restless)
    }

    pub(crate) fn len(&self) -> usize {
        self.pairs.len() + self.loose.len() + self.compounds.len()
    }

    /// Tries every move once, with the log-probability multiplied by `coldness`.
    pub(crate) fn sweep(&self, chain: &mut Chain, coldness: f32) {
        for &(i, a) in &self.pairs {
            let change = chain.toggle(i, a);
            chain.decide(change, coldness * change);
        }
        for compound in &self.compounds {
            let change = compound.iter().map(|&(a, b)| chain.exchange(a, b)).sum();
            chain.decide(change, coldness * change);
        }
        // A node without evidence has many equally poor partners. No short list holds them all, yet
        // together they may outweigh having none.
        let choices = (self.strays.len() as f32).ln();
        for &i in &self.loose {
            let Some(&a) = self.strays.choose(&mut chain.random) else { break };
            let held = chain.matching.partner_of_a(i);
            // Parting is tried as often as pairing is: when the node drawn is free or `i`'s own.
            if chain.matching.partner_of_b(a).is_none_or(|holder| holder == i) {
                let change = chain.toggle(i, held.unwrap_or(a));
                let _ = choices;
                let free = ((chain.model.b.node_count() - chain.matching.len()
                    + usize::from(held.is_none())) as f32)
                    .ln();
                chain.decide(change, coldness * change + if held.is_some() { -free } else { free });
            }
        }
    }
}

/// The most alike of a few nodes of B with the degree of `i`: a candidate that needs no matched
/// neighbour, for isolated nodes and small components.
fn look_alike(chain: &mut Chain, i: Node) -> Option<Node> {
    let model = chain.model;
    let (order, degree) = (model.b.by_degree(), model.a.degree(i));
    let first = order.partition_point(|&a| model.b.degree(a) < degree);
    let last = order.partition_point(|&a| model.b.degree(a) <= degree);
    let drawn = (0..(last - first).min(knob!("LOOK", 16) as usize))
        .map(|_| order[chain.random.random_range(first..last)]);
    drawn.map(|a| (a, model.pair_term(i, a))).max_by(|x, y| x.1.total_cmp(&y.1)).map(|best| best.0)
}
