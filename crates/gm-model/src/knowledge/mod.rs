//! What the user knows beyond the edges: forbidden pairs, a prior, attributes and kinds of edge.

mod clue;
mod kinds;
mod suggestions;
mod trust;

use std::sync::Arc;

use gm_core::{Matching, Node, Problem, Result, Run};

use clue::Clue;
pub use clue::hash;
pub use kinds::Kind;
pub use trust::ENOUGH_WITNESSES;
use trust::Worth;

/// The term of a pair that cannot be. Finite, so that differences of scores stay numbers.
pub(crate) const IMPOSSIBLE: f32 = -1e4;

/// The knowledge of a problem that may or may not deserve trust.
pub struct Claims<'p, 'g> {
    problem: &'p Problem<'g>,
    clues: Vec<(String, Option<Arc<Clue>>)>,
    kinds: Vec<Kind<'g>>,
}

impl<'p, 'g> Claims<'p, 'g> {
    /// The prior, the attributes and the layers of `problem`.
    pub fn of(problem: &'p Problem<'g>) -> Result<Self> {
        let of_attribute = |(name, sides)| {
            (format!("the attribute `{name}`"), Clue::of_attribute(sides).map(Arc::new))
        };
        let mut clues: Vec<_> = problem.shared_attributes().into_iter().map(of_attribute).collect();
        if !problem.prior().is_empty() {
            clues.push(("the prior".into(), Some(Arc::new(Clue::of_prior(problem)))));
        }
        Ok(Self { problem, clues, kinds: kinds::shared(problem)? })
    }

    /// Whether there is nothing to weigh.
    pub fn is_empty(&self) -> bool {
        self.clues.is_empty() && self.kinds.is_empty()
    }

    /// The edges of each kind, if `knowledge` tells kinds apart.
    pub fn kinds(&self, knowledge: &Knowledge) -> &[Kind<'g>] {
        if knowledge.uses_kinds { &self.kinds } else { &[] }
    }

    /// The claims as far as the `witnesses`, pairs that are very likely right, bear them out.
    /// Without witnesses they are taken at face value.
    pub fn weighed(&self, witnesses: &Matching, run: &Run) -> Knowledge {
        let (sizes, mut random) = (<[usize; 2]>::from(witnesses.sizes()), run.random(0));
        let pairs: Vec<_> = witnesses.pairs().collect();
        let mut knowledge = Knowledge::forbidding(self.problem);
        for (name, clue) in self.clues.iter().take_while(|_| !run.should_stop()) {
            match clue.as_ref().and_then(|clue| {
                Some((clue.clone(), Worth::learn(clue, &pairs, sizes, &mut random)?))
            }) {
                Some(weighed) => knowledge.clues.push(weighed),
                None => knowledge.dismissed.push(name.clone()),
            }
        }
        if !self.kinds.is_empty() {
            knowledge.uses_kinds = kinds::agree(&self.kinds, self.problem, witnesses);
            knowledge.dismissed.extend((!knowledge.uses_kinds).then(|| "the kind of edge".into()));
        }
        if !knowledge.clues.is_empty() {
            knowledge.weight = if pairs.len() < ENOUGH_WITNESSES {
                (knowledge.clues.len() as f32).sqrt().recip()
            } else {
                trust::weight_of_sum(|i, a| knowledge.of_clues(i, a), &pairs, sizes[1], &mut random)
            };
            knowledge.suggested = suggestions::find(&knowledge, sizes, run);
        }
        knowledge
    }
}

/// Knowledge with its weight in a matching's log-probability.
#[derive(Debug, Default)]
pub struct Knowledge {
    /// For each node of A its forbidden partners, in rising order; no lists if there are none.
    forbidden: Vec<Vec<Node>>,
    clues: Vec<(Arc<Clue>, Worth)>,
    weight: f32,
    suggested: Vec<Vec<Node>>,
    uses_kinds: bool,
    dismissed: Vec<String>,
}

impl Knowledge {
    /// Only the forbidden pairs of `problem`, which hold whatever the data say.
    pub fn forbidding(problem: &Problem) -> Self {
        let pairs = problem.forbidden_pairs();
        let nodes = if pairs.is_empty() { 0 } else { problem.a().node_count() };
        let mut forbidden = vec![Vec::new(); nodes];
        pairs.iter().for_each(|&(i, a)| forbidden[i as usize].push(a));
        Self { forbidden, weight: 1.0, ..Self::default() }
    }

    /// Whether any claim was found worth using.
    pub fn has_claims(&self) -> bool {
        self.has_clues() || self.uses_kinds
    }

    /// Whether a prior or an attribute is used.
    pub fn has_clues(&self) -> bool {
        !self.clues.is_empty()
    }

    /// Whether [`Self::term`] can be other than zero.
    #[inline(always)]
    pub fn has_terms(&self) -> bool {
        !(self.clues.is_empty() && self.forbidden.is_empty())
    }

    /// The claims that turned out to say nothing, in words.
    pub fn dismissed(&self) -> &[String] {
        &self.dismissed
    }

    /// Whether no answer may hold this pair.
    #[inline]
    pub fn forbids(&self, i: Node, a: Node) -> bool {
        self.forbidden.get(i as usize).is_some_and(|list| list.binary_search(&a).is_ok())
    }

    /// The log of how much likelier the knowledge is if the two nodes are one than if they are not.
    pub fn term(&self, i: Node, a: Node) -> f32 {
        if self.forbids(i, a) { IMPOSSIBLE } else { self.weight * self.of_clues(i, a) }
    }

    /// Adds to `row` the term of `i` with each of `partners`.
    pub fn add_terms(&self, i: Node, partners: impl Iterator<Item = Node>, row: &mut [f32]) {
        if self.has_terms() {
            row.iter_mut().zip(partners).for_each(|(entry, a)| *entry += self.term(i, a));
        }
    }

    fn of_clues(&self, i: Node, a: Node) -> f32 {
        self.clues.iter().filter_map(|(clue, worth)| Some(worth.of(clue.grade(i, a)?))).sum()
    }

    /// The partners of `i` that the clues favour most, best first.
    pub fn suggested(&self, i: Node) -> &[Node] {
        self.suggested.get(i as usize).map_or(&[], Vec::as_slice)
    }

    /// The same for two nodes only if no clue tells them apart. `side` is 0 for A and 1 for B.
    pub fn colour(&self, side: usize, node: Node) -> u64 {
        self.clues.iter().fold(0, |colour, clue| hash((colour, clue.0.colour(side, node))))
    }

    /// For each node of A and of B, a colour that also covers the forbidden pairs; no colours if
    /// there are no terms.
    pub(crate) fn strict_colours(&self, sizes: [usize; 2]) -> [Vec<u64>; 2] {
        let mut colours = [0, 1].map(|side| {
            let nodes = if self.has_terms() { sizes[side] as Node } else { 0 };
            (0..nodes).map(|node| self.colour(side, node)).collect::<Vec<_>>()
        });
        for (i, list) in self.forbidden.iter().enumerate() {
            colours[0][i] = hash((colours[0][i], list));
            list.iter().for_each(|&a| colours[1][a as usize] = hash((colours[1][a as usize], i)));
        }
        colours
    }
}
