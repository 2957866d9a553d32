//! Doors and links, as reports list them.

use serde::Serialize;
use serde_json::Value;

use crate::geometry::Point;
use crate::plan::{DoorId, Feature, Place};
use crate::rooms::{Door, Link, RoomId, Rooms};

/// A door or a link.
#[derive(Clone, Copy)]
pub(super) struct ConnectionRow<'a> {
    pub(super) door: Option<DoorId>,
    pub(super) kind: &'static str,
    pub(super) name: Option<&'a str>,
    pub(super) rooms: [RoomId; 2],
    pub(super) floors: [Option<&'a str>; 2],
    pub(super) at: Point,
    pub(super) one_way: bool,
    pub(super) width: Option<f64>,
    /// The feature of a building that a door came from.
    pub(super) feature: Option<&'a Feature>,
    /// How many rooms lie beyond it, if it is a chokepoint.
    pub(super) cuts_off: Option<u32>,
}

/// A row for each door, and then for each link. `cuts_off` is counted from the place `from`.
pub(super) fn connection_rows(rooms: &Rooms, from: Place) -> Vec<ConnectionRow<'_>> {
    let doors = rooms.doors().iter().map(|door| ConnectionRow {
        door: Some(door.id),
        kind: door.kind.name(),
        name: door.name.as_deref(),
        rooms: door.rooms,
        floors: [rooms.floor_name(door.floor); 2],
        at: door.at,
        one_way: door.one_way,
        width: door.width,
        feature: rooms.plan().feature_of(door.leaf),
        cuts_off: None,
    });
    let links = rooms.links().iter().map(|link| ConnectionRow {
        door: None,
        kind: link.kind.name(),
        name: link.name.as_deref(),
        rooms: link.rooms,
        floors: link.floors.map(|floor| rooms.floor_name(floor)),
        at: link.ends[0],
        one_way: link.one_way,
        width: None,
        feature: None,
        cuts_off: None,
    });
    doors
        .chain(links)
        .zip(rooms.cut_offs(from))
        .map(|(connection, cuts_off)| ConnectionRow { cuts_off, ..connection })
        .collect()
}

#[derive(Serialize)]
pub(super) struct DoorJson<'a> {
    id: u32,
    kind: &'static str,
    at: Point,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    floor: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rooms: Option<[u32; 2]>,
    one_way: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    source_id: Option<&'a Value>,
    width: Option<f64>,
}

impl<'a> DoorJson<'a> {
    pub(super) fn new(rooms: &'a Rooms, door: &'a Door) -> Self {
        Self {
            id: door.id.0,
            kind: door.kind.name(),
            at: door.at,
            name: door.name.as_deref(),
            floor: rooms.floor_name(door.floor),
            rooms: None,
            one_way: door.one_way,
            source_id: rooms.plan().feature_of(door.leaf).and_then(|feature| feature.id.as_ref()),
            width: door.width,
        }
    }

    pub(super) fn with_rooms(rooms: &'a Rooms, door: &'a Door) -> Self {
        Self { rooms: Some(door.rooms.map(|room| room.0)), ..Self::new(rooms, door) }
    }
}

#[derive(Serialize)]
pub(super) struct LinkJson<'a> {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    rooms: [u32; 2],
    floors: [Option<&'a str>; 2],
    ends: [Point; 2],
    one_way: bool,
}

impl<'a> LinkJson<'a> {
    pub(super) fn new(rooms: &'a Rooms, link: &'a Link) -> Self {
        Self::between([rooms; 2], link)
    }

    /// `maps` are the rooms of the maps that its two ends are in.
    pub(super) fn between(maps: [&'a Rooms; 2], link: &'a Link) -> Self {
        Self {
            kind: link.kind.name(),
            name: link.name.as_deref(),
            rooms: link.rooms.map(|room| room.0),
            floors: [0, 1].map(|end| maps[end].floor_name(link.floors[end])),
            ends: link.ends,
            one_way: link.one_way,
        }
    }
}
