//! How edges differ between the two graphs, estimated from a matching.

use gm_core::{Matching, Node};

use crate::census::{Census, Counts};
use crate::coupling::{Table, coupling};
use crate::levels::{LEVELS, MIDDLE_LEVEL, MOST_KINDS};
use crate::{Link, Model};

/// The survival that is expected before any edge is counted.
const EXPECTED_SURVIVAL: f32 = 0.8;

/// How many edges that expectation counts as. More steadies tiny graphs, and blurs exact ones.
const EXPECTED_EDGES: f32 = 5.0;

/// No edge is taken to be safer than this, so that one lost edge can never veto a pair.
const MOST_SURVIVAL: f32 = 0.999;

/// The terms of a matching's log-probability that depend on how noisy the graphs are.
#[derive(Clone, Debug)]
pub struct Noise {
    /// The terms of A's edges and of B's.
    sides: Box<[EdgeTerms; 2]>,
    /// The chance that an edge between matched nodes is kept, for each side.
    survival: [f32; 2],
    /// What a kept edge adds for the agreement of its two levels.
    coupling: Box<[Table; MOST_KINDS]>,
    /// What a pair adds, by whether its node of A and its node of B have a loop.
    loops: [[f32; 2]; 2],
    /// What a kept edge adds for each nat of surprise on one side.
    per_surprise: f32,
    typical_edge: f32,
    /// The weight of [`Model::pair_term`].
    per_pair_term: f32,
    /// What each two pairs add, with or without an edge between them.
    pub(crate) per_two_pairs: f32,
    /// How strongly the edges of one node share their fate.
    pub(crate) correlation: f32,
    /// How many of the edges that were counted are on one side only.
    pub(crate) lost_edges: f32,
}

/// One graph's share of the edge terms, by kind and level.
#[derive(Clone, Debug, Default)]
struct EdgeTerms {
    /// What an edge adds once both its ends are matched.
    present: [[f32; LEVELS]; MOST_KINDS],
    /// What it adds on top when it is kept, apart from its surprise.
    kept: [[f32; LEVELS]; MOST_KINDS],
}

impl Noise {
    /// The noise that `matching` shows.
    ///
    /// Each two matched nodes have an edge in both graphs, in one or in neither, and each outcome
    /// adds the log of how much likelier it is than between unrelated graphs.
    pub fn estimate(model: &Model, matching: &Matching) -> Self {
        let (census, temper) = (Census::of(model, matching), model.temper);
        let (kept, present) = census.totals();
        let survival = survival((kept, present));
        let mut noise = Self {
            sides: Box::default(),
            survival,
            coupling: Box::default(),
            loops: loop_terms(&census.loops).map(|row| row.map(|term| temper.trust * term)),
            per_surprise: temper.trust / 2.0,
            typical_edge: temper.trust,
            // Signatures blur as edges are lost.
            per_pair_term: model
                .signatures()
                .map_or(1.0, |_| temper.signatures * survival[0] * survival[1]),
            per_two_pairs: 0.0,
            correlation: census.correlation(survival),
            // A sample of the pairs may meet a kept edge from one end only.
            lost_edges: (present[0] + present[1] - 2.0 * kept).max(0.0),
        };
        for (kind, counts) in census.kinds.iter().enumerate() {
            noise.learn_kind(model, kind, counts);
        }
        noise
    }

    fn learn_kind(&mut self, model: &Model, kind: usize, counts: &Counts) {
        let (kept, survival, temper) =
            (counts.kept_by_level(), survival(counts.totals()), model.temper);
        let density = [&model.a, &model.b].map(|side| side.densities()[kind]);
        let absent = density.map(|density| 1.0 - density);
        let in_both = (survival[0] * density[0]).min(survival[1] * density[1]);
        let neither =
            ((in_both - density[0] * density[1]).max(0.0) / (absent[0] * absent[1])).ln_1p();
        for (side, terms) in self.sides.iter_mut().enumerate() {
            let by_level = smoothed(&kept[side], &counts.present[side], survival[side]);
            let lost = by_level.map(|survival| ((1.0 - survival) / absent[1 - side]).ln().min(0.0));
            let kept = |level: usize| (by_level[level] / survival[side].sqrt()).ln() - lost[level];
            terms.present[kind] = lost.map(|lost| temper.trust * (lost - neither));
            terms.kept[kind] =
                std::array::from_fn(|level| temper.trust * (kept(level) + neither / 2.0));
        }
        self.coupling[kind] = coupling(&counts.kept)
            .map(|row| row.map(|term| term * (temper.trust * temper.agreement)));
        let of_middle_level: f32 =
            self.sides.iter().map(|side| side.kept[kind][usize::from(MIDDLE_LEVEL)]).sum();
        let surprise = -density[0].max(density[1]).max(1e-9).ln();
        self.typical_edge = self.typical_edge.max(of_middle_level + temper.trust * surprise);
        let directions = model.a.layers() / model.a.densities().len();
        self.per_two_pairs += temper.trust * neither * directions as f32;
    }

