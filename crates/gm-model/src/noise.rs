//! How edges differ between the two graphs, estimated from a matching.

use gm_core::{Matching, Node};

use crate::coupling::{Table, coupling};
use crate::knob;
use crate::levels::LEVELS;
use crate::{Link, Model, Network};

/// The noise is read from at most about this many links.
const MOST_LINKS_COUNTED: usize = 400_000;

/// The terms of edges in a matching's log-probability.
#[derive(Clone, Debug)]
pub struct Noise {
    /// The terms of A's edges and of B's.
    pub(crate) sides: [EdgeTerms; 2],
    /// What a kept edge adds for the agreement of its two weights.
    pub(crate) coupling: Box<Table>,
    /// What each two pairs add, with or without an edge between them.
    pub(crate) per_two_pairs: f32,
    /// What a pair adds, by whether its node of A and its node of B have a loop.
    loops: [[f32; 2]; 2],
    /// The power to which the likelihood of the edges is raised.
    pub(crate) trust: f32,
    /// How strongly the edges of one node share their fate.
    pub(crate) correlation: f32,
    typical_edge: f32,
    /// How many of the edges that were counted are on one side only.
    pub(crate) lost_edges: f32,
}

/// One graph's share of the edge terms, by level.
#[derive(Clone, Debug)]
pub(crate) struct EdgeTerms {
    /// What an edge adds once both its ends are matched.
    pub(crate) present: [f32; LEVELS],
    /// What it adds on top when it is kept, apart from its surprise.
    pub(crate) kept: [f32; LEVELS],
    /// The chance that such an edge is kept.
    survival: f32,
}

/// What a matching does to the edges between its matched nodes.
struct Counts {
    /// By side and level.
    present: [[f32; LEVELS]; 2],
    kept: Box<Table>,
    loops: [[f32; 2]; 2],
    /// For each pair: how many links it keeps, and how many each side has.
    by_pair: Vec<(f32, [f32; 2])>,
}

impl Noise {
    /// The noise before anything is matched: each edge is kept with probability `survival`.
    pub fn assumed(model: &Model, survival: f32) -> Self {
        Self::from_counts(model, &Counts::new(), survival)
    }

    /// The noise that `matching` shows.
    pub fn estimate(model: &Model, matching: &Matching) -> Self {
        Self::from_counts(model, &Counts::of(model, matching), knob!("S0", 0.8))
    }

    /// The chance that an edge between matched nodes is kept, for A's edges and for B's.
    pub fn survival(&self) -> [f32; 2] {
        [self.sides[0].survival, self.sides[1].survival]
    }

    fn from_counts(model: &Model, counts: &Counts, expected_survival: f32) -> Self {
        let kept = [
            std::array::from_fn(|level| counts.kept[level].iter().sum()),
            std::array::from_fn(|level| counts.kept.iter().map(|row| row[level]).sum()),
        ];
        let survival = [0, 1].map(|side| {
            let prior = knob!("PRI", 5.0);
            (kept[side].iter().sum::<f32>() + prior * expected_survival)
                / (counts.present[side].iter().sum::<f32>() + prior)
        });
        let density = [&model.a, &model.b].map(density);
        let shared = (survival[0] * density[0]).min(survival[1] * density[1]);
        let absent = [1.0 - density[0], 1.0 - density[1]];
        let neither =
            (1.0 + (shared - density[0] * density[1]).max(0.0) / (absent[0] * absent[1])).ln();
        let trust = model.trust();
        let sides = [0, 1].map(|side| {
            let by_level = smoothed(&kept[side], &counts.present[side], survival[side]);
            let lost = by_level.map(|survival| ((1.0 - survival) / absent[1 - side]).ln().min(0.0));
            EdgeTerms {
                present: lost.map(|lost| trust * (lost - neither)),
                kept: std::array::from_fn(|level| {
                    trust
                        * ((by_level[level] / survival[side].sqrt()).ln() - lost[level]
                            + neither / 2.0)
                }),
                survival: survival[side],
            }
        });
        let mut coupling = Box::new(coupling(&counts.kept));
        coupling.as_flattened_mut().iter_mut().for_each(|term| {
            *term *= trust
                * if model.a.is_weighted() && model.b.is_weighted() {
                    knob!("WC", 0.7)
                } else if model.a.is_weighted() || model.b.is_weighted() {
                    0.0
                } else {
                    knob!("CPL", 0.3)
                }
        });
        let middle = usize::from(crate::levels::MIDDLE_LEVEL);
        Self {
            typical_edge: sides[0].kept[middle] + sides[1].kept[middle]
                - trust * density[0].max(density[1]).max(1e-9).ln(),
            lost_edges: counts.present.as_flattened().iter().sum::<f32>()
                - 2.0 * kept[0].iter().sum::<f32>(),
            correlation: correlation(&counts.by_pair, survival),
            sides,
            coupling,
            per_two_pairs: trust * neither * model.a.layers() as f32,
            loops: loop_terms(&counts.loops).map(|row| row.map(|term| trust * term)),
            trust,
        }
    }

