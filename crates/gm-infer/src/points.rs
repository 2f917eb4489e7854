//! Matches two point sets: finds how they may lie on each other, and samples matchings for each way.

use gm_core::{Candidate, Finding, Graph, Node, Problem, Result, Run, Solution};
use gm_model::{Effort, Model, Posterior, sample};
use gm_points::{Alignment, Mirror, align};
use rayon::prelude::*;

use crate::weighing::Pass;

const APPROACH: &str = "poses and warps";

/// Differences in log-evidence are divided by this, since the model of a real deformation is never
/// right. Higher spreads the confidence over more alignments.
const TEMPERATURE: f64 = 1.5;

/// In larger sets it rises, so that one chance pair does not decide between symmetric poses.
const MOST_POINTS_AT_TEMPERATURE: f64 = 100.0;

/// The log of the odds, before looking, that two sets which someone compares are related.
const LOG_ODDS_OF_RELATION: f64 = 3.0;

/// Part of a set fits its own mirror image: what lies near the mirror. So if less than this share is
/// matched, or the log-evidence is below this, mirror images are tried too, at these log-odds, and
/// only to warn. Higher limits miss fewer, and take more than twice as long on more inputs.
const PARTIAL: f64 = 0.55;
const WEAK: f64 = 15.0;
const LOG_ODDS_OF_MIRROR: f64 = -6.0;

/// An alignment with a smaller share of the probability is not sampled.
const LEAST_SHARE: f64 = 0.002;

/// The sweeps that all alignments share, and the fewest for one. More make finer probabilities.
const SWEEPS: f64 = 200.0;
const FEWEST_SWEEPS: usize = 8;

/// The sampler bounds the work of a round, so a large set takes its sweeps in several.
const POINTS_PER_ROUND: usize = 100;

/// Whether both inputs are points and nothing else.
pub(crate) fn takes(problem: &Problem) -> bool {
    problem.a().is_bare_points() && problem.b().is_bare_points()
}

pub(crate) fn solve(pass: &Pass, may_mirror: bool, run: &Run) -> Result<Solution> {
    let problem = pass.problem;
    let alignments = informed(pass, if may_mirror { Mirror::Maybe } else { Mirror::Never }, run)?;
    let Some(best) = alignments.first() else {
        return Ok(arbitrary(problem, run).with_approach(APPROACH));
    };
    let smaller = problem.a().node_count().min(problem.b().node_count());
    let (evidence, is_partial) =
        (best.log_evidence, (best.matching.len() as f64) < PARTIAL * smaller as f64);

    // Unrelated sets have alignments too, and a weak one is no likelier than all that were not tried.
    let mut log_odds = evidence + LOG_ODDS_OF_RELATION;
    // Any two points lie on any other two, which says nothing either way.
    let mut finding = (smaller > 2).then_some(Finding::NoRealMatch);
    if (is_partial || evidence < WEAK) && !may_mirror && !run.should_stop() {
        let either_way = informed(pass, Mirror::Maybe, run)?;
        let mirrored = either_way
            .first()
            .filter(|best| best.is_mirrored)
            .map_or(0.0, |best| best.log_evidence + LOG_ODDS_OF_MIRROR);
        if mirrored > evidence.max(0.0) {
            (log_odds, finding) = (evidence - mirrored, Some(Finding::MirrorImage));
        }
    }

    let solution = posterior(pass, alignments, run).into_solution(problem, run)?;
    let trust = 1.0 / (1.0 + (-log_odds / TEMPERATURE).exp());
    let solution = discounted(problem, solution, trust as f32).with_approach(APPROACH);
    Ok(match finding {
        Some(finding) if log_odds < 0.0 && !run.should_stop() => solution.with_finding(finding),
        _ => solution,
    })
}

/// The ways in which the sets may lie on each other, best first, with the user's knowledge added to
/// the evidence for each.
fn informed(pass: &Pass, mirror: Mirror, run: &Run) -> Result<Vec<Alignment>> {
    /// One pair speaks no more than this against an alignment, which can do without it.
    const MOST_AGAINST: f32 = 6.0;
    let mut alignments = align(pass.problem, mirror, run)?;
    for Alignment { matching, log_evidence, .. } in &mut alignments {
        let terms = matching.pairs().map(|(i, a)| pass.knowledge.term(i, a).max(-MOST_AGAINST));
        *log_evidence += terms.map(f64::from).sum::<f64>();
    }
    alignments.sort_by(|x, y| y.log_evidence.total_cmp(&x.log_evidence));
    Ok(alignments)
}

