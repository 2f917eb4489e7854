//! Products of a sparse graph and a dense matrix, from the left and from the right.

use gm_core::Node;
use gm_model::Network;

use super::matrix::{Aligned, BLOCK, Matrix, STRIP};

/// One layer of a graph on some of its nodes, which are numbered by their place in that list.
pub(super) struct Layer {
    starts: Vec<usize>,
    links: Vec<(u32, f32)>,
    degrees: Vec<f32>,
    in_shares: Vec<f32>,
}

impl Layer {
    pub(super) fn all_of(network: &Network, nodes: &[Node]) -> Vec<Self> {
        let mut place = vec![None; network.node_count()];
        nodes.iter().zip(0..).for_each(|(&node, index)| place[node as usize] = Some(index));
        (0..network.layers() as u8).map(|layer| Self::of(network, nodes, &place, layer)).collect()
    }

    fn of(network: &Network, nodes: &[Node], place: &[Option<u32>], layer: u8) -> Self {
        let (mut starts, mut links, mut degrees) = (vec![0], Vec::new(), Vec::new());
        for &node in nodes {
            let start = links.len();
            let own = network.links(node).iter().filter(|link| link.layer == layer);
            links.extend(
                own.filter_map(|&link| Some((place[link.node as usize]?, network.strength(link)))),
            );
            degrees.push(links[start..].iter().map(|link| link.1).sum());
            starts.push(links.len());
        }
        let total: f32 = degrees.iter().sum();
        let mut in_shares = vec![0.0; nodes.len()];
        links.iter().for_each(|&(to, strength)| in_shares[to as usize] += strength / total);
        Self { starts, links, degrees, in_shares }
    }

    #[inline(always)]
    fn links(&self, node: usize) -> &[(u32, f32)] {
        &self.links[self.starts[node]..self.starts[node + 1]]
    }

    pub(super) fn link_count(&self) -> usize {
        self.links.len()
    }

    /// The total strength of each node's links.
    pub(super) fn degrees(&self) -> &[f32] {
        &self.degrees
    }

    /// The share of all strength that leads to each node.
    pub(super) fn in_shares(&self) -> &[f32] {
        &self.in_shares
    }

    /// Row `node` of the product of this layer and `matrix`, written to or added to `out`.
    #[inline(always)]
    pub(super) fn mix_rows(&self, node: usize, matrix: &Matrix, out: &mut [f32], add: bool) {
        let entries = matrix.entries.get();
        for (strip, out) in out.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
            let start = if add { *out } else { [0.0; STRIP] };
            *out = mix(self.links(node), &entries[strip * STRIP..], matrix.stride, start);
        }
    }
}

/// `sums` plus the linked rows of a table with this `stride`, each times its strength.
#[inline(always)]
fn mix<const N: usize>(
    links: &[(u32, f32)],
    table: &[f32],
    stride: usize,
    mut sums: [f32; N],
) -> [f32; N] {
    for &(row, strength) in links {
        let entries: &[f32; N] =
            table[row as usize * stride..].first_chunk().expect("a whole strip");
        for lane in 0..N {
            sums[lane] += strength * entries[lane];
        }
    }
    sums
}

/// A block of rows, and room to turn it on its side, where mixing columns vectorises.
pub(super) struct Panels {
    rows: Matrix,
    turned: Aligned,
}

impl Panels {
    pub(super) fn new(like: &Matrix) -> Self {
        Self {
            rows: Matrix::zeros(BLOCK, like.columns),
            turned: Aligned::zeros(like.stride * BLOCK),
        }
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, lane: usize) -> &mut [f32] {
        let stride = self.rows.stride;
        &mut self.rows.entries.get_mut()[lane * stride..][..stride]
    }

    /// Replaces the rows by their product with the transpose of `layer`.
    #[inline(always)]
    pub(super) fn mix_columns(&mut self, layer: &Layer) {
        const TILE: usize = 16;
        let (columns, stride) = (self.rows.columns, self.rows.stride);
        let (rows, turned) = (self.rows.entries.get_mut(), self.turned.get_mut());
        for first in (0..columns).step_by(TILE) {
            for half in (0..BLOCK).step_by(TILE) {
                transpose(
                    &rows[half * stride + first..],
                    stride,
                    &mut turned[first * BLOCK + half..],
                    BLOCK,
                );
            }
        }
        let mut tile = [[0.0; BLOCK]; TILE];
        for first in (0..columns).step_by(TILE) {
            for (sums, column) in tile.iter_mut().zip(first..columns) {
                *sums = mix(layer.links(column), turned, BLOCK, [0.0; BLOCK]);
            }
            for half in (0..BLOCK).step_by(TILE) {
                transpose(
                    &tile.as_flattened()[half..],
                    BLOCK,
                    &mut rows[half * stride + first..],
                    stride,
                );
            }
        }
    }
}

/// Copies a square of 16 × 16 entries, turned on its side.
#[inline(always)]
fn transpose(from: &[f32], from_stride: usize, to: &mut [f32], to_stride: usize) {
    let mut square = [[0.0_f32; 16]; 16];
    for (index, row) in square.iter_mut().enumerate() {
        row.copy_from_slice(&from[index * from_stride..][..16]);
    }
    for index in 0..16 {
        let out = &mut to[index * to_stride..][..16];
        for lane in 0..16 {
            out[lane] = square[lane][index];
        }
    }
}
