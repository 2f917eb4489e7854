//! Where results go.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use graphmatch::io::Destination;

use crate::failure::Failure;

pub(crate) enum Output<'p> {
    Standard,
    File(&'p Path, Destination),
}

impl<'p> Output<'p> {
    /// Fails now if `path` could not be written later, or is one of the `inputs`.
    pub(crate) fn check(path: Option<&'p Path>, inputs: &[&Path]) -> Result<Self, Failure> {
        let Some(path) = path.filter(|&path| path != "-") else { return Ok(Self::Standard) };
        if path.is_file()
            && inputs.iter().any(|input| input.canonicalize().ok() == path.canonicalize().ok())
        {
            let message =
                format!("{} is an input; choose another name for the answer", path.display());
            return Err(Failure::BadInput(message));
        }
        Ok(Self::File(path, Destination::check(path)?))
    }

    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        let Self::File(path, _) = self else { return false };
        path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    pub(crate) fn write(
        &self,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let (name, written) = match self {
            Self::File(path, destination) => (*path, destination.write(content)),
            Self::Standard => {
                let mut out = BufWriter::new(io::stdout().lock());
                (Path::new("standard output"), content(&mut out).and_then(|()| out.flush()))
            }
        };
        written.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Other(format!("cannot write to {}: {error}", name.display())),
        })
    }
}
