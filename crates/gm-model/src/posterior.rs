//! The probability of each pair, and the answer drawn from them.

use gm_assign::SparseCosts;
use gm_core::{Candidate, Finding, Matching, Node, Problem, Result, Run, Solution};

use crate::knob;
use crate::symmetry::{ClassOf, spread};
/// A node's list of likely partners has at most this many, besides its own.
const MOST_LISTED: usize = 12;
/// A partner less likely than this is not listed.
pub(crate) const LEAST_LISTED: f32 = 0.005;

use crate::doubt::{Doubt, admit};

/// Each node's likely partners, and the likeliest whole matching that was seen.
#[derive(Clone, Debug)]
pub struct Posterior {
    candidates: Vec<Vec<Candidate>>,
    likeliest: Matching,
    log_probability: f64,
    /// The probability that each node of A, and of B, has a partner. The lists hold only part of it.
    has_partner: [Vec<f32>; 2],
    is_chance: bool,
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
        Self { candidates, likeliest, log_probability, has_partner, is_chance: false }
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
        mixed.candidates.iter_mut().flatten().for_each(|candidate| candidate.probability *= share);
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

    /// Gives the rivals of `answer` that the chains did not visit their share.
    pub(crate) fn admit(&mut self, answer: Matching, doubts: Vec<Doubt>) {
        admit(&mut self.candidates, &answer, doubts);
        self.likeliest = answer;
    }

    /// Any two graphs have a best matching. This lowers every probability by the chance that they
    /// are unrelated: if the matching explains less than it costs to write down, or if its `lead`
    /// over other starts is small.
    pub(crate) fn test_against_chance(&mut self, lead: f32, trust: f32, survival: [f32; 2]) {
        let entropy: f32 = self
            .candidates
            .iter()
            .flatten()
            .map(|listed| -listed.probability * (listed.probability + 1e-9).ln())
            .sum();
        let evidence = self.log_probability as f32 / trust + entropy;
        if knob!("DEBUG", 0) > 0.0 {
            eprintln!(
                "CHANCE evidence {evidence:.0} lead {lead:.2} pairs {}",
                self.likeliest.len()
            );
        }
        let chance_of = |log_odds: f32| 1.0 / (1.0 + (-log_odds).exp());
        let real = chance_of(evidence / 5.0 + 6.0)
            * chance_of(4.0 * (lead + 0.6 - 0.16 * (self.likeliest.len() as f32).sqrt()));
        self.candidates
            .iter_mut()
            .flatten()
            .for_each(|listed| listed.probability *= real.max(1e-3));
        self.is_chance =
            (real < 0.5 && survival[0].max(survival[1]) < 0.9) || self.likeliest.is_empty();
    }

    /// Whether the graphs seem unrelated.
    pub fn is_chance(&self) -> bool {
        self.is_chance
    }

    /// The best matching of a run that was cut short before it had probabilities to trust.
    pub fn without_probabilities(likeliest: Matching) -> Self {
        Self::new(Vec::new(), likeliest, f64::MIN)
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
    pub fn into_solution(self, problem: &Problem, run: &Run) -> Result<Solution> {
        let matching =
            if self.candidates.is_empty() { self.likeliest.clone() } else { self.rounded()? };
        Ok(self.solution_with(matching, problem, run))
    }

    /// The likeliest whole matching, and each node's likely partners.
    pub fn into_likeliest_solution(self, problem: &Problem, run: &Run) -> Solution {
        let matching = self.likeliest.clone();
        self.solution_with(matching, problem, run)
    }

    fn solution_with(mut self, matching: Matching, problem: &Problem, run: &Run) -> Solution {
        if self.candidates.is_empty() {
            return Solution::new(problem, matching, run);
        }
        for (i, node) in problem.known_pairs().pairs() {
            self.candidates[i as usize] = vec![Candidate { node, probability: 1.0 }];
        }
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
        let solution = Solution::new(problem, matching, run).with_candidates(self.candidates);
        if self.is_chance { solution.with_finding(Finding::NoRealMatch) } else { solution }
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
