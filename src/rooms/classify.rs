//! Decides which areas are rooms, which of them are one room, and each room's id and label.

use super::area::{Area, Ground, RoomId};
use super::areas::Areas;
use super::spaces;
use crate::base::error::Result;
use crate::base::union_find::UnionFind;
use crate::floor::UNBOUNDED;
use crate::graph::AreaId;
use crate::plan::{LinkKind, Plan};

impl Areas {
    pub(super) fn new(plan: Plan) -> Result<Self> {
        let mut areas = Self::of_faces(plan)?;
        areas.choose_representatives();
        areas.assign_labels();
        areas.classify_ground();
        areas.assign_spaces();
        areas.number_rooms();
        Ok(areas)
    }

    /// Groups the areas that are one room, with a union-find. A group's representative is the
    /// outside if the group holds it, and otherwise the area with the lowest id.
    fn choose_representatives(&mut self) {
        for yard in self.at_places(&self.plan.building.yards) {
            self.all[yard].is_open_ground = true;
        }
        let same_rooms = &self.plan.building.same_rooms;
        let outside = self.outside();
        let places: Vec<_> = same_rooms.iter().flat_map(|same_room| same_room.ends).collect();
        let ends = self.at_places(&places);
        let applies = |&(index, [from, to]): &(usize, [AreaId; 2])| {
            from != to && (!same_rooms[index].needs_open_ground || self.all[from].is_open_ground)
        };
        self.same_rooms = ends.as_chunks().0.iter().copied().enumerate().filter(applies).collect();
        let mut sets = UnionFind::new(self.all.len());
        for (_, [from, to]) in &self.same_rooms {
            sets.join(from.0, to.0);
        }
        for pocket in self.pockets() {
            sets.join(pocket.0, self.of(self.all[pocket].floor, UNBOUNDED).0);
        }
        let outdoors = sets.find(outside.0);
        for area in AreaId::all(self.all.len()) {
            let lowest = sets.find(area.0);
            let representative = if lowest == outdoors { outside } else { AreaId(lowest) };
            self.all[area].representative = representative;
            self.all[representative].is_open_ground |= self.all[area].is_open_ground;
        }
    }

    /// Makes a room of each space of a building, and records the space as that room's source. Walls
    /// may divide a space into several rooms; each further room gets the smallest space around it.
    fn assign_spaces(&mut self) {
        let spaces = &self.plan.building.spaces;
        if spaces.is_empty() {
            return;
        }
        let places: Vec<_> =
            spaces.iter().map(|space| self.plan.place(Some(space.at), space.floor)).collect();
        for (space, area) in (0..).zip(self.at_places(&places)) {
            let area = self.representative(area);
            if !self.is_open_ground(area) && self.all[area].ground != Ground::Sliver {
                self.all[area].ground = Ground::Room;
                self.all[area].space.get_or_insert(space);
            }
        }
        let lacks_space = |&area: &AreaId| {
            let Area { is_open_ground, ground, space, representative, .. } = self.all[area];
            ground == Ground::Room && space.is_none() && !is_open_ground && representative == area
        };
        let unassigned: Vec<_> = AreaId::all(self.all.len()).filter(lacks_space).collect();
        let points: Vec<_> = unassigned
            .iter()
            .map(|&area| self.all[area])
            .map(|Area { floor, face, .. }| (floor, self.floor(floor).point_in(face)))
            .collect();
        for (&area, space) in
            unassigned.iter().zip(spaces::smallest_containing(&self.plan, &points))
        {
            self.all[area].space = space;
        }
    }

    fn assign_labels(&mut self) {
        let places = self
            .plan
            .places
            .labels
            .iter()
            .map(|label| self.plan.place(Some(label.at), label.floor));
        self.by_label = self.at_places(&places.collect::<Vec<_>>());
        for (label, &area) in self.by_label.iter().enumerate() {
            let area = self.representative(area);
            self.all[area].label.get_or_insert(label as u32);
        }
    }

    /// Marks the areas that are rooms, and those that are rock. Rock wins where both apply.
    fn classify_ground(&mut self) {
        let plan = &self.plan;
        let mut rooms = self
            .at_points(plan.geometry.main, plan.places.start.into_iter().chain(plan.places.target));
        rooms.extend(
            self.door_sides()
                .flatten()
                .chain(self.by_label.iter().copied())
                .chain(self.same_rooms.iter().flat_map(|&(_, ends)| ends))
                .chain(self.open_boundary_sides())
                .chain([self.outside()]),
        );
        let mut rock = self.at_points(plan.geometry.main, plan.ground.rock.iter().copied());
        if plan.ground.is_buried {
            rock.push(self.outside());
        }
        for (areas, ground) in [(rooms, Ground::Room), (rock, Ground::Rock)] {
            for area in areas {
                let area = self.representative(area);
                self.all[area].ground = ground;
            }
        }
    }

    /// Gives out the room ids: 0 to the outside, then the other rooms, then the bare areas. In a
    /// buried plan the outside is rock, so id 0 is left unused.
    fn number_rooms(&mut self) {
        let outside = self.outside();
        let mut by_id = vec![outside];
        for ground in [Ground::Room, Ground::Bare] {
            let is_next = |&area: &AreaId| {
                self.all[area].ground == ground
                    && area != outside
                    && self.representative(area) == area
            };
            by_id.extend(AreaId::all(self.all.len()).filter(is_next));
        }
        for (id, &area) in (0..).zip(&by_id).skip(usize::from(self.plan.ground.is_buried)) {
            self.all[area].id = Some(RoomId(id));
        }
        self.by_id = by_id;
        for area in AreaId::all(self.all.len()) {
            let representative = self.representative(area);
            if representative != area {
                self.all[area] = Area {
                    id: self.all[representative].id,
                    ground: Ground::Room,
                    ..self.all[area]
                };
            }
        }
    }

    /// Makes an area a room, because a link ends in it. No other room's id changes.
    pub(super) fn mark_as_room(&mut self, area: AreaId) {
        let area = self.representative(area);
        self.all[area].ground = Ground::Room;
        if self.all[area].id.is_none() {
            self.all[area].id = Some(RoomId(self.by_id.len() as u32));
            self.by_id.push(area);
        }
    }

    /// The areas on either side of each open boundary.
    fn open_boundary_sides(&self) -> impl Iterator<Item = AreaId> {
        self.plan.floor_ids().flat_map(move |floor| {
            let open_boundaries = self.floor(floor).boundary_links.iter().filter(|boundary_link| {
                boundary_link.kind == Some(LinkKind::Open)
                    && boundary_link.faces[0] != boundary_link.faces[1]
            });
            open_boundaries.flat_map(move |link| link.faces.map(|face| self.of(floor, face)))
        })
    }
}
