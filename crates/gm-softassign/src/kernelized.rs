//! Softassign with regularization kernels.

use gm_core::{Graph, Matcher, Matching, Problem, Result, Run, Scope, Solution, check_setting};
use gm_kernels::{Kernel, Laplacian, vertex_entropies};
use ndarray::Array2;
use serde::{Deserialize, Serialize};

use crate::annealing::{END, RATE, START, Schedule};
use crate::combination::best_of_kernels;
use crate::energy::QuadraticEnergy;

const SCOPE: Scope = Scope::dense("kernel-softassign").with_weights().with_known_pairs();

/// The kernels of the paper's Table 1, as functions of a Laplacian 𝓛.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum KernelFamily {
    /// (I + β𝓛)⁻¹.
    Regularised,
    /// exp(−β𝓛).
    Diffusion,
    /// (aI − 𝓛)ᵖ.
    PStep,
    /// cos(π𝓛/4).
    InverseCosine,
}

/// How the kernel enters the energy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Energy {
    /// Kept edges count, weighted by how alike the entropies of their ends are (equation 3).
    Entropies,
    /// The kernel's entries stand in place of the adjacencies. Inverse temperatures then count in
    /// units of the one at which the match matrix starts to take sides.
    Kernel,
}

/// Softassign whose energy is shaped by a regularization kernel. The kernels take O(n³) time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct KernelSoftassign {
    /// The kernel. Default: p-step.
    pub kernel: KernelFamily,
    /// The Laplacian that it is a function of. Default: normalised.
    pub laplacian: Laplacian,
    /// β of the regularised and diffusion kernels. Default: 1.
    pub beta: f64,
    /// a of the p-step kernel. Default: 2.
    pub a: f64,
    /// p of the p-step kernel. Default: 2.
    pub p: u32,
    /// Fits the kernel to each graph, as the combinatorial Laplacian needs: divides β by the number
    /// of nodes, and multiplies a by the largest degree. Default: false.
    pub scaled: bool,
    /// How the kernel enters the energy. Default: entropies.
    pub energy: Energy,
    /// Anneals with further kernels too, and keeps the matching that fits best. Default: false.
    pub combine: bool,
    /// The first inverse temperature. Default: 0.5.
    pub start: f64,
    /// The last inverse temperature. Default: 10.
    pub end: f64,
    /// The factor from one inverse temperature to the next. Default: 1.075.
    pub rate: f64,
}

impl Default for KernelSoftassign {
    fn default() -> Self {
        Self {
            kernel: KernelFamily::PStep,
            laplacian: Laplacian::Normalised,
            beta: 1.0,
            a: 2.0,
            p: 2,
            scaled: false,
            energy: Energy::Entropies,
            combine: false,
            start: START,
            end: END,
            rate: RATE,
        }
    }
}

impl Matcher for KernelSoftassign {
    fn solve(&self, problem: &Problem, run: &Run) -> Result<Solution> {
        let schedule = self.check()?;
        gm_delaunay::solve_on_edges(SCOPE, problem, run, |problem| {
            let solve = |settings: &Self| -> Result<Matching> {
                let matches = settings.anneal(&schedule, problem, run)?;
                gm_assign::round(matches.view(), problem.known_pairs(), run)
            };
            if self.combine { best_of_kernels(self, problem, run, solve) } else { solve(self) }
        })
    }
}

impl KernelSoftassign {
    /// The match matrix of the chosen kernel before it is rounded, with a row for each node of A and
    /// a column for each node of B.
    pub fn match_strengths(&self, problem: &Problem, run: &Run) -> Result<Array2<f32>> {
        let schedule = self.check()?;
        gm_delaunay::on_edges(SCOPE, problem, |problem| self.anneal(&schedule, problem, run))
    }

    fn check(&self) -> Result<Schedule> {
        check_setting("beta", self.beta, 0.0..=1e6)?;
        check_setting("a", self.a, 0.0..=1e6)?;
        check_setting("p", self.p, 1..=20)?;
        Schedule::new(self.start, self.end, self.rate)
    }

    fn anneal(&self, schedule: &Schedule, problem: &Problem, run: &Run) -> Result<Array2<f32>> {
        let kernels = [self.kernel_of(problem.a())?, self.kernel_of(problem.b())?];
        let energy = match self.energy {
            Energy::Entropies => QuadraticEnergy::of_edges(problem)
                .weighted_by(kernels.map(|kernel| vertex_entropies(kernel.view()))),
            Energy::Kernel => QuadraticEnergy::of_kernels(kernels)?,
        };
        Ok(schedule.anneal(energy, problem.known_pairs(), run))
    }

    fn kernel_of(&self, graph: &Graph) -> Result<Array2<f64>> {
        let Self { mut beta, mut a, p, .. } = *self;
        if self.scaled {
            let degree = |node| graph.outgoing().weighted_neighbours(node).map(|(_, w)| w).sum();
            beta /= graph.node_count() as f64;
            a *= graph.nodes().map(degree).fold(1.0, f64::max);
        }
        let kernel = match self.kernel {
            KernelFamily::Regularised => Kernel::RegularisedLaplacian { beta },
            KernelFamily::Diffusion => Kernel::Diffusion { beta },
            KernelFamily::PStep => Kernel::PStep { a, p },
            KernelFamily::InverseCosine => Kernel::InverseCosine,
        };
        kernel.matrix(&self.laplacian.spectrum(graph)?)
    }
}
