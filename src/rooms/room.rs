//! One room of a plan.

use std::fmt;

use super::mesh::OUTSIDE;
use super::{Ground, Rooms};
use crate::plan::{Point, significant};

/// A room's number. The outside is 0. Ids depend on the plan alone, not on what is avoided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomId(pub u32);

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A view of one of the [`Rooms`]. The outside is a room too.
#[derive(Clone, Copy)]
pub struct Room<'a> {
    pub(super) rooms: &'a Rooms,
    pub(crate) region: u32,
    pub(super) id: RoomId,
}

impl<'a> Room<'a> {
    /// Its number.
    #[must_use]
    pub fn id(self) -> RoomId {
        self.id
    }

    /// The first of the map's names that lies in it. The outside is called `outside`.
    #[must_use]
    pub fn name(self) -> Option<&'a str> {
        if self.region == OUTSIDE {
            return Some("outside");
        }
        let label = self.rooms.first_label[self.region as usize];
        self.rooms.plan.labels.get(label as usize).map(|label| label.name.as_str())
    }

    /// A point well inside it. O(its walls).
    #[must_use]
    pub fn at(self) -> Point {
        let Rooms { lattice, regions, plan, detail, .. } = self.rooms;
        if self.region == OUTSIDE {
            return lattice.point(
                lattice.steps(plan.bounds().low) - Point::new(*detail, *detail),
                detail / 100.0,
            );
        }
        let (centre, clearance) = regions.centre(self.region);
        lattice.point(centre, clearance / 100.0)
    }

    /// Its area, in square metres on a geographic plan. The outside has none.
    #[must_use]
    pub fn area(self) -> Option<f64> {
        let steps = self.rooms.regions.all[self.region as usize].area;
        (self.region != OUTSIDE).then(|| significant(steps * self.rooms.lattice.step.powi(2), 9))
    }

    /// How many doors it has that are not avoided.
    #[must_use]
    pub fn doors(self) -> usize {
        let links = || self.rooms.open.graph.links(self.region);
        // A door with this room on both sides is among its links twice.
        links().count() - links().filter(|&(_, other)| other == self.region).count() / 2
    }

    /// Whether it has no door and no name, like a pillar or the inside of a thick wall.
    #[must_use]
    pub fn is_bare(self) -> bool {
        self.rooms.ground[self.region as usize] == Ground::Bare
    }

    /// Its outer ring, which turns from x towards y, and then its holes, which turn the other
    /// way. A ring does not repeat its first point. The outside has no outline.
    #[must_use]
    pub fn outline(self) -> Vec<Vec<Point>> {
        if self.region == OUTSIDE {
            return Vec::new();
        }
        let mut rings = self.rooms.regions.outline(self.region);
        rings
            .iter_mut()
            .flatten()
            .for_each(|corner| *corner = self.rooms.lattice.point(*corner, 8.0));
        rings
    }
}

impl fmt::Debug for Room<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Room")
            .field("id", &self.id)
            .field("name", &self.name())
            .finish_non_exhaustive()
    }
}
