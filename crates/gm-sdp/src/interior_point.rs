//! Runs Clarabel under the conditions of a [`Run`].

use std::fmt::Display;

use clarabel::solver::{DefaultInfo, DefaultSolution, DefaultSolver, IPSolver, SolverStatus};
use gm_core::{Error, Result, Run};

/// The solution of a program that has just been set up, unless `run` stops first.
pub(crate) fn solve(
    solver: std::result::Result<DefaultSolver<f64>, impl Display>,
    run: &Run,
) -> Result<Option<DefaultSolution<f64>>> {
    let failure = |why: &dyn Display| Error::Numerical(format!("the cone solver failed: {why}"));
    let mut solver = solver.map_err(|error| failure(&error))?;
    let (run, most) = (run.clone(), solver.settings().max_iter as usize);
    solver.set_termination_callback(move |info: &DefaultInfo<f64>| {
        run.report("following the central path", info.iterations as usize, most);
        run.should_stop()
    });
    solver.solve();
    match solver.solution.status {
        SolverStatus::Solved | SolverStatus::AlmostSolved => Ok(Some(solver.solution)),
        SolverStatus::CallbackTerminated => Ok(None),
        status => Err(failure(&status)),
    }
}
