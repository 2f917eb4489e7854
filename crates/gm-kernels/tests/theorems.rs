//! The kernels against their closed forms, and under a relabelling.

use gm_core::{Direction, Graph, seeded};
use gm_generate::{Pair, erdos_renyi};
use gm_kernels::Laplacian::{Combinatorial, Normalised};
use gm_kernels::{Kernel, Spectrum, kernel_of_penalty, vertex_entropies};
use ndarray::{Array2, array};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const KERNELS: [Kernel; 4] = [
    Kernel::RegularisedLaplacian { beta: 0.5 },
    Kernel::Diffusion { beta: 0.5 },
    Kernel::PStep { a: 2.0, p: 2 },
    Kernel::InverseCosine,
];

fn vanishes(difference: Array2<f64>) -> bool {
    difference.iter().all(|entry| entry.abs() < 1e-8)
}

fn graphs() -> impl Strategy<Value = Graph> {
    (1..25_usize, 0.0..0.8, any::<u64>()).prop_map(|(nodes, density, seed)| {
        erdos_renyi(nodes, density, Direction::Undirected, &mut seeded(seed)).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), ..Default::default() })]

    #[test]
    fn kernels_and_entropies_follow_a_relabelling(graph in graphs(), normalised: bool) {
        let laplacian = if normalised { Normalised } else { Combinatorial };
        let pair = Pair::copies(&graph, &mut seeded(1)).unwrap();
        let spectra = [&pair.a, &pair.b].map(|graph| laplacian.spectrum(graph).unwrap());
        for kernel in KERNELS {
            let [x, y] = spectra.each_ref().map(|spectrum| kernel.matrix(spectrum).unwrap());
            prop_assert!(vanishes(pair.in_order_of_a(y.view()) - &x));
            // A row that is zero but for rounding has no distribution to speak of.
            let has_mass = |&(a, _): &(u32, u32)| x.row(a as usize).iter().any(|&k| k > 1e-6);
            let [of_a, of_b] = [&x, &y].map(|matrix| vertex_entropies(matrix.view()));
            for (a, b) in pair.truth.pairs().filter(has_mass) {
                prop_assert!((of_a[a as usize] - of_b[b as usize]).abs() < 1e-6);
            }
        }
    }

    #[test]
    fn kernels_equal_their_closed_forms(graph in graphs()) {
        let (l, spectrum) = (Normalised.matrix(&graph).unwrap(), Normalised.spectrum(&graph).unwrap());
        let identity = Array2::<f64>::eye(graph.node_count());
        let [regularised, diffusion, p_step, cosine] = KERNELS.map(|k| k.matrix(&spectrum).unwrap());
        prop_assert!(vanishes(regularised.dot(&(&l * 0.5 + &identity)) - &identity));
        let step = &identity * 2.0 - &l;
        prop_assert!(vanishes(step.dot(&step) - p_step));
        let (mut exponential, mut cosine_series, mut term) = (diffusion, cosine, identity);
        for k in 0..25 {
            exponential.scaled_add(-(-0.5_f64).powi(k), &term);
            let sign = [1.0, 0.0, -1.0, 0.0][k as usize % 4];
            cosine_series.scaled_add(-sign * std::f64::consts::FRAC_PI_4.powi(k), &term);
            term = term.dot(&l) / f64::from(k + 1);
        }
        prop_assert!(vanishes(exponential) && vanishes(cosine_series));
    }

    #[test]
    fn a_kernel_is_the_semidefinite_pseudo_inverse_of_its_penalty(graph in graphs()) {
        let spectrum = Normalised.spectrum(&graph).unwrap();
        for kernel in KERNELS {
            let matrix = kernel_of_penalty(&spectrum, |value| kernel.penalty(value)).unwrap();
            prop_assert!(Spectrum::new(matrix.view()).unwrap().values()[0] > -1e-9);
            prop_assert!(vanishes(matrix - kernel.matrix(&spectrum).unwrap()));
        }
        let commute = kernel_of_penalty(&spectrum, |value| value).unwrap();
        let l = Normalised.matrix(&graph).unwrap();
        prop_assert!(vanishes(commute.dot(&l).dot(&commute) - &commute));
        prop_assert!(vanishes(l.dot(&commute).dot(&l) - &l));
    }
}

#[test]
fn an_entropy_reads_only_the_positive_entries() {
    let kernel = array![[f64::MAX, f64::MAX, -5.0], [0.0, 3.0, 0.0], [-1.0, 0.0, -1.0]];
    assert_eq!(vertex_entropies(kernel.view()), array![2.0_f64.ln(), 0.0, 0.0]);
}

#[test]
fn a_kernel_that_is_not_finite_is_refused() {
    let spectrum = Spectrum::new(array![[1.0, -1.0], [-1.0, 1.0]].view()).unwrap();
    assert!(Kernel::Diffusion { beta: -1.0 }.matrix(&spectrum).is_err());
    assert!(Kernel::PStep { a: 1e9, p: 1000 }.matrix(&spectrum).is_err());
    assert!(kernel_of_penalty(&spectrum, |_| f64::NAN).is_err());
}
