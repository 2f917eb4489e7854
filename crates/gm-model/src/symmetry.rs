//! Nodes that no data can tell apart share their probabilities equally.

use gm_core::{Candidate, Node};

/// The nodes of one graph, grouped by the symmetries that exchange them.
pub struct Classes {
    class_of: Vec<u32>,
    /// The nodes of class `c` are `members[starts[c]..starts[c + 1]]`.
    starts: Vec<usize>,
    members: Vec<Node>,
}

impl Classes {
    /// From a label for each node, equal within a class.
    pub fn from_labels<T: Ord>(labels: &[T]) -> Self {
        let mut members: Vec<Node> = (0..labels.len() as Node).collect();
        members.sort_by_key(|&node| &labels[node as usize]);
        let (mut class_of, mut starts) = (vec![0; labels.len()], vec![0]);
        for (class, nodes) in
            members.chunk_by(|&x, &y| labels[x as usize] == labels[y as usize]).enumerate()
        {
            nodes.iter().for_each(|&node| class_of[node as usize] = class as u32);
            starts.push(starts[class] + nodes.len());
        }
        Self { class_of, starts, members }
    }

    fn members(&self, class: u32) -> &[Node] {
        &self.members[self.starts[class as usize]..self.starts[class as usize + 1]]
    }
}

/// Replaces each probability by the mean over the pairs that symmetry makes equal to it, and lists
/// up to `most` of those pairs that were not listed.
pub(crate) fn spread(candidates: &mut [Vec<Candidate>], [of_a, of_b]: &[Classes; 2], most: usize) {
    let mut masses: Vec<(u32, f64)> = Vec::new();
    let mut fresh = Vec::new();
    for ours in (0..of_a.starts.len() as u32 - 1).map(|class| of_a.members(class)) {
        masses.clear();
        let listed = ours.iter().flat_map(|&i| &candidates[i as usize]);
        masses
            .extend(listed.map(|listed| {
                (of_b.class_of[listed.node as usize], f64::from(listed.probability))
            }));
        masses.sort_by_key(|mass| mass.0);
        masses.dedup_by(|later, first| {
            later.0 == first.0 && {
                first.1 += later.1;
                true
            }
        });
        let mean = |(class, mass): (u32, f64)| {
            (mass / (ours.len() * of_b.members(class).len()) as f64) as f32
        };

        fresh.clear();
        for &mass in &masses {
            let theirs = of_b.members(mass.0).iter().take(most);
            fresh.extend(theirs.map(|&node| Candidate { node, probability: mean(mass) }));
        }
        fresh.retain(|candidate| candidate.probability >= crate::posterior::LEAST_LISTED);
        fresh.sort_by(|x, y| y.probability.total_cmp(&x.probability));
        fresh.truncate(most);
        for &i in ours {
            let list = &mut candidates[i as usize];
            for candidate in list.iter_mut() {
                let class = of_b.class_of[candidate.node as usize];
                candidate.probability = mean(masses[masses.partition_point(|mass| mass.0 < class)]);
            }
            for &candidate in &fresh {
                if list.iter().all(|listed| listed.node != candidate.node) {
                    list.push(candidate);
                }
            }
        }
    }
}
