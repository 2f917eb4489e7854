//! Random graphs and point sets, and noisy pairs whose answer is known.
//!
//! A [`Pair`] is always shuffled: in unshuffled copies, a broken matcher that returns the identity
//! scores 100%.
//!
//! ```
//! use gm_core::{Direction, edges_kept, seeded};
//! use gm_generate::{Pair, erdos_renyi};
//!
//! let mut random = seeded(1);
//! let graph = erdos_renyi(50, 0.2, Direction::Undirected, &mut random)?;
//! let pair = Pair::copies(&graph, &mut random)?;
//! assert_eq!(edges_kept(&pair.a, &pair.b, &pair.truth), graph.edge_count());
//! # Ok::<(), gm_core::Error>(())
//! ```

mod networks;
mod pair;
mod points;

pub use networks::{erdos_renyi, power_law, random_tree, with_random_weights};
pub use pair::{Pair, rewired, thinned};
pub use points::{jittered, posed, scatter, turned, with_added_points};

fn check_probability(what: &str, value: f64) -> gm_core::Result<()> {
    if (0.0..=1.0).contains(&value) {
        return Ok(());
    }
    Err(gm_core::Error::Invalid(format!("{what} must lie between 0 and 1, not {value}")))
}
