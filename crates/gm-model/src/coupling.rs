//! How far the weights of a kept edge agree in the two graphs.

use crate::levels::{LEVELS, MIDDLE_LEVEL};

/// A value for each level in A and each level in B.
pub(crate) type Table = [[f32; LEVELS]; LEVELS];

/// The spreads, in levels, between which the data choose: from equal weights to unrelated ones.
const SPREADS: [f32; 8] = [0.6, 1.5, 2.5, 3.5, 5.0, 7.0, 11.0, 1e3];

/// The share of kept edges whose two weights are unrelated, whatever the spread.
const OUTLIERS: f32 = 0.02;

const BALANCING_SWEEPS: usize = 6;

/// From the `counts` of kept edges: the log of how much more often two levels meet than they would
/// if weights were unrelated. Averaged over the spreads, since a few edges cannot choose one.
pub(crate) fn coupling(counts: &Table) -> Table {
    let total: f32 = counts.as_flattened().iter().sum();
    let share = |count: f32| (count + 1e-3) / (total + 1e-3 * LEVELS as f32);
    let rows: [f32; LEVELS] = std::array::from_fn(|row| share(counts[row].iter().sum()));
    let columns = std::array::from_fn(|column| share(counts.iter().map(|row| row[column]).sum()));
    let mut mixed = [[0.0; LEVELS]; LEVELS];
    // Where one graph has a single level, as a plain one does, there is nothing to agree on.
    if total == 0.0
        || counts[usize::from(MIDDLE_LEVEL)].iter().sum::<f32>() == total
        || counts.iter().map(|row| row[usize::from(MIDDLE_LEVEL)]).sum::<f32>() == total
    {
        return mixed;
    }
    gm_simd::vectorised(
        #[inline(always)]
        || {
            let mut tables = [mixed; SPREADS.len()];
            let mut fits = [0.0; SPREADS.len()];
            for ((table, fit), spread) in tables.iter_mut().zip(&mut fits).zip(SPREADS) {
                *table = log_ratios(spread, &rows, &columns);
                *fit = gm_simd::dot(table.as_flattened(), counts.as_flattened());
            }
            let best = gm_simd::max(&fits);
            let weights = fits.map(|fit| gm_simd::exp((fit - best).max(-30.0)));
            for (table, weight) in tables.iter().zip(weights) {
                let share = weight / gm_simd::sum(&weights);
                gm_simd::add_scaled(mixed.as_flattened_mut(), share, table.as_flattened());
            }
        },
    );
    mixed
}

/// A bell around the diagonal, scaled so that each level keeps its share.
#[inline(always)]
fn log_ratios(spread: f32, rows: &[f32; LEVELS], columns: &[f32; LEVELS]) -> Table {
    let mut bell = [[0.0; LEVELS]; LEVELS];
    for (row, entries) in bell.iter_mut().enumerate() {
        for (column, entry) in entries.iter_mut().enumerate() {
            let distance = (row as f32 - column as f32) / spread;
            *entry = gm_simd::exp((-0.5 * distance * distance).max(-10.0));
        }
    }
    // The bell is symmetric, so its rows serve as its columns.
    let (mut row_masses, mut column_masses) = (*rows, *columns);
    let rescaled = |shares: &[f32; LEVELS], masses: &[f32; LEVELS]| {
        let mut sums = [0.0; LEVELS];
        for (entries, &mass) in bell.iter().zip(masses) {
            gm_simd::add_scaled(&mut sums, mass, entries);
        }
        std::array::from_fn(|level| shares[level] / sums[level])
    };
    for _ in 0..BALANCING_SWEEPS {
        row_masses = rescaled(rows, &column_masses);
        column_masses = rescaled(columns, &row_masses);
    }
    for (row, entries) in bell.iter_mut().enumerate() {
        let row_scale = (1.0 - OUTLIERS) * row_masses[row] / rows[row];
        for (column, entry) in entries.iter_mut().enumerate() {
            *entry = gm_simd::ln(
                OUTLIERS + *entry * row_scale * column_masses[column] / columns[column],
            );
        }
    }
    bell
}
