//! Small starts: three linked nodes of A, paired with three of B whose signatures agree.

use gm_core::{Node, Random, Run};
use gm_model::{Model, Network};
use rand::seq::SliceRandom;
use rayon::prelude::*;

/// Three pairs.
pub(super) type Seed = [(Node, Node); 3];

/// A node takes part in triples through at most this many of its links.
const MOST_LINKS: usize = 10;

/// The most triples of A times triples of B that are compared.
const MOST_COMPARISONS: usize = 150_000_000;

/// About `count` seeds, best first, from at most `places` places in A.
pub(super) fn seeds(
    model: &Model,
    places: usize,
    count: usize,
    run: &Run,
    random: &mut Random,
) -> Vec<Seed> {
    let mut centres: Vec<Node> = model.a.nodes().collect();
    centres.shuffle(random);
    let draw = |closed| {
        let mut found: Vec<_> = centres
            .iter()
            .flat_map(|&centre| triples(&model.a, centre, closed))
            .filter(|[x, y, z]| y < z && (!closed || x < y))
            .take(8 * places)
            .collect();
        found.shuffle(&mut random.clone());
        found
    };
    // A triangle fixes the orientation at once; a path must do where triangles are rare.
    let mut ours = draw(true);
    let closed = ours.len() >= (8 * places).min(model.a.node_count().div_ceil(4));
    if !closed {
        ours = draw(false);
    }
    let theirs: Vec<[Node; 3]> =
        model.b.nodes().flat_map(|centre| triples(&model.b, centre, closed)).collect();
    ours.truncate(places.min(MOST_COMPARISONS / theirs.len().max(1)).max(1));

    let [of_a, of_b] = model.signatures().expect("the model is one of graphs");
    let fill_row = of_a.likeness_rows(of_b, &model.b.nodes().collect::<Vec<_>>());
    let per_place = (2 * count).div_ceil(ours.len().max(1));
    let best_for = |rows: &mut [Vec<f32>; 3], triple: &[Node; 3]| {
        for (&i, row) in triple.iter().zip(rows.iter_mut()) {
            fill_row(i, row);
            model.knowledge().add_terms(i, model.b.nodes(), row);
        }
        let (mut best, mut bar) = (Vec::new(), f32::MIN);
        for other in &theirs {
            let likeness: f32 = rows.iter().zip(other).map(|(row, &a)| row[a as usize]).sum();
            if likeness > bar {
                best.push((likeness, [0, 1, 2].map(|corner| (triple[corner], other[corner]))));
                if best.len() > 2 * per_place {
                    bar = best.select_nth_unstable_by(per_place, |x, y| y.0.total_cmp(&x.0)).1.0;
                    best.truncate(per_place);
                }
            }
        }
        best
    };
    let blank_rows = || std::array::from_fn(|_| vec![0.0; model.b.node_count()]);
    let mut seeds: Vec<(f32, Seed)> = ours
        .par_iter()
        .filter(|_| !run.should_stop())
        .map_init(blank_rows, best_for)
        .flatten_iter()
        .collect();
    seeds.sort_by(|x, y| y.0.total_cmp(&x.0));
    seeds.into_iter().take(count).map(|seed| seed.1).collect()
}

/// `centre` with two of its neighbours, in both orders. Those are linked if `closed`, and else not.
fn triples(network: &Network, centre: Node, closed: bool) -> impl Iterator<Item = [Node; 3]> {
    let near = move |node| network.links(node).iter().take(MOST_LINKS).map(|link| link.node);
    let all = near(centre).flat_map(move |one| near(centre).map(move |other| [centre, one, other]));
    all.filter(move |&[_, one, other]| {
        one != other && near(one).any(|node| node == other) == closed
    })
}
