//! All the links between the floors of a building.

use std::collections::{HashMap, HashSet};

use super::flights::{Flights, Joint, Stop};
use super::model::{Building, Purpose, Relation, Shape};
use super::stairs::{self, RoomOnFloor};
use crate::base::error::Result;
use crate::base::limits::LINKS;
use crate::geometry::Bounds;
use crate::plan::LinkKind;

#[derive(Default)]
pub(super) struct Joints {
    pub(super) all: Vec<Joint>,
    /// How many of them join stairs or lifts only because those overlap.
    pub(super) inferred: usize,
    /// How many flights join nothing, and how many lead outside.
    pub(super) idle_flights: usize,
    pub(super) outdoor_flights: usize,
}

impl Flights<'_> {
    /// The links that the file states, then those of the other stairs and lifts that overlap, and
    /// then those of its flights and stairways.
    pub(super) fn joints(&self, building: &Building) -> Result<Joints> {
        let storeys: Vec<_> = self.finished.iter().map(|finished| &finished.storey).collect();
        let overlaps = stairs::inferred(&storeys, self.floors)?;
        let mut joints = Joints::default();
        if !building.relations.is_empty() {
            let related = Related::new(self, building, overlaps.iter().map(|overlap| overlap.1));
            for relation in &building.relations {
                joints.all.extend(related.joints(relation)?);
                LINKS.check(joints.all.len())?;
            }
        }
        let rooms = |joint: &Joint| joint.stops.map(|stop| (stop.floor, stop.room));
        let stated: HashSet<_> =
            joints.all.iter().map(rooms).flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        for (kind, pair) in overlaps {
            if let [Some(foot), Some(top)] = pair.map(|room| self.stop_in(room)) {
                let joint = Joint { kind, stops: [foot, top], is_one_way: false, length: None };
                if !stated.contains(&rooms(&joint)) {
                    joints.all.push(joint);
                    joints.inferred += 1;
                }
            }
        }
        for part in &building.parts {
            let Purpose::Flight(flight) = part.purpose else { continue };
            let own = self.of_part(part, flight)?;
            let is_outdoors = own
                .iter()
                .flat_map(|joint| joint.stops)
                .any(|stop| stop.room.is_none() && stop.floor == self.floors.main.index());
            joints.idle_flights += usize::from(own.is_empty());
            joints.outdoor_flights += usize::from(is_outdoors);
            joints.all.extend(own);
            LINKS.check(joints.all.len())?;
        }
        for stairway in building.modelled.iter().flat_map(|modelled| &modelled.stairways) {
            let [foot, top] = stairway.ends.map(|(floor, at)| {
                let room = self.finished[floor.index()].storey.room_at(at);
                room.map(|room| Stop { floor: floor.index(), room, at })
            });
            let length = Some(stairway.length);
            let kind = LinkKind::Stairs;
            joints.all.push(Joint { kind, stops: [foot?, top?], is_one_way: false, length });
        }
        Ok(joints)
    }

    fn stop_in(&self, (floor, room): RoomOnFloor) -> Option<Stop> {
        Some(Stop { floor, room: Some(room), at: self.finished[floor].points[room]? })
    }
}

/// Finds the rooms that the parts of a relation stand for.
struct Related<'a> {
    flights: &'a Flights<'a>,
    building: &'a Building,
    /// The room of each part that is one.
    by_part: HashMap<usize, RoomOnFloor>,
    /// For a shaft and another floor, a shaft on that floor that overlaps it.
    overlapping: HashMap<(RoomOnFloor, usize), RoomOnFloor>,
}

impl<'a> Related<'a> {
    fn new(
        flights: &'a Flights<'a>,
        building: &'a Building,
        overlaps: impl Iterator<Item = [RoomOnFloor; 2]>,
    ) -> Self {
        let mut by_part = HashMap::new();
        for (floor, finished) in flights.finished.iter().enumerate() {
            let rooms = finished.storey.rooms.iter().enumerate().filter(|(_, room)| room.is_named);
            by_part.extend(rooms.map(|(index, room)| (room.record.0 as usize, (floor, index))));
        }
        let overlapping = overlaps.flat_map(|[a, b]| [((a, b.0), b), ((b, a.0), a)]).collect();
        Self { flights, building, by_part, overlapping }
    }

    fn is_shaft(&self, (floor, room): RoomOnFloor) -> bool {
        self.flights.finished[floor].storey.rooms[room].shaft.is_some()
    }

    /// The stairs or the lift that a door opens onto.
    fn shaft_behind(&self, door: usize) -> Result<Option<RoomOnFloor>> {
        let door = &self.building.parts[door];
        let Some(floor) = self.flights.floors.all_of(door).first().map(|floor| floor.index())
        else {
            return Ok(None);
        };
        let storey = &self.flights.finished[floor].storey;
        let middle = Bounds::around(door.shapes.iter().flat_map(Shape::points)).centre();
        let near = storey.nearest_walls(middle, storey.sizes.slit())?.into_iter();
        let mut rooms = near.filter_map(|(_, wall)| Some((floor, wall.backing.room()?)));
        Ok(rooms.find(|&room| self.is_shaft(room)))
    }

    /// A link wherever the relation changes floors, or goes from one shaft to the next. A hall that
    /// it names stands for the shaft on the hall's floor, if there is one, so that no door is
    /// skipped.
    fn joints(&self, &Relation { kind, ref parts, is_one_way }: &Relation) -> Result<Vec<Joint>> {
        let mut rooms = Vec::new();
        for &part in parts {
            match self.by_part.get(&part) {
                Some(&room) => rooms.push(room),
                None => rooms.extend(self.shaft_behind(part)?),
            }
        }
        rooms.dedup();
        let shaft_for = |room: RoomOnFloor, other: RoomOnFloor| {
            let overlapping =
                self.overlapping.get(&(other, room.0)).filter(|_| !self.is_shaft(room));
            self.flights.stop_in(overlapping.copied().unwrap_or(room))
        };
        let joint = |two: &[RoomOnFloor]| {
            let [from, to] = [two[0], two[1]];
            let is_flight = from.0 != to.0 || (self.is_shaft(from) && self.is_shaft(to));
            let stops = [shaft_for(from, to)?, shaft_for(to, from)?];
            is_flight.then_some(Joint { kind, stops, is_one_way, length: None })
        };
        Ok(rooms.windows(2).filter_map(joint).collect())
    }
}
