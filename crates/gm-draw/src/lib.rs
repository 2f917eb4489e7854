//! Shows a matching: as a [`Verdict`] in words, and as a [`Report`], which is a picture or a page.
//!
//! ```
//! use gm_core::{Direction, Graph, Matching, Problem, Run, Solution};
//!
//! let triangle = Graph::from_edges(3, Direction::Undirected, [(0, 1), (1, 2), (2, 0)])?;
//! let path = Graph::from_edges(3, Direction::Undirected, [(2, 0), (0, 1)])?;
//! let problem = Problem::new(&triangle, &path)?;
//! let matching = Matching::from_pairs(3, 3, [(0, 2), (1, 0), (2, 1)])?;
//! let solution = Solution::new(&problem, matching, &Run::default());
//! let picture = gm_draw::Report::new(&problem, &solution).picture();
//! assert!(picture.contains("2 kept") && picture.contains("1 lost"));
//! # Ok::<(), gm_core::Error>(())
//! ```

mod escape;
mod labels;
mod layout;
mod page;
mod picture;
mod scene;
mod verdict;

use gm_core::{Problem, Solution};

pub use verdict::{Verdict, describe, describe_stop};

use scene::Scene;

/// An answer to look at. Of large graphs it shows a part, and says so.
#[derive(Clone, Debug)]
pub struct Report<'r> {
    problem: &'r Problem<'r>,
    solution: &'r Solution,
    titles: [String; 2],
    notes: Vec<String>,
}

impl<'r> Report<'r> {
    /// A report that calls the graphs A and B.
    pub fn new(problem: &'r Problem<'r>, solution: &'r Solution) -> Self {
        Self { problem, solution, titles: ["A".into(), "B".into()], notes: Vec::new() }
    }

    /// Calls the graphs by these names, such as those of their files.
    pub fn with_titles(self, titles: [String; 2]) -> Self {
        Self { titles, ..self }
    }

    /// Adds remarks to the page, such as what was assumed in reading.
    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    /// Both graphs side by side in SVG, with partners in the same place.
    pub fn picture(&self) -> String {
        picture::draw(self, &Scene::of(self))
    }

    /// One HTML page that needs no network: the verdict, the picture, a histogram of confidence and
    /// a table of the pairs.
    pub fn page(&self) -> String {
        page::write(self, &Scene::of(self))
    }
}
