//! The parts of a matching's log-probability that do not depend on the noise.

use std::sync::{Arc, OnceLock};

use gm_core::{Graph, Matching, Node, Problem, Run};

use crate::knowledge::IMPOSSIBLE;
use crate::marks::{self, Mark};
use crate::temper::Temper;
use crate::{Kind, Knowledge, Network, Signatures, islands};

/// For each node of A, the nodes of B that it may be, each with the log of how much likelier the
/// data are if the two are one node than if neither has a partner.
pub type PairTerms = Vec<Vec<(Node, f32)>>;

/// Pair terms are tabled up to this many, where looking one up is quicker than working it out.
const MOST_TABLED_PAIRS: usize = 1 << 18;

/// What is known of two inputs, ready for scoring matchings.
#[derive(Debug)]
pub struct Model {
    /// The first graph.
    pub a: Network,
    /// The second graph.
    pub b: Network,
    pub(crate) temper: Temper,
    /// See [`marks::table`].
    pub(crate) marks: Vec<Mark>,
    known: Matching,
    pairs: Pairs,
    knowledge: Arc<Knowledge>,
    islands: Vec<Vec<Node>>,
    is_mesh: bool,
    is_tangled: OnceLock<bool>,
}

#[derive(Debug)]
enum Pairs {
    /// `table` holds every term, row by row, or none.
    Alike {
        signatures: [Signatures; 2],
        by_chance: f32,
        table: Vec<f32>,
    },
    Listed(PairTerms),
}

impl Model {
    /// The model of two graphs, in which edges carry the evidence; none if the run is cut short.
    /// Edges of different `kinds`, if there are any, never count as the same.
    pub fn of_graphs(
        problem: &Problem,
        kinds: &[Kind],
        knowledge: &Arc<Knowledge>,
        run: &Run,
    ) -> Option<Self> {
        let colours = knowledge.strict_colours(problem.known_pairs().sizes().into());
        let prepare = |side: usize, graph: &Graph| {
            let mut kinds: Vec<&Graph> = kinds.iter().map(|kind| &*kind[side]).collect();
            kinds.extend(kinds.is_empty().then_some(graph));
            let network =
                Network::of(graph, &kinds, &colours[side], run).filter(|_| !run.should_stop())?;
            let islands = || {
                if side == 0 { islands::find(&network, problem.known_pairs()) } else { Vec::new() }
            };
            Some((rayon::join(|| Signatures::of(&network), islands), network))
        };
        let (a, b) = rayon::join(|| prepare(0, problem.a()), || prepare(1, problem.b()));
        let (((of_a, islands), mut a), ((of_b, _), mut b)) = (a?, b?);
        let is_mesh = a.is_mesh() && b.is_mesh();
        if is_mesh {
            b.find_flips();
        }
        let temper = match (is_mesh, problem.a().is_weighted() || problem.b().is_weighted()) {
            (false, _) => Temper::NETWORK,
            (true, true) => Temper::MESH,
            (true, false) => {
                a.grade_by_closure();
                b.grade_by_closure();
                Temper::PLAIN_MESH
            }
        };
        let by_chance = likeness_by_chance((&a, &of_a), (&b, &of_b));
        let mut table = Vec::new();
        if a.node_count() * b.node_count() <= MOST_TABLED_PAIRS {
            table.resize(a.node_count() * b.node_count(), 0.0);
            let fill_row = of_a.likeness_rows(&of_b, &b.nodes().collect::<Vec<_>>());
            a.nodes().zip(table.chunks_mut(b.node_count())).for_each(|(i, row)| fill_row(i, row));
        }
        let pairs = Pairs::Alike { signatures: [of_a, of_b], by_chance, table };
        let (known, knowledge) = (problem.known_pairs().clone(), knowledge.clone());
        Some(Self {
            marks: marks::table(&b),
            a,
            b,
            temper,
            known,
            pairs,
            knowledge,
            islands,
            is_mesh,
            is_tangled: OnceLock::new(),
        })
    }

    /// A model without edges, in which only the listed and the known pairs are possible.
    pub fn of_pair_terms(problem: &Problem, knowledge: &Arc<Knowledge>, terms: PairTerms) -> Self {
        let [a, b] =
            [problem.a(), problem.b()].map(|side| Network::without_edges(side.node_count()));
        assert_eq!(terms.len(), a.node_count(), "one list for each node of A");
        let (known, knowledge) = (problem.known_pairs().clone(), knowledge.clone());
        Self {
            a,
            b,
            temper: Temper::EXACT,
            marks: Vec::new(),
            known,
            pairs: Pairs::Listed(terms),
            knowledge,
            islands: Vec::new(),
            is_mesh: false,
            is_tangled: OnceLock::new(),
        }
    }

