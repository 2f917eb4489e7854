//! The whole method on shuffled copies of the paper's graphs.

use gm_core::{Matcher, Problem, Run, seeded};
use gm_delaunay::delaunay_graph;
use gm_generate::{Pair, scatter};
use gm_sdp::{Alignment, Embedding, Sdp};

fn copies_recovered(sdp: &Sdp, copies: u64) -> usize {
    let recovered = |&seed: &u64| {
        let random = &mut seeded(seed);
        let mesh = delaunay_graph(scatter(30, 2, random).view()).unwrap();
        let pair = Pair::copies(&mesh, random).unwrap();
        let solution = sdp.solve(&Problem::new(&pair.a, &pair.b).unwrap(), &Run::default());
        pair.is_solved_by(solution.unwrap().matching())
    };
    (0..copies).filter(recovered).count()
}

#[test]
fn the_method_recovers_95_of_100_shuffled_meshes() {
    assert!(copies_recovered(&Sdp::default(), 100) >= 95);
}

#[test]
fn signs_suffice_for_a_copy_in_any_embedding_and_dimension() {
    use Embedding::*;
    let mut sdp = Sdp::default();
    sdp.alignment = Alignment::Signs;
    for embedding in [Isomap, LaplacianEigenmap, HeatKernel, CommuteTime] {
        for dimensions in [2, 3, 8] {
            (sdp.embedding, sdp.dimensions) = (embedding, dimensions);
            assert_eq!(copies_recovered(&sdp, 20), 20, "{sdp:?}");
        }
    }
}

#[test]
fn without_alignment_a_shuffle_defeats_the_method() {
    let mut sdp = Sdp::default();
    sdp.alignment = Alignment::None;
    assert!(copies_recovered(&sdp, 40) < 20);
}
