//! The least that each free pair can cost, given some fixed pairs (Gilmore 1962; Lawler 1963).

use gm_core::{Interactions, ListedPairs, Quadratic};
use ndarray::{Array2, ArrayView2};

/// The column of a row that has none yet.
pub(crate) const FREE: usize = usize::MAX;

/// Some fixed pairs, and the rows and columns that they leave.
pub(crate) struct Partial {
    pub fixed: Vec<(usize, usize)>,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    /// The place of each row in `rows`, and of each column in `columns`, or else [`FREE`].
    places: [Vec<usize>; 2],
}

impl Partial {
    pub(crate) fn new(size: usize, fixed: Vec<(usize, usize)>) -> Self {
        let mut places = [vec![0; size], vec![0; size]];
        for &(row, column) in &fixed {
            (places[0][row], places[1][column]) = (FREE, FREE);
        }
        let [rows, columns] = places.each_mut().map(|places| {
            let mut left = Vec::with_capacity(size);
            for (index, place) in places.iter_mut().enumerate().filter(|entry| *entry.1 != FREE) {
                *place = left.len();
                left.push(index);
            }
            left
        });
        Self { fixed, rows, columns, places }
    }
}

/// A lower bound on each free pair's share of the cost, so that a linear assignment bounds all.
pub(crate) struct Local {
    pub costs: Array2<f64>,
    /// How strongly each free row interacts with the other free rows. Where all are zero, the
    /// costs are exact.
    pub coupling: Vec<f64>,
}

pub(crate) struct LocalBounds<'c> {
    costs: &'c Quadratic,
    /// The rows of A rising and of B falling; then those of the transposes, unless they are the same.
    sorted: Vec<[SortedRows; 2]>,
}

/// Each row's entries off the diagonal in order, with their columns.
type SortedRows = Vec<Vec<(usize, f64)>>;

fn sorted_rows(matrix: ArrayView2<f64>, sign: f64) -> SortedRows {
    let sorted = |row: usize| {
        let entries = matrix.row(row).into_iter().copied().enumerate();
        let mut entries: Vec<_> = entries.filter(|entry| entry.0 != row).collect();
        entries.sort_by(|x, y| (sign * x.1).total_cmp(&(sign * y.1)));
        entries
    };
    (0..matrix.nrows()).map(sorted).collect()
}

impl<'c> LocalBounds<'c> {
    pub(crate) fn new(costs: &'c Quadratic) -> Self {
        let mut sorted = Vec::new();
        if let Interactions::Product { a, b } = costs.interactions() {
            sorted.push([sorted_rows(a.view(), 1.0), sorted_rows(b.view(), -1.0)]);
            if *a != a.t() || *b != b.t() {
                sorted.push([sorted_rows(a.t(), 1.0), sorted_rows(b.t(), -1.0)]);
            }
        }
        Self { costs, sorted }
    }

    pub(crate) fn of(&self, partial: &Partial) -> Local {
        let (free, linear) = (partial.rows.len(), self.costs.linear());
        let own = |(row, column)| linear[[partial.rows[row], partial.columns[column]]];
        let mut local =
            Local { costs: Array2::from_shape_fn((free, free), own), coupling: vec![0.0; free] };
        match self.costs.interactions() {
            Interactions::Product { a, b } => self.add_products([a, b], partial, &mut local),
            Interactions::Listed(listed) => add_listed(listed, partial, &mut local),
        }
        local
    }

    /// A row's products with a column's are least when one rises as the other falls. With the
    /// products against the fixed pairs, that makes one product of two matrices.
    fn add_products(&self, [a, b]: [&Array2<f64>; 2], partial: &Partial, local: &mut Local) {
        let (free, size) = (partial.rows.len(), self.costs.size());
        let share = 1.0 / self.sorted.len() as f64;
        let (mut left, mut right) = (vec![0.0; free * size], vec![0.0; size * free]);
        let mut entries = vec![0.0; size];
        for (side, [rising, falling]) in self.sorted.iter().enumerate() {
            let at = |own: usize, other: usize| if side == 0 { [own, other] } else { [other, own] };
            for (place, entries) in left.chunks_exact_mut(size).enumerate() {
                let row = partial.rows[place];
                let fixed = partial.fixed.iter().map(|pair| a[at(row, pair.0)]);
                line_up(entries, &rising[row], &partial.places[0], fixed);
                local.coupling[place] += entries[..free - 1].iter().map(|x| x.abs()).sum::<f64>();
            }
            for (place, &column) in partial.columns.iter().enumerate() {
                let fixed = partial.fixed.iter().map(|pair| 2.0 * b[at(column, pair.1)]);
                line_up(&mut entries, &falling[column], &partial.places[1], fixed);
                let targets = right.chunks_exact_mut(free).zip(&entries);
                targets.for_each(|(row, entry)| row[place] = share * entry);
            }
            add_product(&mut local.costs, &left, &right);
        }
    }
}

/// Fills `entries` with the free ones of `sorted`, then the `fixed` ones, then a zero.
#[inline]
fn line_up(
    entries: &mut [f64],
    sorted: &[(usize, f64)],
    places: &[usize],
    fixed: impl Iterator<Item = f64>,
) {
    let mut count = 0;
    for &(other, entry) in sorted {
        entries[count] = entry;
        count += usize::from(places[other] != FREE);
    }
    entries[count..].iter_mut().zip(fixed.chain([0.0])).for_each(|(entry, value)| *entry = value);
}

fn add_product(target: &mut Array2<f64>, left: &[f64], right: &[f64]) {
    let (side, inner) = (target.nrows(), left.len() / target.nrows());
    let view = |shape, entries| ArrayView2::from_shape(shape, entries).expect("the shapes fit");
    *target += &gm_spectral::product(view((side, inner), left), view((inner, side), right));
}

/// A pair meets at most one pair of each other row, and pays half of what they cost together.
fn add_listed(listed: &ListedPairs, partial: &Partial, local: &mut Local) {
    let place_of = |number| {
        let (row, column) = listed.pair(number);
        Some([partial.places[0][row], partial.places[1][column]])
            .filter(|place| !place.contains(&FREE))
    };
    for number in partial.fixed.iter().filter_map(|&(row, column)| listed.find(row, column)) {
        for (other, cost) in listed.interactions(number) {
            if let Some(place) = place_of(other) {
                local.costs[place] += cost;
            }
        }
    }
    for number in 0..listed.count() as u32 {
        let Some(place) = place_of(number) else { continue };
        let (mut total, mut row, mut least) = (0.0, FREE, 0.0_f64);
        for (other, cost) in listed.interactions(number) {
            let Some([other_row, _]) = place_of(other) else { continue };
            if other_row != row {
                (total, row, least) = (total + least, other_row, 0.0);
            }
            least = least.min(cost);
            local.coupling[place[0]] += cost.abs();
        }
        local.costs[place] += (total + least) / 2.0;
    }
}
