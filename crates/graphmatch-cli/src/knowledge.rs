//! What the user knows about the pairs beforehand.

use std::path::{Path, PathBuf};

use clap::Args;
use graphmatch::io::{read_pair_list, read_pairs, read_prior, unpaired_notes};
use graphmatch::{Graph, Problem};

use crate::failure::Failure;

const KNOWLEDGE: &str = "Knowledge";

#[derive(Args)]
pub(crate) struct Knowledge {
    /// Pairs that the answer must contain, `a b` a line
    #[arg(long, value_name = "FILE", help_heading = KNOWLEDGE)]
    known: Option<PathBuf>,
    /// Likely pairs, `a b score` a line, on any scale: higher is likelier
    #[arg(long, value_name = "FILE", help_heading = KNOWLEDGE)]
    prior: Option<PathBuf>,
    /// Pairs that the answer must not contain, `a b` a line
    #[arg(long, value_name = "FILE", help_heading = KNOWLEDGE)]
    forbid: Option<PathBuf>,
}

impl Knowledge {
    pub(crate) fn paths(&self) -> Vec<&Path> {
        [&self.known, &self.prior, &self.forbid].into_iter().filter_map(Option::as_deref).collect()
    }

    /// The problem, and notes on what was skipped or cannot be used.
    pub(crate) fn read<'g>(
        &self,
        a: &'g Graph,
        b: &'g Graph,
    ) -> Result<(Problem<'g>, Vec<String>), Failure> {
        let mut problem = Problem::new(a, b)?;
        let mut notes = unpaired_notes(&problem);
        if let Some(path) = &self.known {
            problem = problem.with_known_pairs(read_pairs(path, a, b)?.matching.pairs())?;
        }
        if let Some(path) = &self.forbid {
            problem = problem.with_forbidden_pairs(read_pair_list(path, a, b)?)?;
        }
        if let Some(path) = &self.prior {
            let prior = read_prior(path, a, b)?;
            notes.extend(prior.notes.iter().map(|note| format!("{}: {note}", path.display())));
            problem = problem.with_prior(prior.scores)?;
        }
        Ok((problem, notes))
    }
}
