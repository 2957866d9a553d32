//! Faults in a map that its maker would want to know of.

mod leaks;
mod reach;
#[cfg(test)]
mod tests;

use crate::error::Result;
use crate::plan::{DoorId, Point};
use crate::rooms::mesh::OUTSIDE;
use crate::rooms::{Ground, Place, RoomId, Rooms};
use crate::words::clipped;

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
    fn new(kind: FindingKind, at: Point, message: String, rooms: Vec<RoomId>) -> Self {
        Self { kind, at, message, rooms, door: None, width: None, closed: None }
    }
}

/// What [`Rooms::check`] found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The most harmful first: open leaks, unreachable rooms, bypassed doors, closed leaks.
    pub findings: Vec<Finding>,
    /// Pillars, rock, and other areas with no door and no name.
    pub solid_areas: usize,
    /// Narrow openings that part nothing that matters.
    pub harmless_gaps: usize,
    /// Walls that block one way in their file, and both ways here.
    pub one_way_walls: usize,
}

impl Rooms {
    /// Looks for leaks, bypassed doors, and rooms that cannot be reached from `start`. It takes
    /// about as long as finding the rooms did.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if too many walls lie within four gaps of each other.
    ///
    /// ```
    /// use fewdoors::{FindingKind, Place, Plan, Rooms};
    ///
    /// let mut plan = Plan::new();
    /// plan.add_wall([0., 0.], [6., 0.])?.add_wall([6., 0.], [0., 6.])?.add_wall([0., 6.], [0., 0.25])?;
    /// let report = Rooms::new(plan.set_gap(0.1)?)?.check(Place::OUTSIDE)?;
    /// assert_eq!((report.findings[0].kind, report.findings[0].width), (FindingKind::Leak, Some(0.25)));
    /// # Ok::<(), fewdoors::Error>(())
    /// ```
    pub fn check(&self, start: Place) -> Result<Report> {
        let (leaks, harmless_gaps) = leaks::find(self)?;
        let (closed, mut findings): (Vec<_>, Vec<_>) =
            leaks.into_iter().partition(|leak| leak.closed == Some(true));
        findings.extend(reach::unreachable(self, start));
        findings.extend(reach::bypassed(self));
        findings.extend(closed);
        let solid_areas = self.ground[1..]
            .iter()
            .filter(|ground| matches!(ground, Ground::Bare | Ground::Rock))
            .count();
        Ok(Report { findings, solid_areas, harmless_gaps, one_way_walls: self.plan.one_way_walls })
    }

    /// What a sentence calls a region.
    fn called(&self, region: u32) -> String {
        match self.room_of(region).map(|room| (room, room.name())) {
            _ if region == OUTSIDE => "the outside".to_owned(),
            Some((_, Some(name))) => quoted(name),
            Some((room, None)) if !room.is_bare() => format!("room {}", room.id()),
            _ => "an area with no door".to_owned(),
        }
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", clipped(name, 40))
}
