//! Leaks, in words.

use super::finding::{Finding, FindingKind};
use super::names::{called, open_ground, quoted};
use crate::error::Result;
use crate::floor::{Leak, Space};
use crate::geometry::significant;
use crate::plan::FloorId;
use crate::rooms::Rooms;

/// The leaks of all floors, the widest first, and the number of harmless gaps.
pub(super) fn find(rooms: &Rooms) -> Result<(Vec<Finding>, usize)> {
    let mut labels = vec![Vec::new(); rooms.floors().len()];
    for label in &rooms.areas.plan.labels {
        labels[label.floor.index()].push(label);
    }
    let (mut findings, mut all_harmless) = (Vec::new(), 0);
    for (floor, labels) in rooms.floors().zip(labels) {
        let (leaks, harmless) = rooms.areas.floor(floor).leaks(&labels)?;
        findings.extend(leaks.iter().map(|leak| finding(rooms, floor, leak)));
        all_harmless += harmless;
    }
    findings.sort_by(|a, b| b.width.unwrap_or(0.0).total_cmp(&a.width.unwrap_or(0.0)));
    Ok((findings, all_harmless))
}

fn finding(rooms: &Rooms, floor: FloorId, leak: &Leak<'_>) -> Finding {
    let size = format!("{} {}", significant(leak.width, 3), rooms.areas.plan.unit);
    let (size, sides) =
        (size.trim_end(), leak.spaces.map(|space| rooms.areas.of(floor, space.within)));
    let part_of_a_room = |space: Space<'_>| match space.name {
        _ if space.is_unbounded => open_ground(rooms, floor),
        Some(name) => quoted(name),
        None => "an enclosed space".to_owned(),
    };
    let [a, b] = if sides[0] == sides[1] {
        leak.spaces.map(part_of_a_room)
    } else {
        sides.map(|side| called(rooms, side))
    };
    let pair = if a == b { "two spaces".to_owned() } else { format!("{a} and {b}") };
    let message = if leak.is_closed {
        format!(
            "A gap of {size} between {pair} counts as closed here, but is open in other programs."
        )
    } else {
        format!("A gap of {size} joins {pair} into one room, with no door to pass.")
    };
    let mut ids: Vec<_> = sides.into_iter().filter_map(|side| rooms.areas.all[side].id).collect();
    ids.sort_unstable();
    ids.dedup();
    let finding = Finding::new(FindingKind::Leak, leak.at, floor, message, ids);
    Finding { width: Some(leak.width), closed: Some(leak.is_closed), ..finding }
}
