//! Links as they are drawn.

use serde::Serialize;

use super::{FloorId, Footprint, FootprintId, Place};
use crate::geometry::Point;

/// The kind of a link. A link joins two rooms, and costs no door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LinkKind {
    /// Stairs, a ladder or a drop.
    Stairs,
    /// A lift.
    Lift,
    /// A teleport.
    Teleport,
    /// A wall that can be crossed from one side.
    OneWay,
    /// A boundary between two rooms that has no wall and no door.
    Open,
}

impl LinkKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Stairs, Self::Lift, Self::Teleport, Self::OneWay, Self::Open];

    /// The kind's name on the command line and in JSON.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Stairs => "stairs",
            Self::Lift => "lift",
            Self::Teleport => "teleport",
            Self::OneWay => "one-way",
            Self::Open => "open",
        }
    }

    /// The kind's name in a sentence.
    pub(crate) const fn noun(self) -> &'static str {
        match self {
            Self::OneWay => "one-way wall",
            Self::Open => "open boundary",
            _ => self.name(),
        }
    }

    /// Whether the link is a line that one walks across. Such a link does not end a leg of a route.
    pub(crate) fn is_walked(self) -> bool {
        matches!(self, Self::OneWay | Self::Open)
    }
}

/// One end of a link, given as something that picks out a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    Place(Place),
    /// The room that holds the largest share of a shape, since shapes often spill over a wall.
    Shape(FloorId, FootprintId),
}

/// A link as the plan has it, before the rooms at its ends are known.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlanLink {
    pub(crate) kind: LinkKind,
    pub(crate) name: Option<String>,
    /// The start and the destination.
    pub(crate) ends: [Anchor; 2],
    pub(crate) is_one_way: bool,
    /// The real length of stairs, in units of length, if the file gives that.
    pub(crate) length: Option<f64>,
}

/// A link that leads to another map of the same input.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Departure {
    pub(crate) kind: LinkKind,
    pub(crate) name: Option<String>,
    pub(crate) from: Anchor,
    /// The index of the other map.
    pub(crate) map: usize,
    /// The index into the other map's [`arrivals`](Links::arrivals).
    pub(crate) arrival: usize,
    pub(crate) is_one_way: bool,
}

/// A link that is switched on, and leads nowhere.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BrokenLink {
    /// What the link starts from, such as `region "Cellar stairs"`.
    pub(crate) source: String,
    pub(crate) at: Point,
    pub(crate) floor: FloorId,
    pub(crate) fault: LinkFault,
    /// The index and the name of the other map that the destination was looked for in.
    pub(crate) map: Option<(usize, Option<String>)>,
}

/// Why a link leads nowhere. A destination is described as a [source](BrokenLink::source) is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LinkFault {
    NoDestination,
    /// The scene that should have this destination lacks it.
    Gone(String),
    /// This destination may be in any scene, and none has it.
    GoneFromAll(String),
    /// This destination covers no ground.
    Shapeless(String),
    /// This destination lies beyond the map's edge.
    OffTheMap(String),
    /// A stairway has this many partners, and not one.
    Partners(usize),
    /// The input has no scene with this id.
    NoScene(String),
}

impl LinkFault {
    /// Whether the fault is beyond doubt. A lone stairway may be a stray click, and a scene that is
    /// missing may be in another module.
    pub(crate) fn is_certain(&self) -> bool {
        !matches!(self, Self::Partners(_) | Self::NoScene(_))
    }
}

/// The stairs, lifts and teleports of a plan.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Links {
    /// The links that have both ends in this plan.
    pub(crate) all: Vec<PlanLink>,
    pub(crate) departures: Vec<Departure>,
    /// Where the departures of other maps lead.
    pub(crate) arrivals: Vec<Anchor>,
    /// The ends of links whose other end is absent, or cannot be known. One may well arrive there,
    /// so `check` takes their rooms to be reachable.
    pub(crate) loose_ends: Vec<Anchor>,
    pub(crate) broken: Vec<BrokenLink>,
    /// The shapes that anchors refer to.
    pub(crate) footprints: Vec<Footprint>,
}

impl Links {
    /// Every end of a link that lies in this plan.
    pub(crate) fn anchors(&self) -> impl Iterator<Item = Anchor> {
        let within = self.all.iter().flat_map(|link| link.ends);
        let departures = self.departures.iter().map(|departure| departure.from);
        within.chain(departures).chain(self.arrivals.iter().chain(&self.loose_ends).copied())
    }
}
