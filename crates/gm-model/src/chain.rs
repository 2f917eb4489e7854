//! One Markov chain over matchings: its state and its moves.

use gm_core::{Matching, Node, Random};
use rand::RngExt;

use crate::{Model, Noise, Scorer};

/// What scoring a node costs beyond its links, in the time that one link takes.
const WORK_PER_NODE: usize = 6;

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
    /// Links visited so far: a clock that is the same on every machine.
    pub(crate) work: usize,
}

impl<'m> Chain<'m> {
    pub(crate) fn new(model: &'m Model, start: &Matching, random: Random) -> Self {
        let mut matching = model.known().clone();
        start
            .pairs()
            .filter(|&(i, a)| !model.knowledge().forbids(i, a))
            .for_each(|(i, a)| _ = matching.try_pair(i, a));
        Self::of(model, Noise::estimate(model, &matching), matching, random)
    }

    /// A chain in the same state as `other`.
    pub(crate) fn like(other: &Self) -> Self {
        Self::of(other.model, other.noise.clone(), other.matching.clone(), other.random.clone())
    }

    fn of(model: &'m Model, noise: Noise, matching: Matching, random: Random) -> Self {
        let scorer = Scorer::new(model);
        Self {
            model,
            noise,
            matching,
            random,
            scorer,
            trail: Vec::new(),
            moved: Vec::new(),
            work: 0,
        }
    }

    pub(crate) fn score(&mut self) -> f64 {
        self.scorer.score(&self.noise, &self.matching)
    }

    /// Whether `i` and its partner are each one of a crowd of twins, with the same links. No move
    /// can then make it likely to be right, so none is sought.
    pub(crate) fn is_lost_in_crowd(&self, i: Node) -> bool {
        let Self { model, matching, .. } = self;
        let fits = |a: Node| {
            let first = model.a.links(i).first().map(|link| matching.partner_of_a(link.node));
            let is_kept = |end| model.b.links(a).iter().any(|link| Some(link.node) == end);
            model.b.is_in_crowd(a)
                && model.a.degree(i) == model.b.degree(a)
                && first.is_none_or(is_kept)
        };
        model.a.is_in_crowd(i) && matching.partner_of_a(i).is_some_and(fits)
    }

    #[inline]
    fn charge(&mut self, i: Node, a: Node) {
        self.work += self.model.a.degree(i) + self.model.b.degree(a) + 2 * WORK_PER_NODE;
    }

    #[inline]
    fn gain(&mut self, i: Node, a: Node) -> f32 {
        self.charge(i, a);
        self.scorer.gain(&self.noise, &self.matching, i, a)
    }

    /// Frees `i`, and returns the change in log-probability.
    #[inline]
    pub(crate) fn remove(&mut self, i: Node) -> f32 {
        let Some(a) = self.matching.unpair(i) else { return 0.0 };
        self.trail.push((i, Some(a)));
        -self.gain(i, a)
    }

    /// Pairs two free nodes, and returns the change in log-probability.
    #[inline]
    pub(crate) fn insert(&mut self, i: Node, a: Node) -> f32 {
        let gain = self.gain(i, a);
        self.matching.try_pair(i, a);
        self.trail.push((i, None));
        gain
    }

    /// Gives `a` to `i`, and what `i` had to the node that held `a`. If they were a pair already,
    /// parts them. Returns the change in log-probability.
    #[inline]
    pub(crate) fn toggle(&mut self, i: Node, a: Node) -> f32 {
        match (self.matching.partner_of_a(i), self.matching.partner_of_b(a)) {
            (Some(b), _) if b == a => self.remove(i),
            (Some(b), Some(k)) => {
                let change = self.change_of_swap([i, k], [a, b]);
                self.swap([i, k], [a, b]);
                self.trail.extend([(i, Some(b)), (k, Some(a)), (i, None), (k, None)]);
                change
            }
            (_, holder) => self.remove(holder.unwrap_or(i)) + self.insert(i, a),
        }
    }

