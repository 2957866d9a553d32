//! The areas of a plan, and how to find one: by a place, by a face, or beside a door.
//!
//! An *area* is a face of one floor's mesh, numbered through all the floors. Most rooms are one
//! area. Some are several, such as a stairwell that is drawn on each of its floors. One of those
//! areas is then the room's *representative*, and holds the room's label.

use std::ops::Index;

use super::area::{Area, Ground};
use crate::base::error::Result;
use crate::base::parallel;
use crate::base::sort::CompactSort;
use crate::floor::{Doorway, EdgeId, Extent, FaceId, Floor, Piece, UNBOUNDED};
use crate::geometry::Point;
use crate::graph::{AreaId, Connection};
use crate::plan::{DoorId, FloorId, Label, LeafId, Place, Plan};

/// A door's id, and where to find its [`Doorway`].
#[derive(Clone, Copy, Debug)]
pub(super) struct NumberedDoor {
    pub(super) id: DoorId,
    pub(super) floor: FloorId,
    /// The index into that floor's `doorways`.
    index: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Areas {
    pub(super) plan: Plan,
    detail: f64,
    floors: Vec<Floor>,
    /// The id of the first area of each floor.
    floor_starts: Vec<u32>,
    pub(super) all: Vec<Area>,
    /// The representative area of each room, by room id.
    pub(super) by_id: Vec<AreaId>,
    /// The area that each of the plan's labels lies in.
    pub(super) by_label: Vec<AreaId>,
    /// In order of id.
    pub(super) doors: Vec<NumberedDoor>,
    /// The entries of the building's `same_rooms` that apply: the index of each, and the two areas
    /// that it makes one room.
    pub(super) same_rooms: Vec<(usize, [AreaId; 2])>,
}

impl Index<AreaId> for Areas {
    type Output = Area;

