//! Nodes that no data can tell apart share their probabilities equally.

use gm_core::{Candidate, Node};

/// For a node of one graph: the nodes that its symmetries exchange with it, in rising order.
pub type ClassOf<'c> = &'c (dyn Fn(Node) -> &'c [Node] + Sync);

/// Replaces each probability by the mean over the pairs that symmetry makes equal to it, and lists
/// up to `most` of those pairs that were not listed.
pub(crate) fn spread(candidates: &mut [Vec<Candidate>], [of_a, of_b]: [ClassOf; 2], most: usize) {
    let mut masses: Vec<(u32, f64)> = Vec::new();
    let mut fresh = Vec::new();
    // A class goes by its first node.
    for ours in (0..candidates.len() as Node).filter(|&i| of_a(i)[0] == i).map(of_a) {
        if ours.len() == 1
            && candidates[ours[0] as usize].iter().all(|listed| of_b(listed.node).len() == 1)
        {
            continue;
        }
        masses.clear();
        let listed = ours.iter().flat_map(|&i| &candidates[i as usize]);
        masses.extend(listed.map(|listed| (of_b(listed.node)[0], f64::from(listed.probability))));
        masses.sort_by_key(|mass| mass.0);
        masses.dedup_by(|later, first| {
            later.0 == first.0 && {
                first.1 += later.1;
                true
            }
        });
        let mean =
            |(class, mass): (u32, f64)| (mass / (ours.len() * of_b(class).len()) as f64) as f32;

        fresh.clear();
        for &mass in &masses {
            let theirs = of_b(mass.0).iter().take(most);
            fresh.extend(theirs.map(|&node| Candidate { node, probability: mean(mass) }));
        }
        fresh.retain(|candidate| candidate.probability >= crate::posterior::LEAST_LISTED);
        fresh.sort_by(|x, y| y.probability.total_cmp(&x.probability));
        fresh.truncate(most);
        for &i in ours {
            let list = &mut candidates[i as usize];
            for candidate in list.iter_mut() {
                let class = of_b(candidate.node)[0];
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
