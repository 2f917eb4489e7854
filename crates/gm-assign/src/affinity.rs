//! The affinity between pairs of nodes, applied without its n⁴ entries.

use gm_core::{Adjacency, Graph, Matching, Node};
use gm_simd::{LANES, Real, add_scaled, vectorised};
use ndarray::{Array2, ArrayView2};
use num_traits::AsPrimitive;
use rayon::prelude::*;

/// Below this many multiplications, waking the other threads costs more than they save.
const PARALLEL_WORK: usize = 2_000_000;

/// Up to this many terms for each entry, adding them one by one beats the vectorised products.
const SPARSE_TERMS_PER_ENTRY: usize = 6;

/// The symmetric matrix K in which the pairs (a, i) and (b, j) support each other by the product of
/// the weights of the edges a–b and i–j. With adjacency matrices A and B, K applied to a soft
/// matching M is A M Bᵀ, plus Aᵀ M B if the graphs are directed.
///
/// ```
/// use gm_core::{Direction, Graph};
/// use ndarray::array;
///
/// let edge = Graph::from_edges(2, Direction::Undirected, [(0, 1)])?;
/// let mut affinity = gm_assign::EdgeAffinity::<f32>::new(&edge, &edge);
/// let support = affinity.apply(array![[1.0, 0.0], [0.0, 0.0]].view());
/// assert_eq!(support, array![[0.0, 0.0], [0.0, 1.0]]);
/// # Ok::<(), gm_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct EdgeAffinity<T> {
    forward: [SparseRows<T>; 2],
    backward: Option<[SparseRows<T>; 2]>,
    halfway: Array2<T>,
}

impl<T: Real + Send + Sync + 'static> EdgeAffinity<T>
where
    f64: AsPrimitive<T>,
{
    /// The affinity between the edges of `a` and those of `b`.
    pub fn new(a: &Graph, b: &Graph) -> Self {
        let rows = |side: fn(&Graph) -> &Adjacency| [side(a), side(b)].map(SparseRows::new);
        Self {
            forward: rows(Graph::outgoing),
            backward: a.is_directed().then(|| rows(Graph::incoming)),
            halfway: Array2::from_elem((b.node_count(), a.node_count()), T::ZERO),
        }
    }

    /// K applied to `soft`, which has a row for each node of A and a column for each node of B.
    /// Takes O(edges × nodes) time.
    pub fn apply(&mut self, soft: ArrayView2<T>) -> Array2<T> {
        assert_eq!(soft.t().dim(), self.halfway.dim(), "one entry for each pair of nodes");
        let soft = soft.as_standard_layout();
        let mut product = |[a, b]: &[SparseRows<T>; 2]| {
            let mut support = Array2::from_elem(soft.dim(), T::ZERO);
            let halfway = self.halfway.as_slice_mut().expect(STANDARD);
            a.transposed_product(soft.as_slice().expect(STANDARD), halfway);
            b.transposed_product(halfway, support.as_slice_mut().expect(STANDARD));
            support
        };
        let mut support = product(&self.forward);
        if let Some(backward) = &self.backward {
            support.zip_mut_with(&product(backward), |total, &more| *total = *total + more);
        }
        support
    }

    /// K applied to the matrix that has a one for each pair of `matching`.
    pub fn apply_to_matching(&mut self, matching: &Matching) -> Array2<T> {
        let mut matrix = Array2::from_elem(matching.sizes(), T::ZERO);
        let [a, b] = &self.forward;
        let edge_pairs =
            matching.pairs().map(|(p, q)| a.0[p as usize].len() * b.0[q as usize].len());
        if edge_pairs.sum::<usize>() > SPARSE_TERMS_PER_ENTRY * matrix.len() {
            matching.pairs().for_each(|(p, q)| matrix[[p as usize, q as usize]] = 1.0.as_());
            return self.apply(matrix.view());
        }
        // K is symmetric, so each pair supports those that would support it.
        for [a, b] in std::iter::once(&self.forward).chain(&self.backward) {
            for (p, q) in matching.pairs() {
                for &(row, weight) in &a.0[p as usize] {
                    let entries = matrix.row_mut(row as usize).into_slice().expect(STANDARD);
                    for &(column, other) in &b.0[q as usize] {
                        entries[column as usize] = entries[column as usize] + weight * other;
                    }
                }
            }
        }
        matrix
    }
}

const STANDARD: &str = "the layout is standard";

/// A square sparse matrix S.
#[derive(Clone, Debug)]
struct SparseRows<T>(Vec<Vec<(Node, T)>>);

impl<T: Real + Send + Sync + 'static> SparseRows<T>
where
    f64: AsPrimitive<T>,
{
    fn new(adjacency: &Adjacency) -> Self {
        let row = |node| adjacency.weighted_neighbours(node).map(|(to, w)| (to, w.as_())).collect();
        Self((0..adjacency.node_count() as Node).map(row).collect())
    }

    /// Writes (S X)ᵀ. A panel of X's columns stays in the cache, and its sums in registers.
    fn transposed_product(&self, x: &[T], out: &mut [T]) {
        if x.is_empty() {
            return;
        }
        let size = self.0.len();
        let width = x.len() / size;
        let fill_panel = |(index, out): (usize, &mut [T])| {
            let (first, columns) = (index * LANES, out.len() / size);
            let mut panel = vec![[T::ZERO; LANES]; size];
            for (packed, row) in panel.iter_mut().zip(x.chunks_exact(width)) {
                packed[..columns].copy_from_slice(&row[first..][..columns]);
            }
            let sums = self.times_panel(&panel);
            for (lane, out) in (0..LANES).zip(out.chunks_exact_mut(size)) {
                out.iter_mut().zip(&sums).for_each(|(out, sum)| *out = sum[lane]);
            }
        };
        if (self.0.iter().map(Vec::len).sum::<usize>() + size) * width < PARALLEL_WORK {
            out.chunks_mut(LANES * size).enumerate().for_each(fill_panel);
        } else {
            out.par_chunks_mut(LANES * size).enumerate().for_each(fill_panel);
        }
    }

    fn times_panel(&self, panel: &[[T; LANES]]) -> Vec<[T; LANES]> {
        let mut sums = Vec::with_capacity(self.0.len());
        vectorised(
            #[inline(always)]
            || {
                for row in &self.0 {
                    let mut sum = [T::ZERO; LANES];
                    for &(column, weight) in row {
                        add_scaled(&mut sum, weight, &panel[column as usize]);
                    }
                    sums.push(sum);
                }
            },
        );
        sums
    }
}