    /// What any pair adds to a matching of `pairs` pairs, before its own terms.
    #[inline]
    pub fn pair_odds(&self, model: &Model, pairs: usize) -> f32 {
        model.prior_odds(pairs) + self.per_two_pairs * pairs as f32
    }

    /// About what one more kept edge adds.
    pub fn typical_edge(&self) -> f32 {
        self.typical_edge
    }

    /// One graph's share of what keeping `link` adds.
    #[inline(always)]
    pub(crate) fn kept(&self, side: usize, link: Link) -> f32 {
        self.sides[side].kept[usize::from(link.level) % LEVELS] + 0.5 * self.trust * link.surprise()
    }

    /// What `link` adds once both its ends are matched.
    #[inline(always)]
    pub(crate) fn present(&self, side: usize, link: Link) -> f32 {
        self.sides[side].present[usize::from(link.level) % LEVELS]
    }

    #[inline(always)]
    pub(crate) fn agreement(&self, in_a: u8, in_b: u8) -> f32 {
        self.coupling[usize::from(in_a) % LEVELS][usize::from(in_b) % LEVELS]
    }

    #[inline(always)]
    pub(crate) fn loop_term(&self, model: &Model, i: Node, a: Node) -> f32 {
        match (model.a.loop_level(i), model.b.loop_level(a)) {
            (Some(in_a), Some(in_b)) => self.loops[1][1] + self.agreement(in_a, in_b),
            (in_a, in_b) => self.loops[usize::from(in_a.is_some())][usize::from(in_b.is_some())],
        }
    }
}

impl Counts {
    fn new() -> Self {
        Self {
            present: [[0.0; LEVELS]; 2],
            kept: Box::new([[0.0; LEVELS]; LEVELS]),
            loops: [[0.0; 2]; 2],
            by_pair: Vec::new(),
        }
    }

    fn of(model: &Model, matching: &Matching) -> Self {
        let mut counts = Self::new();
        let layers = model.a.layers();
        let links = (model.a.link_count() / model.a.node_count()).max(1) * matching.len();
        let mut marks = vec![(Node::MAX, 0); model.a.node_count() * layers];
        for (i, a) in matching.pairs().step_by(links / MOST_LINKS_COUNTED + 1) {
            let has_loop = [model.a.loop_level(i), model.b.loop_level(a)]
                .map(|own| usize::from(own.is_some()));
            counts.loops[has_loop[0]][has_loop[1]] += 1.0;
            let (mut kept, mut present) = (0.0, [0.0; 2]);
            // Each edge is met from both its ends.
            for link in model.b.links(a) {
                if let Some(j) = matching.partner_of_b(link.node) {
                    counts.present[1][usize::from(link.level)] += 0.5;
                    present[1] += 1.0;
                    marks[j as usize * layers + usize::from(link.layer)] = (i, link.level);
                }
            }
            for link in
                model.a.links(i).iter().filter(|link| matching.partner_of_a(link.node).is_some())
            {
                counts.present[0][usize::from(link.level)] += 0.5;
                present[0] += 1.0;
                let (marked_by, level) =
                    marks[link.node as usize * layers + usize::from(link.layer)];
                if marked_by == i {
                    counts.kept[usize::from(link.level)][usize::from(level)] += 0.5;
                    kept += 1.0;
                }
            }
            counts.by_pair.push((kept, present));
        }
        counts
    }
}

/// The correlation between the fates of two edges of one node, from how much more the nodes' losses
/// vary than independent losses would.
fn correlation(by_pair: &[(f32, [f32; 2])], survival: [f32; 2]) -> f32 {
    let (mut excess, mut scale) = (0.0, 1.0);
    for &(kept, present) in by_pair {
        for (links, survival) in present.into_iter().zip(survival).filter(|side| side.0 > 1.0) {
            let variance = survival * (1.0 - survival);
            excess += (kept - survival * links).powi(2) / links - variance;
            scale += variance * (links - 1.0);
        }
    }
    (excess / scale).max(0.0)
}

/// The share of possible edges that `network` has, kept away from 1.
fn density(network: &Network) -> f32 {
    let nodes = network.node_count() as f32;
    network.link_count() as f32 / (network.layers() as f32 * nodes * nodes + 1.0)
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
        survival.min(knob!("SMAX", 0.999))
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
