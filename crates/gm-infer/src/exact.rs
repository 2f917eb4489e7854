//! What the exact searches add: isomorphisms, places of a small graph in a larger one, and symmetries.

use std::borrow::Cow;

use gm_core::{Graph, Matching, Node, Problem, Result, Run};
use gm_exact::{Isomorphism, isomorphism, placements};
use gm_model::{Model, Noise, Posterior, Scorer, hash};

use crate::weighing::Pass;

/// Placements from which probabilities are counted.
const MOST_PLACEMENTS: usize = 200;

/// Each placement is as long as the larger graph, so there are fewer where they would exceed this.
const MOST_NODES_HELD: usize = 20_000_000;

/// A graph of up to this many nodes is searched for in any larger one.
const ALWAYS_SEARCHED: usize = 64;

/// Else the other must have this many times its nodes. Graphs closer in size have like signatures,
/// so beliefs place them sooner than a search does.
const SEARCHED_RATIO: usize = 3;

/// What the exact searches found.
pub(crate) enum Found {
    /// The answer, and the name of its kind.
    Answer(Posterior, &'static str),
    /// A matching that keeps every edge, but not all that the user knows.
    Start(Matching),
    Nothing,
}

/// The two graphs of a pass, with its knowledge written into their weights.
pub(crate) struct Exact<'p> {
    pass: &'p Pass<'p>,
    graphs: [Cow<'p, Graph>; 2],
}

impl<'p> Exact<'p> {
    pub(crate) fn new(pass: &'p Pass<'p>) -> Result<Self> {
        let graphs = [pass.problem.a(), pass.problem.b()];
        let [a, b] = match pass.knowledge.has_claims() {
            true => on_both_sides(pass, |side| coded(pass, side, graphs[side]).map(Cow::Owned)),
            false => graphs.map(|graph| Ok(Cow::Borrowed(graph))),
        };
        Ok(Self { pass, graphs: [a?, b?] })
    }

    pub(crate) fn search(&self, run: &Run) -> Result<Found> {
        let [a, b] = &self.graphs;
        let coded =
            Problem::new(a, b)?.with_known_pairs(self.pass.problem.known_pairs().pairs())?;
        let Isomorphism::Found { matching, is_unique } = isomorphism(&coded, run) else {
            return Ok(self.placed(run).unwrap_or(Found::Nothing));
        };
        // The search compares weights by rank, and codes must be equal.
        let keeps_code = |(i, j, code): (Node, Node, f64)| {
            let ends = matching.partner_of_a(i).zip(matching.partner_of_a(j));
            let arc = ends.and_then(|(from, to)| b.outgoing().find(from, to));
            arc.zip(b.outgoing().weights()).is_some_and(|(arc, codes)| codes[arc] == code)
        };
        let keeps_claims = !self.pass.knowledge.has_claims() || a.edges().all(keeps_code);
        if !(keeps_claims && self.is_allowed(&matching)) {
            return Ok(Found::Start(matching));
        }
        let posterior = Posterior::certain(matching);
        let posterior = if is_unique { posterior } else { self.symmetrised(posterior, run) };
        Ok(Found::Answer(posterior, "isomorphism"))
    }

    fn is_allowed(&self, matching: &Matching) -> bool {
        matching.pairs().all(|(i, a)| !self.pass.knowledge.forbids(i, a))
    }

