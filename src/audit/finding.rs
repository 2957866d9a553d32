//! What a check reports.

use crate::geometry::Point;
use crate::plan::{DoorId, FloorId};
use crate::rooms::RoomId;

/// What is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// A narrow opening joins two spaces that would otherwise be separate rooms.
    Leak,
    /// A door has the same room on both sides.
    BypassedDoor,
    /// A group of rooms has doors, but no way from the start.
    Unreachable,
}

impl FindingKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Leak, Self::BypassedDoor, Self::Unreachable];

    /// Its name on the command line and in JSON.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Leak => "leak",
            Self::BypassedDoor => "bypassed-door",
            Self::Unreachable => "unreachable",
        }
    }
}

/// One fault in a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub kind: FindingKind,
    /// Where it is.
    pub at: Point,
    /// The floor that it is on.
    pub floor: FloorId,
    /// One sentence on its effect. It may quote the map's names.
    pub message: String,
    /// The rooms concerned.
    pub rooms: Vec<RoomId>,
    /// The door that is bypassed.
    pub door: Option<DoorId>,
    /// The width of a leak.
    pub width: Option<f64>,
    /// Whether a leak is narrower than the gap, and so counts as closed.
    pub closed: Option<bool>,
}

impl Finding {
    pub(super) fn new(
        kind: FindingKind,
        at: Point,
        floor: FloorId,
        message: String,
        rooms: Vec<RoomId>,
    ) -> Self {
        Self { kind, at, floor, message, rooms, door: None, width: None, closed: None }
    }
}

/// What [`Rooms::check`](crate::Rooms::check) found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The most harmful first: open leaks, unreachable rooms, bypassed doors, closed leaks.
    pub findings: Vec<Finding>,
    /// Pillars, rock, and other areas with no door, no link and no name.
    pub solid_areas: usize,
    /// Narrow openings that part nothing that matters.
    pub harmless_gaps: usize,
    /// Walls that can be crossed from one side.
    pub one_way_walls: usize,
}
