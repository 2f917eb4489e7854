//! Grows a matching outwards from a few pairs, always adding the best-supported pair next.

mod offer;
mod queue;

use gm_core::{Matching, Node, Random};
use gm_model::{Model, Network, Scorer};

use queue::Queue;

/// About the highest priority that an offer with one vote reaches.
const BEST_OF_ONE_VOTE: f32 = 1.8;

/// What a lost edge of a mesh gets back if it was only flipped.
const FLIP_CREDIT: f64 = 1.5;

/// How a matching treats the edges between its matched nodes.
#[derive(Clone, Copy, Default)]
struct Edges {
    kept: i64,
    flipped: i64,
    of_a: i64,
    of_b: i64,
}

/// A matching that can grow, forget and go back. Each step costs only its own neighbourhood.
pub(super) struct Growth<'m> {
    model: &'m Model,
    pub(super) matching: Matching,
    pub(super) random: Random,
    edges: Edges,
    scorer: Scorer<'m>,
    /// The number of matched neighbours of each node of A, and of B.
    matched_near: [Vec<u32>; 2],
    /// Zero between uses.
    votes: Vec<u32>,
    voted: Vec<Node>,
    queue: Queue,
    /// Every change since the last [`Self::keep`]: a node of A and the partner that it had.
    trail: Vec<(Node, Option<Node>)>,
    /// Pairs added so far: a clock that is the same on every machine.
    pub(super) steps: usize,
    /// False between uses.
    is_marked: Vec<bool>,
    /// A pair that is not offered.
    banned: Option<(Node, Node)>,
}

impl<'m> Growth<'m> {
    /// A growth that holds the known pairs.
    pub(super) fn new(model: &'m Model, random: Random) -> Self {
        Self::holding(model, model.known(), random)
    }

    /// A growth that holds the known pairs and those of `start`.
    pub(super) fn holding(model: &'m Model, start: &Matching, random: Random) -> Self {
        let (nodes_a, nodes_b) = (model.a.node_count(), model.b.node_count());
        let mut growth = Self {
            model,
            matching: Matching::empty(nodes_a, nodes_b),
            random,
            edges: Edges::default(),
            scorer: Scorer::new(model),
            matched_near: [vec![0; nodes_a], vec![0; nodes_b]],
            votes: vec![0; nodes_b],
            voted: vec![0; nodes_b + 1],
            queue: Queue::new(nodes_a),
            trail: Vec::new(),
            steps: 0,
            is_marked: vec![false; nodes_a],
            banned: None,
        };
        model.known().pairs().chain(start.pairs()).for_each(|(i, a)| growth.add(i, a));
        growth.keep();
        growth
    }

    /// Adds the pair if both its nodes are free.
    pub(super) fn add(&mut self, i: Node, a: Node) {
        if self.matching.try_pair(i, a) {
            self.count(i, a, 1);
            self.trail.push((i, None));
            self.steps += 1;
        }
    }

    /// Frees `i`, unless its partner is known.
    pub(super) fn forget(&mut self, i: Node) {
        if self.model.known().partner_of_a(i).is_none()
            && let Some(a) = self.matching.unpair(i)
        {
            self.count(i, a, -1);
            self.trail.push((i, Some(a)));
        }
    }

    /// Makes the present matching the one that [`Self::go_back`] returns to.
    pub(super) fn keep(&mut self) {
        self.trail.clear();
    }

    pub(super) fn go_back(&mut self) {
        self.queue.clear();
        while let Some((i, before)) = self.trail.pop() {
            match before {
                Some(a) => {
                    self.matching.try_pair(i, a);
                    self.count(i, a, 1);
                }
                None => self.matching.unpair(i).into_iter().for_each(|a| self.count(i, a, -1)),
            }
        }
    }

    pub(super) fn edges_kept(&self) -> i64 {
        self.edges.kept
    }

    /// The pairs added since the last [`Self::keep`].
    pub(super) fn added(&self) -> Vec<(Node, Node)> {
        self.trail.iter().filter_map(|&(i, _)| Some((i, self.matching.partner_of_a(i)?))).collect()
    }

    fn count(&mut self, i: Node, a: Node, sign: i32) {
        let own = self.edges_at(i, a);
        self.edges.kept += i64::from(sign) * own.kept;
        self.edges.flipped += i64::from(sign) * own.flipped;
        self.edges.of_a += i64::from(sign) * own.of_a;
        self.edges.of_b += i64::from(sign) * own.of_b;
        let links = [self.model.a.links(i), self.model.b.links(a)];
        for (matched_near, links) in self.matched_near.iter_mut().zip(links) {
            for link in links {
                let near = &mut matched_near[link.node as usize];
                *near = near.wrapping_add_signed(sign);
            }
        }
    }

