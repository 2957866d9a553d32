//! The doors and links that may be used, and the graph that they make.

use std::collections::HashMap;

use super::areas::{Areas, NumberedDoor, RoomId};
use super::avoid::Avoid;
use super::links::{Link, Passage};
use crate::error::{Error, Result};
use crate::floor::{EdgeId, Piece};
use crate::geometry::Point;
use crate::graph::{Digraph, Way, WayId, bridges};
use crate::plan::{DoorId, DoorKind, FloorId, Kinds};

/// A door between two rooms. Doors that touch and join the same two rooms are one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Door {
    /// The lowest id among its leaves.
    pub id: DoorId,
    /// The kind that it shows.
    pub kind: DoorKind,
    /// Its name in the map, if it has one.
    pub name: Option<String>,
    /// Its middle.
    pub at: Point,
    /// The floor that it is on.
    pub floor: FloorId,
    /// The rooms on its two sides, the lower id first. They are the same if one can walk round it.
    pub rooms: [RoomId; 2],
    /// Whether closing it would cut some rooms off from others, even if every one-way link could
    /// be taken back.
    pub chokepoint: bool,
}

/// What a way of the graph is: one of the open doors, or one of all the passages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Through {
    Door(usize),
    Passage(usize),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct OpenWays {
    pub(crate) doors: Vec<Door>,
    pub(crate) links: Vec<Link>,
    pub(crate) graph: Digraph,
    /// What each way of the graph is.
    pub(crate) through: Vec<Through>,
    /// For each edge of each floor, the way that it is an open part of.
    of_edge: Vec<Vec<Option<WayId>>>,
    /// How many doors each room has, by id.
    pub(super) door_counts: Vec<u32>,
    /// The doors that are wholly avoided, in order of id, and the id of each of their edges.
    pub(crate) shut: Vec<Door>,
    pub(crate) shut_edges: HashMap<(FloorId, EdgeId), DoorId>,
}

impl OpenWays {
    /// O(areas + doors + links).
    pub(super) fn new(areas: &Areas, passages: &[Passage], avoided: &[Avoid]) -> Result<Self> {
        let of_edge = areas.plan.floor_ids().map(|floor| vec![None; areas.floor(floor).edges()]);
        let mut open = Self {
            of_edge: of_edge.collect(),
            doors: Vec::with_capacity(areas.doors.len()),
            through: Vec::with_capacity(areas.doors.len() + passages.len()),
            door_counts: vec![0; areas.by_id.len()],
            ..Self::default()
        };
        let mut ways = open.add_doors(areas, avoided)?;
        for (index, passage) in passages.iter().enumerate() {
            if !passage.is_among(avoided) {
                let floor = areas.all[passage.ends[0].area].floor;
                open.add(Through::Passage(index), floor, passage.edges.iter().copied());
                open.links.extend(passage.describe(areas));
                ways.push(passage.way());
            }
        }
        open.graph = Digraph::new(areas.all.len(), ways);
        for bridge in bridges(&open.graph.undirected, 0, |_| false) {
            if let Through::Door(door) = open.through[bridge.edge as usize] {
                open.doors[door].chokepoint = true;
            }
        }
        Ok(open)
    }

    fn add(&mut self, through: Through, floor: FloorId, edges: impl Iterator<Item = EdgeId>) {
        for edge in edges {
            self.of_edge[floor.index()][edge] = Some(WayId(self.through.len() as u32));
        }
        self.through.push(through);
    }

    fn add_doors(&mut self, areas: &Areas, avoided: &[Avoid]) -> Result<Vec<Way>> {
        let (mut kinds, mut is_shut) = (Vec::new(), vec![false; areas.doors.len()]);
        for avoid in avoided {
            match *avoid {
                Avoid::Kind(kind) => kinds.push(kind),
                Avoid::Door(id) => {
                    doors_called(areas, id)?.into_iter().for_each(|door| is_shut[door] = true);
                }
                Avoid::Link(_) => {}
            }
        }
        let is_open = |piece: &Piece| {
            !kinds.iter().any(|&kind| areas.plan.leaves[piece.leaf].kinds.has(kind))
        };

        let (mut ways, mut pieces) = (Vec::with_capacity(self.through.capacity()), Vec::new());
        for (&numbered, is_shut) in areas.doors.iter().zip(is_shut) {
            let all = &areas.doorway(numbered).pieces;
            pieces.clear();
            pieces.extend(all.iter().filter(|piece| !is_shut && is_open(piece)));
            if pieces.is_empty()
                && let Some(door) = describe(areas, numbered, all)
            {
                self.shut_edges.extend(all.iter().map(|piece| ((door.floor, piece.edge), door.id)));
                self.shut.push(door);
            }
            let Some(door) = describe(areas, numbered, &pieces) else { continue };
            self.add(
                Through::Door(self.doors.len()),
                door.floor,
                pieces.iter().map(|piece| piece.edge),
            );
            ways.push(Way::door(areas.beside(numbered)));
            let [a, b] = door.rooms;
            self.door_counts[a.0 as usize] += 1;
            self.door_counts[b.0 as usize] += u32::from(a != b);
            self.doors.push(door);
        }
        Ok(ways)
    }

    pub(crate) fn way_at(&self, floor: FloorId, edge: EdgeId) -> Option<WayId> {
        self.of_edge[floor.index()][edge]
    }
}

/// The door with this id, or else those that the leaf with this id is part of.
fn doors_called(areas: &Areas, id: DoorId) -> Result<Vec<usize>> {
    if let Ok(index) = areas.doors.binary_search_by_key(&id, |door| door.id) {
        return Ok(vec![index]);
    }
    if !(1..=areas.plan.leaves.len()).contains(&(id.0 as usize)) {
        return Err(Error::Invalid(format!("the map has no door {id}")));
    }
    let has_leaf = |&door: &usize| {
        areas.doorway(areas.doors[door]).pieces.iter().any(|piece| piece.leaf.door() == id)
    };
    Ok((0..areas.doors.len()).filter(has_leaf).collect())
}

/// The door that these pieces of a doorway make, if there are any and it leads into no rock.
fn describe(areas: &Areas, door: NumberedDoor, pieces: &[Piece]) -> Option<Door> {
    if pieces.is_empty() {
        return None;
    }
    let leaves = || pieces.iter().map(|piece| &areas.plan.leaves[piece.leaf]);
    let [a, b] = areas.beside(door).map(|area| areas.all[area].id);
    Some(Door {
        id: door.id,
        kind: leaves().flat_map(|leaf| leaf.kinds.all()).collect::<Kinds>().shown(),
        name: leaves().find_map(|leaf| leaf.name.as_deref().map(str::to_owned)),
        at: areas.floor(door.floor).middle(pieces),
        floor: door.floor,
        rooms: [a?.min(b?), a?.max(b?)],
        chokepoint: false,
    })
}
