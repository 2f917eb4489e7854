//! Every kernel agrees with a plain loop, on every instruction set that the machine has.

use gm_simd::{InstructionSet, add_scaled, dot, exp, ln, max, rough_exp, rough_ln, sum};

fn wave(length: usize, step: f32) -> Vec<f32> {
    (0..length).map(|k| (k as f32 * step).sin()).collect()
}

#[test]
fn exp_and_ln_agree_with_the_standard_library() {
    let exponents: Vec<f32> = wave(10_007, 0.37).iter().map(|x| 80.0 * x).collect();
    for set in InstructionSet::available() {
        let (mut powers, mut logarithms) = (exponents.clone(), exponents.clone());
        set.run(
            #[inline(always)]
            || {
                for (power, logarithm) in powers.iter_mut().zip(&mut logarithms) {
                    *power = exp(*power);
                    *logarithm = ln(*power);
                }
            },
        );
        for ((x, power), logarithm) in exponents.iter().zip(powers).zip(logarithms) {
            assert!((power / x.exp() - 1.0).abs() < 1e-5, "exp({x}) on {set:?}");
            assert!((logarithm - power.ln()).abs() < 1e-5, "ln({power}) on {set:?}");
        }
    }
}

#[test]
fn rough_exp_and_ln_keep_their_stated_errors() {
    for x in wave(10_007, 0.37).iter().map(|x| 80.0 * x) {
        assert!((rough_exp(x) / x.exp() - 1.0).abs() < 0.003, "exp({x})");
        assert!((rough_ln(x.exp()) - x).abs() < 0.006, "ln(exp({x}))");
    }
}

#[test]
fn exp_stays_normal_at_the_extremes() {
    for x in [f32::NEG_INFINITY, -1e30, 1e30, f32::INFINITY] {
        assert!(exp(x).is_normal(), "exp({x})");
    }
}

#[test]
fn slice_kernels_agree_with_plain_loops_and_with_each_other() {
    for length in (0..100).chain([1000, 1025]) {
        let (x, y) = (wave(length, 0.7), wave(length, 1.9));
        let on = |set: InstructionSet| {
            let mut updated = y.clone();
            let totals = set.run(
                #[inline(always)]
                || {
                    add_scaled(&mut updated, 3.0, &x);
                    (sum(&x), dot(&x, &y), max(&x))
                },
            );
            (totals, updated)
        };
        let results: Vec<_> = InstructionSet::available().into_iter().map(on).collect();
        assert!(results.iter().all(|result| *result == results[0]));
        let ((total, product, largest), updated) = &results[0];
        assert!((total - x.iter().sum::<f32>()).abs() < 1e-3);
        assert!((product - x.iter().zip(&y).map(|(x, y)| x * y).sum::<f32>()).abs() < 1e-3);
        assert_eq!(*largest, x.iter().copied().fold(f32::NEG_INFINITY, f32::max));
        assert!(updated.iter().zip(x.iter().zip(&y)).all(|(&z, (x, y))| z == y + 3.0 * x));
    }
}