    /// The numbers of matched neighbours of `i` and of `a`.
    #[inline(always)]
    fn matched_near(&self, i: Node, a: Node) -> [u32; 2] {
        [self.matched_near[0][i as usize], self.matched_near[1][a as usize]]
    }

    fn edges_at(&mut self, i: Node, a: Node) -> Edges {
        let [of_a, of_b] = self.matched_near(i, a).map(i64::from);
        let [kept, flipped] =
            self.scorer.links_kept_and_flipped(&self.matching, i, a).map(|count| count as i64);
        Edges { kept, flipped, of_a, of_b }
    }

    /// Whether `i` is free, or has an edge that is not kept.
    pub(super) fn is_troubled(&mut self, i: Node) -> bool {
        self.matching.partner_of_a(i).is_none_or(|a| {
            let edges = self.edges_at(i, a);
            2 * edges.kept < edges.of_a + edges.of_b
        })
    }

    /// The log-likelihood of the edges, at the survival rates that fit them best, less one for
    /// each pair. It ranks growths as the model would, in constant time.
    pub(super) fn score(&self) -> f64 {
        let Edges { kept, flipped, of_a, of_b } = self.edges;
        let kept = kept as f64;
        let of_side = |side: &Network, present: i64| {
            // Two imagined edges keep the rate away from 0 and 1.
            let survival = (kept + 1.6) / (present as f64 + 2.0);
            let density = f64::from(side.density().max(f32::MIN_POSITIVE));
            0.5 * kept * (survival / density).ln() + (present as f64 - kept) * (1.0 - survival).ln()
        };
        of_side(&self.model.a, of_a) + of_side(&self.model.b, of_b) + FLIP_CREDIT * flipped as f64
            - self.matching.len() as f64
    }

    /// Queues the free neighbours of `i`.
    fn wake_around(&mut self, i: Node) {
        for link in self.model.a.links(i) {
            self.wake(link.node);
        }
    }

    /// Queues the free neighbours of `nodes`, once each.
    pub(super) fn wake_around_all(&mut self, nodes: impl Iterator<Item = Node> + Clone) {
        let model = self.model;
        let near = nodes.flat_map(|i| model.a.links(i)).map(|link| link.node);
        near.clone().for_each(|j| self.is_marked[j as usize] = true);
        for j in near {
            if std::mem::take(&mut self.is_marked[j as usize]) {
                self.wake(j);
            }
        }
    }

    /// Queues `i`, if it is free and has a matched neighbour.
    #[inline]
    pub(super) fn wake(&mut self, i: Node) {
        if self.matching.partner_of_a(i).is_some() {
            return;
        }
        match self.matched_near[0][i as usize] {
            0 => self.queue.withdraw(i),
            // Most such nodes gain another matched neighbour before their turn comes.
            1 if !self.model.knowledge().has_terms() => self.queue.push(BEST_OF_ONE_VOTE, i, None),
            _ => self.queue_best_offer(i),
        }
    }

    fn queue_best_offer(&mut self, i: Node) {
        match self.best_offer(i) {
            Some((priority, a)) => self.queue.push(priority, i, Some(a)),
            None => self.queue.withdraw(i),
        }
    }

    /// Forgets about `size` nodes around `centre` and grows them again. If `must_differ`, `centre`
    /// does not get its partner back.
    pub(super) fn regrow(&mut self, centre: Node, size: usize, must_differ: bool) {
        self.banned =
            self.matching.partner_of_a(centre).filter(|_| must_differ).map(|a| (centre, a));
        let mut ball = vec![centre];
        self.is_marked[centre as usize] = true;
        let mut next = 0;
        while ball.len() < size
            && let Some(&i) = ball.get(next)
        {
            let unseen =
                self.model.a.links(i).iter().filter(|link| {
                    !std::mem::replace(&mut self.is_marked[link.node as usize], true)
                });
            ball.extend(unseen.map(|link| link.node));
            next += 1;
        }
        ball.iter().for_each(|&i| self.forget(i));
        for i in ball {
            self.is_marked[i as usize] = false;
            self.wake(i);
        }
        self.grow(usize::MAX);
        self.banned = None;
    }

    /// Adds pairs until there are `size`, or none has support. Only [`Self::go_back`] may follow if
    /// that size is reached.
    pub(super) fn grow(&mut self, size: usize) {
        while self.matching.len() < size
            && let Some((i, offer)) = self.queue.pop()
        {
            let Some(a) = offer.filter(|&a| self.matching.partner_of_b(a).is_none()) else {
                self.queue_best_offer(i);
                continue;
            };
            self.add(i, a);
            if self.matching.len() < size {
                self.wake_around(i);
            }
        }
    }
}
