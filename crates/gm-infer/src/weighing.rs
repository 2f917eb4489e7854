//! Learns how far to trust the user's knowledge, and matches with it.
//!
//! An answer that used a clue agrees with that clue, even if it is noise. So the edges are matched
//! alone first, and their sure pairs are the witnesses against which each claim is weighed.

use std::sync::Arc;

use gm_core::{Finding, Matching, Problem, Result, Run, Solution};
use gm_model::{Claims, ENOUGH_WITNESSES, Kind, Knowledge};

/// An answer that overturns the witnesses is heard if it keeps this share of their answer's edges.
const NEARLY_AS_MANY_EDGES: f64 = 0.85;

/// A problem, with the knowledge that one pass over it uses.
pub(crate) struct Pass<'p> {
    pub(crate) problem: &'p Problem<'p>,
    pub(crate) kinds: &'p [Kind<'p>],
    pub(crate) knowledge: Arc<Knowledge>,
    /// The answer of the edges alone, once there is one.
    pub(crate) earlier: Option<&'p Matching>,
}

pub(crate) fn solve(
    problem: &Problem,
    solve: impl Fn(&Pass) -> Result<Solution>,
    run: &Run,
) -> Result<Solution> {
    let knowledge = Arc::new(Knowledge::forbidding(problem));
    let plain = solve(&Pass { problem, kinds: &[], knowledge, earlier: None })?;
    if run.should_stop() {
        return Ok(plain);
    }
    let claims = Claims::of(problem)?;
    if claims.is_empty() {
        return Ok(plain);
    }
    let weighed = |witnesses: &Matching| {
        run.report("weighing what is known", 0, 1);
        Arc::new(claims.weighed(witnesses, run))
    };
    let solve_with = |knowledge: &Arc<Knowledge>| {
        let (kinds, earlier) = (claims.kinds(knowledge), Some(plain.matching()));
        let solution = match knowledge.has_claims() && !run.should_stop() {
            true => solve(&Pass { problem, kinds, knowledge: knowledge.clone(), earlier })?,
            false => plain.clone(),
        };
        let unused = knowledge.dismissed().iter().cloned().map(Finding::UnusedKnowledge);
        Ok::<_, gm_core::Error>(unused.fold(solution, Solution::with_finding))
    };

    let witnesses = sure_pairs(&plain);
    let knowledge = weighed(&witnesses);
    let are_enough = |sure: &Matching| sure.len() >= ENOUGH_WITNESSES + problem.known_pairs().len();
    let has_few = !are_enough(&witnesses);
    let solution = if has_few || !knowledge.dismissed().is_empty() {
        // The edges alone may have found nothing, or a mirror image that the knowledge would mend.
        let nobody = Matching::empty(problem.a().node_count(), problem.b().node_count());
        let trusting = solve_with(&if has_few { knowledge.clone() } else { weighed(&nobody) })?;
        let others = sure_pairs(&trusting);
        let confirmed = witnesses.pairs().filter(|&(i, a)| others.partner_of_a(i) == Some(a));
        let overturns = 2 * confirmed.count() < witnesses.len()
            && trusting.edges_kept() as f64 >= NEARLY_AS_MANY_EDGES * plain.edges_kept() as f64;
        if are_enough(&others) && (has_few || overturns) {
            solve_with(&weighed(&others))?
        } else if has_few {
            trusting
        } else {
            solve_with(&knowledge)?
        }
    } else {
        solve_with(&knowledge)?
    };
    if run.should_stop() {
        // A finished answer is better than the beginning of a better one.
        return Ok(Solution::new(problem, plain.matching().clone(), run));
    }
    Ok(solution)
}

/// Beside a mirror image, the pairs that would be sure without it. They still show noise to be noise.
fn sure_pairs(solution: &Solution) -> Matching {
    let has_rival = solution.findings().contains(&Finding::RivalAnswer);
    let least = if has_rival { Solution::SURE / 2.0 } else { Solution::SURE };
    let mut sure = solution.matching().clone();
    for (i, _) in solution.matching().pairs() {
        if solution.confidence(i).is_none_or(|confidence| confidence < least) {
            sure.unpair(i);
        }
    }
    sure
}
