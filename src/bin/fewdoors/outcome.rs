//! The exit status of a command that did not fail.

/// How a command that ran to its end turned out.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Success = 0,
    /// No route, findings, or a failing case.
    Negative = 1,
    /// A part of the input could not be read, and that has been reported.
    Incomplete = 2,
}

impl Outcome {
    pub(crate) fn of(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Negative }
    }
}
