//! Quadratic assignment on two matrices, started from graph matchers' answers.

use gm_baselines::Faq;
use gm_core::{Direction, Graph, Matcher, Matching, Node, Problem, Quadratic, Result, Run};
use gm_infer::Infer;
use gm_qap::{Answer, Qap};
use ndarray::{Array2, ArrayView2, Axis};

use crate::proofs::{SELF_STARTING_NODES, START_SHARE};

/// The permutation p that contains the `known` pairs and has the least Σ `a[i][j] · b[p(i)][p(j)]`
/// that can be found. A complete `guess` is kept unless something is cheaper. At least one row must
/// be free. To maximise, negate `b`.
pub fn assign_matrices(
    qap: &Qap,
    [a, b]: [ArrayView2<f64>; 2],
    known: &Matching,
    guess: &Matching,
    run: &Run,
) -> Result<Answer> {
    let whole = Quadratic::from_matrices(a.to_owned(), b.to_owned(), None)?;
    let mut starts = vec![guess.clone()];
    if whole.size() > SELF_STARTING_NODES {
        starts.extend(matcher_starts([a, b], known, &run.with_share_of_time(START_SHARE))?);
    }
    let starts = starts.iter().map(|start| {
        let mut merged = known.clone();
        start.pairs().for_each(|(row, column)| _ = merged.try_pair(row, column));
        whole.permutation(&merged)
    });
    let start = starts.min_by(|x, y| whole.cost(x).total_cmp(&whole.cost(y))).unwrap_or_default();

    // The free columns are ordered as the start has them, which makes that the identity.
    let (fixed, rows): (Vec<_>, Vec<_>) =
        (0..whole.size()).partition(|&row| known.partner_of_a(row as Node).is_some());
    let [fixed_columns, columns] =
        [&fixed, &rows].map(|rows| rows.iter().map(|&row| start[row]).collect::<Vec<_>>());
    let linear = part(a, &rows, &fixed).dot(&part(b, &columns, &fixed_columns).t())
        + part(a, &fixed, &rows).t().dot(&part(b, &fixed_columns, &columns));
    let constant = (part(a, &fixed, &fixed) * part(b, &fixed_columns, &fixed_columns)).sum();
    let rest =
        Quadratic::from_matrices(part(a, &rows, &rows), part(b, &columns, &columns), Some(linear))?;
    let identity = rest.matching(&(0..rows.len()).collect::<Vec<_>>());
    let mut answer = qap.solve_from(&rest.with_constant(constant), &identity, run)?;

    let found = std::mem::replace(&mut answer.matching, known.clone());
    for (row, column) in found.pairs() {
        answer.matching.try_pair(rows[row as usize] as Node, columns[column as usize] as Node);
    }
    Ok(answer)
}

fn part(matrix: ArrayView2<f64>, rows: &[usize], columns: &[usize]) -> Array2<f64> {
    matrix.select(Axis(0), rows).select(Axis(1), columns)
}

/// Swaps alone seldom find the one deep optimum that two alike graphs have.
fn matcher_starts(
    [a, b]: [ArrayView2<f64>; 2],
    known: &Matching,
    run: &Run,
) -> Result<Vec<Matching>> {
    let is_symmetric = a == a.t() && b == b.t();
    let direction = if is_symmetric { Direction::Undirected } else { Direction::Directed };
    let graph = |matrix: ArrayView2<f64>, sign: f64| {
        let entries = matrix.indexed_iter().filter(|entry| *entry.1 != 0.0);
        let edges = entries.map(|((row, column), &x)| (row as Node, column as Node, sign * x));
        Graph::from_weighted_edges(matrix.nrows(), direction, edges)
    };
    let (first, second) = (graph(a, 1.0)?, graph(b, -1.0)?);
    let problem = Problem::new(&first, &second)?.with_known_pairs(known.pairs())?;
    let mut solutions = vec![Faq::default().solve(&problem, run)?];
    if first.edges().chain(second.edges()).all(|edge| edge.2 > 0.0) {
        solutions.push(Infer::default().solve(&problem, run)?);
    }
    Ok(solutions.iter().map(|solution| solution.matching().clone()).collect())
}
