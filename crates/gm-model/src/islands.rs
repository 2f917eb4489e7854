//! Small components, and the doubt about each. Any two small sparse graphs share most of their
//! edges, so the model, which compares with arbitrary pairs of nodes, believes every placement.

use std::cmp::Reverse;

use gm_core::{Candidate, Matching, Node};

use crate::Network;
use crate::chain::Chain;
use crate::chance::probability;

/// Smaller components are mostly symmetric, and larger ones need anchors.
const SIZES: std::ops::RangeInclusive<usize> = 3..=1000;

/// A component with more than one in this many of the nodes is a mainland.
const LEAST_PARTS: usize = 4;

/// The share of its edges that the best of many wrong places loses, at least.
const LOSS_BY_CHANCE: f32 = 0.25;

/// The log-odds that an island is in its right place, before its edges are looked at.
const LOG_ODDS_OF_RIGHT_PLACE: f32 = 2.5;

/// The share of the islands' nodes that are taken to be rightly placed, to learn the usual loss.
const BEST_SHARE: f32 = 0.8;

pub(crate) fn find(network: &Network, known: &Matching) -> Vec<Vec<Node>> {
    let mut is_seen = vec![false; network.node_count()];
    let mut islands = Vec::new();
    for first in network.nodes() {
        if std::mem::replace(&mut is_seen[first as usize], true) {
            continue;
        }
        let (mut nodes, mut next) = (vec![first], 0);
        while let Some(&i) = nodes.get(next) {
            let ends = network.links(i).iter().map(|link| link.node);
            nodes.extend(ends.filter(|&j| !std::mem::replace(&mut is_seen[j as usize], true)));
            next += 1;
        }
        if SIZES.contains(&nodes.len())
            && nodes.len() * LEAST_PARTS <= is_seen.len()
            && nodes.iter().all(|&i| known.partner_of_a(i).is_none())
        {
            nodes.sort_by_key(|&i| Reverse(network.degree(i)));
            islands.push(nodes);
        }
    }
    islands
}

/// Lowers the probabilities on each island that loses more links than rightly placed ones do.
pub(crate) fn discount(answer: &mut Chain, candidates: &mut [Vec<Candidate>]) {
    let Chain { model, noise, matching, scorer, .. } = answer;
    let mut counted: Vec<_> = model
        .islands()
        .iter()
        .map(|island| {
            let (mut kept, mut all) = (0, 0);
            for &i in island {
                all += model.a.degree(i);
                let Some(a) = matching.partner_of_a(i) else { continue };
                all += model.b.degree(a);
                kept += 2 * scorer.links_kept(matching, i, a);
            }
            // Each edge is met from both its ends.
            ([kept as f32 / 4.0, (all - kept) as f32 / 2.0], island)
        })
        .collect();
    let loss = |[kept, lost]: [f32; 2]| (lost + 0.1) / (kept + lost + 1.0);
    counted.sort_by(|x, y| loss(x.0).total_cmp(&loss(y.0)));
    let best = &counted[..(counted.len() as f32 * BEST_SHARE) as usize];
    let of_islands = loss([0, 1].map(|k| best.iter().map(|island| island.0[k]).sum()));
    let of_all = 2.0 - gm_simd::sum(&noise.survival());
    let on_islands: usize = counted.iter().map(|island| island.1.len()).sum();
    let usual =
        if 2 * on_islands > model.a.node_count() { of_islands } else { of_all }.clamp(0.04, 0.4);
    let by_chance = LOSS_BY_CHANCE.max(1.5 * usual);
    for ([kept, lost], island) in counted {
        let log_odds = LOG_ODDS_OF_RIGHT_PLACE
            + kept * ((1.0 - usual) / (1.0 - by_chance)).ln()
            + lost * (usual / by_chance).ln();
        let share = probability(log_odds).max(0.05);
        for &i in island {
            candidates[i as usize].iter_mut().for_each(|listed| listed.probability *= share);
        }
    }
}
