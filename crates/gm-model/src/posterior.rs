//! The probability of each pair, and the answer drawn from them.

use gm_assign::SparseCosts;
use gm_core::{Candidate, Matching, Node, Problem, Result, Run, Solution};

use crate::knob;
use crate::symmetry::{Classes, spread};
/// A node's list of likely partners has at most this many, besides its own.
const MOST_LISTED: usize = 12;
/// A partner less likely than this is not listed.
pub(crate) const LEAST_LISTED: f32 = 0.005;

use crate::rivals::Difference;

/// Each node's likely partners, and the likeliest whole matching that was seen.
#[derive(Clone, Debug)]
pub struct Posterior {
    candidates: Vec<Vec<Candidate>>,
    likeliest: Matching,
    log_probability: f64,
    /// The probability that each node of A, and of B, has a partner. The lists hold only part of it.
    has_partner: [Vec<f32>; 2],
}

impl Posterior {
    /// A posterior from the likely partners of each node of A, in any order.
    pub fn new(candidates: Vec<Vec<Candidate>>, likeliest: Matching, log_probability: f64) -> Self {
        let (nodes_a, nodes_b) = likeliest.sizes();
        let mut has_partner = [vec![0.0; nodes_a], vec![0.0; nodes_b]];
        for (i, list) in candidates.iter().enumerate() {
            for candidate in list {
                has_partner[0][i] += candidate.probability;
                has_partner[1][candidate.node as usize] += candidate.probability;
            }
        }
        Self { candidates, likeliest, log_probability, has_partner }
    }

    /// The mixture of rival posteriors, each with the log of its weight. There must be one.
    pub fn mix(mut rivals: Vec<(f64, Self)>) -> Self {
        rivals.sort_by(|x, y| {
            y.0.total_cmp(&x.0).then(y.1.log_probability.total_cmp(&x.1.log_probability))
        });
        let best = rivals[0].0;
        let total: f64 = rivals.iter().map(|rival| (rival.0 - best).exp()).sum();
        let mut shares = rivals
            .into_iter()
            .map(|(weight, rival)| (((weight - best).exp() / total) as f32, rival));
        let (share, mut mixed) = shares.next().expect("there is a rival");
        mixed.candidates.iter_mut().flatten().for_each(|candidate| candidate.probability *= share);
        for (share, rival) in shares.filter(|rival| rival.0 > 1e-6) {
            for (ours, theirs) in mixed.candidates.iter_mut().zip(rival.candidates) {
                theirs.iter().for_each(|theirs| add(ours, theirs.node, share * theirs.probability));
            }
        }
        Self::new(mixed.candidates, mixed.likeliest, mixed.log_probability)
    }

    /// Shares each probability equally among the nodes that symmetry exchanges, in A and in B.
    pub fn respect(&mut self, symmetries: &[Classes; 2]) {
        // Keeps the likeliest pairs listed, whatever their share.
        self.likeliest.pairs().for_each(|(i, a)| add(&mut self.candidates[i as usize], a, 0.0));
        spread(&mut self.candidates, symmetries, MOST_LISTED);
    }

    /// Gives their share to rival answers that the chains, which began at `start`, did not visit.
    pub(crate) fn admit(&mut self, start: Matching, doubts: &[Difference]) {
        let mut rivals: Vec<_> = doubts
            .iter()
            .filter(|doubt| doubt.odds > 1e-3)
            .flat_map(|doubt| doubt.pairs.iter().map(|&(i, a)| (i, a, doubt.odds)))
            .collect();
        rivals.sort_unstable_by(|x, y| (x.0, x.1).cmp(&(y.0, y.1)).then(y.2.total_cmp(&x.2)));
        rivals.dedup_by_key(|rival| (rival.0, rival.1));
        for of_node in rivals.chunk_by(|x, y| x.0 == y.0) {
            let i = of_node[0].0;
            let list = &mut self.candidates[i as usize];
            let share = |list: &[Candidate], partner: Option<Node>| match partner {
                Some(a) => list
                    .iter()
                    .find(|candidate| candidate.node == a)
                    .map_or(0.0, |candidate| candidate.probability),
                None => 1.0 - list.iter().map(|candidate| candidate.probability).sum::<f32>(),
            };
            let held = share(list, start.partner_of_a(i)).max(0.01);
            let unseen: Vec<_> = of_node
                .iter()
                .map(|&(_, a, odds)| (a, (odds * held - share(list, a)).max(0.0)))
                .collect();
            let total = 1.0
                + unseen.iter().map(|rival| rival.1).sum::<f32>()
                    / if knob!("ADM", 1) > 0.0 { 1.0 } else { held };
            for (a, probability) in unseen {
                a.into_iter().for_each(|a| add(list, a, probability));
            }
            list.iter_mut().for_each(|candidate| candidate.probability /= total);
        }
        self.likeliest = start;
    }

    /// The log-probability of [`Self::likeliest`], against matching nothing.
    pub fn log_probability(&self) -> f64 {
        self.log_probability
    }

    /// The likeliest whole matching that was seen.
    pub fn likeliest(&self) -> &Matching {
        &self.likeliest
    }

    /// The likely partners of each node of A, in no order.
    pub fn candidates(&self) -> &[Vec<Candidate>] {
        &self.candidates
    }

    /// The matching with the most pairs expected right, and each node's likely partners.
    pub fn into_solution(mut self, problem: &Problem, run: &Run) -> Result<Solution> {
        for (i, node) in problem.known_pairs().pairs() {
            self.candidates[i as usize] = vec![Candidate { node, probability: 1.0 }];
        }
        let matching = self.rounded()?;
        for (list, i) in self.candidates.iter_mut().zip(0..) {
            list.iter_mut()
                .for_each(|candidate| candidate.probability = candidate.probability.min(1.0));
            list.sort_unstable_by(|x, y| {
                y.probability.total_cmp(&x.probability).then(x.node.cmp(&y.node))
            });
            let mut place = 0;
            list.retain(|candidate| {
                place += 1;
                (place <= MOST_LISTED && candidate.probability >= LEAST_LISTED)
                    || matching.partner_of_a(i) == Some(candidate.node)
            });
        }
        Ok(Solution::new(problem, matching, run).with_candidates(self.candidates))
    }

    fn rounded(&self) -> Result<Matching> {
        let (nodes_a, nodes_b) = self.likeliest.sizes();
        let has_partner = &self.has_partner;
        let is_wanted = |i: Node, a: Node| match nodes_a <= nodes_b {
            true => has_partner[0][i as usize] >= 0.5,
            false => has_partner[1][a as usize] >= 0.5,
        };
        let mut costs = SparseCosts::new(nodes_b);
        let mut row = Vec::new();
        for (list, i) in self.candidates.iter().zip(0..) {
            row.clone_from(list);
            if let Some(a) = self.likeliest.partner_of_a(i) {
                add(&mut row, a, knob!("WHOLE", 0.1));
            }
            let wanted = row.iter().filter(|candidate| is_wanted(i, candidate.node));
            costs.push_row(
                wanted.map(|candidate| (candidate.node, -f64::from(candidate.probability))),
                0.0,
            )?;
        }
        costs.minimise()
    }
}

/// Adds `probability` to that of `node` in `list`.
pub(crate) fn add(list: &mut Vec<Candidate>, node: Node, probability: f32) {
    match list.iter_mut().find(|candidate| candidate.node == node) {
        Some(candidate) => candidate.probability += probability,
        None => list.push(Candidate { node, probability }),
    }
}
