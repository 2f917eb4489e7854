//! Refuses a job that the machine cannot hold, before it starts.

use gm_core::{Error, Problem, Result};
use sysinfo::System;

/// Peak bytes beyond the graphs themselves, rounded up from runs on power-law graphs and meshes.
const BYTES_PER_EDGE: u64 = 24;
const BYTES_PER_NODE: u64 = 300;
const BYTES_OF_DENSE_FORM: u64 = 100_000_000;

/// A job that needs less than this is not worth asking the system about.
const ALWAYS_FITS: u64 = 150_000_000;

pub(crate) fn check(problem: &Problem) -> Result<()> {
    let of_graphs = [problem.a(), problem.b()].map(|graph| {
        BYTES_PER_EDGE * graph.edge_count() as u64 + BYTES_PER_NODE * graph.node_count() as u64
    });
    let has_claims = !problem.prior().is_empty()
        || !problem.shared_attributes().is_empty()
        || !problem.shared_layers().is_empty();
    // Weighing them holds an earlier answer, and a coded copy of each graph.
    let copies = if has_claims { 2 } else { 1 };
    let needed = copies * (of_graphs[0] + of_graphs[1]) + BYTES_OF_DENSE_FORM;
    if needed < ALWAYS_FITS {
        return Ok(());
    }
    available().map_or(Ok(()), |available| fits(needed, available))
}

/// The bytes that this process may still take, if the system says.
fn available() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let of_container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let of_machine = system.available_memory() + system.free_swap();
    (system.total_memory() > 0).then(|| of_machine.min(of_container.unwrap_or(u64::MAX)))
}

fn fits(needed: u64, available: u64) -> Result<()> {
    if needed <= available {
        return Ok(());
    }
    let [needed, available] = [needed, available].map(|bytes| bytes as f64 / 1e9);
    Err(Error::TooLarge(format!(
        "matching these graphs needs about {needed:.1} GB more memory, and {available:.1} GB are free"
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_states_the_memory_needed() {
        assert!(fits(2_000_000_000, 2_000_000_000).is_ok());
        let message = fits(3_500_000_000, 2_000_000_000).unwrap_err().to_string();
        assert!(message.contains("3.5 GB") && message.contains("2.0 GB"), "{message}");
    }
}
