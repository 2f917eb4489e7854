//! One attribute or prior, as a grade of closeness for each pair. Grades are ranks, so no unit
//! matters: grade k is as close as one arbitrary pair in 2ᵏ.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};

use gm_core::{Attribute, Names, Node, Problem, seeded};
use ndarray::{Array2, ArrayView1, ArrayView2};
use rand::RngExt;

/// Grades of unequal values. Equal values have as many more, by how rare the value is.
pub(super) const OCTAVES: usize = 24;

/// Pairs from which the distances between arbitrary vectors are learned.
const DISTANCES_SAMPLED: usize = 1 << 15;

/// Two graphs use the same unit unless a value's ranks in them differ by more than this, plus chance.
const MOST_RANK_SHIFT: f32 = 0.2;

/// The share of values below one, and the share up to and including it. NaN if it is missing.
type Span = [f32; 2];

#[derive(Debug)]
pub(super) enum Clue {
    Values {
        spans: [Vec<Span>; 2],
        are_ordered: bool,
    },
    Vectors {
        rows: [Array2<f32>; 2],
        spans: [Vec<Span>; 2],
        distance_by_grade: Vec<f32>,
    },
    /// For each node of A and of B: its listed partners in rising order, with their grades.
    Scores([Vec<Vec<(Node, f32)>>; 2]),
}

impl Clue {
    /// None if the two graphs hold different kinds of value under one name.
    pub(super) fn of_attribute(sides: [&Attribute; 2]) -> Option<Self> {
        match sides {
            [Attribute::Categories(a), Attribute::Categories(b)] => Some(Self::of_words([a, b])),
            [Attribute::Numbers(a), Attribute::Numbers(b)] => match (a.ncols(), b.ncols()) {
                (1, 1) => Some(Self::of_numbers([a, b].map(|rows| rows.column(0).to_vec()))),
                (ours, theirs) => (ours == theirs).then(|| Self::of_vectors([a.view(), b.view()])),
            },
            _ => None,
        }
    }

    fn of_words(sides: [&Names; 2]) -> Self {
        let key = |word: &str| Some(word.trim()).filter(|x| !x.is_empty()).map(str::to_lowercase);
        let spans = spans_of_keys(sides.map(|words| words.iter().map(key)));
        Self::Values { spans, are_ordered: false }
    }

    fn of_numbers(sides: [Vec<f32>; 2]) -> Self {
        let (pooled, own) = (Sorted::of(&sides.concat()), sides.each_ref().map(|x| Sorted::of(x)));
        let shift = |&value: &f32| (own[0].span(value)[1] - own[1].span(value)[1]).abs();
        let by_chance = 1.0 / (own[0].0.len().min(own[1].0.len()) as f32).sqrt();
        let share_unit = pooled.0.iter().all(|value| shift(value) < MOST_RANK_SHIFT + by_chance);
        let spans = [0, 1].map(|k| if share_unit { &pooled } else { &own[k] }.spans(&sides[k]));
        Self::Values { spans, are_ordered: true }
    }

    fn of_vectors(sides: [ArrayView2<f32>; 2]) -> Self {
        let mut rows = sides.map(|rows| rows.as_standard_layout().into_owned());
        for column in 0..rows[0].ncols() {
            let given = rows.iter().flat_map(|rows| rows.column(column)).filter(|x| !x.is_nan());
            let given = ndarray::Array1::from_iter(given.map(|&x| f64::from(x)));
            let Some(mean) = given.mean() else { continue };
            let deviation = given.std(0.0).max(f64::MIN_POSITIVE);
            let standard = |x: f32| ((f64::from(x) - mean) / deviation) as f32;
            rows.iter_mut().for_each(|rows| rows.column_mut(column).mapv_inplace(standard));
        }
        let mut random = seeded(0);
        let distances: Vec<f32> = (0..DISTANCES_SAMPLED)
            .map(|_| distance(&rows, rows.each_ref().map(|x| random.random_range(0..x.nrows()))))
            .collect();
        let Sorted(distances) = Sorted::of(&distances);
        let mut distance_by_grade = Vec::new();
        for grade in 1..OCTAVES {
            // Past the sample, each grade is a fixed step nearer than the last.
            distance_by_grade.push(match distances.len() >> grade {
                0 => distance_by_grade.last().map_or(0.0, |last| 0.7 * last),
                place => distances[place - 1],
            });
        }
        let key =
            |row: ArrayView1<f32>| row.iter().all(|x| !x.is_nan()).then(|| hash(row.map(bits)));
        let spans = spans_of_keys(sides.each_ref().map(|rows| rows.outer_iter().map(key)));
        Self::Vectors { rows, spans, distance_by_grade }
    }

    /// A score counts by its rank among all scores and among those of its own node, which may have
    /// a scale of its own, as the similarities of a long protein do.
    pub(super) fn of_prior(problem: &Problem) -> Self {
        let sorted = |scores: &[(Node, Node, f64)]| {
            let mut sorted: Vec<f64> = scores.iter().map(|score| score.2).collect();
            sorted.sort_unstable_by(f64::total_cmp);
            move |score: f64| (sorted.len() - sorted.partition_point(|&x| x < score)) as f32
        };
        let rank_in_all = sorted(problem.prior());
        let sizes = [problem.a(), problem.b()].map(|side| side.node_count());
        let mut lists = sizes.map(|nodes| vec![Vec::new(); nodes]);
        for of_node in problem.prior().chunk_by(|x, y| x.0 == y.0) {
            let rank_in_own = sorted(of_node);
            for &(i, a, score) in of_node {
                let rank = (rank_in_all(score) / sizes[0] as f32 * rank_in_own(score)).sqrt();
                let grade = (1.0 + (sizes[1] as f32 / rank).log2()).min(OCTAVES as f32 - 1.0);
                lists[0][i as usize].push((a, grade));
                lists[1][a as usize].push((i, grade));
            }
        }
        Self::Scores(lists)
    }

