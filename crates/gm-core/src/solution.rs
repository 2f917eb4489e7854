//! What a matcher answers.

use crate::{Matching, Node, Problem, Run, Stop, edges_kept, most_edges_kept};

/// A possible partner of a node of A.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    /// The node of B.
    pub node: Node,
    /// The probability that the two are the same node.
    pub probability: f32,
}

/// What is proved about an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// No matching can keep more edges, or cost less where there are costs.
    Optimal,
    /// Another matching may be better.
    Unproved,
}

/// Something that the user should know before trusting the pairs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// The best matching found is no better than one between unrelated inputs.
    NoRealMatch,
    /// A quite different matching, such as a mirror image, explains the edges nearly as well. A
    /// few known pairs would settle it.
    RivalAnswer,
    /// One point set fits the other far better as its mirror image, which was not allowed.
    MirrorImage,
    /// Some knowledge agrees with the edges no better than chance, and was not used. The words name
    /// it: "the prior".
    UnusedKnowledge(String),
    /// The edges speak against this known pair. It is in the answer all the same.
    ContradictedPair {
        /// The node of A.
        a: Node,
        /// The node of B.
        b: Node,
    },
}

/// A matching, with what its method knows about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    matching: Matching,
    edges_kept: usize,
    bound: usize,
    /// Two bare point sets have no edges, so keeping them all proves nothing.
    is_about_edges: bool,
    stop: Stop,
    candidates: Option<Vec<Vec<Candidate>>>,
    approach: Option<&'static str>,
    findings: Vec<Finding>,
}

impl Solution {
    /// A pair with this confidence or more is called sure.
    pub const SURE: f32 = 0.9;

    /// Scores `matching`, and notes whether `run` was cut short.
    pub fn new(problem: &Problem, matching: Matching, run: &Run) -> Self {
        let edges_kept = edges_kept(problem.a(), problem.b(), &matching);
        let most = problem.a().edge_count().min(problem.b().edge_count());
        Self {
            matching,
            edges_kept,
            bound: if edges_kept == most {
                most
            } else {
                most_edges_kept(problem.a(), problem.b())
            },
            is_about_edges: most > 0 || problem.a().points().is_none(),
            stop: run.stop(),
            candidates: None,
            approach: None,
            findings: Vec::new(),
        }
    }

    /// Adds the likely partners of each node of A, likeliest first.
    pub fn with_candidates(self, candidates: Vec<Vec<Candidate>>) -> Self {
        assert_eq!(candidates.len(), self.matching.sizes().0, "one list for each node of A");
        Self { candidates: Some(candidates), ..self }
    }

    /// Names the way that the method chose for this input.
    pub fn with_approach(self, approach: &'static str) -> Self {
        Self { approach: Some(approach), ..self }
    }

    /// Lowers the bound, given a proof that no matching keeps more than `bound` edges.
    pub fn with_bound(self, bound: usize) -> Self {
        assert!(bound >= self.edges_kept, "the matching itself passes the bound");
        Self { bound: bound.min(self.bound), ..self }
    }

    /// Adds a finding.
    pub fn with_finding(mut self, finding: Finding) -> Self {
        self.findings.push(finding);
        self
    }

    /// Which node is which.
    pub fn matching(&self) -> &Matching {
        &self.matching
    }

    /// The number of edges of A that are mapped onto edges of B.
    pub fn edges_kept(&self) -> usize {
        self.edges_kept
    }

    /// No matching keeps more edges than this, with or without the known pairs.
    pub fn bound(&self) -> usize {
        self.bound
    }

    /// What is proved.
    pub fn status(&self) -> Status {
        if self.is_about_edges && self.edges_kept == self.bound {
            Status::Optimal
        } else {
            Status::Unproved
        }
    }

    /// Why the run ended.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The likely partners of the node `a` of A, likeliest first, if the method has probabilities.
    pub fn candidates(&self, a: Node) -> Option<&[Candidate]> {
        Some(&self.candidates.as_ref()?[a as usize])
    }

    /// The probability that the partner given to `a` is right, if it has one and the method has
    /// probabilities.
    pub fn confidence(&self, a: Node) -> Option<f32> {
        let partner = self.matching.partner_of_a(a)?;
        let listed = self.candidates(a)?.iter().find(|candidate| candidate.node == partner);
        Some(listed.map_or(0.0, |candidate| candidate.probability))
    }

    /// The number of pairs with confidence [`Self::SURE`] or more, if the method has probabilities.
    pub fn sure_pairs(&self) -> Option<usize> {
        self.candidates.as_ref()?;
        let confidences = self.matching.pairs().filter_map(|(a, _)| self.confidence(a));
        Some(confidences.filter(|&confidence| confidence >= Self::SURE).count())
    }

    /// The way that the method chose for this input, if it has several.
    pub fn approach(&self) -> Option<&'static str> {
        self.approach
    }

    /// What the user should know before trusting the pairs.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The known pairs that the edges speak against.
    pub fn contradicted_pairs(&self) -> impl Iterator<Item = (Node, Node)> + Clone {
        self.findings.iter().filter_map(|finding| match *finding {
            Finding::ContradictedPair { a, b } => Some((a, b)),
            _ => None,
        })
    }

    /// The names of the knowledge that was not used, since it says nothing.
    pub fn unused_knowledge(&self) -> impl Iterator<Item = &str> {
        self.findings.iter().filter_map(|finding| match finding {
            Finding::UnusedKnowledge(name) => Some(name.as_str()),
            _ => None,
        })
    }
}
