//! The rows of the page's table.

use std::borrow::Cow;
use std::collections::HashSet;

use serde::Serialize;

use crate::Report;
use crate::scene::{Scene, Slot};

/// More rows make a larger page that is slower to open.
const MOST_ROWS: usize = 10_000;
const MOST_ALTERNATIVES: usize = 5;
const MOST_SUPPORTERS: usize = 12;

type Name<'r> = Option<Cow<'r, str>>;

#[derive(Serialize)]
pub(super) struct Row<'r> {
    a: Name<'r>,
    b: Name<'r>,
    confidence: Option<f32>,
    remark: Option<&'static str>,
    kept: usize,
    lost: usize,
    new: usize,
    alternatives: Vec<(Cow<'r, str>, f32)>,
    /// The first of the pairs that a kept edge joins to this one.
    supporters: Vec<[Name<'r>; 2]>,
    supporter_count: usize,
}

/// The rows, of which the first are those of the scene, and a sentence on which they are.
pub(super) fn of<'r>(report: &Report<'r>, scene: &Scene<'r>) -> (Vec<Row<'r>>, String) {
    let (sides, solution) = (scene.sides, report.solution);
    let contradicted = solution.contradicted_pairs().map(|(a, b)| [Some(a), Some(b)]);
    let doubted: HashSet<_> = contradicted.clone().collect();
    let confidence = |slot: &Slot| solution.confidence(slot[0]?);
    let mut doubtful: Vec<_> =
        sides.slots().filter_map(|slot| Some((confidence(&slot)?, slot))).collect();
    doubtful.sort_by(|x, y| x.0.total_cmp(&y.0));
    let doubtful = doubtful.into_iter().take(MOST_ROWS / 2).map(|pair| pair.1);
    let all = sides.slot_count();
    let step = if all <= MOST_ROWS { 1 } else { all.div_ceil(MOST_ROWS / 3) };

    let mut seen = HashSet::new();
    let slots = scene.slots.iter().copied().chain(contradicted).chain(doubtful);
    let slots = slots.chain(sides.slots().step_by(step)).filter(|&slot| seen.insert(slot));
    let rows = slots.take(MOST_ROWS).map(|slot| {
        let is_known = slot[0].and_then(|a| report.problem.known_pairs().partner_of_a(a)).is_some();
        let remark = match doubted.contains(&slot) {
            true => Some("known, but contradicted"),
            false => is_known.then_some("known"),
        };
        Row { remark, ..row(report, scene, slot) }
    });
    let rows: Vec<_> = rows.collect();
    let caption = match rows.len() {
        shown if shown == all => String::new(),
        shown => format!(
            "This table holds {shown} of the {all} rows: those in the picture, the least sure \
             pairs, and an even sample of the rest."
        ),
    };
    (rows, caption)
}

fn row<'r>(report: &Report<'r>, scene: &Scene<'r>, slot: Slot) -> Row<'r> {
    let (sides, solution) = (scene.sides, report.solution);
    let names = |slot: Slot| [0, 1].map(|side| Some(sides.graphs[side].name(slot[side]?)));
    let kept: Vec<_> = sides.edges(slot, 0).filter(|&[from, to]| sides.is_kept(from, to)).collect();
    let [lost, new] = [0, 1].map(|side| sides.edges(slot, side).count() - kept.len());
    let mut seen = HashSet::from([slot]);
    let supporters: Vec<_> = kept.iter().flatten().filter(|&&end| seen.insert(end)).collect();
    let candidates = slot[0].and_then(|a| solution.candidates(a)).unwrap_or_default().iter();
    let others = candidates.filter(|other| Some(other.node) != slot[1]).take(MOST_ALTERNATIVES);
    let [a, b] = names(slot);
    Row {
        a,
        b,
        confidence: slot[0].and_then(|a| solution.confidence(a)),
        remark: None,
        kept: kept.len(),
        lost,
        new,
        alternatives: others
            .map(|other| (sides.graphs[1].name(other.node), other.probability))
            .collect(),
        supporters: supporters.iter().take(MOST_SUPPORTERS).map(|&&other| names(other)).collect(),
        supporter_count: supporters.len(),
    }
}
