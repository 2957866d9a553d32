//! The lines of a plan.

use super::LeafId;
use crate::base::index::index_type;
use crate::geometry::Point;

index_type! {
    /// The number of a wall or a door in its file: see [`Records`](super::Records).
    pub(crate) RecordId
}

impl RecordId {
    /// Marks the one-way walls that lead out of the middle of a door cell in a text grid. They are
    /// part of that door, so pictures and routes do not show them.
    pub(crate) const DOOR_CELL_EXIT: Self = Self(u32::MAX);
}

index_type! {
    /// An index into the patched openings of one floor.
    pub(crate) PatchId
}

/// What a segment is, and where it came from. Where several segments coincide, the role that is
/// listed first here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    Leaf(LeafId),
    Wall(RecordId),
    /// A wall that can be crossed from its left, which is a quarter turn from x towards y.
    OneWay(RecordId),
    /// A boundary between two rooms that has no wall and no door.
    Open(RecordId),
    /// A line that we add to close off open ground: on the map's edge, across the end of a thick
    /// wall, or around a building.
    Fence,
    /// A wall that we put across a narrow opening.
    Patch(PatchId),
}

impl Role {
    pub(crate) fn is_leaf(self) -> bool {
        matches!(self, Self::Leaf(_))
    }

    /// Turns a wall into an open boundary. Any other role is unchanged.
    pub(crate) fn opened(self) -> Self {
        if let Self::Wall(record) = self { Self::Open(record) } else { self }
    }

    /// Whether this is a wall of the map itself, and not one that we added.
    pub(crate) fn is_drawn_wall(self) -> bool {
        matches!(self, Self::Wall(record) | Self::OneWay(record) if record != RecordId::DOOR_CELL_EXIT)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment<V = Point> {
    pub(crate) ends: [V; 2],
    pub(crate) role: Role,
}
