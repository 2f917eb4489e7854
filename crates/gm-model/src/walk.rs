//! Finds a node's candidates among the neighbours of its neighbours' partners.

use std::hint::{black_box, select_unpredictable};

use gm_core::{Matching, Node, Random};
use rand::RngExt;

use crate::ballot::Ballot;
use crate::edge_terms::Ticks;
use crate::marks::Mark;
use crate::{Link, Model, Noise};

/// Links that a walk may follow. More find the partners of nodes whose neighbours are all hubs, and
/// cost in proportion.
const LEAST_STEPS: usize = 1000;

/// In a dense graph, a walk may follow all links of this many average nodes.
const MEAN_NODES_WALKED: usize = 24;

/// No walk follows more, so that votes cannot overflow.
const MOST_STEPS: usize = 50_000;

/// About this many links stay in the cache.
const CACHED_LINKS: usize = 500_000;

/// Hubs are skipped once this many other neighbours have voted.
const ENOUGH_VOTERS: usize = 3;

/// One hub may take one in this many of the steps.
const HUB_SHARE: usize = 8;

/// A walk ends once its leader is ahead by this many edges more than the neighbours that are left
/// are likely to make up.
const SAFE_LEAD: f32 = 1.0;

/// The share of those neighbours that may vote against the leader, on top of twice the usual loss.
const DISSENT: f32 = 0.05;

/// Every vote is positive, so that zero means "not reached".
const LEAST_VOTE: Ticks = 1;

/// Which candidates a walk returns.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// At most this many.
    pub most: usize,
    /// None whose votes trail those of the node's partner, or of the leader, by more than this.
    pub margin: f32,
}

/// Finds candidates. It holds scratch space, so each thread needs its own.
pub struct Walker<'m> {
    model: &'m Model,
    ballot: Ballot,
    /// The nodes that the last walk reached, with their votes.
    reached: Vec<(Node, Ticks)>,
    found: Vec<(Node, f32)>,
    /// About how many links a walk follows.
    steps: usize,
}

impl<'m> Walker<'m> {
    /// A walker for `model`.
    pub fn new(model: &'m Model) -> Self {
        let mean_degree = model.b.link_count() as f32 / model.b.node_count() as f32;
        let steps =
            ((MEAN_NODES_WALKED as f32 * mean_degree) as usize).clamp(LEAST_STEPS, MOST_STEPS);
        // Each neighbour also votes for its own partner.
        let ballot = Ballot::new(model.b.node_count(), 2 * steps);
        Self { model, ballot, reached: Vec::new(), found: Vec::new(), steps }
    }

    /// The nodes of B that would keep the most of `i`'s edges, with their votes, in no order:
    /// at most `most`, and none that trails the leader by more than `margin`. `wanted` says which
    /// nodes may be listed. About `steps` links are followed, through the neighbours of lowest
    /// degree first, so that a hub does not cost the square of its degree.
    pub fn candidates(
        &mut self,
        (noise, matching): (&Noise, &Matching),
        i: Node,
        Limits { most, margin }: Limits,
        wanted: impl Fn(Node) -> bool,
        random: &mut Random,
    ) -> &mut Vec<(Node, f32)> {
        let (model, terms) = (self.model, &noise.edges);
        let (partner, knowledge) = (matching.partner_of_a(i), model.knowledge());
        self.collect_votes((noise, matching), i, margin, &wanted, random);
        if knowledge.has_terms() {
            let suggested = knowledge.suggested(i).iter().chain(&partner);
            self.ballot.cast(suggested.map(|&a| (a, LEAST_VOTE)));
        }
        self.reached.clear();
        self.reached.extend(self.ballot.drain());
        if knowledge.has_terms() {
            for (a, votes) in &mut self.reached {
                *votes = votes.saturating_add(terms.ticks(model.knowledge_term(i, *a)));
            }
        }
        let (mut leader, mut held) = (0, partner.map_or(Ticks::MAX, |_| 0));
        for &(a, votes) in &self.reached {
            held = select_unpredictable(Some(a) == partner, votes, held);
            if votes > leader && wanted(a) {
                leader = votes;
            }
        }
        let least = held.min(leader).saturating_sub(terms.ticks(margin));
        let near = self.reached.iter().filter(|&&(a, votes)| votes >= least && wanted(a));
        self.found.clear();
        self.found.extend(near.map(|&(a, votes)| (a, terms.nats(votes))));
        if self.found.len() > most {
            // Edges that a candidate has and `i` lacks count against it. Chance breaks ties.
            let degree = model.a.degree(i) as f32;
            let lost = terms.nats(terms.present(1, &Link::default(), true));
            for (a, votes) in &mut self.found {
                let excess = (model.b.degree(*a) as f32 - degree).max(0.0);
                *votes += lost * excess / 2.0 + random.random::<f32>();
            }
            self.found.select_nth_unstable_by(most, |x, y| y.1.total_cmp(&x.1));
            self.found.truncate(most);
        }
        &mut self.found
    }

