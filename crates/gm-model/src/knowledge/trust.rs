//! Learns what each grade of a clue is worth, from pairs that the edges alone make sure of. This is
//! record linkage as Fellegi and Sunter (1969) do it.

use gm_core::{Node, Random};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::clue::{Clue, OCTAVES};

/// From this many witnesses on, a clue can be shown to be noise.
pub const ENOUGH_WITNESSES: usize = 20;

/// Face value counts as this many witnesses.
const IMAGINED_WITNESSES: f32 = 4.0;

/// At face value, the odds on an equal value against an unequal one that is as close.
const ODDS_ON_EQUALITY: f32 = 20.0;

/// At face value, the share of true pairs on which a clue is no better than chance.
const OUTLIERS: f32 = 0.03;

/// A clue is noise unless its witnesses are closer than chance by this many standard errors.
const LEAST_SIGNIFICANCE: f32 = 3.5;

/// Arbitrary pairs that are graded, at most. More measure rarer grades.
const MOST_ARBITRARY_PAIRS: usize = 100_000;

/// Witnesses, and rivals for each, from which the overlap between clues is measured.
const CONTESTS: (usize, usize) = (200, 500);

const GRADES: usize = 2 * OCTAVES;

/// For each grade, the log of how much more often true pairs have it than arbitrary ones.
#[derive(Clone, Debug)]
pub(super) struct Worth([f32; GRADES + 1]);

impl Worth {
    /// None if the `witnesses` show the clue to be noise.
    pub(super) fn learn(
        clue: &Clue,
        witnesses: &[(Node, Node)],
        sizes: [usize; 2],
        random: &mut Random,
    ) -> Option<Self> {
        let (seen, count) = shares(witnesses.iter().filter_map(|&(i, a)| clue.grade(i, a)));
        let has_enough = count >= ENOUGH_WITNESSES as f32;
        let arbitrary = (0..MOST_ARBITRARY_PAIRS.min(50 * sizes[0] * sizes[1])).filter_map(|_| {
            // Witnesses are mostly hubs, whose values may be unusual.
            let witness = witnesses.choose(random).filter(|_| has_enough);
            let i = witness.map_or_else(|| random.random_range(0..sizes[0] as Node), |pair| pair.0);
            clue.grade(i, random.random_range(0..sizes[1] as Node))
        });
        let (by_chance, sampled) = shares(arbitrary);
        let face: [f32; GRADES] = std::array::from_fn(|grade| {
            ((grade % OCTAVES) as f32).exp2() * if grade < OCTAVES { 1.0 } else { ODDS_ON_EQUALITY }
        });
        if sampled == 0.0
            || (has_enough && significance(&seen, &by_chance, &face, count) < LEAST_SIGNIFICANCE)
        {
            return None;
        }

        let scale = (1.0 - OUTLIERS) / gm_simd::dot(&by_chance, &face);
        let mut worth = [0.0; GRADES + 1];
        for half in [0, OCTAVES] {
            // Closer is never worse.
            let mut highest = f32::MIN;
            for grade in half..half + OCTAVES {
                let unsampled = (0.5 / sampled).min((-((grade - half) as f32)).exp2());
                let learned = count * seen[grade] / by_chance[grade].max(unsampled);
                let imagined = IMAGINED_WITNESSES * (OUTLIERS + scale * face[grade]);
                highest = highest.max(((learned + imagined) / (count + IMAGINED_WITNESSES)).ln());
                worth[grade] = highest;
            }
        }
        Some(Self(worth))
    }

    /// Within one grade the worth rises a little, so that a higher score always wins a tie.
    #[inline]
    pub(super) fn of(&self, grade: f32) -> f32 {
        const SLOPE: f32 = 0.3;
        let whole = grade as usize;
        self.0[whole] + SLOPE * (grade - whole as f32)
    }
}

/// The share of each grade among `grades`, and their number.
fn shares(grades: impl Iterator<Item = f32>) -> ([f32; GRADES], f32) {
    let mut counts = [0.0_f32; GRADES];
    grades.for_each(|grade| counts[grade as usize] += 1.0);
    let total = gm_simd::sum(&counts);
    (counts.map(|count| count / total.max(1.0)), total)
}

/// By how many standard errors `count` witnesses are closer than arbitrary pairs.
fn significance(seen: &[f32], by_chance: &[f32], face: &[f32; GRADES], count: f32) -> f32 {
    let closeness = face.map(f32::ln);
    let mean = gm_simd::dot(by_chance, &closeness);
    let variance = gm_simd::dot(by_chance, &closeness.map(|x| (x - mean).powi(2)));
    let gain = gm_simd::dot(seen, &closeness) - mean;
    // The second part keeps one lucky hit on a rare grade from counting as proof.
    gain / ((variance / count).sqrt() + 1.0 / count)
}

/// The weight for the sum of several clues, which repeat each other: the one that best picks each
/// witness's partner from among arbitrary rivals.
pub(super) fn weight_of_sum(
    sum: impl Fn(Node, Node) -> f32,
    witnesses: &[(Node, Node)],
    nodes_b: usize,
    random: &mut Random,
) -> f32 {
    let contests: Vec<(f32, Vec<f32>)> = witnesses
        .iter()
        .step_by(witnesses.len().div_ceil(CONTESTS.0).max(1))
        .map(|&(i, a)| {
            let rivals = (0..CONTESTS.1).map(|_| random.random_range(0..nodes_b as Node));
            (sum(i, a), rivals.filter(|&b| b != a).map(|b| sum(i, b)).collect())
        })
        .collect();
    let loss = |weight: f32| -> f32 {
        let of_contest = |(own, rivals): &(f32, Vec<f32>)| {
            let odds = rivals.iter().map(|rival| (weight * (rival - own)).min(60.0).exp());
            (odds.sum::<f32>() * nodes_b as f32 / CONTESTS.1 as f32).ln_1p()
        };
        contests.iter().map(of_contest).sum()
    };
    let weights = (0..12).map(|step| 0.75_f32.powi(step)).map(|weight| (weight, loss(weight)));
    weights.min_by(|x, y| x.1.total_cmp(&y.1)).map_or(1.0, |best| best.0)
}
