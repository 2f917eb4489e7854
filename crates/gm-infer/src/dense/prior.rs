//! The log-odds of each pair before any edge is looked at.

use gm_core::{Matching, Run};
use rand::RngExt;

use super::Subgraphs;
use super::matrix::{B, Matrix};
use super::strip::{Strip, WIDTH, turn};

/// The weight of signatures against the edges.
const SIGNATURE_WEIGHT: f32 = 1.2;

/// What a pair of the last answer loses, so that the next finds its rival where there is one.
const REPULSION: f32 = 1.0;

/// What a pair loses that must be avoided: enough to rule out an answer, not a node without choice.
const STRONG_REPULSION: f32 = 4.0;

const RULED_OUT: f32 = -1e4;

/// How an answer is made to differ from others.
#[derive(Clone, Copy)]
pub(super) enum Lean<'l> {
    /// By as little chance as breaks ties, which does not drown a weak signal.
    Slightly,
    /// By enough chance to tip whole parts of the graph another way.
    Boldly,
    /// Away from these pairs, between whole graphs.
    Against(&'l Matching),
}

/// Sets `prior` for the answer numbered `index`: from signatures, knowledge and chance, and against the `last` beliefs.
pub(super) fn set(
    prior: &mut Matrix,
    graphs: &Subgraphs,
    last: &Matrix,
    lean: Lean,
    index: usize,
    run: &Run,
) {
    let Subgraphs { model, nodes: [ours, theirs], .. } = graphs;
    let [of_a, of_b] = model.signatures().expect("the model is one of graphs");
    let fill_row = of_a.likeness_rows(of_b, theirs);
    let known = model.known();
    let taken =
        theirs.iter().enumerate().filter_map(|(column, &a)| Some((column, known.partner_of_b(a)?)));
    let taken: Vec<_> = taken.collect();
    let chance = match lean {
        _ if index == 0 => 0.1,
        Lean::Slightly => 1.0,
        Lean::Boldly | Lean::Against(_) => 3.0,
    };
    // Each row reads this list from a place of its own, which is random enough.
    let mut random = run.random(index as u64);
    let jitter: Vec<f32> = (0..2 * theirs.len()).map(|_| chance * random.random::<f32>()).collect();
    let places: Vec<usize> = ours.iter().map(|_| random.random_range(0..theirs.len())).collect();

    prior.write(
        B,
        #[inline(always)]
        |panel, prior, row: &mut Vec<f32>| {
            row.resize(prior.len(), 0.0);
            let squares = prior.as_chunks_mut::<WIDTH>().0;
            let nodes = ours.iter().zip(&places).skip(panel * WIDTH).take(WIDTH);
            for (lane, (&i, &place)) in nodes.enumerate() {
                let entries = &mut row[..theirs.len()];
                fill_row(i, entries);
                for (entry, jitter) in entries.iter_mut().zip(&jitter[place..]) {
                    *entry = SIGNATURE_WEIGHT * *entry + jitter;
                }
                model.knowledge().add_terms(i, theirs.iter().copied(), entries);
                if let Lean::Against(matching) = lean
                    && let Some(a) = matching.partner_of_a(i)
                {
                    entries[a as usize] -= STRONG_REPULSION;
                }
                if known.partner_of_a(i).is_some() {
                    entries.fill(RULED_OUT);
                }
                for &(column, partner) in &taken {
                    entries[column] = if partner == i { 0.0 } else { RULED_OUT };
                }
                for (square, entries) in squares.iter_mut().zip(row.as_chunks().0) {
                    // Else the compiler packs many strips at once, by scattering.
                    square[lane] = std::hint::black_box(Strip::packed(entries));
                }
            }
            for square in squares {
                turn(&square.clone(), square);
            }
            for (prior, last) in prior.iter_mut().zip(last.panel(panel)) {
                let mut lanes = prior.lanes();
                last.add_to(&mut lanes, -REPULSION);
                *prior = Strip::packed(&lanes);
            }
        },
    );
}
