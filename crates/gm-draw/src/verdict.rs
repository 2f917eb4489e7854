//! An answer in plain words.

use gm_core::{Finding, Graph, Problem, Solution, Stop};

/// More contradicted pairs than this are counted and not named.
const MOST_NAMED_PAIRS: usize = 50;

/// What an answer amounts to. Each part is a whole sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// How far to trust the answer.
    pub headline: &'static str,
    /// The pairs and edges in numbers, and why the run stopped if it was cut short.
    pub facts: Vec<String>,
    /// What to know before trusting the pairs.
    pub warnings: Vec<String>,
}

impl Verdict {
    /// Puts `solution` into words.
    pub fn new(problem: &Problem, solution: &Solution) -> Self {
        let (facts, warnings) = (facts(problem, solution), warnings(problem, solution));
        Self { headline: headline(solution), facts, warnings }
    }
}

fn headline(solution: &Solution) -> &'static str {
    let pairs = solution.matching().len();
    match solution.sure_pairs() {
        _ if solution.findings().contains(&Finding::NoRealMatch) => "No real match was found.",
        _ if pairs == 0 => "No node has a partner.",
        None => "These pairs come without a confidence.",
        Some(0) => "No pair is sure.",
        Some(sure) if sure == pairs => "Every pair is sure.",
        Some(sure) if 10 * sure >= 9 * pairs => "Nearly every pair is sure.",
        Some(sure) if 2 * sure > pairs => "Most pairs are sure.",
        Some(_) => "Only some pairs are sure.",
    }
}

fn facts(problem: &Problem, solution: &Solution) -> Vec<String> {
    let (a, b, pairs) = (problem.a(), problem.b(), solution.matching().len());
    let mut counts = vec![format!("Matched {}", counted(pairs, "pair"))];
    if !problem.known_pairs().is_empty() {
        counts.push(format!("{} known", problem.known_pairs().len()));
    }
    if let Some(sure) = solution.sure_pairs() {
        counts.push(format!("{sure} sure (confidence {} or more)", Solution::SURE));
    }
    let mut facts = vec![counts.join(", ") + "."];
    let (left_a, left_b) = (a.node_count() - pairs, b.node_count() - pairs);
    if left_a + left_b > 0 {
        facts.push(format!(
            "Without a partner: {left_a} in the first graph, {left_b} in the second."
        ));
    }

    let most = a.edge_count().min(b.edge_count());
    let kept = solution.edges_kept();
    // Rounded down, so that 100% means every edge.
    if let Some(per_mille) = (1000 * kept).checked_div(most) {
        let percent = per_mille as f64 / 10.0;
        let proof = match solution.bound() {
            bound if bound == kept => "; no matching keeps more".into(),
            bound if bound < most => format!("; no matching keeps more than {bound}"),
            _ => String::new(),
        };
        facts.push(format!("Kept {kept} of {} ({percent}%){proof}.", counted(most, "edge")));
    }
    facts.extend(describe_stop(solution.stop()).map(String::from));
    facts
}

fn warnings(problem: &Problem, solution: &Solution) -> Vec<String> {
    let (mut warnings, mut contradicted) = (Vec::new(), 0);
    for finding in solution.findings() {
        warnings.push(match *finding {
            Finding::ContradictedPair { a, b } => {
                contradicted += 1;
                if contradicted > MOST_NAMED_PAIRS {
                    continue;
                }
                let (a, b) = (problem.a().name(a), problem.b().name(b));
                format!("The edges contradict the known pair of `{a}` and `{b}`; it was kept.")
            }
            Finding::NoRealMatch => {
                "There is no real match: unrelated inputs would match as well.".into()
            }
            Finding::RivalAnswer => "A quite different matching, such as a mirror image, fits \
                                     nearly as well; a few known pairs would settle it."
                .into(),
            Finding::MirrorImage => {
                "One set looks like a mirror image of the other; try --set mirror=true.".into()
            }
            Finding::UnusedKnowledge(ref name) => {
                format!(
                    "No use was made of {name}, which agrees with the edges no better than chance."
                )
            }
            _ => "The method doubts its answer.".into(),
        });
    }
    if contradicted > MOST_NAMED_PAIRS {
        let more = counted(contradicted - MOST_NAMED_PAIRS, "more known pair");
        warnings.push(format!("The edges contradict {more}; the JSON lists them all."));
    }
    warnings
}

/// A graph in a line: `34 nodes, 78 edges, undirected`.
pub fn describe(graph: &Graph) -> String {
    let mut parts = match graph.points() {
        Some(points) => {
            vec![format!("{} in {}D", counted(points.nrows(), "point"), points.ncols())]
        }
        None => vec![
            counted(graph.node_count(), "node"),
            counted(graph.edge_count(), "edge"),
            if graph.is_directed() { "directed" } else { "undirected" }.into(),
        ],
    };
    parts.extend(graph.is_weighted().then(|| "weighted".into()));
    let more = [(graph.layers().len(), "layer"), (graph.attributes().len(), "attribute")];
    parts.extend(more.iter().filter(|part| part.0 > 0).map(|&(count, noun)| counted(count, noun)));
    parts.join(", ")
}

/// A sentence on a run that was cut short.
pub fn describe_stop(stop: Stop) -> Option<&'static str> {
    match stop {
        Stop::Finished => None,
        Stop::TimeLimit => Some("Stopped at the time limit, with the best answer so far."),
        _ => Some("Stopped by Ctrl-C, with the best answer so far."),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
