//! Doors of a building that lie on no wall, or that might lie on another.

use super::finding::{Finding, FindingKind};
use super::names::called;
use crate::plan::{Rival, Stray};
use crate::rooms::{DoubtfulDoor, Rooms};

pub(super) fn strays(rooms: &Rooms) -> Vec<Finding> {
    let areas = rooms.areas();
    let finding = |&Stray { record, floor, at }: &Stray| {
        let area = areas.of(floor, areas.floor(floor).face_at(at));
        let message =
            format!("A door in {} lies on no wall, so it joins nothing.", called(rooms, area));
        let around = Vec::from_iter(areas[area].id);
        let walls = Vec::from_iter(areas.plan().source.records.name(record));
        Finding { walls, ..Finding::new(FindingKind::StrayDoor, at, floor, message, around) }
    };
    areas.plan().building.strays.iter().map(finding).collect()
}

pub(super) fn doubtful(rooms: &Rooms) -> Vec<Finding> {
    let areas = rooms.areas();
    let finding = |DoubtfulDoor { rival, sides }| {
        let &Rival { record, floor, at, .. } = rival;
        let [taken, other] = sides.map(|sides| sides.map(|side| called(rooms, side)).join(" and "));
        let message = format!("A door is taken to join {taken}, but might join {other}.");
        let around = sides[0].iter().filter_map(|&side| areas[side].id).collect();
        let walls = Vec::from_iter(areas.plan().source.records.name(record));
        Finding { walls, ..Finding::new(FindingKind::DoubtfulDoor, at, floor, message, around) }
    };
    rooms.doubtful_doors().into_iter().map(finding).collect()
}
