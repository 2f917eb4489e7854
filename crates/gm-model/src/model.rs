//! The parts of a matching's log-probability that do not depend on the noise.

use gm_core::{Matching, Node, Problem};

use crate::{Network, Signatures, knob};

/// For each node of A, the nodes of B that it may be, each with the log of how much likelier the
/// data are if the two are one node than if neither has a partner.
pub type PairTerms = Vec<Vec<(Node, f32)>>;

/// What is known of two inputs, ready for scoring matchings.
#[derive(Debug)]
pub struct Model {
    /// The first graph.
    pub a: Network,
    /// The second graph.
    pub b: Network,
    known: Matching,
    pairs: Pairs,
    is_mesh: bool,
}

#[derive(Debug)]
enum Pairs {
    Alike { signatures: [Signatures; 2], by_chance: f32 },
    Listed(PairTerms),
}

impl Model {
    /// The model of two graphs, in which edges carry the evidence.
    pub fn of_graphs(problem: &Problem) -> Self {
        let prepare = |graph| {
            let network = Network::of(graph);
            let signatures = Signatures::of(&network);
            (network, signatures)
        };
        let ((mut a, of_a), (mut b, of_b)) =
            rayon::join(|| prepare(problem.a()), || prepare(problem.b()));
        let is_mesh = a.is_mesh() && b.is_mesh();
        if is_mesh && !a.is_weighted() && !b.is_weighted() {
            a.grade_by_closure();
            b.grade_by_closure();
        }
        let by_chance = likeness_by_chance((&a, &of_a), (&b, &of_b));
        let pairs = Pairs::Alike { signatures: [of_a, of_b], by_chance };
        Self { is_mesh, a, b, known: problem.known_pairs().clone(), pairs }
    }

    /// A model without edges, in which only the listed and the known pairs are possible.
    pub fn of_pair_terms(problem: &Problem, terms: PairTerms) -> Self {
        let [a, b] =
            [problem.a(), problem.b()].map(|side| Network::without_edges(side.node_count()));
        assert_eq!(terms.len(), a.node_count(), "one list for each node of A");
        Self {
            a,
            b,
            known: problem.known_pairs().clone(),
            pairs: Pairs::Listed(terms),
            is_mesh: false,
        }
    }

    /// t
    pub fn trust(&self) -> f32 {
        match self.pairs {
            Pairs::Listed(_) => 1.0,
            _ if self.is_mesh => knob!("MTRUST", 0.38),
            _ => knob!("NTRUST", 0.8),
        }
    }
    /// h
    pub fn hot(&self) -> f32 {
        if self.is_mesh { knob!("MHOT", 0.7) } else { knob!("NHOT", 0.5) }
    }
    /// Whether both graphs look like triangulations.
    pub fn is_mesh(&self) -> bool {
        self.is_mesh
    }

    /// Whether two matchings have little in common. Nodes count by their links, since nodes with few
    /// are often in doubt.
    pub fn are_unrelated(&self, one: &Matching, other: &Matching) -> bool {
        let weight = |(i, _): (Node, Node)| self.a.degree(i).min(16);
        let open = |&(i, a): &(Node, Node)| self.is_open(i, a);
        let shared: usize = one
            .pairs()
            .filter(open)
            .filter(|&(i, a)| other.partner_of_a(i) == Some(a))
            .map(weight)
            .sum();
        let total = |matching: &Matching| matching.pairs().filter(open).map(weight).sum::<usize>();
        shared * 4 < total(one).max(total(other))
    }

    /// The pairs that every matching contains.
    pub fn known(&self) -> &Matching {
        &self.known
    }

    /// Whether neither node is in a known pair.
    #[inline]
    pub fn is_open(&self, i: Node, a: Node) -> bool {
        self.known.is_empty()
            || (self.known.partner_of_a(i).is_none() && self.known.partner_of_b(a).is_none())
    }

    /// The signatures of A and of B, in a model of graphs.
    pub fn signatures(&self) -> Option<&[Signatures; 2]> {
        match &self.pairs {
            Pairs::Alike { signatures, .. } => Some(signatures),
            Pairs::Listed(_) => None,
        }
    }

