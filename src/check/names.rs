//! The names that findings use: of rooms in messages, and of walls in the file.

use std::collections::HashSet;

use crate::base::sort::CompactSort;
use crate::base::words::clipped;
use crate::graph::AreaId;
use crate::plan::{FloorId, Plan, Role};
use crate::rooms::{RoomId, Rooms};

/// What a message calls an area: `the outside`, `"Kitchen"`, `room 3` or `an area with no door`.
pub(super) fn called(rooms: &Rooms, area: AreaId) -> String {
    let representative = rooms.areas()[rooms.areas().representative(area)];
    match rooms.room_of(area).map(|room| (room, room.name())) {
        _ if rooms.areas().is_open_ground(area) => open_ground(rooms, representative.floor),
        Some((_, Some(name))) => quoted(name),
        Some((room, None)) if !room.is_bare() => format!("room {}", room.id()),
        _ => "an area with no door".to_owned(),
    }
}

pub(super) fn open_ground(rooms: &Rooms, floor: FloorId) -> String {
    match rooms.floor_name(floor) {
        Some(name) if floor != rooms.plan().geometry.main => {
            format!("the open ground of {}", quoted(name))
        }
        _ => "the outside".to_owned(),
    }
}

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", clipped(name, 40))
}

/// The ids of the rooms on the two sides of something, in order and without repeats.
pub(super) fn room_ids(rooms: &Rooms, sides: [AreaId; 2]) -> Vec<RoomId> {
    let mut ids: Vec<_> = sides.into_iter().filter_map(|side| rooms.areas()[side].id).collect();
    ids.compact_sort();
    ids.dedup();
    ids
}

/// The names in the file of the segments with these roles, without repeats.
pub(super) fn records(plan: &Plan, roles: impl IntoIterator<Item = Role>) -> Vec<String> {
    let mut seen = HashSet::new();
    let names = roles.into_iter().filter_map(|role| plan.record_name(role));
    names.filter(|name| seen.insert(name.clone())).collect()
}
