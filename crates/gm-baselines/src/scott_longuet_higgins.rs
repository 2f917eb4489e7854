//! Scott and Longuet-Higgins (1991).

use gm_core::{Matcher, Problem, Result, Run, Scope, Solution};
use gm_spectral::nearest_orthogonal;
use serde::{Deserialize, Serialize};

use crate::assign;
use crate::coordinates::{gaussian, points_of};

const SCOPE: Scope = Scope::dense("scott-longuet-higgins");

/// Pairs points by the orthogonal matrix that lies nearest to their Gaussian proximities. It reads
/// only coordinates, and needs both sets in about the same pose. Takes O(n³) time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ScottLonguetHiggins {
    /// The reach of a proximity, as a share of the width of the points. Default: 0.05.
    pub sigma: f64,
    /// Keeps only pairs that are each other's first choice. Default: false.
    pub mutual: bool,
}

impl Default for ScottLonguetHiggins {
    fn default() -> Self {
        Self { sigma: 0.05, mutual: false }
    }
}

impl Matcher for ScottLonguetHiggins {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        let [x, y] = points_of(SCOPE, problem)?;
        let proximities = gaussian(x, y, self.sigma)?;
        let association = nearest_orthogonal(proximities.view())?;
        Ok(Solution::new(problem, assign(&association, self.mutual, run)?, run))
    }
}
