//! An answer as a table or as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use gm_core::{Finding, Matching, Node, Problem, Solution, Status, Stop};
use serde::{Serialize, Serializer};

use crate::table::is_comment;

/// How the cells of a table are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableStyle {
    /// Parted by tabs.
    Tsv,
    /// Parted by commas. A name that a spreadsheet would run as a formula gets a leading `'`.
    Csv,
}

impl TableStyle {
    pub(crate) fn separator(self) -> char {
        if self == Self::Csv { ',' } else { '\t' }
    }

    /// Writes one line of a table, with each cell quoted and guarded as a name is.
    pub fn write_row(
        self,
        out: &mut impl Write,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> io::Result<()> {
        let cells = cells.into_iter().map(|cell| self.escaped(cell.as_ref().into()).into_owned());
        writeln!(out, "{}", cells.collect::<Vec<_>>().join(&self.separator().to_string()))
    }

    /// Writes `name` and the separator after it.
    pub(crate) fn write_cell(self, out: &mut impl Write, name: Cow<str>) -> io::Result<()> {
        out.write_all(self.escaped(name).as_bytes())?;
        out.write_all(&[self.separator() as u8])
    }

    fn escaped(self, mut name: Cow<str>) -> Cow<str> {
        if self == Self::Csv && is_formula(&name) {
            name = format!("'{name}").into();
        }
        if name.contains([self.separator(), '"', '\n', '\r']) || is_comment(&name) {
            name = format!("\"{}\"", name.replace('"', "\"\"")).into();
        }
        name
    }
}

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

/// Every node of A with its partner, then the nodes of B that have none.
pub(crate) fn rows(matching: &Matching) -> impl Iterator<Item = (Option<Node>, Option<Node>)> {
    let (nodes_a, nodes_b) = matching.sizes();
    let left_over = (0..nodes_b as Node).filter(|&b| matching.partner_of_b(b).is_none());
    let of_a = (0..nodes_a as Node).map(|a| (Some(a), matching.partner_of_a(a)));
    of_a.chain(left_over.map(|b| (None, Some(b))))
}

/// Four decimals, rounded down so that no pair becomes sure by rounding.
fn rounded(probability: f32) -> f32 {
    (probability * 1e4).floor() / 1e4
}

/// Writes the columns `a`, `b` and `confidence`, with a row for every node of both graphs.
pub fn write_table(
    mut out: impl Write,
    problem: &Problem,
    solution: &Solution,
    style: TableStyle,
) -> io::Result<()> {
    let separator = style.separator();
    writeln!(out, "a{separator}b{separator}confidence")?;
    for (a, b) in rows(solution.matching()) {
        for (graph, node) in [(problem.a(), a), (problem.b(), b)] {
            style.write_cell(&mut out, node.map_or("".into(), |node| graph.name(node)))?;
        }
        match a.and_then(|a| solution.confidence(a)) {
            Some(confidence) => writeln!(out, "{}", rounded(confidence))?,
            None => writeln!(out)?,
        }
    }
    Ok(())
}

/// A name that already has the guard gets another, so that taking one off is always right.
fn is_formula(name: &str) -> bool {
    name.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

pub(crate) fn without_formula_guard(cell: &str) -> Option<&str> {
    cell.strip_prefix('\'').filter(|name| is_formula(name))
}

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
/// [`write_table`] as `pairs`, each with the other likely partners of its node of A.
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
