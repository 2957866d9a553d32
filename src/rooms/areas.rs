//! The regions of all the floors, counted through, and what each turned out to be.

use std::fmt;

use crate::error::Result;
use crate::floor::{Doorway, Extent, Floor, RegionId, UNBOUNDED};
use crate::geometry::Point;
use crate::graph::AreaId;
use crate::plan::{DoorId, FloorId, LeafId, Place, Plan};

/// A room's number. The outside is 0. Ids depend on the plan alone, not on what is avoided or
/// [linked](crate::Rooms::link) afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomId(pub u32);

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    /// The outside, or an area with a door, a link or a name.
    Room,
    /// An area with none of those: most often a pillar, or the inside of a thick wall.
    Bare,
    /// Known from the file to be solid.
    Rock,
    /// Too thin to stand in.
    Sliver,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub(crate) floor: FloorId,
    pub(crate) region: RegionId,
    pub(crate) ground: Ground,
    /// The pockets of a floor's open ground share its id.
    pub(crate) id: Option<RoomId>,
    /// The first of the plan's labels that lies in it.
    pub(super) label: Option<u32>,
}

/// A door's id, and where its doorway is kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct NumberedDoor {
    pub(super) id: DoorId,
    pub(super) floor: FloorId,
    index: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Areas {
    pub(crate) plan: Plan,
    /// The plan's [detail](Plan::detail).
    pub(crate) detail: f64,
    floors: Vec<Floor>,
    /// The first area of each floor.
    firsts: Vec<u32>,
    pub(crate) all: Vec<Area>,
    /// The area of each room id, and of each label.
    pub(super) by_id: Vec<AreaId>,
    pub(super) by_label: Vec<AreaId>,
    /// In order of id.
    pub(super) doors: Vec<NumberedDoor>,
}

impl Areas {
    pub(super) fn new(plan: &Plan) -> Result<Self> {
        let extent = Extent::of(plan);
        let floors: Vec<_> =
            plan.floor_ids().map(|floor| Floor::new(plan, floor, extent)).collect::<Result<_>>()?;
        let (mut firsts, mut all) = (Vec::new(), Vec::new());
        for (id, floor) in plan.floor_ids().zip(&floors) {
            firsts.push(all.len() as u32);
            all.extend(floor.regions().map(|region| {
                let ground = if floor.is_sliver(region) { Ground::Sliver } else { Ground::Bare };
                Area { floor: id, region, ground, id: None, label: None }
            }));
        }
        let mut areas = Self {
            doors: number_doors(plan, &floors),
            plan: plan.clone(),
            detail: extent.detail,
            floors,
            firsts,
            all,
            by_id: Vec::new(),
            by_label: Vec::new(),
        };
        areas.place_labels();
        areas.judge_ground();
        areas.number_rooms();
        Ok(areas)
    }

    fn place_labels(&mut self) {
        let labels = &self.plan.labels;
        let mut order: Vec<_> = (0..labels.len()).collect();
        order.sort_by_key(|&label| labels[label].floor);
        let mut by_label = vec![AreaId(0); labels.len()];
        for on_floor in order.chunk_by(|&a, &b| labels[a].floor == labels[b].floor) {
            let areas = self.at_points(
                labels[on_floor[0]].floor,
                on_floor.iter().map(|&label| labels[label].at),
            );
            for (&label, area) in on_floor.iter().zip(areas) {
                by_label[label] = area;
            }
        }
        self.by_label = by_label;
        for (label, &area) in self.by_label.iter().enumerate() {
            let area = self.whole(area);
            self.all[area].label.get_or_insert(label as u32);
        }
    }

    fn judge_ground(&mut self) {
        let plan = &self.plan;
        let mut rooms = self.at_points(plan.main, plan.start.into_iter().chain(plan.target));
        rooms.extend(
            self.door_sides()
                .flatten()
                .chain(self.by_label.iter().copied())
                .chain([self.outside()]),
        );
        let mut rock = self.at_points(plan.main, plan.rock.iter().copied());
        rock.extend(plan.buried.then_some(self.outside()));
        for (areas, ground) in [(rooms, Ground::Room), (rock, Ground::Rock)] {
            for area in areas {
                let area = self.whole(area);
                self.all[area].ground = ground;
            }
        }
    }

    fn number_rooms(&mut self) {
        let (outside, mut by_id) = (self.outside(), vec![self.outside()]);
        for ground in [Ground::Room, Ground::Bare] {
            let is_next = |&area: &AreaId| {
                self.all[area].ground == ground && area != outside && self.whole(area) == area
            };
            by_id.extend(AreaId::all(self.all.len()).filter(is_next));
        }
        for (id, &area) in (0..).zip(&by_id).skip(usize::from(self.plan.buried)) {
            self.all[area].id = Some(RoomId(id));
        }
        self.by_id = by_id;
        for pocket in self.pockets().collect::<Vec<_>>() {
            let id = self.all[self.whole(pocket)].id;
            self.all[pocket] = Area { id, ground: Ground::Room, ..self.all[pocket] };
        }
    }

