//! Doors and links in JSON.

use serde::Serialize;

use super::json::pair;
use crate::rooms::{Door, Link, Rooms};

#[derive(Serialize)]
pub(super) struct DoorJson<'a> {
    id: u32,
    kind: &'static str,
    at: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    floor: Option<&'a str>,
}

impl<'a> DoorJson<'a> {
    pub(super) fn new(rooms: &'a Rooms, door: &'a Door) -> Self {
        let (name, floor) = (door.name.as_deref(), rooms.floor_name(door.floor));
        Self { id: door.id.0, kind: door.kind.name(), at: pair(door.at), name, floor }
    }
}

#[derive(Serialize)]
pub(super) struct LinkJson<'a> {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    rooms: [u32; 2],
    floors: [Option<&'a str>; 2],
    ends: [[f64; 2]; 2],
    one_way: bool,
}

impl<'a> LinkJson<'a> {
    pub(super) fn new(rooms: &'a Rooms, link: &'a Link) -> Self {
        Self {
            kind: link.kind.name(),
            name: link.name.as_deref(),
            rooms: link.rooms.map(|room| room.0),
            floors: link.floors.map(|floor| rooms.floor_name(floor)),
            ends: link.ends.map(pair),
            one_way: link.one_way,
        }
    }
}
