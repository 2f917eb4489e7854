//! A few numbers for each node that noise changes little, and the likeness of two nodes by them.

use gm_core::Node;
use rayon::prelude::*;

use crate::Network;
use crate::links::{Link, NODES_PER_TASK};

/// In each layer: log degree, its mean one and two steps away, clustering, and its mean one step
/// away.
const FEATURES: usize = 5;

/// A difference of 1 / √this standard deviations halves a feature's weight.
const SHARPNESS: f32 = 4.0;

/// Layers whose mismatches share one logarithm. The product of more could overflow.
const LAYERS_PER_PRODUCT: usize = 2;

/// The signature of each node of one graph, each feature standardised within that graph.
#[derive(Debug)]
pub struct Signatures {
    /// Node by node, and within a node layer by layer.
    values: Vec<[f32; FEATURES]>,
    layers: usize,
    per_log_mismatch: f32,
}

impl Signatures {
    pub(crate) fn of(network: &Network) -> Self {
        let layers = network.layers();
        let mut values = vec![[0.0; FEATURES]; network.node_count() * layers];
        for layer in 0..layers {
            // For each node: the total strength of its links, and the mean of `value` over them.
            let spread = |value: &(dyn Fn(Link) -> [f32; 2] + Sync)| -> Vec<(f32, [f32; 2])> {
                let of_node = |node| {
                    let (mut total, mut sums) = (0.0, [0.0; 2]);
                    for &link in
                        network.links(node).iter().filter(|link| usize::from(link.layer) == layer)
                    {
                        let (strength, value) = (network.strength(link), value(link));
                        total += strength;
                        sums = [sums[0] + strength * value[0], sums[1] + strength * value[1]];
                    }
                    (total, sums.map(|sum| sum / total.max(f32::MIN_POSITIVE)))
                };
                network.nodes().into_par_iter().with_min_len(NODES_PER_TASK).map(of_node).collect()
            };
            let own: Vec<[f32; 2]> = spread(&|link| [link.closure(), 0.0])
                .into_iter()
                .map(|(degree, [clustering, _])| [degree.ln_1p(), clustering])
                .collect();
            let near = spread(&|link| own[link.node as usize]);
            let far = spread(&|link| near[link.node as usize].1);
            for (node, signature) in values.iter_mut().skip(layer).step_by(layers).enumerate() {
                let (own, near, far) = (own[node], near[node].1, far[node].1);
                *signature = [own[0], near[0], far[0], own[1], near[1]];
            }
            (0..FEATURES).for_each(|feature| standardise(&mut values[layer..], layers, feature));
        }
        Self { values, layers, per_log_mismatch: -0.5 / layers as f32 }
    }

    /// The features of `node` in each layer. The first three are about degrees.
    #[inline(always)]
    pub fn at(&self, node: Node) -> &[[f32; FEATURES]] {
        &self.values[node as usize * self.layers..][..self.layers]
    }

    /// The log of how alike `node` is to `their_node` of the `other` graph: 0 at most.
    #[inline]
    pub fn likeness(&self, node: Node, other: &Self, their_node: Node) -> f32 {
        let (mut total, mut product) = (0.0, 1.0);
        for (layer, (ours, theirs)) in self.at(node).iter().zip(other.at(their_node)).enumerate() {
            if layer > 0 && layer % LAYERS_PER_PRODUCT == 0 {
                total += self.likeness_of(std::mem::replace(&mut product, 1.0));
            }
            let mismatches: [f32; FEATURES] = std::array::from_fn(|k| mismatch(ours[k], theirs[k]));
            product *= mismatches.iter().product::<f32>();
        }
        total + self.likeness_of(product)
    }

    /// [`Self::likeness`] of each of `nodes` to each of `their_nodes`, as a function that fills the
    /// row of one node with vector instructions.
    pub fn likeness_rows<'s>(
        &'s self,
        other: &Self,
        their_nodes: &[Node],
    ) -> impl Fn(Node, &mut [f32]) + Sync + use<'s> {
        let column = |feature| {
            their_nodes.iter().map(|&node| other.at(node).as_flattened()[feature]).collect()
        };
        let columns: Vec<Vec<f32>> = (0..FEATURES * self.layers).map(column).collect();
        move |node, row| {
            gm_simd::vectorised(
                #[inline(always)]
                || {
                    const STRIP: usize = 256;
                    let group = FEATURES * LAYERS_PER_PRODUCT;
                    let own = self.at(node).as_flattened();
                    for (strip, row) in row.chunks_mut(STRIP).enumerate() {
                        row.fill(0.0);
                        for (own, columns) in own.chunks(group).zip(columns.chunks(group)) {
                            let mut products = [1.0; STRIP];
                            for (&own, column) in own.iter().zip(columns) {
                                for (product, &theirs) in
                                    products.iter_mut().zip(&column[strip * STRIP..])
                                {
                                    *product *= mismatch(own, theirs);
                                }
                            }
                            for (entry, product) in row.iter_mut().zip(&products) {
                                *entry += self.likeness_of(*product);
                            }
                        }
                    }
                },
            );
        }
    }

    #[inline(always)]
    fn likeness_of(&self, mismatches: f32) -> f32 {
        gm_simd::rough_ln(mismatches) * self.per_log_mismatch
    }
}

/// Heavy-tailed, so that one odd feature cannot veto a pair.
#[inline(always)]
fn mismatch(x: f32, y: f32) -> f32 {
    1.0 + SHARPNESS * (x - y) * (x - y)
}

fn standardise(values: &mut [[f32; FEATURES]], step: usize, feature: usize) {
    /// Keeps errors in a nearly constant feature from being blown up. Degrees only have rounding
    /// errors, while clustering is counted on a sample.
    const LEAST_DEVIATIONS: [f64; FEATURES] = [1e-4, 1e-4, 1e-4, 0.01, 0.01];
    /// Keeps the product of all mismatches finite.
    const MOST_DEVIATIONS: f64 = 20.0;
    let column = || values.iter().step_by(step).map(|signature| f64::from(signature[feature]));
    let count = column().len() as f64;
    let mean = column().sum::<f64>() / count;
    let deviation = (column().map(|x| (x - mean).powi(2)).sum::<f64>() / count).sqrt();
    for signature in values.iter_mut().step_by(step) {
        let standard =
            (f64::from(signature[feature]) - mean) / deviation.max(LEAST_DEVIATIONS[feature]);
        signature[feature] = standard.clamp(-MOST_DEVIATIONS, MOST_DEVIATIONS) as f32;
    }
}