    /// Below [`OCTAVES`] for unequal values, and up to twice that for equal ones. None if a value is
    /// missing.
    #[inline]
    pub(super) fn grade(&self, i: Node, a: Node) -> Option<f32> {
        let (i, a) = (i as usize, a as usize);
        match self {
            Self::Values { spans, are_ordered } => {
                let grade = grade_of(spans[0][i], spans[1][a])?;
                Some(if *are_ordered || grade >= OCTAVES as f32 { grade } else { 0.0 })
            }
            Self::Vectors { rows, spans, distance_by_grade } => {
                if spans[0][i] == spans[1][a] {
                    return grade_of(spans[0][i], spans[1][a]);
                }
                let distance = Some(distance(rows, [i, a])).filter(|x| !x.is_nan())?;
                Some(distance_by_grade.iter().take_while(|&&bar| distance <= bar).count() as f32)
            }
            Self::Scores([of_a, _]) => {
                let listed = Some(&of_a[i]).filter(|listed| !listed.is_empty())?;
                let place = listed.binary_search_by_key(&(a as Node), |entry| entry.0);
                Some(place.map_or(0.0, |place| listed[place].1))
            }
        }
    }

    /// The partners that a prior lists for `i`.
    pub(super) fn listed(&self, i: Node) -> impl Iterator<Item = Node> {
        let listed = if let Self::Scores([of_a, _]) = self { &of_a[i as usize][..] } else { &[] };
        listed.iter().map(|entry| entry.0)
    }

    /// Adds coordinates to `place` in which close values lie close together.
    pub(super) fn locate(&self, side: usize, node: Node, place: &mut Vec<f32>) {
        let given = |x: f32| if x.is_nan() { 0.0 } else { x };
        match self {
            Self::Values { spans, .. } => {
                place.push(given(2.0 * (spans[side][node as usize].iter().sum::<f32>() - 1.0)));
            }
            Self::Vectors { rows, .. } => {
                place.extend(rows[side].row(node as usize).iter().map(|&x| given(x)));
            }
            Self::Scores(_) => {}
        }
    }

    /// The same for two nodes only if this clue cannot tell them apart.
    pub(super) fn colour(&self, side: usize, node: Node) -> u64 {
        let node = node as usize;
        match self {
            Self::Values { spans, .. } | Self::Vectors { spans, .. } => {
                hash(spans[side][node].each_ref().map(bits))
            }
            Self::Scores(lists) => {
                let listed = lists[side][node].iter().map(|entry| (entry.0, bits(&entry.1)));
                hash(listed.collect::<Vec<_>>())
            }
        }
    }
}

/// The grade of two values, by the share of all values from the one to the other.
#[inline]
fn grade_of(ours: Span, theirs: Span) -> Option<f32> {
    let share = ours[1].max(theirs[1]) - ours[0].min(theirs[0]);
    let octave = -gm_simd::ln(share.max(1e-9)) * std::f32::consts::LOG2_E;
    let of_equality = if ours == theirs { OCTAVES as f32 } else { 0.0 };
    (!(ours[0] + theirs[0]).is_nan())
        .then_some(of_equality + octave.clamp(0.0, OCTAVES as f32 - 1.0))
}

/// Spans for values that have no order of their own.
fn spans_of_keys<K: Eq + Hash>(sides: [impl Iterator<Item = Option<K>>; 2]) -> [Vec<Span>; 2] {
    let mut codes = HashMap::new();
    let mut code = |key: Option<K>| {
        let next = codes.len() as f32;
        key.map_or(f32::NAN, |key| *codes.entry(key).or_insert(next))
    };
    let codes = sides.map(|keys| keys.map(&mut code).collect::<Vec<f32>>());
    let pooled = Sorted::of(&codes.concat());
    codes.map(|codes| pooled.spans(&codes))
}

/// Adding zero gives −0 the bits of 0.
fn bits(x: &f32) -> u32 {
    (x + 0.0).to_bits()
}

/// A hash that is the same in every run.
pub fn hash(value: impl Hash) -> u64 {
    std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(value)
}

/// The squared distance between a row of A and a row of B.
#[inline]
fn distance(rows: &[Array2<f32>; 2], nodes: [usize; 2]) -> f32 {
    let [ours, theirs] = [0, 1].map(|k| rows[k].row(nodes[k]).to_slice().expect("rows are whole"));
    gm_simd::squared_distance(ours, theirs)
}

/// The values that are not missing, in rising order.
struct Sorted(Vec<f32>);

impl Sorted {
    fn of(values: &[f32]) -> Self {
        let mut sorted: Vec<f32> = values.iter().copied().filter(|x| !x.is_nan()).collect();
        sorted.sort_unstable_by(f32::total_cmp);
        Self(sorted)
    }

    fn span(&self, value: f32) -> Span {
        if value.is_nan() {
            return [f32::NAN; 2];
        }
        let ends =
            [self.0.partition_point(|&x| x < value), self.0.partition_point(|&x| x <= value)];
        ends.map(|end| end as f32 / self.0.len() as f32)
    }

    fn spans(&self, values: &[f32]) -> Vec<Span> {
        values.iter().map(|&value| self.span(value)).collect()
    }
}
