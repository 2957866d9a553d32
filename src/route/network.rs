//! The floors, doors and jumps that the cheapest routes use, as the terrain for a walk.

use std::collections::HashMap;

use super::across::{Across, Followed};
use super::cost::areas_of;
use crate::base::sort::grouped_by_key;
use crate::floor::{Crossing, FaceId, Jump, Layer, Spot, Terminal, Terrain};
use crate::graph::{AreaId, ConnectionId, Direction, Step};
use crate::plan::{FloorId, LinkKind, Plan};
use crate::rooms::{Landing, Rooms};

/// The link that a jump of the terrain stands for.
#[derive(Clone, Copy)]
pub(super) enum JumpLink {
    /// A link within a map. `is_reversed` if it is taken from its second end to its first.
    Within {
        connection: ConnectionId,
        is_reversed: bool,
    },
    Between(Followed),
}

/// How the lengths in each map become distances in one unit.
pub(super) struct Scales {
    pub(super) unit: Option<String>,
    /// The distance that a length of 1 counts as, by the position of the map.
    pub(super) by_map: Vec<f64>,
    /// The distance that the stairs of one floor add.
    pub(super) stairs: f64,
}

pub(super) struct Network<'a, 'maps> {
    search: &'a Across<'maps>,
    scales: &'a Scales,
    /// The position of the map and the floor of each layer. Only a floor that has a settled area is
    /// one.
    pub(super) floors: Vec<(usize, FloorId)>,
    layers: HashMap<(usize, FloorId), usize>,
    /// The link of each of the terrain's jumps.
    pub(super) links: Vec<JumpLink>,
    /// The ends of each jump in the direction of the search, each with the position of its map.
    ends: Vec<[(usize, Landing); 2]>,
}

impl<'a, 'maps> Network<'a, 'maps> {
    pub(super) fn new(search: &'a Across<'maps>, scales: &'a Scales) -> Self {
        let mut network = Self {
            search,
            scales,
            floors: Vec::new(),
            layers: HashMap::new(),
            links: Vec::new(),
            ends: Vec::new(),
        };
        for (position, map) in search.reached.iter().enumerate() {
            let settled =
                map.rooms.areas().iter().zip(&map.costs).filter(|(_, cost)| cost.is_some());
            network.floors.extend(settled.map(|(area, _)| (position, area.floor)));
            network.floors.dedup();
            network.add_jumps(position, &map.rooms);
        }
        network.layers = network.floors.iter().copied().zip(0..).collect();
        for &link in &search.followed {
            network.links.push(JumpLink::Between(link));
            network.ends.push(link.ends);
        }
        network
    }

    /// Adds each jump of a map, in each direction in which it is tight.
    fn add_jumps(&mut self, position: usize, rooms: &Rooms) {
        for (connection, link) in
            (rooms.door_count() as u32..).map(ConnectionId).zip(rooms.usable_links())
        {
            if !link.edges.is_empty() {
                continue;
            }
            for is_reversed in [false, true].into_iter().take(if link.is_one_way { 1 } else { 2 }) {
                let mut ends = link.ends;
                ends.rotate_left(is_reversed.into());
                let step = Step { connection, from: ends[0].area, to: ends[1].area, doors: 0 };
                if self.search.is_tight(position, step) {
                    ends.rotate_left((self.search.direction == Direction::Backward).into());
                    self.links.push(JumpLink::Within { connection, is_reversed });
                    self.ends.push(ends.map(|end| (position, end)));
                }
            }
        }
    }

