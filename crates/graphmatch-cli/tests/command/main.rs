//! The command, run through files as a user runs it.

mod answers;
mod bad_input;
mod collections;
mod files;
mod folder;
#[cfg(unix)]
mod manual;
mod proofs;
#[cfg(unix)]
mod stopping;
