//! The legend: an entry for each kind of thing that a figure has.

use super::figure::Figure;
use super::names::label;
use super::panel::{Panel, Shade};
use crate::check::Severity;
use crate::plan::{DoorKind, LinkKind, Sight};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    /// The colour scale: of the figure's shading, or else of depths.
    Scale,
    Door(DoorKind),
    OneWayDoor,
    ShutDoor,
    Link(LinkKind),
    OneWayWall,
    OpenBoundary,
    Edge,
    Area(Shade),
    Start,
    Route,
    Hop,
    CutOff,
    Wall(Sight),
    Patch,
    WallEnd {
        is_loose: bool,
    },
    Finding(Severity),
}

pub(super) fn entries(figure: &Figure<'_>) -> Vec<(Symbol, String)> {
    let any = |has: &dyn Fn(&Panel<'_>) -> bool| figure.shown().iter().any(has);
    let has_start = figure.panels.iter().any(|panel| panel.route_marks.start.is_some());
    let is_from_outside =
        figure.rooms.areas().at(figure.from) == Some(figure.rooms.areas().outside());
    let origin = if is_from_outside && !has_start { "outside" } else { "the start" };
    let scale = match &figure.shading {
        Some(shading) => label(&shading.title),
        None => format!("doors from {origin}"),
    };
    let mut entries = vec![(Symbol::Scale, scale)];
    let mut add = |is_there: bool, symbol: Symbol, text: &str| {
        if is_there {
            entries.push((symbol, text.to_owned()));
        }
    };
    for &kind in DoorKind::ALL {
        let text = if kind == DoorKind::Plain { "door" } else { kind.name() };
        add(
            any(&|panel| panel.doors.iter().any(|shape| shape.door.kind == kind)),
            Symbol::Door(kind),
            text,
        );
    }
    add(
        any(&|panel| panel.doors.iter().any(|shape| shape.door.one_way)),
        Symbol::OneWayDoor,
        "one-way door",
    );
    add(any(&|panel| !panel.shut_doors.is_empty()), Symbol::ShutDoor, "shut");
    for (sight, text) in [
        (Sight::Window, "window"),
        (Sight::Terrain, "terrain wall"),
        (Sight::Invisible, "invisible wall"),
    ] {
        add(
            any(&|panel| panel.walls.iter().any(|wall| wall.0 == sight)),
            Symbol::Wall(sight),
            text,
        );
    }
    for &kind in LinkKind::ALL {
        add(
            any(&|panel| panel.links.iter().any(|mark| mark.kind == kind)),
            Symbol::Link(kind),
            kind.noun(),
        );
    }
    add(any(&|panel| !panel.one_way_walls.is_empty()), Symbol::OneWayWall, LinkKind::OneWay.noun());
    add(
        any(&|panel| !panel.open_boundaries.is_empty()),
        Symbol::OpenBoundary,
        LinkKind::Open.noun(),
    );
    add(any(&|panel| !panel.fences.is_empty()), Symbol::Edge, "edge of the map");
    add(any(&|panel| panel.has(Shade::Solid)), Symbol::Area(Shade::Solid), "solid");
    add(
        any(&|panel| panel.has(Shade::Unreachable)),
        Symbol::Area(Shade::Unreachable),
        match &figure.shading {
            Some(shading) if shading.leaves_some_out => "unreachable, or no value",
            Some(_) => "no value",
            None => "unreachable",
        },
    );
    add(any(&|panel| panel.route_marks.start.is_some()), Symbol::Start, figure.start_caption);
    if let Some(caption) = &figure.route_caption {
        add(true, Symbol::Route, &label(caption));
    }
    add(
        any(&|panel| !panel.route_marks.hops.is_empty()),
        Symbol::Hop,
        "goes on at the same letter",
    );
    add(any(&|panel| panel.route_marks.cut_off.is_some()), Symbol::CutOff, "no route to here");
    add(
        any(&|panel| !panel.findings.is_empty() && !panel.patches.is_empty()),
        Symbol::Patch,
        "gap that counts as closed",
    );
    for (is_loose, text) in [(false, "shared end"), (true, "end that no other shares")] {
        let has_one = |panel: &Panel<'_>| {
            panel.wall_ends.iter().flatten().any(|end| end.is_loose == is_loose)
        };
        add(any(&has_one), Symbol::WallEnd { is_loose }, text);
    }
    for &severity in Severity::ALL {
        let has_one =
            |panel: &Panel<'_>| panel.findings.iter().any(|mark| mark.severity == severity);
        add(any(&has_one), Symbol::Finding(severity), severity.name());
    }
    entries
}
