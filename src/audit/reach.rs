//! Findings that the room graph shows.

use std::collections::BTreeMap;

use super::{Finding, FindingKind};
use crate::rooms::{Place, Room, Rooms};
use crate::union_find::UnionFind;

pub(super) fn bypassed(rooms: &Rooms) -> impl Iterator<Item = Finding> {
    rooms.doors().iter().filter(|door| door.rooms[0] == door.rooms[1]).filter_map(|door| {
        let room = rooms.room(door.rooms[0])?;
        let message = format!(
            "Door {} has {} on both sides, so anyone can walk round it.",
            door.id,
            rooms.called(room.region)
        );
        Some(Finding {
            door: Some(door.id),
            ..Finding::new(FindingKind::BypassedDoor, door.at, message, vec![room.id()])
        })
    })
}

/// One finding for each group of rooms that is cut off, the largest first.
pub(super) fn unreachable(rooms: &Rooms, start: Place) -> Vec<Finding> {
    let mut sets = UnionFind::new(rooms.regions.all.len());
    for region in 0..rooms.regions.all.len() as u32 {
        rooms.open.graph.links(region).for_each(|(_, other)| sets.join(region, other));
    }
    // A door that can be walked round does not make an area into a room worth reaching.
    let mut with_doors: Vec<u32> =
        rooms.doorways.iter().map(|door| door.regions).filter(|[a, b]| a != b).flatten().collect();
    with_doors.sort_unstable();
    with_doors.dedup();
    let mut groups = BTreeMap::<u32, Vec<Room<'_>>>::new();
    for region in with_doors {
        groups.entry(sets.find(region)).or_default().extend(rooms.room_of(region));
    }
    groups.remove(&sets.find(rooms.region_at(start)));

    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let finding = |group: Vec<Room<'_>>| {
        let largest = *group
            .iter()
            .max_by(|a, b| a.area().unwrap_or(0.0).total_cmp(&b.area().unwrap_or(0.0)))?;
        let message = match (rooms.called(largest.region), group.len() - 1) {
            (name, 0) => format!("There is no way from the start to {name}."),
            (name, 1) => {
                format!("There is no way from the start to {name} or the room joined to it.")
            }
            (name, others) => format!(
                "There is no way from the start to {name} or the {others} rooms joined to it."
            ),
        };
        Some(Finding::new(
            FindingKind::Unreachable,
            largest.at(),
            message,
            group.into_iter().map(Room::id).collect(),
        ))
    };
    groups.into_iter().filter_map(finding).collect()
}
