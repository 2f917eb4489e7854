//! Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::failure::Failure;

/// A flag that Ctrl-C sets. While it is set, Ctrl-C ends the process at once. It starts out set,
/// since there is no answer to save until the graphs are read: clear it when the search begins.
pub(crate) fn flag() -> Result<Arc<AtomicBool>, Failure> {
    let flag = Arc::new(AtomicBool::new(true));
    flag::register_conditional_shutdown(SIGINT, Failure::OTHER_STATUS.into(), flag.clone())
        .and_then(|_| flag::register(SIGINT, flag.clone()))
        .map_err(|error| Failure::Other(format!("cannot listen for Ctrl-C: {error}")))?;
    Ok(flag)
}
