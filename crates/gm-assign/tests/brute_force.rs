//! Assignments are checked against trying every one.

use gm_assign::{Sinkhorn, Slack, SparseCosts, maximise, minimise};
use gm_core::{Matching, seeded};
use ndarray::{Array2, ArrayView2, Axis};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;

const FORBIDDEN: f64 = f64::INFINITY;

/// The least cost of the rows from `row` on, when the columns in the bit set `used` are gone.
fn cheapest(costs: ArrayView2<f64>, unassigned: f64, row: usize, used: u32) -> f64 {
    if row == costs.nrows() {
        return 0.0;
    }
    (0..costs.ncols())
        .filter(|column| used >> column & 1 == 0)
        .map(|column| {
            costs[[row, column]] + cheapest(costs, unassigned, row + 1, used | 1 << column)
        })
        .fold(unassigned + cheapest(costs, unassigned, row + 1, used), f64::min)
}

fn total(costs: &Array2<f64>, matching: &Matching) -> f64 {
    matching.pairs().map(|(row, column)| costs[[row as usize, column as usize]]).sum()
}

fn listed(costs: &Array2<f64>, unassigned: f64) -> SparseCosts {
    let mut sparse = SparseCosts::new(costs.ncols());
    for row in costs.rows() {
        let allowed = (0..).zip(row.iter().copied()).filter(|entry| entry.1 != FORBIDDEN);
        sparse.push_row(allowed, unassigned).unwrap();
    }
    sparse
}

fn small_costs() -> impl Strategy<Value = Array2<f64>> {
    let entry = prop_oneof![3 => (-9..9).prop_map(f64::from), 1 => Just(FORBIDDEN)];
    (0..6_usize, 0..6_usize, prop::collection::vec(entry, 25)).prop_map(
        |(rows, columns, entries)| {
            Array2::from_shape_fn((rows, columns), |(row, column)| entries[row * 5 + column])
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn dense_assignment_is_the_cheapest(costs in small_costs()) {
        let wide = if costs.nrows() > costs.ncols() { costs.t() } else { costs.view() };
        let found = minimise(costs.view()).map_or(FORBIDDEN, |matching| {
            assert_eq!(matching.len(), wide.nrows());
            total(&costs, &matching)
        });
        prop_assert_eq!(found, cheapest(wide, FORBIDDEN, 0, 0));
        prop_assert_eq!(maximise((-&costs).view()), minimise(costs.view()));
    }

    #[test]
    fn sparse_assignment_is_the_cheapest(
        costs in small_costs(),
        unassigned in prop::sample::select(vec![-2.0, 0.0, 4.0, FORBIDDEN]),
    ) {
        let found = listed(&costs, unassigned).minimise().map_or(FORBIDDEN, |matching| {
            total(&costs, &matching) + (matching.len()..costs.nrows()).map(|_| unassigned).sum::<f64>()
        });
        prop_assert_eq!(found, cheapest(costs.view(), unassigned, 0, 0));
    }
}

#[test]
fn dense_and_sparse_agree_past_one_vector_of_columns() {
    let mut random = seeded(2);
    for shape in [(150, 150), (90, 131)] {
        let costs = Array2::from_shape_simple_fn(shape, || random.random::<f64>());
        assert_eq!(minimise(costs.view()), listed(&costs, FORBIDDEN).minimise());
    }
}

#[test]
fn an_entry_that_is_no_cost_is_refused() {
    for bad in [f64::NAN, f64::NEG_INFINITY, f64::MAX] {
        assert!(minimise(Array2::from_elem((2, 2), bad).view()).is_err());
        assert!(SparseCosts::new(1).push_row([(0, bad)], 0.0).is_err());
    }
    assert!(SparseCosts::new(1).push_row([(1, 0.0)], 0.0).is_err());
}

#[test]
fn sinkhorn_makes_the_shorter_side_sum_to_one() {
    let mut random = seeded(3);
    for (rows, columns) in [(7, 7), (20, 50), (300, 40)] {
        let mut matrix = Array2::from_shape_simple_fn((rows, columns), || random.random::<f32>());
        let mut sinkhorn = Sinkhorn::new(rows, columns);
        (0..200).for_each(|_| _ = sinkhorn.sweep(matrix.view(), Slack::Padding));
        sinkhorn.apply(matrix.view_mut());
        let along = usize::from(rows <= columns);
        assert!(matrix.sum_axis(Axis(along)).iter().all(|sum| (sum - 1.0).abs() < 1e-3));
        assert!(matrix.sum_axis(Axis(1 - along)).iter().all(|&sum| sum < 1.001));
    }
}