    /// Makes a room of an area that a link has reached. No other room's id changes.
    pub(super) fn settle(&mut self, area: AreaId) {
        let area = self.whole(area);
        self.all[area].ground = Ground::Room;
        if self.all[area].id.is_none() {
            self.all[area].id = Some(RoomId(self.by_id.len() as u32));
            self.by_id.push(area);
        }
    }

    pub(crate) fn floor(&self, floor: FloorId) -> &Floor {
        &self.floors[floor.index()]
    }

    pub(crate) fn of(&self, floor: FloorId, region: RegionId) -> AreaId {
        AreaId(self.firsts[floor.index()] + region.0)
    }

    pub(crate) fn outside(&self) -> AreaId {
        self.of(self.plan.main, UNBOUNDED)
    }

    /// The parts of the open ground that the map's edge cuts off from the rest of it.
    pub(super) fn pockets(&self) -> impl Iterator<Item = AreaId> {
        self.plan.floor_ids().flat_map(move |floor| {
            self.floor(floor).pockets.iter().map(move |&pocket| self.of(floor, pocket))
        })
    }

    /// The area that stands for an area's room: itself, unless it is a pocket.
    pub(crate) fn whole(&self, area: AreaId) -> AreaId {
        let Area { floor, region, .. } = self.all[area];
        if self.floor(floor).pockets.binary_search(&region).is_ok() {
            self.of(floor, UNBOUNDED)
        } else {
            area
        }
    }

    fn at_points(&self, floor: FloorId, points: impl Iterator<Item = Point>) -> Vec<AreaId> {
        self.floor(floor)
            .regions_at(points)
            .into_iter()
            .map(|region| self.of(floor, region))
            .collect()
    }

    /// `None` for open ground.
    pub(crate) fn point_of(&self, place: Place) -> Option<Point> {
        place.point.or(self.plan.start.filter(|_| self.plan.buried))
    }

    /// `None` on a floor that the plan lacks.
    pub(crate) fn at(&self, place: Place) -> Option<AreaId> {
        let id = self.plan.floor_of(place);
        let floor = self.floors.get(id.index())?;
        Some(self.of(id, self.point_of(place).map_or(UNBOUNDED, |point| floor.region_at(point))))
    }

    /// A place well inside an area.
    pub(super) fn place_in(&self, area: AreaId) -> Place {
        let Area { floor, region, .. } = self.all[area];
        self.plan.place((region != UNBOUNDED).then(|| self.floor(floor).point_in(region)), floor)
    }

    pub(super) fn doorway(&self, door: NumberedDoor) -> &Doorway {
        &self.floor(door.floor).doorways[door.index as usize]
    }

    pub(crate) fn leaves_of(&self, id: DoorId) -> Vec<LeafId> {
        let door =
            self.doors.binary_search_by_key(&id, |door| door.id).map(|index| self.doors[index]);
        door.iter().flat_map(|&door| &self.doorway(door).pieces).map(|piece| piece.leaf).collect()
    }

    /// The areas that have a name, and are neither open ground nor too thin to stand in.
    pub(crate) fn named(&self) -> impl Iterator<Item = AreaId> {
        self.by_label.iter().map(|&area| self.whole(area)).filter(|&area| {
            let Area { floor, region, .. } = self.all[area];
            region != UNBOUNDED && !self.floor(floor).is_sliver(region)
        })
    }

    pub(super) fn beside(&self, door: NumberedDoor) -> [AreaId; 2] {
        self.doorway(door).regions.map(|region| self.of(door.floor, region))
    }

    /// The two sides of every door, avoided or not.
    pub(crate) fn door_sides(&self) -> impl Iterator<Item = [AreaId; 2]> {
        self.doors.iter().map(|&door| self.beside(door))
    }
}

/// A door has the id of its lowest leaf. A leaf that leads to several rooms, or stands on several
/// floors, is several doors: the first keeps its id, and the others come after the last leaf.
fn number_doors(plan: &Plan, floors: &[Floor]) -> Vec<NumberedDoor> {
    let (mut doors, mut is_taken, mut spare) =
        (Vec::new(), vec![false; plan.leaves.len()], plan.leaves.len() as u32);
    for (floor, built) in plan.floor_ids().zip(floors) {
        for (index, doorway) in (0..).zip(&built.doorways) {
            let leaf = doorway.pieces[0].leaf;
            let id = if std::mem::replace(&mut is_taken[leaf], true) {
                spare += 1;
                DoorId(spare)
            } else {
                leaf.door()
            };
            doors.push(NumberedDoor { id, floor, index });
        }
    }
    doors.sort_by_key(|door| door.id);
    doors
}
