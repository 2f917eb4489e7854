//! An answer as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use gm_core::{Finding, Problem, Solution, Status, Stop};
use serde::{Serialize, Serializer};

use crate::answer::{rounded, rows};

/// What JSON calls a status.
pub fn status_word(status: Status) -> &'static str {
    if status == Status::Optimal { "optimal" } else { "unproved" }
}

/// What JSON documents call the reason for which a run ended.
pub fn stop_word(stop: Stop) -> &'static str {
    match stop {
        Stop::Finished => "finished",
        Stop::TimeLimit => "time_limit",
        _ => "cancelled",
    }
}

/// Other partners less likely than this are left out of the JSON, unless they rival the answer.
const LEAST_ALTERNATIVE: f32 = 0.01;

#[derive(Serialize)]
struct Document<'s, T> {
    edges_kept: usize,
    bound: usize,
    status: &'static str,
    stop: &'static str,
    approach: Option<&'static str>,
    sure_pairs: Option<usize>,
    no_real_match: bool,
    rival_answer: bool,
    mirror_image: bool,
    contradicted_pairs: Vec<NamedPair<'s>>,
    unused_knowledge: Vec<&'s str>,
    #[serde(flatten)]
    more: T,
    #[serde(serialize_with = "serialize_pairs")]
    pairs: (&'s Problem<'s>, &'s Solution),
}

#[derive(Serialize)]
struct NamedPair<'s> {
    a: Cow<'s, str>,
    b: Cow<'s, str>,
}

#[derive(Serialize)]
struct Pair<'s> {
    a: Option<Cow<'s, str>>,
    b: Option<Cow<'s, str>>,
    confidence: Option<f32>,
    alternatives: Vec<Alternative<'s>>,
}

#[derive(Serialize)]
struct Alternative<'s> {
    b: Cow<'s, str>,
    probability: f32,
}

fn serialize_pairs<S: Serializer>(
    &(problem, solution): &(&Problem, &Solution),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rows(solution.matching()).map(|(a, b)| {
        let confidence = a.and_then(|a| solution.confidence(a));
        let least = confidence.map_or(LEAST_ALTERNATIVE, |own| LEAST_ALTERNATIVE.min(own / 2.0));
        let candidates = a.and_then(|a| solution.candidates(a)).unwrap_or_default();
        let others =
            candidates.iter().filter(|other| Some(other.node) != b && other.probability >= least);
        let alternatives = others.map(|other| Alternative {
            b: problem.b().name(other.node),
            probability: rounded(other.probability),
        });
        Pair {
            a: a.map(|a| problem.a().name(a)),
            b: b.map(|b| problem.b().name(b)),
            confidence: confidence.map(rounded),
            alternatives: alternatives.collect(),
        }
    }))
}

/// Writes one JSON document: the solution, the keys of the map or struct `more`, and the rows of
/// [`write_table`](crate::write_table) as `pairs`, each with the other likely partners of its node of A.
pub fn write_json(
    mut out: impl Write,
    problem: &Problem,
    solution: &Solution,
    more: impl Serialize,
) -> io::Result<()> {
    let named = |(a, b)| NamedPair { a: problem.a().name(a), b: problem.b().name(b) };
    let document = Document {
        edges_kept: solution.edges_kept(),
        bound: solution.bound(),
        status: status_word(solution.status()),
        stop: stop_word(solution.stop()),
        approach: solution.approach(),
        sure_pairs: solution.sure_pairs(),
        no_real_match: solution.findings().contains(&Finding::NoRealMatch),
        rival_answer: solution.findings().contains(&Finding::RivalAnswer),
        mirror_image: solution.findings().contains(&Finding::MirrorImage),
        contradicted_pairs: solution.contradicted_pairs().map(named).collect(),
        unused_knowledge: solution.unused_knowledge().collect(),
        more,
        pairs: (problem, solution),
    };
    serde_json::to_writer(&mut out, &document)?;
    writeln!(out)
}
