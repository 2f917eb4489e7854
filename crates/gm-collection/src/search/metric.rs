//! A distance between the vectors of graphs, learnt from the collection itself: it discounts the
//! directions in which a few edits move a vector.

use gm_core::{Graph, Node, Random, Result, Run};
use gm_simd::{add_scaled, dot, vectorised};
use gm_spectral::{Spectrum, product};
use ndarray::{Array1, Array2, Axis};
use rand::RngExt;

use super::description::Description;

/// The share of edges that a training copy loses, and about the share that it gains.
const EDITED_SHARE: f64 = 0.1;
/// The share of training copies that lose a node too. More tolerates a change of size better.
const SHRUNK_SHARE: f64 = 0.1;
/// Added to variances, as a share of each entry's own. More trusts few copies less.
const RIDGE: f64 = 0.003;
/// Keeps an entry that never varied, such as the number of loops, from outweighing all others.
const LEAST_VARIANCE: f64 = 1e-4;
/// The fewest and the most training copies, and the most of one graph.
const COPIES: [usize; 2] = [4, 6000];
const COPIES_PER_GRAPH: usize = 10;
/// Larger graphs get fewer copies: as many as have this many nodes cubed.
const LEARNING_WORK: usize = 2_000_000_000;

/// Takes the vector of an edited copy to be normal, around a linear function of the original's.
pub(super) struct Metric {
    mean: Array1<f64>,
    /// From a centred vector to where the noise is white.
    whitening: Array2<f64>,
    /// Where each graph's copies are expected there, a row each.
    places: Array2<f32>,
}

impl Metric {
    pub(super) fn learn(graphs: &[Graph], descriptions: &[Description], run: &Run) -> Result<Self> {
        let vectors = stacked(descriptions);
        let work: usize = graphs.iter().map(|graph| graph.node_count().pow(3)).sum();
        let count = (LEARNING_WORK / (work / graphs.len())).min(COPIES_PER_GRAPH * graphs.len());
        let count = count.clamp(COPIES[0], COPIES[1]);
        let originals: Vec<usize> = (0..count).map(|copy| copy * graphs.len() / count).collect();
        let edit = |(&graph, copy): (&usize, u64)| edited(&graphs[graph], &mut run.random(copy));
        let copies = originals.iter().zip(0..).map(edit).collect::<Result<Vec<_>>>()?;
        let copies = stacked(&Description::of_each(&copies, "learning what edits change", run)?);

        let originals = vectors.select(Axis(0), &originals);
        let mean = originals.sum_axis(Axis(0)) / count as f64;
        let [whitening, prediction] = regress(&originals - &mean, copies - &originals)?;
        let places = product((vectors - &mean).view(), prediction.view()).mapv(|x| x as f32);
        Ok(Self { mean, whitening, places })
    }

    /// All graphs, from the one of which `vector` is likeliest to describe an edited copy.
    pub(super) fn nearest_first(&self, vector: &Array1<f64>) -> Vec<usize> {
        let query = (vector - &self.mean).dot(&self.whitening).mapv(|x| x as f32).to_vec();
        let places = self.places.as_slice().expect("the layout is standard");
        let (mut ranked, mut offset) = (Vec::new(), query.clone());
        vectorised(
            #[inline(always)]
            || {
                for (graph, place) in places.chunks_exact(query.len()).enumerate() {
                    offset.copy_from_slice(&query);
                    add_scaled(&mut offset, -1.0, place);
                    // The bits of a positive number sort as it does.
                    ranked.push((dot(&offset, &offset).to_bits(), graph));
                }
            },
        );
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, graph)| graph).collect()
    }
}

fn stacked(descriptions: &[Description]) -> Array2<f64> {
    let shape = (descriptions.len(), descriptions[0].vector.len());
    Array2::from_shape_fn(shape, |(row, entry)| descriptions[row].vector[entry])
}

/// The map that whitens what `centred` vectors do not predict of their `changes`, and that map
/// after the prediction.
fn regress(centred: Array2<f64>, changes: Array2<f64>) -> Result<[Array2<f64>; 2]> {
    let count = centred.nrows() as f64;
    let variances = (centred.pow2() + changes.pow2()).sum_axis(Axis(0)) / count;
    let scale = variances.mapv(|variance| (variance + LEAST_VARIANCE).sqrt().recip());
    let (centred, changes) = (centred * &scale, changes * &scale);

    let ridge = RIDGE + (scale.len() as f64 / count).powi(2);
    let moment = |x: &Array2<f64>, y: &Array2<f64>| product(x.t(), y.view()) / count;
    let power = |x: &Array2<f64>, exponent: f64| {
        Spectrum::new(moment(x, x).view())?.map(|value| (value + ridge).powf(exponent))
    };
    let drift = power(&centred, -1.0)?.dot(&moment(&centred, &changes));
    let whitening = power(&(changes - product(centred.view(), drift.view())), -0.5)?;
    let prediction = &whitening + drift.dot(&whitening);
    let scale = scale.insert_axis(Axis(1));
    Ok([whitening * &scale, prediction * &scale])
}

/// `graph` after some random edits.
fn edited(graph: &Graph, random: &mut Random) -> Result<Graph> {
    let nodes = graph.node_count() as Node;
    let mut edges = Vec::new();
    for (from, to, _) in graph.edges() {
        edges.extend((!random.random_bool(EDITED_SHARE)).then_some((from, to)));
        if random.random_bool(EDITED_SHARE) {
            let draws = (0..nodes).map(|_| [(); 2].map(|()| random.random_range(0..nodes)));
            let mut absent = draws.filter(|&[x, y]| x != y && !graph.has_edge(x, y));
            edges.extend(absent.next().map(<(Node, Node)>::from));
        }
    }
    let is_shrunk = nodes > 1 && random.random_bool(SHRUNK_SHARE);
    let lost = is_shrunk.then(|| random.random_range(0..nodes));
    let kept: Vec<Node> = graph.nodes().filter(|&node| Some(node) != lost).collect();
    Graph::from_edges(nodes as usize, graph.direction(), edges)?.subgraph(&kept)
}