    fn index(&self, area: AreaId) -> &Area {
        &self.all[area]
    }
}

impl Areas {
    /// An area for each face of each floor. None of them is a room yet.
    pub(super) fn of_faces(mut plan: Plan) -> Result<Self> {
        plan.shrink_to_fit();
        let extent = Extent::of(&plan);
        let floors = parallel::map(plan.floor_ids(), |floor| Floor::new(&plan, floor, extent));
        let floors: Vec<_> = floors.into_iter().collect::<Result<_>>()?;
        let mut floor_starts = Vec::new();
        let mut all = Vec::new();
        for (id, floor) in plan.floor_ids().zip(&floors) {
            let first = all.len() as u32;
            floor_starts.push(first);
            all.extend(floor.faces().map(|face| {
                let ground = if floor.is_sliver(face) { Ground::Sliver } else { Ground::Bare };
                let representative = AreaId(first + face.0);
                let is_open_ground = face == UNBOUNDED;
                Area {
                    floor: id,
                    face,
                    ground,
                    representative,
                    is_open_ground,
                    id: None,
                    label: None,
                    space: None,
                }
            }));
        }
        Ok(Self {
            doors: number_doors(&plan, &floors),
            plan,
            detail: extent.detail,
            floors,
            floor_starts,
            all,
            by_id: Vec::new(),
            by_label: Vec::new(),
            same_rooms: Vec::new(),
        })
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The plan's [detail](Plan::detail).
    pub(crate) fn detail(&self) -> f64 {
        self.detail
    }

    pub(crate) fn count(&self) -> usize {
        self.all.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Area> {
        self.all.iter()
    }

    pub(crate) fn floor(&self, floor: FloorId) -> &Floor {
        &self.floors[floor.index()]
    }

    pub(crate) fn of(&self, floor: FloorId, face: FaceId) -> AreaId {
        AreaId(self.floor_starts[floor.index()] + face.0)
    }

    pub(crate) fn outside(&self) -> AreaId {
        self.of(self.plan.geometry.main, UNBOUNDED)
    }

    /// The parts of the open ground that the map's edge cuts off from the rest of it.
    pub(super) fn pockets(&self) -> impl Iterator<Item = AreaId> {
        self.plan.floor_ids().flat_map(move |floor| {
            self.floor(floor).pockets.iter().map(move |&pocket| self.of(floor, pocket))
        })
    }

    /// The area that represents the room which `area` is part of.
    pub(crate) fn representative(&self, area: AreaId) -> AreaId {
        self.all[area].representative
    }

    /// Whether an area is part of a floor's open ground, or of the outside.
    pub(crate) fn is_open_ground(&self, area: AreaId) -> bool {
        self.all[self.representative(area)].is_open_ground
    }

    /// As [`at`](Self::at) for many places, but faster. Every place must be on a floor that the
    /// plan has.
    pub(super) fn at_places(&self, places: &[Place]) -> Vec<AreaId> {
        let floor = |index: usize| self.plan.floor_of(places[index]);
        let mut found: Vec<_> =
            (0..places.len()).map(|index| self.of(floor(index), UNBOUNDED)).collect();
        let mut points: Vec<_> =
            (0..places.len()).filter_map(|index| Some((index, places[index].point?))).collect();
        points.compact_sort_by_key(|&(index, _)| floor(index));
        for on_floor in points.chunk_by(|a, b| floor(a.0) == floor(b.0)) {
            let areas =
                self.at_points(floor(on_floor[0].0), on_floor.iter().map(|&(_, point)| point));
            for (&(index, _), area) in on_floor.iter().zip(areas) {
                found[index] = area;
            }
        }
        found
    }

    pub(super) fn at_points(
        &self,
        floor: FloorId,
        points: impl Iterator<Item = Point>,
    ) -> Vec<AreaId> {
        self.floor(floor).faces_at(points).into_iter().map(|face| self.of(floor, face)).collect()
    }

    /// The point of a place, or `None` for open ground. A buried plan has no open ground, so there
    /// `outside` means the plan's start.
    pub(crate) fn point_of(&self, place: Place) -> Option<Point> {
        place.point.or(self.plan.places.start.filter(|_| self.plan.ground.is_buried))
    }

    /// The area that holds a place. `None` on a floor that the plan lacks.
    pub(crate) fn at(&self, place: Place) -> Option<AreaId> {
        let id = self.plan.floor_of(place);
        let floor = self.floors.get(id.index())?;
        Some(self.of(id, self.point_of(place).map_or(UNBOUNDED, |point| floor.face_at(point))))
    }

    /// A place well inside an area.
    pub(crate) fn place_in(&self, area: AreaId) -> Place {
        let Area { floor, face, .. } = self.all[area];
        self.plan.place((face != UNBOUNDED).then(|| self.floor(floor).point_in(face)), floor)
    }

    fn door(&self, id: DoorId) -> Option<NumberedDoor> {
        Some(self.doors[self.doors.binary_search_by_key(&id, |door| door.id).ok()?])
    }

    /// An edge in the middle of a door, and the door as a connection.
    pub(crate) fn middle_edge(&self, id: DoorId) -> Option<(EdgeId, Connection)> {
        let door = self.door(id)?;
        let pieces = &self.doorway(door).pieces;
        Some((pieces.get(pieces.len() / 2)?.edge, self.connection(door, pieces)))
    }

    pub(super) fn doorway(&self, door: NumberedDoor) -> &Doorway {
        &self.floor(door.floor).doorways[door.index as usize]
    }

    /// The leaves of a door. A leaf that the mesh has cut into pieces is given once for each piece.
    pub(crate) fn leaves_of(&self, id: DoorId) -> Vec<LeafId> {
        let pieces = self.door(id).into_iter().flat_map(|door| &self.doorway(door).pieces);
        pieces.map(|piece| piece.leaf).collect()
    }

    /// Each name in the plan, with the area that it lies in.
    pub(crate) fn labels(&self) -> impl Iterator<Item = (&Label, AreaId)> {
        self.plan.places.labels.iter().zip(self.by_label.iter().copied())
    }

    /// The areas that have a name, and are neither open ground nor too thin to stand in.
    pub(crate) fn named(&self) -> impl Iterator<Item = AreaId> {
        self.by_label.iter().map(|&area| self.representative(area)).filter(|&area| {
            let Area { floor, face, .. } = self.all[area];
            !self.is_open_ground(area) && !self.floor(floor).is_sliver(face)
        })
    }

    /// The areas on the two sides of a door.
    pub(super) fn beside(&self, door: NumberedDoor) -> [AreaId; 2] {
        self.doorway(door).faces.map(|face| self.of(door.floor, face))
    }

    /// A door as a connection, where only these of its pieces can be passed. It is directed if all
    /// of them lead the same one way.
    pub(super) fn connection(&self, door: NumberedDoor, pieces: &[Piece]) -> Connection {
        let mut ends = self.beside(door);
        let from = pieces.first().and_then(|piece| piece.passed_from);
        let from = from.filter(|_| pieces.iter().all(|piece| piece.passed_from == from));
        ends.rotate_left(from.map_or(0, usize::from));
        Connection { ends, is_door: true, is_directed: from.is_some() }
    }

    /// Every door as a connection, avoided or not.
    pub(super) fn door_connections(&self) -> impl Iterator<Item = Connection> {
        self.doors.iter().map(|&door| self.connection(door, &self.doorway(door).pieces))
    }

    /// The two sides of every door, avoided or not.
    pub(crate) fn door_sides(&self) -> impl Iterator<Item = [AreaId; 2]> {
        self.doors.iter().map(|&door| self.beside(door))
    }
}

/// Gives each door the id of its lowest leaf. A leaf that leads to several rooms, or stands on
/// several floors, is several doors: the first door keeps the leaf's id, and the others get new ids
/// that follow the last leaf's.
fn number_doors(plan: &Plan, floors: &[Floor]) -> Vec<NumberedDoor> {
    let mut doors = Vec::new();
    let mut is_taken = vec![false; plan.geometry.leaves.len()];
    let mut last_id = plan.geometry.leaves.len() as u32;
    for (floor, built) in plan.floor_ids().zip(floors) {
        for (index, doorway) in (0..).zip(&built.doorways) {
            let leaf = doorway.pieces[0].leaf;
            let id = if std::mem::replace(&mut is_taken[leaf], true) {
                last_id += 1;
                DoorId(last_id)
            } else {
                leaf.door()
            };
            doors.push(NumberedDoor { id, floor, index });
        }
    }
    doors.compact_sort_by_key(|door| door.id);
    doors
}
