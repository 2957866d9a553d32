//! The kinds of record in judge input.

/// The kind of record that comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    /// The first number, which is a case count or a wall count.
    Opening,
    Header,
    Walls,
    Doors,
    Target,
    End,
}

impl Part {
    pub(super) fn fields(self) -> usize {
        match self {
            Self::Walls => 4,
            Self::Doors => 3,
            _ => 2,
        }
    }
}
