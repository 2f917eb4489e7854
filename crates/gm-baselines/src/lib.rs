//! The methods that a new matcher is compared with. None holds more than n² numbers at a time.
//!
//! | Reads | Methods |
//! | --- | --- |
//! | Coordinates | [`ScottLonguetHiggins`], [`ShapiroBrady`] |
//! | The spectrum of the adjacency matrix | [`Umeyama`], [`Grampa`] |
//! | The affinity of pairs of edges | [`Faq`], [`Ipfp`], [`Rrwm`], [`SpectralMatching`] |
//!
//! ```
//! use gm_baselines::Faq;
//! use gm_core::{Direction, Graph, Matcher, Problem, Run};
//!
//! let a = Graph::from_weighted_edges(3, Direction::Directed, [(0, 1, 5.0), (1, 2, 2.0)])?;
//! let b = a.subgraph(&[2, 0, 1])?;
//! let solution = Faq::default().solve(&Problem::new(&a, &b)?, &Run::default())?;
//! assert_eq!(solution.matching().partner_of_a(0), Some(1));
//! # Ok::<(), gm_core::Error>(())
//! ```

mod coordinates;
mod faq;
mod frank_wolfe;
mod grampa;
mod ipfp;
mod rrwm;
mod scott_longuet_higgins;
mod shapiro_brady;
mod spectral_matching;
mod umeyama;

pub use faq::Faq;
pub use grampa::Grampa;
pub use ipfp::Ipfp;
pub use rrwm::Rrwm;
pub use scott_longuet_higgins::ScottLonguetHiggins;
pub use shapiro_brady::ShapiroBrady;
pub use spectral_matching::SpectralMatching;
pub use umeyama::Umeyama;

use gm_core::{Matching, Result, Run, check_setting};
use ndarray::Array2;

fn check_iterations(iterations: usize, tolerance: f64) -> Result<()> {
    check_setting("iterations", iterations, 1..=100_000)?;
    check_setting("tolerance", tolerance, 0.0..=1.0)
}

/// The best assignment, or only those of its pairs that are each other's first choice.
fn assign(scores: &Array2<f64>, mutual: bool, run: &Run) -> Result<Matching> {
    let nothing_known = Matching::empty(scores.nrows(), scores.ncols());
    let matching = gm_assign::round(scores.view(), &nothing_known, run)?;
    Ok(if mutual { gm_assign::mutual_pairs(&matching, scores.view()) } else { matching })
}
