//! Finds the few cycles that are best adopted together.

use crate::cycles::Cycle;

/// With at most this many cycles, a cluster may hold them all, as a mirror image does.
const FEW_CYCLES: usize = 200;

/// Else it may hold this many, which keeps the search linear.
const MOST_IN_CLUSTER: usize = 12;

/// Grows a cluster of cycles greedily, through losses too, and keeps its best stage (as Kernighan
/// and Lin do for graph cuts).
pub(crate) struct ClusterSearch {
    limit: usize,
    cluster: Vec<usize>,
    /// The cycles tied to the cluster and not in it.
    border: Vec<usize>,
    /// What the cluster adds to each cycle's change, if it has been reached.
    pull: Vec<Option<f32>>,
    /// Whether a cycle was in a large cluster, which it would only find again.
    is_spent: Vec<bool>,
}

impl ClusterSearch {
    pub(crate) fn new(cycles: usize) -> Self {
        let limit = if cycles <= FEW_CYCLES { cycles } else { MOST_IN_CLUSTER };
        Self {
            limit,
            cluster: Vec::new(),
            border: Vec::new(),
            pull: vec![None; cycles],
            is_spent: vec![false; cycles],
        }
    }

    /// The best cluster found that holds `seed`, and its change in log-probability; none if that is
    /// known already.
    pub(crate) fn best_with(&mut self, seed: usize, cycles: &[Cycle]) -> Option<(&[usize], f32)> {
        if cycles[seed].is_adopted || self.is_spent[seed] {
            return None;
        }
        self.cluster
            .drain(..)
            .chain(self.border.drain(..))
            .for_each(|cycle| self.pull[cycle] = None);
        self.border.push(seed);
        self.pull[seed] = Some(0.0);
        let (mut total, mut best) = (0.0, (0, f32::MIN));
        while self.cluster.len() < self.limit {
            let changes = self
                .border
                .iter()
                .map(|&cycle| cycles[cycle].change + self.pull[cycle].unwrap_or(0.0));
            // An untied cycle that is free to change would otherwise be taken first, and is not ours.
            let tied = changes.enumerate().filter(|&(place, _)| {
                self.cluster.is_empty() || self.pull[self.border[place]] > Some(0.0)
            });
            let Some((place, change)) = tied.max_by(|x, y| x.1.total_cmp(&y.1)) else { break };
            let next = self.border.swap_remove(place);
            self.cluster.push(next);
            total += change;
            if total > best.1 + 1e-3 {
                best = (self.cluster.len(), total);
            }
            for &(other, tie) in cycles[next].ties.iter().filter(|tie| !cycles[tie.0].is_adopted) {
                *self.pull[other].get_or_insert_with(|| {
                    self.border.push(other);
                    0.0
                }) += tie;
            }
        }
        let cluster = &self.cluster[..best.0];
        if cluster.len() > MOST_IN_CLUSTER {
            cluster.iter().for_each(|&cycle| self.is_spent[cycle] = true);
        }
        Some((cluster, best.1))
    }
}
