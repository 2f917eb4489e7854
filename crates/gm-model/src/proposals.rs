//! The moves that a chain tries. Only moves with a real chance are listed, so nodes that are
//! settled cost nothing.

use gm_core::Node;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::chain::Chain;
use crate::compound::{self, Compound};
use crate::{Limits, Model, Walker};

/// A move is listed if its log-odds are above minus this, when the chain is hottest.
const REACH: f32 = 5.0;

/// Candidates measured for each node. More follow nodes in wide doubt better, at their share of the
/// time.
const MOST_CANDIDATES: usize = 12;

/// A node with at most this many links may lie in a small component, and also tries a look-alike.
const LOOK_ALIKE_DEGREE: usize = 2;

/// Nodes among which a look-alike is chosen.
const LOOK_ALIKE_DRAWS: usize = 8;

/// Candidates of a node from which a compound move is tried.
const COMPOUND_TRIES: usize = 2;

/// How much a move may have gained since it was measured. More is exact more often, and slower.
const SLACK: f32 = 2.0;

#[derive(Default)]
pub(crate) struct Proposals {
    toggles: Vec<Toggle>,
    compounds: Vec<Compound>,
    /// Nodes of A that may part from their partner, or take any of `strays`.
    loose: Vec<Node>,
    /// Nodes of B that are free or may become so.
    strays: Vec<Node>,
}

/// A pair to make, or to part if it is made.
struct Toggle {
    i: Node,
    a: Node,
    /// Who held `a`, and what `i` held, when `change` was measured.
    seen: (Option<Node>, Option<Node>),
    change: f32,
}

/// Makes the next sweep measure a move.
const UNMEASURED: f32 = f32::INFINITY;

/// Which moves are listed.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// The most log-probability that a move may lose.
    pub(crate) reach: f32,
    compounds: bool,
}

impl Scope {
    pub(crate) fn new(model: &Model, compounds: bool) -> Self {
        Self { reach: REACH / model.temper.hot, compounds }
    }

    fn leads_compounds(self, chain: &Chain, i: Node) -> bool {
        self.compounds && chain.model.a.degree(i) <= compound::MOST_LINKS
    }

    /// Which candidates of `i` are worth measuring. In a swap that is within reach, one of the two
    /// nodes loses little more than half; a compound move may begin with the loss of one more edge.
    pub(crate) fn limits(self, chain: &Chain, i: Node) -> Limits {
        let lost_edges = if self.leads_compounds(chain, i) { 1.2 } else { 0.0 };
        Limits {
            most: MOST_CANDIDATES,
            margin: 0.7 * self.reach + lost_edges * chain.noise.typical_edge(),
        }
    }
}

impl Proposals {
    /// No moves yet.
    pub(crate) fn new(chain: &Chain) -> Self {
        let strays = chain.model.b.nodes().filter(|&a| chain.matching.partner_of_b(a).is_none());
        Self { strays: strays.collect(), ..Self::default() }
    }

    /// Lists the moves of `i`, and says whether it has any.
    pub(crate) fn list(
        &mut self,
        chain: &mut Chain,
        walker: &mut Walker,
        i: Node,
        scope: Scope,
    ) -> bool {
        let model = chain.model;
        let before = self.len();
        match model.listed(i) {
            _ if model.known().partner_of_a(i).is_some() => {}
            Some(listed) => {
                let open = listed.iter().filter(|term| model.is_open(i, term.0));
                open.for_each(|&(a, _)| self.push(chain, i, a, UNMEASURED));
            }
            None => self.search(chain, walker, i, scope),
        }
        self.len() > before
    }

    pub(crate) fn drop_repeats(&mut self) {
        self.toggles.sort_unstable_by_key(|toggle| (toggle.i, toggle.a));
        self.toggles.dedup_by_key(|toggle| (toggle.i, toggle.a));
    }