    pub(super) fn rooms(&self, position: usize) -> &'a Rooms {
        &self.search.reached[position].rooms
    }

    /// The layer and the face of an area. `None` if its floor is not in the network.
    pub(super) fn face_of(&self, position: usize, area: AreaId) -> Option<(usize, FaceId)> {
        let area = self.rooms(position).areas()[area];
        Some((*self.layers.get(&(position, area.floor))?, area.face))
    }

    pub(super) fn terminal(&self, position: usize, end: Landing) -> Option<Terminal> {
        let Some(point) = end.point else {
            let areas = areas_of(self.rooms(position), end).into_iter();
            return Some(Terminal::Ground(
                areas.filter_map(|area| self.face_of(position, area)).collect(),
            ));
        };
        Some(Terminal::Spot(Spot { layer: self.face_of(position, end.area)?.0, point }))
    }

    /// The step that a crossing of the search stands for, unless it is against a one-way door or
    /// link.
    pub(super) fn step(
        &self,
        Crossing { layer, connection, faces, is_wrong_way }: Crossing,
    ) -> Option<Step> {
        let (position, floor) = self.floors[layer];
        let rooms = self.rooms(position);
        let mut areas = faces.map(|face| rooms.areas().of(floor, face));
        areas.rotate_left((self.search.direction == Direction::Backward).into());
        let is_barred = is_wrong_way && rooms.graph().connections()[connection].is_directed;
        rooms.graph().step(connection, areas).filter(|_| !is_barred)
    }

    /// Does a job with the terrain. Its jumps are in the order of `links`.
    pub(super) fn with_terrain<T>(&self, job: impl FnOnce(&Terrain<'a, '_>) -> T) -> T {
        let layer = |&(position, floor): &(usize, FloorId)| Layer {
            floor: self.rooms(position).areas().floor(floor),
            scale: self.scales.by_map[position],
            connections: self.rooms(position).connections_by_edge(floor),
        };
        let may_cross = |crossing: Crossing| {
            let (position, _) = self.floors[crossing.layer];
            self.step(crossing).is_some_and(|step| self.search.is_tight(position, step))
        };
        let jumps = self.spots().into_iter().zip(&self.links);
        let jumps = jumps.map(|(ends, &link)| Jump { ends, distance: self.distance(link, ends) });
        job(&Terrain {
            layers: self.floors.iter().map(layer).collect(),
            jumps: jumps.collect(),
            direction: self.search.direction,
            may_cross: &may_cross,
        })
    }

    /// The two ends of each jump. An end that is just "the open ground" is put where the open
    /// ground is nearest to the other end.
    fn spots(&self) -> Vec<[Spot; 2]> {
        let mut spots = Vec::new();
        let mut unplaced = Vec::new();
        for ends in &self.ends {
            for (own, (position, end)) in ends.iter().copied().enumerate() {
                let areas = self.rooms(position).areas();
                let area = areas[end.area];
                let layer = self.layers[&(position, area.floor)];
                if end.point.is_none() {
                    unplaced.push((layer, spots.len()));
                }
                let point = end.point.or(ends[1 - own].1.point);
                spots.push(Spot {
                    layer,
                    point: point.unwrap_or_else(|| areas.floor(area.floor).point_in(area.face)),
                });
            }
        }
        for (layer, indices) in grouped_by_key(unplaced) {
            let (position, floor) = self.floors[layer];
            let points: Vec<_> = indices.iter().map(|&index| spots[index].point).collect();
            let placed = self.rooms(position).areas().floor(floor).nearest_open_ground(&points);
            for (index, point) in indices.into_iter().zip(placed) {
                spots[index].point = point;
            }
        }
        spots.as_chunks().0.to_vec()
    }

    /// The distance that a jump adds. A hidden jump adds the straight line between its ends.
    fn distance(&self, link: JumpLink, [from, to]: [Spot; 2]) -> f64 {
        let (position, floor) = self.floors[from.layer];
        let rooms = self.rooms(position);
        let (kind, length, floors) = match link {
            JumpLink::Within { connection, .. } => {
                let link = rooms.link_of(connection);
                let floors = floors_climbed(rooms.plan(), [floor, self.floors[to.layer].1]);
                (link.and_then(|link| link.kind), link.and_then(|link| link.length), floors)
            }
            JumpLink::Between(link) => {
                (Some(rooms.plan().links.departures[link.departure].kind), None, 1.0)
            }
        };
        let scale = self.scales.by_map[position];
        match kind {
            Some(LinkKind::Stairs) => length.map_or(floors * self.scales.stairs, |own| own * scale),
            Some(_) => 0.0,
            None => rooms.plan().distance(from.point, to.point) * scale,
        }
    }
}

/// How many floors the stairs between two floors count as: at least one. In a building whose floors
/// have numbers, a mezzanine between the two does not count.
fn floors_climbed(plan: &Plan, floors: [FloorId; 2]) -> f64 {
    let mut count = f64::from(floors[0].0.abs_diff(floors[1].0));
    let numbers = floors.map(|floor| plan.floor_name(floor)?.parse::<f64>().ok());
    if let (Some(_), [Some(a), Some(b)]) = (plan.building.survey, numbers) {
        count = count.min((a - b).abs().ceil());
    }
    count.max(1.0)
}

impl Scales {
    /// In the unit of the first map. A map whose unit cannot be converted to that is given the
    /// first map's scale, which is only a guess.
    pub(super) fn of_first_map(search: &Across<'_>) -> Self {
        let first = &search.reached[0].rooms;
        let wanted = first.plan().ruler();
        let scale = |rooms: &Rooms| {
            let own = rooms.plan().ruler();
            own.in_units_of(&wanted).map_or(wanted.scale, |factor| own.scale * factor)
        };
        let by_map = search.reached.iter().map(|map| scale(&map.rooms)).collect();
        Self { stairs: first.walking().stairs(&wanted), by_map, unit: wanted.unit }
    }

    /// In the coordinates of the files.
    pub(super) fn of_coordinates(search: &Across<'_>) -> Self {
        let first = &search.reached[0].rooms;
        let stairs = first.walking().stair_length.unwrap_or(0.0) / first.plan().ruler().scale;
        let unit = Some(first.plan().units.name.to_owned()).filter(|name| !name.is_empty());
        Self { unit, by_map: vec![1.0; search.reached.len()], stairs }
    }
}