    /// The log of how alike two nodes' signatures are: 0 at most.
    #[inline]
    pub fn likeness(&self, i: Node, a: Node) -> f32 {
        self.signatures().map_or(0.0, |[of_a, of_b]| of_a.likeness(i, of_b, a))
    }

    pub(crate) fn listed(&self, i: Node) -> Option<&[(Node, f32)]> {
        match &self.pairs {
            Pairs::Alike { .. } => None,
            Pairs::Listed(terms) => Some(&terms[i as usize]),
        }
    }

    /// The evidence for a pair that does not depend on any other pair.
    #[inline]
    pub fn pair_term(&self, i: Node, a: Node) -> f32 {
        /// Finite, so that differences of scores stay numbers.
        const IMPOSSIBLE: f32 = -1e4;
        match &self.pairs {
            Pairs::Alike { .. } if knob!("SIG", 0.2) == 0.0 => 0.0,
            Pairs::Alike { signatures: [of_a, of_b], by_chance } => {
                (if self.is_mesh { knob!("MSIG", 0.2) } else { knob!("SIG", 0.1) })
                    * (of_a.likeness(i, of_b, a) - by_chance)
            }
            Pairs::Listed(_) if self.known.partner_of_a(i) == Some(a) => 0.0,
            Pairs::Listed(terms) => {
                terms[i as usize].iter().find(|term| term.0 == a).map_or(IMPOSSIBLE, |term| term.1)
            }
        }
    }

    /// The log of the prior odds of one matching of `pairs + 1` pairs against one of `pairs`.
    ///
    /// Each size of overlap shares its probability among all matchings of that size, and a size
    /// that leaves r nodes of the smaller graph out has a probability that falls as a power of r.
    #[inline]
    pub fn prior_odds(&self, pairs: usize) -> f32 {
        let [free_a, free_b] = [&self.a, &self.b].map(|side| (side.node_count() - pairs) as f32);
        let fuller = 1.0 + 1.0 / free_a.min(free_b);
        let open = (pairs + 1).saturating_sub(self.known.len()).max(1) as f32;
        self.trust() * gm_simd::ln(open / (free_a * free_b) * fuller * fuller) + knob!("BONUS", 0.0)
    }

    /// A quick stand-in for a matching's log-probability, from its numbers of pairs, of `kept` edges,
    /// and of edges `present` between matched nodes of A and of B.
    pub fn rough_score(&self, pairs: usize, kept: f64, present: [f64; 2]) -> f64 {
        let of_side = |side: &Network, present: f64| {
            let survival = (kept + 0.8 * 2.0) / (present + 2.0);
            let density =
                (side.link_count() + 1) as f64 / (side.layers() * side.node_count().pow(2)) as f64;
            0.5 * kept * (survival / density.max(f64::from(knob!("RCH", 0.0)))).ln()
                + (present - kept) * (1.0 - survival).ln()
        };
        of_side(&self.a, present[0]) + of_side(&self.b, present[1])
            - pairs as f64 * f64::from(knob!("RP", 1.0))
    }

    /// The log of the prior odds of one matching of `pairs` pairs against the known pairs alone.
    pub fn log_prior(&self, pairs: usize) -> f64 {
        (self.known.len()..pairs).map(|smaller| f64::from(self.prior_odds(smaller))).sum()
    }
}

/// The mean likeness of arbitrary pairs, so that a pair term is evidence for a pair as often as
/// against it.
fn likeness_by_chance(
    (a, of_a): (&Network, &Signatures),
    (b, of_b): (&Network, &Signatures),
) -> f32 {
    const NODES_COMPARED: usize = 32;
    let spread = |side: &Network| -> Vec<Node> {
        side.by_degree()
            .iter()
            .copied()
            .step_by(side.node_count().div_ceil(NODES_COMPARED))
            .collect()
    };
    let (ours, theirs) = (spread(a), spread(b));
    let row = |&i: &Node| theirs.iter().map(|&node| of_a.likeness(i, of_b, node)).sum::<f32>();
    ours.iter().map(row).sum::<f32>() / (ours.len() * theirs.len()) as f32
}
