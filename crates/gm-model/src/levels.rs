//! Weights as ranks, so that neither their unit nor their sign matters.

/// How fast strength grows with the log-odds of the rank. Higher lets heavy edges lead the beliefs.
const STRENGTH_GROWTH: f32 = 0.6;

/// How many grades of weight are told apart. More resolve exact weights better, and cost their
/// square in every estimate of the noise.
pub(crate) const LEVELS: usize = 32;

/// Each kind of edge has [`LEVELS`] levels of its own, and all fit in one byte.
pub(crate) const MOST_KINDS: usize = 256 / LEVELS;

/// The level of every edge of a plain graph.
pub(crate) const MIDDLE_LEVEL: u8 = LEVELS as u8 / 2;

/// Levels are evenly spaced in the log-odds of the rank, which resolves the heaviest edges best.
const LEVELS_PER_LOG_ODDS: f64 = 4.0;

/// Ranks are read from at most about this many weights.
const MOST_RANKED: usize = 1 << 16;

/// Turns one graph's weights into levels.
pub(crate) struct Ranks {
    sorted: Vec<f64>,
}

impl Ranks {
    pub(crate) fn of(weights: &[f64]) -> Self {
        let step = weights.len() / MOST_RANKED + 1;
        let mut sorted: Vec<f64> = weights.iter().copied().step_by(step).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        Self { sorted }
    }

    pub(crate) fn level(&self, weight: f64) -> u8 {
        let below = self.sorted.partition_point(|&other| other < weight);
        let above = self.sorted.len() - self.sorted.partition_point(|&other| other <= weight);
        let tied = (self.sorted.len() - below - above) as f64;
        let odds = (below as f64 + tied / 2.0) / (above as f64 + tied / 2.0);
        let level = f64::from(MIDDLE_LEVEL) + LEVELS_PER_LOG_ODDS * odds.ln();
        level.round().clamp(0.0, LEVELS as f64 - 1.0) as u8
    }
}

/// How much an edge of each level counts in degrees and beliefs; 1 at the median weight.
pub(crate) fn strengths() -> [f32; LEVELS] {
    std::array::from_fn(|level| {
        let log_odds = (level as f32 - f32::from(MIDDLE_LEVEL)) / LEVELS_PER_LOG_ODDS as f32;
        (STRENGTH_GROWTH * log_odds).exp().ln_1p() / std::f32::consts::LN_2
    })
}
