//! Blocked doors: doors drawn on top of a wall that was never split to make room for them.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use super::finding::{Doubt, Evidence, Finding, FindingKind, Severity};
use super::names::{called, records, room_ids};
use crate::base::sort::CompactSort;
use crate::floor::{BlockedLeaf, Underlay, blocking_walls};
use crate::geometry::Vector;
use crate::graph::AreaId;
use crate::plan::{Role, Sight};
use crate::rooms::Rooms;

/// A door lies squarely on its wall if no part of it is more than this many pixels from the wall.
pub(crate) const ON_ITS_WALL: f64 = 2.0;

/// An area with no name that is nowhere this many cells wide is the inside of a thick wall.
const NARROWEST_ROOM: f64 = 0.6;

pub(super) fn find(rooms: &Rooms) -> Vec<Finding> {
    let plan = rooms.plan();
    let areas = rooms.areas();
    let named = LazyCell::new(|| areas.named().collect::<HashSet<_>>());
    let mut judged = HashMap::new();
    let mut is_room = |area: AreaId| {
        *judged.entry(area).or_insert_with(|| {
            let built = areas.floor(areas[area].floor);
            areas.is_open_ground(area)
                || named.contains(&area)
                || built.width(areas[area].face) >= NARROWEST_ROOM * plan.gauge().cell
        })
    };
    let mut findings = Vec::new();
    for floor in rooms.floors() {
        let built = areas.floor(floor);
        if built.blocked_leaves.is_empty() {
            continue;
        }
        let finder = built.finder(&plan.geometry.floors[floor.index()].segments);
        let beside = built.blocked_leaves.iter().flat_map(|leaf| {
            let [a, b] = leaf.segment.ends;
            let aside = (b - a).unit().left() * plan.gauge().pixel;
            [a.towards(b, 0.5) + aside, a.towards(b, 0.5) - aside]
        });
        let faces = built.faces_at(beside);
        for (&leaf, faces) in built.blocked_leaves.iter().zip(faces.chunks(2)) {
            let sides = [0, 1].map(|side| areas.of(floor, faces[side]));
            let mut walls: Vec<_> = blocking_walls(plan, &finder, leaf.segment.ends).collect();
            walls.compact_sort_by_key(|under| under.wall.role);
            findings.extend(finding(
                rooms,
                leaf,
                &walls,
                sides,
                sides.into_iter().all(&mut is_room),
            ));
        }
    }
    findings
}

/// `has_rooms` says whether both `sides` of the door are rooms.
fn finding(
    rooms: &Rooms,
    BlockedLeaf { segment: leaf, free_length, is_tail }: BlockedLeaf,
    walls: &[Underlay],
    sides: [AreaId; 2],
    has_rooms: bool,
) -> Option<Finding> {
    let plan = rooms.plan();
    let areas = rooms.areas();
    let pixel = plan.gauge().pixel;
    let [a, b] = leaf.ends;
    let Role::Leaf(id) = leaf.role else { return None };
    // A door shorter than the gap is a slip of the mouse, and was never meant to be passed.
    if a.distance(b) < plan.gap {
        return None;
    }
    let ids = room_ids(rooms, sides);

    // The margin is for a slanted wall that is just 2 pixels off.
    let reach = 1.001 * ON_ITS_WALL * pixel;
    let mut ends_of_walls = walls.iter().flat_map(Underlay::ends);
    let is_on_its_wall =
        free_length <= reach && ends_of_walls.all(|end| end.distance_to(leaf.ends) <= reach);
    let doubt = if is_tail {
        Some(Doubt::Tail)
    } else if !has_rooms || ids.len() < 2 {
        Some(Doubt::LeadsNowhere)
    } else {
        (!is_on_its_wall).then_some(Doubt::OffItsWall)
    };
    // A door over walls that can be seen through may be a shutter, or a gate in a railing.
    let is_error = !is_tail
        && has_rooms
        && walls.iter().any(|under| plan.sight(under.wall.role) == Sight::Opaque);

    let place = match sides.map(|side| called(rooms, side)) {
        [a, b] if a == b => format!("in {a}"),
        [a, b] => format!("between {a} and {b}"),
    };
    // A tail is in no list of doors, so it has no number to be known by.
    let door = (!is_tail).then(|| id.door());
    let subject = door.map_or("A door".to_owned(), |door| format!("Door {door}"));
    let message =
        format!("{subject} {place} has a wall under it, so no token gets through when it is open.");
    let segments: Vec<_> = [leaf].into_iter().chain(walls.iter().map(|under| under.wall)).collect();
    Some(Finding {
        severity: if is_error { Severity::Error } else { Severity::Warning },
        doubt,
        door,
        walls: records(plan, segments.iter().map(|segment| segment.role)),
        evidence: Evidence { line: Some(leaf.ends), segments },
        ..Finding::new(
            FindingKind::BlockedDoor,
            a.towards(b, 0.5),
            areas[sides[0]].floor,
            message,
            ids,
        )
    })
}