    fn placed(&self, run: &Run) -> Option<Found> {
        let Pass { problem, knowledge, .. } = self.pass;
        let sizes = [problem.a().node_count(), problem.b().node_count()];
        let (small, large) = (sizes[0].min(sizes[1]), sizes[0].max(sizes[1]));
        if small == large || (small > ALWAYS_SEARCHED && small * SEARCHED_RATIO > large) {
            return None;
        }
        let most = (MOST_NODES_HELD / large).clamp(2, MOST_PLACEMENTS);
        let mut found = placements(problem, most, run);
        // The search is blind to knowledge, so the placement that agrees with it may be unseen.
        if knowledge.has_claims() && !found.exhaustive {
            return None;
        }
        let term =
            |matching: &Matching| matching.pairs().map(|(i, a)| knowledge.term(i, a)).sum::<f32>();
        found.matchings.retain(|matching| self.is_allowed(matching));
        found.matchings.iter().find(|matching| term(matching) >= 0.0)?;
        let count = found.matchings.len();
        let has_weights = problem.a().is_weighted() && problem.b().is_weighted();
        let are_equal = found.induced && !has_weights && !knowledge.has_claims();
        let scores = if are_equal { None } else { self.scores(&found.matchings, run) };
        // Where the search did not finish, the next placement might be unlike all of these.
        let unseen = if found.exhaustive { 0.0 } else { 1.0 };
        let log_weights = scores.unwrap_or_else(|| vec![0.0; count]);
        let posterior = Posterior::of_answers(found.matchings, &log_weights, unseen);
        Some(Found::Answer(self.symmetrised(posterior, run), "exact subgraph"))
    }

    /// Weights, extra edges and knowledge tell placements apart.
    fn scores(&self, matchings: &[Matching], run: &Run) -> Option<Vec<f64>> {
        let Pass { problem, kinds, knowledge, .. } = self.pass;
        let model = Model::of_graphs(problem, kinds, knowledge, run)?;
        let mut scorer = Scorer::new(&model);
        let score = |matching| scorer.score(&Noise::estimate(&model, matching), matching);
        Some(matchings.iter().map(score).collect())
    }

    /// `posterior`, shared among the nodes that symmetry exchanges.
    pub(crate) fn symmetrised(&self, mut posterior: Posterior, run: &Run) -> Posterior {
        if run.should_stop() {
            return Posterior::without_probabilities(posterior.likeliest().clone());
        }
        run.report("finding symmetries", 0, 1);
        let known: [Vec<Node>; 2] =
            <(_, _)>::from_iter(self.pass.problem.known_pairs().pairs()).into();
        let [of_a, of_b] = on_both_sides(self.pass, |side| {
            gm_exact::orbits(&self.graphs[side], &known[side], run)
        });
        posterior.respect([&|i| of_a.class_of(i), &|a| of_b.class_of(a)]);
        posterior
    }
}

/// What `work` gives for side 0 and side 1, on two threads if the graphs are worth waking one for.
fn on_both_sides<T: Send>(pass: &Pass, work: impl Fn(usize) -> T + Sync) -> [T; 2] {
    const LEAST_EDGES: usize = 1000;
    match pass.problem.a().edge_count() < LEAST_EDGES {
        true => [0, 1].map(work),
        false => rayon::join(|| work(0), || work(1)).into(),
    }
}

/// `graph` with a code for its kinds and weights on each edge, and a loop with a code for its clues
/// on each node.
fn coded(pass: &Pass, side: usize, graph: &Graph) -> Result<Graph> {
    let arcs = graph.outgoing();
    let mut codes = vec![0_u64; arcs.arc_count()];
    let kinds = pass.kinds.iter().map(|kind| &*kind[side]);
    for (index, kind) in kinds.chain(pass.kinds.is_empty().then_some(graph)).enumerate() {
        let mut weights = kind.outgoing().weights().unwrap_or_default().to_vec();
        weights.sort_unstable_by(f64::total_cmp);
        for (from, to, weight) in kind.outgoing().arcs() {
            let code =
                &mut codes[arcs.find(from, to).expect("the graph is the union of its kinds")];
            *code = hash((*code, index, weights.partition_point(|&other| other < weight)));
        }
    }
    let exactly = |code: u64| (code >> (u64::BITS - f64::MANTISSA_DIGITS)) as f64;
    let loops = graph.nodes().map(|node| {
        let own = arcs.find(node, node).map(|arc| codes[arc]);
        (node, node, exactly(hash((own, pass.knowledge.colour(side, node)))))
    });
    let edges = arcs.arcs().zip(&codes).map(|((from, to, _), &code)| (from, to, exactly(code)));
    let edges =
        edges.filter(|&(from, to, _)| from < to || (from > to && graph.is_directed())).chain(loops);
    Graph::from_weighted_edges(graph.node_count(), graph.direction(), edges)
}
