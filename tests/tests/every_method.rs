//! What holds for every method in the list.

use graphmatch::generate::{Pair, erdos_renyi};
use graphmatch::{Direction, Error, METHODS, Problem, Run, seeded};

#[test]
fn a_method_keeps_a_known_pair_or_refuses_it() {
    let mut random = seeded(1);
    let graph = erdos_renyi(10, 0.5, Direction::Undirected, &mut random).unwrap();
    let pair = Pair::copies(&graph, &mut random).unwrap();
    // A wrong pair, which no method would choose by itself.
    let wrong = pair.truth.partner_of_a(1).unwrap();
    let problem = Problem::new(&pair.a, &pair.b).unwrap().with_known_pairs([(0, wrong)]).unwrap();
    for method in METHODS {
        match method.build(&[]).unwrap().solve(&problem, &Run::default()) {
            Ok(solution) => {
                assert_eq!(solution.matching().partner_of_a(0), Some(wrong), "{}", method.name())
            }
            Err(error) => assert!(matches!(error, Error::Unsupported { .. }), "{error}"),
        }
    }
}
