//! How edges differ between the two graphs, estimated from a matching.

use gm_core::{Matching, Node};

use crate::Model;
use crate::census::{Census, Counts};
use crate::coupling::{Table, coupling};
use crate::edge_terms::{BySide, EdgeTerms};
use crate::levels::{LEVELS, MIDDLE_LEVEL};

/// The survival that is expected before any edge is counted.
const EXPECTED_SURVIVAL: f32 = 0.8;

/// How many edges that expectation counts as. More steadies tiny graphs, and blurs exact ones.
const EXPECTED_EDGES: f32 = 5.0;

/// No edge is taken to be safer than this, so that one lost edge can never veto a pair.
const MOST_SURVIVAL: f32 = 0.999;

/// The terms of a matching's log-probability that depend on how noisy the graphs are.
#[derive(Clone, Debug)]
pub struct Noise {
    pub(crate) edges: EdgeTerms,
    /// The chance that an edge between matched nodes is kept, for each side.
    survival: [f32; 2],
    /// What two loops add for the agreement of their levels.
    loop_agreement: Box<Table>,
    /// What a pair adds, by whether its node of A and its node of B have a loop.
    loops: [[f32; 2]; 2],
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
            edges: EdgeTerms::new(temper.trust / 2.0),
            survival,
            loop_agreement: Box::default(),
            loops: loop_terms(&census.loops).map(|row| row.map(|term| temper.trust * term)),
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
        let (mut present, mut on_top) = (BySide::default(), BySide::default());
        for side in 0..2 {
            let by_level = smoothed(&kept[side], &counts.present[side], survival[side]);
            let lost = by_level.map(|survival| ((1.0 - survival) / absent[1 - side]).ln().min(0.0));
            let kept = |level: usize| (by_level[level] / survival[side].sqrt()).ln() - lost[level];
            present[side] = lost.map(|lost| temper.trust * (lost - neither));
            on_top[side] =
                std::array::from_fn(|level| temper.trust * (kept(level) + neither / 2.0));
        }
        let mut agreement = coupling(&counts.kept);
        agreement
            .as_flattened_mut()
            .iter_mut()
            .for_each(|term| *term *= temper.trust * temper.agreement);
        self.edges.set_kind(kind, &present, &on_top, &agreement);
        if kind == 0 {
            *self.loop_agreement = agreement;
        }
        let of_middle_level: f32 = on_top.iter().map(|side| side[usize::from(MIDDLE_LEVEL)]).sum();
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

    /// What a pair adds that does not depend on any other pair.
    #[inline(always)]
    pub(crate) fn own_terms(&self, model: &Model, i: Node, a: Node) -> f32 {
        let of_loops = match (model.a.loop_level(i), model.b.loop_level(a)) {
            (Some(in_a), Some(in_b)) => {
                self.loops[1][1] + self.loop_agreement[usize::from(in_a)][usize::from(in_b)]
            }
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
