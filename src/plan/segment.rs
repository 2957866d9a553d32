//! The lines of a plan.

use super::LeafId;
use crate::geometry::Point;
use crate::index::index_type;

index_type! {
    /// A wall's place in its file's list.
    pub(crate) RecordId
}

index_type! {
    /// A narrow opening's place among those of its floor.
    pub(crate) PatchId
}

/// What a segment is, and where it came from. Where several coincide, the first of these wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Leaf(LeafId),
    Wall(RecordId),
    /// A wall that can be crossed from its left, which is a quarter turn from x towards y.
    OneWay(RecordId),
    /// A stretch of the map's edge.
    Fence,
    /// A wall that we put across a narrow opening.
    Patch(PatchId),
}

impl Role {
    pub(crate) fn is_leaf(self) -> bool {
        matches!(self, Self::Leaf(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment<V = Point> {
    pub(crate) ends: [V; 2],
    pub(crate) role: Role,
}
