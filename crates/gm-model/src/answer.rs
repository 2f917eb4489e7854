//! From the probabilities of pairs to the answer.

use gm_assign::SparseCosts;
use gm_core::{Candidate, Matching, Node, Problem, Result, Run, Solution};

use crate::Posterior;
use crate::posterior::{LEAST_LISTED, MOST_LISTED, add};

/// What a pair of the likeliest whole matching counts extra. Pairs chosen one by one can mix rival
/// answers into one that keeps few edges; more prevents that, and costs expected right pairs.
const WHOLE_ANSWER_BONUS: f32 = 0.1;

impl Posterior {
    /// The matching with the most pairs expected right, and each node's likely partners.
    pub fn into_solution(mut self, problem: &Problem, run: &Run) -> Result<Solution> {
        if self.candidates.is_empty() {
            return Ok(self.into_likeliest_solution(problem, run));
        }
        self.forbid(problem);
        let matching = self.rounded()?;
        Ok(self.solution_with(matching, problem, run))
    }

    /// The likeliest whole matching, and each node's likely partners.
    pub fn into_likeliest_solution(mut self, problem: &Problem, run: &Run) -> Solution {
        self.forbid(problem);
        let matching = self.likeliest().clone();
        self.solution_with(matching, problem, run)
    }

    fn rounded(&self) -> Result<Matching> {
        let (nodes_a, nodes_b) = self.likeliest().sizes();
        // A node of the smaller graph stays unmatched if it more likely has no partner than one.
        let [of_a, of_b] = &self.has_partner;
        let is_wanted = |i: Node, a: Node| if nodes_a <= nodes_b { of_a[i as usize] } else { of_b[a as usize] } >= 0.5;
        let mut costs = SparseCosts::new(nodes_b);
        let mut row = Vec::new();
        for (list, i) in self.candidates.iter().zip(0..) {
            row.clone_from(list);
            if let Some(a) = self.likeliest().partner_of_a(i) {
                add(&mut row, a, WHOLE_ANSWER_BONUS);
            }
            let wanted = row.iter().filter(|candidate| is_wanted(i, candidate.node));
            costs.push_row(
                wanted.map(|candidate| (candidate.node, -f64::from(candidate.probability))),
                0.0,
            )?;
        }
        costs.minimise()
    }

    fn solution_with(mut self, matching: Matching, problem: &Problem, run: &Run) -> Solution {
        if self.candidates.is_empty() {
            return Solution::new(problem, matching, run);
        }
        for (i, node) in problem.known_pairs().pairs() {
            self.candidates[i as usize] = vec![Candidate { node, probability: 1.0 }];
        }
        for (list, i) in self.candidates.iter_mut().zip(0..) {
            list.iter_mut().for_each(|listed| listed.probability = listed.probability.min(1.0));
            list.sort_unstable_by(|x, y| {
                y.probability.total_cmp(&x.probability).then(x.node.cmp(&y.node))
            });
            let mut place = 0;
            list.retain(|listed| {
                place += 1;
                (place <= MOST_LISTED && listed.probability >= LEAST_LISTED)
                    || matching.partner_of_a(i) == Some(listed.node)
            });
        }
        let solution = Solution::new(problem, matching, run).with_candidates(self.candidates);
        self.findings.into_iter().fold(solution, Solution::with_finding)
    }
}
