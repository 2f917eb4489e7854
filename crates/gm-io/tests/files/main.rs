//! Files are read as their formats say, or refused with the cause.

mod answers;
mod formats;
mod knowledge;
mod limits;
mod samples;
mod saved;
mod tables;