    /// Lets the neighbours of `i` vote, until a `wanted` node leads safely by `margin`.
    fn collect_votes(
        &mut self,
        (noise, matching): (&Noise, &Matching),
        i: Node,
        margin: f32,
        wanted: impl Fn(Node) -> bool,
        random: &mut Random,
    ) {
        let (model, steps) = (self.model, self.steps);
        let (mut whole, mut left) = (0, steps);
        let is_matched = matching.partner_of_a(i).is_some();
        if model.b.link_count() > CACHED_LINKS {
            fetch_first_steps(model, matching, i);
        }
        let dissent = DISSENT + 2.0 - gm_simd::sum(&noise.survival());
        for (link, to_come) in model.a.links(i).iter().zip((1..=model.a.degree(i)).rev()) {
            let safe = margin + noise.typical_edge() * (SAFE_LEAD + dissent * to_come as f32);
            let (leader, lead) = self.ballot.leader();
            if noise.edges.nats(lead) > safe && wanted(leader) {
                break;
            }
            let Some(b) = matching.partner_of_a(link.node) else { continue };
            let mut onward = model.b.links(b);
            if onward.len() < left.min(steps / 2) {
                whole += 1;
            } else if whole >= ENOUGH_VOTERS || left <= steps / HUB_SHARE {
                break;
            } else {
                onward = of_like_degree(model, onward, i, steps / HUB_SHARE, random);
            }
            left = left.saturating_sub(onward.len().max(1));
            let (layer, kept) = (model.a.reverse_of(link.layer), noise.edges.kept(link));
            let vote_for = move |theirs| kept(Mark::of(theirs)).max(LEAST_VOTE);
            let votes = onward.iter().map(move |theirs| {
                (theirs.node, select_unpredictable(theirs.layer == layer, vote_for(theirs), 0))
            });
            self.ballot.cast(votes);
            if is_matched {
                // If `i` and its neighbour swap partners, the edge between them stays as it is.
                self.ballot.cast([(b, vote_for(link))]);
            }
        }
    }
}

/// Reads where the walk from `i` begins. Asked for together, those scattered places arrive in the
/// cache in about the time of one.
fn fetch_first_steps(model: &Model, matching: &Matching, i: Node) {
    const NEIGHBOURS: usize = 8;
    let mut onward: [&[Link]; NEIGHBOURS] = Default::default();
    for (onward, link) in onward.iter_mut().zip(model.a.links(i)) {
        *onward = model.b.links(matching.partner_of_a(link.node).unwrap_or(0));
    }
    for links in onward {
        for place in [0, 8, 16] {
            black_box(links.get(place.min(links.len().saturating_sub(1))).map(|link| link.node));
        }
    }
}

/// A run of `count` of a hub's `links` that lead to nodes with about the degree of `i`.
fn of_like_degree<'l>(
    model: &Model,
    links: &'l [Link],
    i: Node,
    count: usize,
    random: &mut Random,
) -> &'l [Link] {
    let (degree, count) = (model.a.degree(i), count.min(links.len()));
    let first = links.partition_point(|link| model.b.degree(link.node) < degree);
    let last = links.partition_point(|link| model.b.degree(link.node) <= degree);
    let start = random.random_range(first..=last).saturating_sub(count / 2);
    &links[start.min(links.len() - count)..][..count]
}
