//! Finds a node's candidates among the neighbours of its neighbours' partners.

use gm_core::{Matching, Node, Random};
use rand::RngExt;

use crate::{Link, Model, Noise};

/// Links that a walk may follow. More find the partners of nodes whose neighbours are all hubs, and
/// cost in proportion.
const LEAST_STEPS: usize = 1000;

/// In a dense graph, a walk may follow all links of this many average nodes.
const MEAN_NODES_WALKED: usize = 24;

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
const LEAST_VOTE: f32 = 1e-3;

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
    votes: Vec<f32>,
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
            votes: vec![0.0; model.b.node_count()],
            reached: Vec::new(),
            found: Vec::new(),
            steps: LEAST_STEPS.max(MEAN_NODES_WALKED * model.b.link_count() / model.b.node_count()),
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
        let (model, steps) = (self.model, self.steps);
        let mut whole = 0;
        let mut left = steps;
        self.reached.resize(2 * steps + 2, 0);
        let is_matched = matching.partner_of_a(i).is_some();
        let mut reached = 0;
        let mut race = Race::default();
        let dissent = DISSENT + 2.0 - gm_simd::sum(&noise.survival());
        for (&link, to_come) in model.a.links(i).iter().zip((1..=model.a.degree(i)).rev()) {
            let safe = margin + noise.typical_edge() * (SAFE_LEAD + dissent * to_come as f32);
            if race.first - race.second > safe && wanted(race.leader) {
                break;
            }
            let Some(b) = matching.partner_of_a(link.node) else { continue };
            let mut onward = model.b.links(b);
            if onward.len() < left.min(steps / 2) {
                whole += 1;
            } else if whole >= ENOUGH_VOTERS || left <= steps / HUB_SHARE {
                break;
            } else {
                onward = self.of_like_degree(onward, i, steps / HUB_SHARE, random);
            }
            left = left.saturating_sub(onward.len().max(1));
            let (layer, own) = (model.a.reverse_of(link.layer), noise.kept(0, link));
            if is_matched {
                // If `i` and its neighbour swap partners, the edge between them stays as it is.
                self.reached[reached] = b;
                reached += usize::from(self.votes[b as usize] == 0.0);
                self.votes[b as usize] += (own + noise.kept(1, link)).max(LEAST_VOTE);
            }
            for &theirs in onward {
                let vote = own + noise.kept(1, theirs) + noise.agreement(link.level, theirs.level);
                let votes = &mut self.votes[theirs.node as usize];
                self.reached[reached] = theirs.node;
                reached += usize::from(*votes == 0.0);
                *votes += if theirs.layer == layer { vote.max(LEAST_VOTE) } else { LEAST_VOTE };
                race.note(theirs.node, *votes);
            }
        }

        if model.knowledge().has_terms() {
            reached = self.add_knowledge(i, matching.partner_of_a(i), reached);
        }
        let reached = &self.reached[..reached];
        let mut leader = 0.0;
        for &a in reached {
            if self.votes[a as usize] > leader && wanted(a) {
                leader = self.votes[a as usize];
            }
        }
        let held = matching.partner_of_a(i).map_or(leader, |a| self.votes[a as usize].min(leader));
        self.found.clear();
        for &a in reached {
            let votes = std::mem::take(&mut self.votes[a as usize]);
            if votes >= held - margin && wanted(a) {
                self.found.push((a, votes));
            }
        }
        if self.found.len() > most {
            // Edges that a candidate has and `i` lacks count against it. Chance breaks ties.
            let degree = model.a.degree(i) as f32;
            let lost = noise.present(1, Link::default());
            for (a, votes) in &mut self.found {
                let excess = (model.b.degree(*a) as f32 - degree).max(0.0);
                *votes += lost * excess / 2.0 + random.random::<f32>();
            }
            self.found.select_nth_unstable_by(most, |x, y| y.1.total_cmp(&x.1));
            self.found.truncate(most);
        }
        &mut self.found
    }

    /// Lets the user's knowledge suggest more candidates, and vote on all. Returns their number.
    fn add_knowledge(&mut self, i: Node, partner: Option<Node>, reached: usize) -> usize {
        self.reached.truncate(reached);
        for &a in self.model.knowledge().suggested(i).iter().chain(&partner) {
            if self.votes[a as usize] == 0.0 {
                self.votes[a as usize] = LEAST_VOTE;
                self.reached.push(a);
            }
        }
        for &a in &self.reached {
            self.votes[a as usize] += self.model.knowledge_term(i, a);
        }
        self.reached.len()
    }

    /// A run of `count` of a hub's `links` that lead to nodes with about the degree of `i`.
    fn of_like_degree(
        &self,
        links: &'m [Link],
        i: Node,
        count: usize,
        random: &mut Random,
    ) -> &'m [Link] {
        let (degree, count) = (self.model.a.degree(i), count.min(links.len()));
        let first = links.partition_point(|link| self.model.b.degree(link.node) < degree);
        let last = links.partition_point(|link| self.model.b.degree(link.node) <= degree);

        let start = random.random_range(first..=last).saturating_sub(count / 2);
        &links[start.min(links.len() - count)..][..count]
    }
}

/// The two highest totals of votes so far.
#[derive(Default)]
struct Race {
    leader: Node,
    first: f32,
    second: f32,
}

impl Race {
    #[inline(always)]
    fn note(&mut self, node: Node, votes: f32) {
        if votes > self.second {
            if node != self.leader {
                self.second = votes.min(self.first);
            }
            if votes > self.first {
                (self.leader, self.first) = (node, votes);
            }
        }
    }
}