    /// A whole trial: [`Self::toggle`], kept if its change is above `bar`. Returns that change.
    #[inline]
    pub(crate) fn toggle_above(&mut self, bar: f32, i: Node, a: Node) -> f32 {
        // Most trials are swaps that fail, and those need not be made and undone.
        if let (Some(b), Some(k)) = (self.matching.partner_of_a(i), self.matching.partner_of_b(a))
            && b != a
        {
            let change = self.change_of_swap([i, k], [a, b]);
            if change > bar {
                self.swap([i, k], [a, b]);
                self.moved.extend([i, k]);
            }
            return change;
        }
        let change = self.toggle(i, a);
        self.conclude(change > bar);
        change
    }

    #[inline]
    fn change_of_swap(&mut self, [i, k]: [Node; 2], [a, b]: [Node; 2]) -> f32 {
        self.charge(i, a);
        self.charge(k, b);
        self.scorer.swap(&self.noise, &self.matching, [i, k], [a, b])
    }

    #[inline]
    fn swap(&mut self, [i, k]: [Node; 2], [a, b]: [Node; 2]) {
        self.matching.unpair(i);
        self.matching.unpair(k);
        self.matching.try_pair(i, a);
        self.matching.try_pair(k, b);
    }

    /// Exchanges the holders of two nodes of B, and returns the change in log-probability.
    pub(crate) fn exchange(&mut self, a: Node, b: Node) -> f32 {
        match (self.matching.partner_of_b(a), self.matching.partner_of_b(b)) {
            (Some(i), _) => self.toggle(i, b),
            (None, Some(k)) => self.toggle(k, a),
            (None, None) => 0.0,
        }
    }

    /// The change in log-probability that the next trial must beat, by Barker's rule.
    #[inline]
    pub(crate) fn draw_bar(&mut self) -> f32 {
        let uniform = self.random.random::<f32>() + f32::MIN_POSITIVE;
        gm_simd::rough_ln(uniform / (1.0 - uniform))
    }

    /// Keeps or undoes the trial under way.
    #[inline]
    pub(crate) fn conclude(&mut self, keep: bool) {
        if keep {
            self.moved.extend(self.trail.drain(..).map(|(i, _)| i));
        } else {
            self.undo();
        }
    }

    #[inline]
    pub(crate) fn undo(&mut self) {
        while let Some((i, before)) = self.trail.pop() {
            match before {
                Some(a) => _ = self.matching.try_pair(i, a),
                None => _ = self.matching.unpair(i),
            }
        }
    }

    /// The change that [`Self::toggle`] would make.
    pub(crate) fn measure(&mut self, i: Node, a: Node) -> f32 {
        self.toggle_above(f32::INFINITY, i, a)
    }
}

#[cfg(test)]
mod tests {
    use gm_core::{Direction, Problem, Run, seeded};
    use gm_generate::{Pair, erdos_renyi, scatter, with_random_weights};

    use super::*;

    #[test]
    fn every_move_reports_the_change_in_the_whole_score() {
        let mut random = seeded(1);
        let pairs = [Direction::Undirected, Direction::Directed].map(|direction| {
            let graph = erdos_renyi(14, 0.4, direction, &mut random).unwrap();
            let graph = with_random_weights(&graph, &mut random).unwrap();
            Pair::overlapping(&graph, [0.8, 0.9], &mut random).unwrap()
        });
        // Too large for tables of marks and of pair terms.
        let mesh = gm_delaunay::delaunay_graph(scatter(1100, 2, &mut random).view()).unwrap();
        for pair in pairs.into_iter().chain(Pair::copies(&mesh, &mut random)) {
            let problem = Problem::new(&pair.a, &pair.b).unwrap();
            let model =
                Model::of_graphs(&problem, &[], &Default::default(), &Run::default()).unwrap();
            let mut chain = Chain::new(&model, &pair.truth, seeded(2));
            for _ in 0..300 {
                let before = chain.score();
                let [i, any] = [&model.a, &model.b].map(|side| random.random_range(side.nodes()));
                let near = model
                    .a
                    .links(i)
                    .first()
                    .and_then(|link| chain.matching.partner_of_a(link.node));
                let a = near.filter(|_| random.random()).unwrap_or(any);
                let change = f64::from(chain.toggle(i, a));
                assert!((chain.score() - before - change).abs() < 1e-2, "{change}");
                chain.conclude(random.random());
            }
        }
    }
}
