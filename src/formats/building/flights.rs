//! Joins floors by *flights*: steps that are only a line, and lifts that are only a point.

use std::cell::OnceCell;

use super::finish::FinishedFloor;
use super::floors::Floors;
use super::model::{Flight, Part};
use crate::base::error::Result;
use crate::geometry::{Bounds, BoxTree, Point, Vector};
use crate::plan::{FloorId, LinkKind};

/// How far a flight may end from the edge of a hole in a room, in metres.
const WIDEST_STAIRWELL: f64 = 5.0;

/// Where a flight meets a floor.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stop {
    pub(super) floor: usize,
    /// The index of one of the floor's rooms. `None` on open ground.
    pub(super) room: Option<usize>,
    pub(super) at: Point,
}

pub(super) struct Joint {
    pub(super) kind: LinkKind,
    pub(super) stops: [Stop; 2],
    pub(super) is_one_way: bool,
    /// The length of stairs that are modelled.
    pub(super) length: Option<f64>,
}

pub(super) struct Flights<'a> {
    pub(super) finished: &'a [FinishedFloor<'a>],
    pub(super) floors: &'a Floors,
    /// For each floor, the middles of its doors.
    doors: Vec<OnceCell<BoxTree>>,
}

impl<'a> Flights<'a> {
    pub(super) fn new(finished: &'a [FinishedFloor<'a>], floors: &'a Floors) -> Self {
        Self { finished, floors, doors: finished.iter().map(|_| OnceCell::new()).collect() }
    }

    fn has_door_at(&self, floor: usize, point: Point) -> bool {
        let FinishedFloor { walls, storey, .. } = &self.finished[floor];
        let doors = walls.iter().filter(|wall| wall.role.is_leaf()).map(|door| door.ends);
        let middles = doors.map(|[from, to]| Bounds::around([from.towards(to, 0.5)]));
        let tree = self.doors[floor].get_or_init(|| BoxTree::new(middles));
        tree.search(Bounds::around([point]).grown(storey.sizes.reach())).next().is_some()
    }

    /// The room at a point. A point on an outline is taken into the room that lies `onward`, if
    /// there is one. A point that is in no room is taken into the nearest: through a wall, or out
    /// of a hole such as a stairwell.
    fn stop(&self, floor: usize, point: Point, onward: Point) -> Result<Option<Stop>> {
        let storey = &self.finished[floor].storey;
        let sizes = storey.sizes;
        let step = onward * (sizes.reach() / 2.0);
        let slant = step + step.left();
        let steps = [
            Point::default(),
            step,
            step * -1.0,
            slant,
            slant.left(),
            slant * -1.0,
            slant.left() * -1.0,
        ];
        let mut spots = steps.map(|step| point + step).to_vec();
        let near = storey.nearest_walls(point, sizes.metres(WIDEST_STAIRWELL))?.into_iter();
        let mut outlines =
            near.filter_map(|(distance, wall)| Some((distance, wall.ends, wall.backing.room()?)));
        if let Some((distance, edge @ [from, to], room)) = outlines.next()
            && (distance <= sizes.slit() || storey.rooms[room].outline.surrounds(point))
        {
            spots.push(point.nearest_on(edge) + (to - from).unit().left() * step.length());
        }
        for at in spots {
            if let room @ Some(_) = storey.room_at(at)?
                && storey.nearest_walls(at, sizes.touch())?.is_empty()
            {
                return Ok(Some(Stop { floor, room, at }));
            }
        }
        Ok(None)
    }

    /// Whether a point is a corner of some room on a floor.
    fn is_corner(&self, floor: usize, point: Point) -> Result<bool> {
        let storey = &self.finished[floor].storey;
        let is_its_corner = |room: usize| {
            let outline = &storey.rooms[room].outline;
            outline.edges_near(Bounds::around([point])).any(|[corner, _]| corner == point)
        };
        Ok(storey.rooms_near(Bounds::around([point]))?.into_iter().any(is_its_corner))
    }

    /// The links of steps or a lift, from each of its floors to the next on which it meets a room.
    pub(super) fn of_part(&self, part: &Part, flight: Flight) -> Result<Vec<Joint>> {
        let points = part.shapes.first().and_then(|shape| shape.lines().next()).unwrap_or_default();
        let ends = match points {
            [] => return Ok(Vec::new()),
            [only] => [(*only, Point::new(1.0, 0.0)); 2],
            [first, second, ..] => {
                let [before, last] = [2, 1].map(|back| points[points.len() - back]);
                [(*first, (*first - *second).unit()), (last, (last - before).unit())]
            }
        };
        // Each copy of some steps is a flight of its own, but a lift is one on all its floors.
        let copies = if points.len() > 1 {
            self.floors.of_each_copy(part)
        } else {
            vec![self.floors.all_of(part)]
        };
        let mut joints = Vec::new();
        for floors in copies {
            joints.extend(self.between(&floors, ends, flight)?);
        }
        Ok(joints)
    }

    /// Each of the flight's `ends` is a point, and the direction in which one leaves it there.
    fn between(
        &self,
        floors: &[FloorId],
        ends: [(Point, Point); 2],
        flight: Flight,
    ) -> Result<Vec<Joint>> {
        let mut served = Vec::new();
        for floor in floors {
            let floor = floor.index();
            let stop = |(point, onward): (Point, Point)| {
                if ends[0] == ends[1] || !self.has_door_at(floor, point) {
                    return self.stop(floor, point, onward);
                }
                // Steps that end at a door do not pass it.
                let storey = &self.finished[floor].storey;
                let at = point - onward * (storey.sizes.reach() / 2.0);
                Ok(Some(Stop { floor, room: storey.room_at(at)?, at }))
            };
            let [first, last] = ends.map(stop);
            let mut stops = [first?, last?];
            if stops == [None; 2] && floor == self.floors.main.index() {
                stops = ends.map(|(at, _)| Some(Stop { floor, room: None, at }));
            }
            served.extend((stops != [None; 2]).then_some((floor, stops)));
        }
        let mut joints = Vec::new();
        for pair in served.windows(2) {
            let [(low, below), (high, above)] = [pair[0], pair[1]];
            let mut votes = 0;
            for (floor, end, vote) in [(low, 0, 1), (high, 1, 1), (low, 1, -1), (high, 0, -1)] {
                votes += vote * i32::from(self.is_corner(floor, ends[end].0)?);
            }
            let rises = if votes == 0 { flight.rises } else { Some(votes > 0) };
            let outdoors = |floor: usize, end: usize| {
                (floor == self.floors.main.index()).then_some(Stop {
                    floor,
                    room: None,
                    at: ends[end].0,
                })
            };
            let pairs = match rises {
                Some(true) => vec![[below[0].or(outdoors(low, 0)), above[1].or(outdoors(high, 1))]],
                Some(false) => {
                    vec![[above[0].or(outdoors(high, 0)), below[1].or(outdoors(low, 1))]]
                }
                None => either_way(below, above),
            };
            let is_one_way = flight.is_one_way && rises.is_some();
            for stops in pairs.into_iter().filter_map(|[from, to]| Some([from?, to?])) {
                joints.push(Joint { kind: flight.kind, stops, is_one_way, length: None });
            }
        }
        Ok(joints)
    }
}

/// Where it is not known which end is up, either end serves on either floor. Two rooms are still
/// joined only once.
fn either_way(below: [Option<Stop>; 2], above: [Option<Stop>; 2]) -> Vec<[Option<Stop>; 2]> {
    let distinct = |[first, last]: [Option<Stop>; 2]| {
        let is_same = first.map(|stop| stop.room) == last.map(|stop| stop.room);
        [first, last.filter(|_| !is_same)]
    };
    let tops = distinct([above[1], above[0]]);
    distinct(below).into_iter().flat_map(|foot| tops.map(|top| [foot, top])).collect()
}
