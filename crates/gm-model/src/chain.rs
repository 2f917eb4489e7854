//! One Markov chain over matchings: its state and its moves.

use gm_core::{Matching, Node, Random};
use rand::RngExt;

use crate::{Model, Noise, Scorer};

/// A matching that changes by trials, each of which is kept or undone.
pub(crate) struct Chain<'m> {
    pub(crate) model: &'m Model,
    pub(crate) noise: Noise,
    pub(crate) matching: Matching,
    pub(crate) random: Random,
    pub(crate) scorer: Scorer<'m>,
    /// The steps of the trial under way: a node of A and the partner that it had before.
    trail: Vec<(Node, Option<Node>)>,
    /// Nodes of A whose partner has changed, with repeats, until the caller takes them.
    pub(crate) moved: Vec<Node>,
    /// The sum of the changes in log-probability that were kept.
    pub(crate) drift: f64,
}

impl<'m> Chain<'m> {
    pub(crate) fn new(model: &'m Model, start: &Matching, random: Random) -> Self {
        let mut matching = model.known().clone();
        start.pairs().for_each(|(i, a)| _ = matching.try_pair(i, a));
        let noise = Noise::estimate(model, &matching);
        let scorer = Scorer::new(model);
        Self {
            model,
            noise,
            matching,
            random,
            scorer,
            trail: Vec::new(),
            moved: Vec::new(),
            drift: 0.0,
        }
    }

    /// Frees `i`, and returns the change in log-probability.
    #[inline]
    pub(crate) fn remove(&mut self, i: Node) -> f32 {
        let Some(a) = self.matching.unpair(i) else { return 0.0 };
        self.trail.push((i, Some(a)));
        -self.scorer.gain(&self.noise, &self.matching, i, a)
    }

    /// Pairs two free nodes, and returns the change in log-probability.
    #[inline]
    pub(crate) fn insert(&mut self, i: Node, a: Node) -> f32 {
        let gain = self.scorer.gain(&self.noise, &self.matching, i, a);
        self.matching.try_pair(i, a);
        self.trail.push((i, None));
        gain
    }

    /// Gives `a` to `i`, and what `i` had to the node that held `a`. If they were a pair already,
    /// parts them. Returns the change in log-probability.
    #[inline]
    pub(crate) fn toggle(&mut self, i: Node, a: Node) -> f32 {
        let (held, holder) = (self.matching.partner_of_a(i), self.matching.partner_of_b(a));
        let mut change = self.remove(i);
        if held == Some(a) {
            return change;
        }
        if let Some(k) = holder {
            change += self.remove(k);
        }
        change += self.insert(i, a);
        if let (Some(k), Some(b)) = (holder, held) {
            change += self.insert(k, b);
        }
        change
    }

    /// Exchanges the holders of two nodes of B, and returns the change in log-probability.
    pub(crate) fn exchange(&mut self, a: Node, b: Node) -> f32 {
        match (self.matching.partner_of_b(a), self.matching.partner_of_b(b)) {
            (Some(i), _) => self.toggle(i, b),
            (None, Some(k)) => self.toggle(k, a),
            (None, None) => 0.0,
        }
    }

    pub(crate) fn undo(&mut self) {
        while let Some((i, before)) = self.trail.pop() {
            match before {
                Some(a) => _ = self.matching.try_pair(i, a),
                None => _ = self.matching.unpair(i),
            }
        }
    }

    /// Keeps the trial under way with the probability that `log_odds` gives (Barker's rule), and
    /// says whether it did.
    #[inline]
    pub(crate) fn decide(&mut self, change: f32, log_odds: f32) -> bool {
        let keep = self.random.random::<f32>() * (1.0 + gm_simd::exp(-log_odds.max(-40.0))) < 1.0;
        if keep {
            self.drift += f64::from(change);
            self.moved.extend(self.trail.drain(..).map(|(i, _)| i));
        } else {
            self.undo();
        }
        keep
    }
}
