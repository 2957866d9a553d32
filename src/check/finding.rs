//! What a check reports.

use serde::{Deserialize, Serialize};

use crate::base::title::Title;
use crate::geometry::Point;
use crate::plan::{DoorId, FloorId, Segment};
use crate::rooms::RoomId;

/// What is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// A narrow opening joins two spaces that would otherwise be separate rooms.
    Leak,
    /// A door has the same room on both sides.
    BypassedDoor,
    /// A group of rooms has doors or names, but no way from the start.
    Unreachable,
    /// A door lies on a wall that was never split, so Foundry lets no one through it.
    BlockedDoor,
    /// A door of a building joins nothing, as when it lies on no wall.
    StrayDoor,
    /// A teleport or a stairway is switched on, but leads nowhere.
    BrokenTeleport,
    /// A door of a building could nearly as well be read as joining other rooms.
    DoubtfulDoor,
    /// A space of an IFC model cannot be read, or a stair of one joins nothing.
    LeftOut,
}

impl FindingKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Leak,
        Self::BypassedDoor,
        Self::Unreachable,
        Self::BlockedDoor,
        Self::StrayDoor,
        Self::BrokenTeleport,
        Self::DoubtfulDoor,
        Self::LeftOut,
    ];

    /// Its name on the command line and in JSON.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Leak => "leak",
            Self::BypassedDoor => "bypassed-door",
            Self::Unreachable => "unreachable",
            Self::BlockedDoor => "blocked-door",
            Self::StrayDoor => "stray-door",
            Self::BrokenTeleport => "broken-teleport",
            Self::DoubtfulDoor => "doubtful-door",
            Self::LeftOut => "left-out",
        }
    }
}

/// How certain it is that a finding is a fault. Errors sort before warnings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// The map's maker hardly ever intends this.
    Error,
    /// The map's maker often intends this, or it does no harm.
    Warning,
}

impl Severity {
    /// Every severity.
    pub const ALL: &[Self] = &[Self::Error, Self::Warning];

    /// Its name on the command line and in JSON.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// Why a finding may be just what the map's author meant. It is then mended only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// The leak is one of several like gaps in straight walls.
    Slit,
    /// The blocked door lies off its wall, or over only a part of it.
    OffItsWall,
    /// The blocked door has no room on one side, or the same room on both.
    LeadsNowhere,
    /// The blocked door touches one that works, and may only be its tail.
    Tail,
}

/// The lines that a finding is about, which pictures show and fixes change.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Evidence {
    /// The line across a leak, or the line of a blocked door.
    pub(crate) line: Option<[Point; 2]>,
    /// For a leak, the walls and doors that touch it. For a blocked door, the door and then the
    /// walls under it.
    pub(crate) segments: Vec<Segment>,
}

/// One fault in a map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Its number in the whole report, from 1. The number stays the same when other findings are
    /// filtered out.
    pub number: usize,
    /// How certain it is to be a fault.
    pub severity: Severity,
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
    /// The walls and doors concerned, by their ids in the file, or else by their places in its
    /// lists, such as `portals[2]`.
    pub walls: Vec<String>,
    /// The door that is bypassed or blocked.
    pub door: Option<DoorId>,
    /// The width of a leak.
    pub width: Option<f64>,
    /// Whether a leak is narrower than the gap, and so counts as closed.
    pub closed: Option<bool>,
    #[serde(skip)]
    pub(crate) evidence: Evidence,
    #[serde(skip)]
    pub(crate) doubt: Option<Doubt>,
}

impl Finding {
    /// A finding with the severity of a warning, and with no number or evidence yet.
    pub(super) fn new(
        kind: FindingKind,
        at: Point,
        floor: FloorId,
        message: String,
        rooms: Vec<RoomId>,
    ) -> Self {
        Self {
            number: 0,
            severity: Severity::Warning,
            kind,
            at,
            floor,
            message,
            rooms,
            walls: Vec::new(),
            door: None,
            width: None,
            closed: None,
            evidence: Evidence::default(),
            doubt: None,
        }
    }
}

/// What [`Rooms::check`](crate::Rooms::check) found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The errors and then the warnings. Within each severity, the most harmful come first: open
    /// leaks, broken teleports, unreachable rooms, blocked doors, stray doors, what is left out,
    /// doubtful doors, bypassed doors, closed leaks.
    pub findings: Vec<Finding>,
    /// Pillars, rock, and other areas with no door, no link and no name.
    pub solid_areas: usize,
    /// Narrow openings that are not leaks, because they do not join two spaces: for example, the
    /// gap between a wall and a pillar.
    pub harmless_gaps: usize,
    /// Walls that can be crossed from one side.
    pub one_way_walls: usize,
    /// Notes on what was not looked for, in the form of [`Map::notes`](crate::Map::notes).
    pub notes: Vec<String>,
    /// Which map this is, and how many its input has, if that has several.
    #[serde(skip)]
    pub(crate) one_of: Option<(Title, usize)>,
    #[serde(skip)]
    pub(crate) baseline: Option<BaselineTally>,
}

/// What a baseline did to a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BaselineTally {
    /// How many findings it kept from being listed.
    pub(crate) hidden: usize,
    /// How many of its own findings were not found again.
    pub(crate) gone: usize,
}
