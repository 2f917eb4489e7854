//! Finds a node's candidates among the neighbours of its neighbours' partners.

use std::hint::select_unpredictable;

use gm_core::{Matching, Node, Random};
use rand::RngExt;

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
    /// For each node of B, what the edges that it would keep add up to. Zero between walks.
    votes: Vec<Ticks>,
    reached: Vec<Node>,
    found: Vec<(Node, f32)>,
    /// About how many links a walk follows.
    steps: usize,
}

impl<'m> Walker<'m> {
    /// A walker for `model`.
    pub fn new(model: &'m Model) -> Self {
        Self {
            model,
            votes: vec![0; model.b.node_count()],
            reached: Vec::new(),
            found: Vec::new(),
            steps: (MEAN_NODES_WALKED * model.b.link_count() / model.b.node_count())
                .clamp(LEAST_STEPS, MOST_STEPS),
        }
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
        let mut reached = self.collect_votes((noise, matching), i, margin, &wanted, random);
        if model.knowledge().has_terms() {
            reached = self.add_knowledge(noise, i, matching.partner_of_a(i), reached);
        }
        let (reached, votes) = (&self.reached[..reached], &mut self.votes[..]);
        let wanted_votes = |&a: &Node| select_unpredictable(wanted(a), votes[a as usize], 0);
        let leader = reached.iter().map(wanted_votes).fold(0, Ticks::max);
        let held = matching.partner_of_a(i).map_or(leader, |a| votes[a as usize].min(leader));
        let least = held.saturating_sub(terms.ticks(margin));
        self.found.clear();
        for &a in reached {
            let votes = std::mem::take(&mut votes[a as usize]);
            if votes >= least && wanted(a) {
                self.found.push((a, terms.nats(votes)));
            }
        }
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

    /// Lets the neighbours of `i` vote, until a `wanted` node leads safely by `margin`. Returns the
    /// number of nodes reached.
    fn collect_votes(
        &mut self,
        (noise, matching): (&Noise, &Matching),
        i: Node,
        margin: f32,
        wanted: impl Fn(Node) -> bool,
        random: &mut Random,
    ) -> usize {
        let (model, steps) = (self.model, self.steps);
        self.reached.resize(2 * steps + 2, 0);
        let mut ballot = Ballot { votes: &mut self.votes, reached: &mut self.reached, count: 0 };
        let (mut whole, mut left, mut race) = (0, steps, Race::default());
        let is_matched = matching.partner_of_a(i).is_some();
        let dissent = DISSENT + 2.0 - gm_simd::sum(&noise.survival());
        for (link, to_come) in model.a.links(i).iter().zip((1..=model.a.degree(i)).rev()) {
            let safe = margin + noise.typical_edge() * (SAFE_LEAD + dissent * to_come as f32);
            if noise.edges.nats(race.first - race.second) > safe && wanted(race.leader) {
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
            let vote_for = |theirs| kept(Mark::of(theirs)).max(LEAST_VOTE);
            if is_matched {
                // If `i` and its neighbour swap partners, the edge between them stays as it is.
                ballot.add(b, vote_for(link));
            }
            for theirs in onward {
                let vote = select_unpredictable(theirs.layer == layer, vote_for(theirs), 0);
                race.note(theirs.node, ballot.add(theirs.node, vote));
            }
        }
        ballot.count
    }

    /// Lets the user's knowledge suggest more candidates, and vote on all. Returns their number.
    fn add_knowledge(
        &mut self,
        noise: &Noise,
        i: Node,
        partner: Option<Node>,
        reached: usize,
    ) -> usize {
        self.reached.truncate(reached);
        for &a in self.model.knowledge().suggested(i).iter().chain(&partner) {
            if self.votes[a as usize] == 0 {
                self.votes[a as usize] = LEAST_VOTE;
                self.reached.push(a);
            }
        }
        for &a in &self.reached {
            let votes = &mut self.votes[a as usize];
            *votes = votes.saturating_add(noise.edges.ticks(self.model.knowledge_term(i, a)));
        }
        self.reached.len()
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

/// The votes of one walk. The first `count` of `reached` are the nodes that have any.
struct Ballot<'b> {
    votes: &'b mut [Ticks],
    reached: &'b mut [Node],
    count: usize,
}

impl Ballot<'_> {
    /// Returns the node's new total.
    #[inline(always)]
    fn add(&mut self, node: Node, vote: Ticks) -> Ticks {
        let total = &mut self.votes[node as usize];
        self.reached[self.count] = node;
        self.count += usize::from((*total == 0) & (vote != 0));
        *total += vote;
        *total
    }
}

/// The two highest totals of votes so far.
#[derive(Default)]
struct Race {
    leader: Node,
    first: Ticks,
    second: Ticks,
}

impl Race {
    #[inline(always)]
    fn note(&mut self, node: Node, votes: Ticks) {
        let of_rival = select_unpredictable(node == self.leader, 0, votes.min(self.first));
        self.second = self.second.max(of_rival);
        self.leader = select_unpredictable(votes > self.first, node, self.leader);
        self.first = self.first.max(votes);
    }
}
