//! The two forms of judge input.

/// How a file says where its cases end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// The cases run until `-1 -1`, and an answer is a bare number.
    Terminated,
    /// The first line gives the number of cases, and an answer reads `Case #1: 5`.
    Counted,
}

impl Dialect {
    /// Every dialect.
    pub const ALL: &[Self] = &[Self::Terminated, Self::Counted];

    /// Its name on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Terminated => "terminated",
            Self::Counted => "counted",
        }
    }
}
