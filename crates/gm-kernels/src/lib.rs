//! Regularization kernels on graphs, and the entropies of their vertices: sections 2 and 3 of Lozano
//! and Escolano, "Regularization Kernels and Softassign" (CIARP 2004).
//!
//! ```
//! use gm_core::{Direction, Graph};
//! use gm_kernels::{Kernel, Laplacian, vertex_entropies};
//!
//! let path = Graph::from_edges(3, Direction::Undirected, [(0, 1), (1, 2)])?;
//! let spectrum = Laplacian::Combinatorial.spectrum(&path)?;
//! let kernel = Kernel::Diffusion { beta: 0.3 }.matrix(&spectrum)?;
//! let entropies = vertex_entropies(kernel.view());
//! assert!(entropies[1] > entropies[0], "heat spreads fastest from the middle");
//! # Ok::<(), gm_core::Error>(())
//! ```

mod entropy;
mod kernel;

pub use entropy::vertex_entropies;
/// The graphs, problems and errors that this crate speaks of.
pub use gm_core;
pub use gm_spectral::{Laplacian, Spectrum};
pub use kernel::{Kernel, kernel_of_penalty};
