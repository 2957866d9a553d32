//! A frame: a rectangle of walls that its author drew round a whole map, to keep tokens on it.

use std::collections::HashSet;

use crate::floor::{Leak, Space, UNBOUNDED};
use crate::geometry::{Bounds, Point, Vector};
use crate::graph::AreaId;
use crate::plan::{FloorId, Segment};
use crate::rooms::Rooms;

/// A frame is drawn by hand, so its walls may stray this many cells from the true rectangle.
const STRAYING: f64 = 0.5;

/// Walls are a frame if they cover this share of the rectangle round all the floor's walls.
const LEAST_COVER: f64 = 0.9;

/// With no door to go by, a closed area inside the frame is a room if it is this many cells wide.
const NARROWEST_ROOM: f64 = 2.0;

pub(super) struct Frame<'a> {
    rooms: &'a Rooms,
    floor: FloorId,
    sides: [[Point; 2]; 4],
    cell: f64,
}

impl<'a> Frame<'a> {
    /// The frame of a floor of a tabletop map, if it has one.
    pub(super) fn of(rooms: &'a Rooms, floor: FloorId) -> Option<Self> {
        let plan = rooms.plan();
        let segments = &plan.geometry.floors[floor.index()].segments;
        let bounds = Bounds::around(segments.iter().flat_map(|segment| segment.ends));
        let [a, b, c, d] = bounds.corners();
        let sides = [[a, b], [b, c], [c, d], [d, a]];
        let frame = Self { rooms, floor, sides, cell: plan.units.gauge?.cell };
        let walls = segments.iter().filter(|segment| frame.has(segment));
        let length: f64 = walls.map(|wall| wall.ends[0].distance(wall.ends[1])).sum();
        let size = bounds.size();
        (length >= LEAST_COVER * 2.0 * (size.x + size.y) && frame.holds_a_map()).then_some(frame)
    }

    fn has(&self, segment: &Segment) -> bool {
        self.sides.iter().any(|&side| segment.ends.iter().all(|&end| self.is_by(end, side)))
    }

    fn is_by(&self, point: Point, side: [Point; 2]) -> bool {
        point.distance_to(side) <= STRAYING * self.cell
    }

    /// Whether the floor has a door, or a room that stands clear of the rectangle. If it has
    /// neither, the rectangle is more likely the outer wall of a plain building.
    fn holds_a_map(&self) -> bool {
        let built = self.rooms.areas().floor(self.floor);
        let is_clear = |&corner: &Point| !self.sides.iter().any(|&side| self.is_by(corner, side));
        let is_inner_room = |face| {
            built.width(face) >= NARROWEST_ROOM * self.cell
                && built.outline(face).iter().flatten().all(is_clear)
        };
        !built.doorways.is_empty()
            || built.faces().filter(|&face| face != UNBOUNDED).any(is_inner_room)
    }

    /// Whether a leak lies at the frame, between spaces where no token is meant to be.
    pub(super) fn excuses(
        &self,
        leak: &Leak<'_>,
        touching: &[Segment],
        in_use: &HashSet<AreaId>,
    ) -> bool {
        let areas = self.rooms.areas();
        let is_in_use = |space: &Space<'_>| {
            in_use.contains(&areas.representative(areas.of(self.floor, space.within)))
        };
        touching.iter().any(|segment| self.has(segment)) && !leak.spaces.iter().any(is_in_use)
    }
}

/// The rooms that have a door, a link or a name, each by the area that represents it.
pub(super) fn rooms_in_use(rooms: &Rooms) -> HashSet<AreaId> {
    let areas = rooms.areas();
    let connected = rooms.graph().connections().iter().map(|connection| connection.ends);
    let joins_two = |&[a, b]: &[AreaId; 2]| areas.representative(a) != areas.representative(b);
    let ends = connected.filter(joins_two).chain(areas.door_sides()).flatten();
    let all = ends.chain(areas.named()).chain(rooms.ways_in());
    all.map(|area| areas.representative(area)).collect()
}