    /// The chance that an edge between matched nodes is kept, for A's edges and for B's.
    pub(crate) fn survival(&self) -> [f32; 2] {
        self.survival
    }

    /// What any pair adds to a matching of `pairs` pairs, before its own terms.
    #[inline]
    pub(crate) fn pair_odds(&self, model: &Model, pairs: usize) -> f32 {
        model.prior_odds(pairs) + self.per_two_pairs * pairs as f32
    }

    /// About what one more kept edge adds.
    pub fn typical_edge(&self) -> f32 {
        self.typical_edge
    }

    /// One graph's share of what keeping `link` adds.
    #[inline(always)]
    pub(crate) fn kept(&self, side: usize, link: Link) -> f32 {
        self.sides[side].kept.as_flattened()[usize::from(link.level)]
            + self.per_surprise * link.surprise()
    }

    /// What `link` adds once both its ends are matched.
    #[inline(always)]
    pub(crate) fn present(&self, side: usize, link: Link) -> f32 {
        self.sides[side].present.as_flattened()[usize::from(link.level)]
    }

    #[inline(always)]
    pub(crate) fn agreement(&self, in_a: u8, in_b: u8) -> f32 {
        self.coupling.as_flattened()[usize::from(in_a)][usize::from(in_b) % LEVELS]
    }

    /// What a pair adds that does not depend on any other pair.
    #[inline(always)]
    pub(crate) fn own_terms(&self, model: &Model, i: Node, a: Node) -> f32 {
        let of_loops = match (model.a.loop_level(i), model.b.loop_level(a)) {
            (Some(in_a), Some(in_b)) => self.loops[1][1] + self.agreement(in_a, in_b),
            (in_a, in_b) => self.loops[usize::from(in_a.is_some())][usize::from(in_b.is_some())],
        };
        of_loops + self.per_pair_term * model.pair_term(i, a) + model.knowledge_term(i, a)
    }
}

/// The share of each side's `present` edges that are `kept`, steadied by what is expected.
fn survival((kept, present): (f32, [f32; 2])) -> [f32; 2] {
    present.map(|present| (kept + EXPECTED_EDGES * EXPECTED_SURVIVAL) / (present + EXPECTED_EDGES))
}

/// The survival of each level, borrowing from nearby levels and from the `overall` rate.
fn smoothed(kept: &[f32; LEVELS], present: &[f32; LEVELS], overall: f32) -> [f32; LEVELS] {
    /// How much a level's edges count for the next level.
    const FADE: f32 = 0.6;
    /// The overall rate counts as this many edges of each level.
    const OVERALL_EDGES: f32 = 20.0;
    let blurred = |counts: &[f32; LEVELS]| {
        let (mut blurred, mut rising, mut falling) = (*counts, 0.0, 0.0);
        for step in 1..LEVELS {
            rising = FADE * (rising + counts[step - 1]);
            falling = FADE * (falling + counts[LEVELS - step]);
            blurred[step] += rising;
            blurred[LEVELS - 1 - step] += falling;
        }
        blurred
    };
    let (kept, present) = (blurred(kept), blurred(present));
    std::array::from_fn(|level| {
        let survival = (kept[level] + OVERALL_EDGES * overall) / (present[level] + OVERALL_EDGES);
        survival.min(MOST_SURVIVAL)
    })
}

/// The log of how much more often each combination of loops occurs than by chance. Imagined pairs
/// that agree stand in where there are few real ones.
fn loop_terms(counts: &[[f32; 2]; 2]) -> [[f32; 2]; 2] {
    const IMAGINED: [[f32; 2]; 2] = [[1.0, 0.1], [0.1, 1.0]];
    let cell = |row: usize, column: usize| counts[row][column] + IMAGINED[row][column];
    let total = cell(0, 0) + cell(0, 1) + cell(1, 0) + cell(1, 1);
    [0, 1].map(|row| {
        [0, 1].map(|column| {
            let by_chance =
                (cell(row, 0) + cell(row, 1)) * (cell(0, column) + cell(1, column)) / total;
            (cell(row, column) / by_chance).ln()
        })
    })
}
