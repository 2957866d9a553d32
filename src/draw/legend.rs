//! The legend: an entry for each kind of thing that a scene has.

use super::scene::{Scene, Shade};
use crate::plan::DoorKind;
use crate::words::counted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Depths,
    Door(DoorKind),
    Area(Shade),
    Start,
    Route,
    CutOff,
    Finding,
}

pub(super) fn entries(scene: &Scene<'_>) -> Vec<(Symbol, String)> {
    let origin = match scene.start_room {
        Some(room) if room.area().is_none() && scene.start.is_none() => "outside",
        _ => "the start",
    };
    let mut entries = vec![(Symbol::Depths, format!("doors from {origin}"))];
    for &kind in DoorKind::ALL
        .iter()
        .filter(|&&kind| scene.doors.iter().any(|shape| shape.door.kind == kind))
    {
        let text = if kind == DoorKind::Plain { "door" } else { kind.name() };
        entries.push((Symbol::Door(kind), text.to_owned()));
    }
    let others = [
        (scene.has(Shade::Solid), Symbol::Area(Shade::Solid), "solid".to_owned()),
        (scene.has(Shade::Unreachable), Symbol::Area(Shade::Unreachable), "unreachable".to_owned()),
        (scene.start.is_some(), Symbol::Start, "start".to_owned()),
        (
            !scene.path.is_empty(),
            Symbol::Route,
            format!("route, {}", counted(scene.stops.len(), "door")),
        ),
        (scene.cut_off.is_some(), Symbol::CutOff, "no route to here".to_owned()),
        (!scene.findings.is_empty(), Symbol::Finding, "finding".to_owned()),
    ];
    entries
        .extend(others.into_iter().filter(|entry| entry.0).map(|(_, symbol, text)| (symbol, text)));
    entries
}
