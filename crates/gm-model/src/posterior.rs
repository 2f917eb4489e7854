//! The probability of each pair.

use gm_core::{Candidate, Finding, Matching, Node, Problem};

use crate::symmetry::{ClassOf, spread};

/// A node's list of likely partners has at most this many, besides its own.
pub(crate) const MOST_LISTED: usize = 12;

/// A partner less likely than this is not listed.
pub(crate) const LEAST_LISTED: f32 = 0.005;

/// Each node's likely partners, and the likeliest whole matching that was seen.
#[derive(Clone, Debug)]
pub struct Posterior {
    /// One list for each node of A, in no order; no lists at all if there are no probabilities.
    pub(crate) candidates: Vec<Vec<Candidate>>,
    /// The probability that each node of A, and of B, has a partner. The lists hold only part of it.
    pub(crate) has_partner: [Vec<f32>; 2],
    pub(crate) findings: Vec<Finding>,
    likeliest: Matching,
    /// Of the likeliest matching.
    log_probability: f64,
}

impl Posterior {
    /// A posterior from the likely partners of each node of A, in any order.
    pub(crate) fn new(
        candidates: Vec<Vec<Candidate>>,
        likeliest: Matching,
        log_probability: f64,
    ) -> Self {
        let (nodes_a, nodes_b) = likeliest.sizes();
        let mut has_partner = [vec![0.0; nodes_a], vec![0.0; nodes_b]];
        for (i, list) in candidates.iter().enumerate() {
            for candidate in list {
                has_partner[0][i] += candidate.probability;
                has_partner[1][candidate.node as usize] += candidate.probability;
            }
        }
        Self { candidates, likeliest, log_probability, has_partner, findings: Vec::new() }
    }

    /// The posterior of one matching that has no rival.
    pub fn certain(matching: Matching) -> Self {
        Self::of_answers(vec![matching], &[0.0], 0.0)
    }

    /// The posterior of whole `answers`, of which there must be one, with the logs of their weights.
    /// `unseen` more of the best one's weight are taken to exist and to share no pair with them.
    pub fn of_answers(mut answers: Vec<Matching>, log_weights: &[f64], unseen: f64) -> Self {
        let highest = gm_simd::max(log_weights);
        let weights: Vec<f64> =
            log_weights.iter().map(|log_weight| (log_weight - highest).exp()).collect();
        let total = weights.iter().sum::<f64>() + unseen;
        let mut candidates = vec![Vec::new(); answers[0].sizes().0];
        for (answer, weight) in answers.iter().zip(&weights) {
            answer
                .pairs()
                .for_each(|(i, a)| add(&mut candidates[i as usize], a, (weight / total) as f32));
        }
        let expected_right = |answer: &Matching| -> f32 {
            answer
                .pairs()
                .flat_map(|(i, a)| {
                    candidates[i as usize].iter().filter(move |listed| listed.node == a)
                })
                .map(|listed| listed.probability)
                .sum()
        };
        let ranks = answers.iter().map(expected_right).enumerate();
        let best = ranks.max_by(|x, y| x.1.total_cmp(&y.1)).map_or(0, |best| best.0);
        Self::new(candidates, answers.swap_remove(best), highest)
    }

    /// The mixture of rival posteriors, each with the log of its weight. There must be one.
    pub fn mix(mut rivals: Vec<(f64, Self)>) -> Self {
        rivals.sort_by(|x, y| {
            y.0.total_cmp(&x.0).then(y.1.log_probability.total_cmp(&x.1.log_probability))
        });
        if rivals.iter().any(|rival| rival.1.candidates.is_empty()) {
            return Self::without_probabilities(rivals.swap_remove(0).1.likeliest);
        }
        let best = rivals[0].0;
        let total: f64 = rivals.iter().map(|rival| (rival.0 - best).exp()).sum();
        let mut shares = rivals
            .into_iter()
            .map(|(weight, rival)| (((weight - best).exp() / total) as f32, rival));
        let (share, mut mixed) = shares.next().expect("there is a rival");
        mixed.scale(share);
        for (share, rival) in shares.filter(|rival| rival.0 > 1e-6) {
            for (ours, theirs) in mixed.candidates.iter_mut().zip(rival.candidates) {
                theirs.iter().for_each(|theirs| add(ours, theirs.node, share * theirs.probability));
            }
        }
        Self::new(mixed.candidates, mixed.likeliest, mixed.log_probability)
    }

    /// Shares each probability equally among the nodes that symmetry exchanges, in A and in B.
    pub fn respect(&mut self, symmetries: [ClassOf; 2]) {
        if self.candidates.is_empty() {
            return;
        }
        // Keeps the likeliest pairs listed, whatever their share.
        self.likeliest.pairs().for_each(|(i, a)| add(&mut self.candidates[i as usize], a, 0.0));
        spread(&mut self.candidates, symmetries, MOST_LISTED);
    }

    /// Multiplies every probability by `factor`, but leaves enough to order the pairs by.
    pub(crate) fn scale(&mut self, factor: f32) {
        self.candidates
            .iter_mut()
            .flatten()
            .for_each(|listed| listed.probability *= factor.max(1e-3));
    }

    /// The best matching of a run that was cut short before it had probabilities to trust.
    pub fn without_probabilities(likeliest: Matching) -> Self {
        Self::new(Vec::new(), likeliest, f64::MIN)
    }

    /// Drops the pairs that `problem` forbids, which symmetry may have given a share.
    pub(crate) fn forbid(&mut self, problem: &Problem) {
        for &(i, a) in problem.forbidden_pairs() {
            if self.likeliest.partner_of_a(i) == Some(a) {
                self.likeliest.unpair(i);
            }
            if let Some(list) = self.candidates.get_mut(i as usize)
                && let Some(place) = list.iter().position(|listed| listed.node == a)
            {
                let rest = 1.0 - list.swap_remove(place).probability;
                list.iter_mut().for_each(|listed| listed.probability /= rest.max(LEAST_LISTED));
            }
        }
    }

    /// The likeliest whole matching that was seen.
    pub fn likeliest(&self) -> &Matching {
        &self.likeliest
    }
}

/// Adds `probability` to that of `node` in `list`.
pub(crate) fn add(list: &mut Vec<Candidate>, node: Node, probability: f32) {
    match list.iter_mut().find(|candidate| candidate.node == node) {
        Some(candidate) => candidate.probability += probability,
        None => list.push(Candidate { node, probability }),
    }
}