    fn search(&mut self, chain: &mut Chain, walker: &mut Walker, i: Node, scope: Scope) {
        let model = chain.model;
        let before = self.len();
        let held = chain.matching.partner_of_a(i);
        let (reach, leads) = (scope.reach, scope.leads_compounds(chain, i));
        let limits = scope.limits(chain, i);
        let candidates = walker.candidates(
            (&chain.noise, &chain.matching),
            i,
            limits,
            |_| true,
            &mut chain.random,
        );
        candidates.sort_unstable_by(|x, y| y.1.total_cmp(&x.1));
        if model.a.degree(i) <= LOOK_ALIKE_DEGREE {
            let extra =
                look_alike(chain, i).filter(|&a| candidates.iter().all(|found| found.0 != a));
            candidates.extend(extra.map(|a| (a, 0.0)));
        }

        let mut tries = if leads { COMPOUND_TRIES } else { 0 };
        for &(a, votes) in
            candidates.iter().filter(|&&(a, _)| Some(a) != held && model.is_open(i, a))
        {
            let holder = chain.matching.partner_of_b(a);
            // A hub is costly to measure, and its own list has any swap that suits it.
            let is_hub = |k| model.a.degree(k) > 4 * model.a.degree(i) + 32;
            if holder.is_some_and(is_hub) || are_twins(model, [Some(i), holder], [Some(a), held]) {
                continue;
            }
            let change = chain.measure(i, a);
            if change > -reach {
                self.push(chain, i, a, change);
                if let Some(k) = holder {
                    self.push(chain, k, a, UNMEASURED);
                    if let Some(b) = held {
                        self.push(chain, k, b, change);
                    }
                }
            } else if tries > 0 || (leads && votes == 0.0) {
                tries = tries.saturating_sub(1);
                let found = chain.compound_from(i, a, reach);
                self.compounds.extend(found);
            }
        }
        let parting = held.map_or(0.0, |b| chain.measure(i, b));
        if parting > -reach {
            self.loose.push(i);
            self.strays.extend(held);
        }
        if let Some(b) = held.filter(|_| self.len() > before) {
            self.push(chain, i, b, parting);
        }
    }

    fn push(&mut self, chain: &Chain, i: Node, a: Node, change: f32) {
        let seen = (chain.matching.partner_of_b(a), chain.matching.partner_of_a(i));
        self.toggles.push(Toggle { i, a, seen, change });
    }

    fn len(&self) -> usize {
        self.toggles.len() + self.loose.len() + self.compounds.len()
    }

    /// Tries every move once, with the log-probability multiplied by `coldness`.
    pub(crate) fn sweep(&mut self, chain: &mut Chain, coldness: f32) {
        let model = chain.model;
        for toggle in &mut self.toggles {
            let Toggle { i, a, .. } = *toggle;
            let seen = (chain.matching.partner_of_b(a), chain.matching.partner_of_a(i));
            let bar = chain.draw_bar() / coldness;

            if seen != toggle.seen
                && seen.0 != Some(i)
                && are_twins(model, [Some(i), seen.0], [Some(a), seen.1])
            {
                continue;
            }
            // Most moves lose too much to be worth measuring again.
            if seen != toggle.seen || toggle.change + SLACK > bar {
                (toggle.seen, toggle.change) = (seen, chain.toggle_above(bar, i, a));
            }
        }
        for compound in &self.compounds {
            let change: f32 = compound.iter().map(|&(a, b)| chain.exchange(a, b)).sum();
            let bar = chain.draw_bar();
            chain.conclude(coldness * change > bar);
        }
        // A node without evidence has many equally poor partners. No short list holds them all, yet
        // together they may outweigh having none.
        for &i in &self.loose {
            let Some(&a) = self.strays.choose(&mut chain.random) else { break };
            let held = chain.matching.partner_of_a(i);
            // Parting is tried as often as pairing is: when the node drawn is free or `i`'s own.
            if chain.matching.partner_of_b(a).is_none_or(|holder| holder == i) {
                let free =
                    model.b.node_count() - chain.matching.len() + usize::from(held.is_some());
                let choices = gm_simd::ln(free as f32);
                let change = coldness * chain.toggle(i, held.unwrap_or(a));
                let bar = chain.draw_bar();
                chain.conclude(change + if held.is_some() { -choices } else { choices } > bar);
            }
        }
    }
}

/// Whether a move would only exchange twins, which changes nothing that symmetry does not show.
#[inline]
fn are_twins(model: &Model, [i, k]: [Option<Node>; 2], [a, b]: [Option<Node>; 2]) -> bool {
    i.zip(k).is_some_and(|(i, k)| model.a.are_twins(i, k))
        || a.zip(b).is_some_and(|(a, b)| model.b.are_twins(a, b))
}

/// The most alike of a few nodes of B with the degree of `i`: a candidate that needs no matched
/// neighbour, for isolated nodes and small components.
fn look_alike(chain: &mut Chain, i: Node) -> Option<Node> {
    let model = chain.model;
    let (order, degree) = (model.b.by_degree(), model.a.degree(i));
    let first = order.partition_point(|&a| model.b.degree(a) < degree);
    let last = order.partition_point(|&a| model.b.degree(a) <= degree);
    let drawn = (0..(last - first).min(LOOK_ALIKE_DRAWS))
        .map(|_| order[chain.random.random_range(first..last)]);
    drawn.map(|a| (a, model.pair_term(i, a))).max_by(|x, y| x.1.total_cmp(&y.1)).map(|best| best.0)
}