    /// What the user knows beyond the edges.
    #[inline(always)]
    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    /// What the user's knowledge adds to the score of a pair.
    #[inline(always)]
    pub(crate) fn knowledge_term(&self, i: Node, a: Node) -> f32 {
        if self.knowledge.has_terms() {
            self.temper.knowledge * self.knowledge.term(i, a)
        } else {
            0.0
        }
    }

    /// The small components of A that hold no known pair, each with its busiest node first.
    pub fn islands(&self) -> &[Vec<Node>] {
        &self.islands
    }

    /// Whether both graphs look like triangulations.
    pub fn is_mesh(&self) -> bool {
        self.is_mesh
    }

    /// Whether edges lead all over both graphs, as in a random one, and not only to near places.
    pub fn is_tangled(&self) -> bool {
        *self.is_tangled.get_or_init(|| self.a.is_tangled() && self.b.is_tangled())
    }

    /// The power to which the probability of a matching is raised. Every score includes it.
    pub fn trust(&self) -> f32 {
        self.temper.trust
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

    /// The share of their pairs that two matchings have in common. Nodes count by their links, up to
    /// a point, since nodes with few are often in doubt.
    fn common_share(&self, one: &Matching, other: &Matching) -> f32 {
        let weight =
            |(i, a): (Node, Node)| if self.is_open(i, a) { self.a.degree(i).min(16) } else { 0 };
        let shared = one.pairs().filter(|&(i, a)| other.partner_of_a(i) == Some(a));
        let total = |matching: &Matching| matching.pairs().map(weight).sum::<usize>();
        (shared.map(weight).sum::<usize>() + 1) as f32 / (total(one).max(total(other)) + 1) as f32
    }

    /// Whether two matchings have less than a quarter in common.
    pub fn are_unrelated(&self, one: &Matching, other: &Matching) -> bool {
        self.common_share(one, other) < 0.25
    }

    /// Whether two matchings have more than four fifths in common.
    pub(crate) fn are_alike(&self, one: &Matching, other: &Matching) -> bool {
        self.common_share(one, other) > 0.8
    }

    /// The signatures of A and of B, in a model of graphs.
    pub fn signatures(&self) -> Option<&[Signatures; 2]> {
        match &self.pairs {
            Pairs::Alike { signatures, .. } => Some(signatures),
            Pairs::Listed(_) => None,
        }
    }

    /// The only partners that `i` may have, in a model of pair terms.
    pub(crate) fn listed(&self, i: Node) -> Option<&[(Node, f32)]> {
        match &self.pairs {
            Pairs::Alike { .. } => None,
            Pairs::Listed(terms) => Some(&terms[i as usize]),
        }
    }

    /// The evidence for a pair that does not depend on any other pair: its listed term, or how much
    /// more alike its signatures are than those of arbitrary nodes.
    #[inline(always)]
    pub fn pair_term(&self, i: Node, a: Node) -> f32 {
        if let Pairs::Alike { table, by_chance, .. } = &self.pairs
            && let Some(likeness) = table.get(i as usize * self.b.node_count() + a as usize)
        {
            return likeness - by_chance;
        }
        self.untabled_pair_term(i, a)
    }

    fn untabled_pair_term(&self, i: Node, a: Node) -> f32 {
        match &self.pairs {
            Pairs::Alike { signatures: [of_a, of_b], by_chance, .. } => {
                of_a.likeness(i, of_b, a) - by_chance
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
    /// that leaves r nodes of the smaller graph out has a probability that falls as 1 / (r + 1)².
    #[inline]
    pub(crate) fn prior_odds(&self, pairs: usize) -> f32 {
        let [free_a, free_b] = [&self.a, &self.b].map(|side| (side.node_count() - pairs) as f32);
        let fuller = 1.0 + 1.0 / free_a.min(free_b);
        let open = (pairs + 1).saturating_sub(self.known.len()).max(1) as f32;
        self.temper.trust * gm_simd::ln(open / (free_a * free_b) * fuller * fuller)
    }

    /// The log of the prior odds of one matching of `pairs` pairs against the known pairs alone.
    pub(crate) fn log_prior(&self, pairs: usize) -> f64 {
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