/// The mixture of what the sampler finds for each of `alignments`, the best of which comes first.
fn posterior(pass: &Pass, alignments: Vec<Alignment>, run: &Run) -> Posterior {
    let Pass { problem, knowledge, .. } = pass;
    let (best, points) = (alignments[0].log_evidence, problem.a().node_count());
    let temperature = TEMPERATURE * (points as f64 / MOST_POINTS_AT_TEMPERATURE).cbrt().max(1.0);
    let weight = |alignment: &Alignment| ((alignment.log_evidence - best) / temperature).exp();
    let total: f64 = alignments.iter().map(weight).sum();
    let rivals = alignments.into_par_iter().filter_map(|alignment| {
        let share = Some(weight(&alignment) / total).filter(|&share| share >= LEAST_SHARE)?;
        let sweeps = FEWEST_SWEEPS.max((SWEEPS * share) as usize);
        let counted_rounds = (points / POINTS_PER_ROUND).clamp(1, sweeps / FEWEST_SWEEPS);
        let effort = Effort { settling_rounds: 0, counted_rounds, sweeps: sweeps / counted_rounds };
        let model = Model::of_pair_terms(problem, knowledge, alignment.pair_terms);
        Some((share.ln(), sample(&model, &[alignment.matching], effort, run)))
    });
    let mut posterior = Posterior::mix(rivals.collect());

    let known = problem.known_pairs();
    let in_a = EqualPoints::new(problem.a(), |i| (known.partner_of_a(i), knowledge.colour(0, i)));
    let in_b = EqualPoints::new(problem.b(), |a| (known.partner_of_b(a), knowledge.colour(1, a)));
    posterior.respect([&|i| in_a.class_of(i), &|a| in_b.class_of(a)]);
    posterior
}

/// `solution`, as one that is right with probability `trust` and else no better than chance.
fn discounted(problem: &Problem, solution: Solution, trust: f32) -> Solution {
    let known = problem.known_pairs();
    let rivals = problem.a().node_count().max(problem.b().node_count()) - known.len();
    let list = |i| {
        let trust = if known.partner_of_a(i).is_some() { 1.0 } else { trust };
        let chance = (1.0 - trust) / rivals.max(1) as f32;
        let lower =
            |own: &Candidate| Candidate { probability: trust * own.probability + chance, ..*own };
        Some(solution.candidates(i)?.iter().map(lower).collect())
    };
    match problem.a().nodes().map(list).collect() {
        Some(lists) => solution.with_candidates(lists),
        None => solution,
    }
}

/// The answer where one set is a single place, so that every pair is as likely as every other.
fn arbitrary(problem: &Problem, run: &Run) -> Solution {
    let known = problem.known_pairs();
    let free_a = problem.a().nodes().filter(|&i| known.partner_of_a(i).is_none());
    let free_b = problem.b().nodes().filter(|&a| known.partner_of_b(a).is_none());
    let mut matching = known.clone();
    free_a.zip(free_b).for_each(|(i, a)| _ = matching.try_pair(i, a));
    discounted(problem, Posterior::certain(matching).into_likeliest_solution(problem, run), 0.0)
}

/// Points in the same place, of which the same is known.
struct EqualPoints {
    order: Vec<Node>,
    spans: Vec<(usize, usize)>,
}

impl EqualPoints {
    fn new(side: &Graph, what_is_known: impl Fn(Node) -> (Option<Node>, u64)) -> Self {
        let key = |node: Node| {
            let mut place = [0; 3];
            let row =
                side.points().map(|points| points.index_axis_move(ndarray::Axis(0), node as usize));
            place
                .iter_mut()
                .zip(row.into_iter().flatten())
                .for_each(|(bits, x)| *bits = (x + 0.0).to_bits());
            (place, what_is_known(node))
        };
        let mut keyed: Vec<_> = side.nodes().map(|node| (key(node), node)).collect();
        keyed.sort_unstable();
        let (mut spans, mut start) = (vec![(0, 0); keyed.len()], 0);
        for class in keyed.chunk_by(|x, y| x.0 == y.0) {
            class.iter().for_each(|&(_, node)| spans[node as usize] = (start, start + class.len()));
            start += class.len();
        }
        Self { order: keyed.into_iter().map(|(_, node)| node).collect(), spans }
    }

    fn class_of(&self, node: Node) -> &[Node] {
        let (start, end) = self.spans[node as usize];
        &self.order[start..end]
    }
}
