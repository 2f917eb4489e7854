//! The choice of instruction set.

use pulp::Arch;

/// Runs `kernel` with the widest vector instructions that this machine has. Mark the closure, and
/// all that it calls, `#[inline(always)]`: code that is not inlined keeps the baseline set.
#[inline]
pub fn vectorised<T>(kernel: impl FnOnce() -> T) -> T {
    InstructionSet(Arch::new()).run(kernel)
}

/// An instruction set that this machine has, so that tests can try each.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(Arch);

impl InstructionSet {
    /// Every set that this machine has.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let wider =
            [pulp::x86::V3::try_new().map(Arch::V3), pulp::x86::V4::try_new().map(Arch::V4)];
        #[cfg(not(target_arch = "x86_64"))]
        let wider = [Some(Arch::new())];
        std::iter::once(Arch::Scalar).chain(wider.into_iter().flatten()).map(Self).collect()
    }

    /// Runs `kernel` as [`vectorised`] does, with this set.
    #[inline]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        self.0.dispatch(kernel)
    }
}
