//! The part of the viewer's data that depends on neither the start nor the destination.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::findings::findings;
use super::jumps::{arrivals, jumps};
use super::scale::Scale;
use super::spot::Spot;
use super::words::door_words;
use crate::base::printable::printable;
use crate::base::sort::ordered_map;
use crate::base::words::{grouped, short};
use crate::draw::figure::Figure;
use crate::draw::panel::{AreaShape, DoorShape, LinkMark, Panel};
use crate::draw::style;
use crate::draw::svg::{door_arrow, teeth};
use crate::floor::UNBOUNDED;
use crate::geometry::{Bounds, Vector};
use crate::plan::{Backdrop, DoorId, DoorKind, FloorId, LinkKind, Sight};
use crate::rooms::{self, RoomId};

/// The `Drawing` of `web/viewer/types.d.ts`, which describes its fields. It has the whole of every
/// floor, whatever part the figure shows.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Drawing {
    matrix: [f64; 6],
    #[serde(rename = "box")]
    bounds: Vec<f64>,
    unit: &'static str,
    detail: f64,
    floors: Vec<Floor>,
    rooms: Vec<Room>,
    names: Vec<Name>,
    jumps: Value,
    arrivals: Value,
    findings: Value,
    seeks_leaks: bool,
    shapes: BTreeMap<&'static str, &'static str>,
}

#[derive(Debug, Serialize)]
struct Floor {
    id: FloorId,
    name: Option<String>,
    ground: Option<Value>,
    art: Option<Value>,
    areas: Vec<Area>,
    lines: Vec<(&'static str, String)>,
    doors: Vec<Door>,
    links: Value,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Room {
    id: RoomId,
    name: Option<String>,
    size: Option<String>,
    is_bare: bool,
}

#[derive(Debug, Serialize)]
struct Area {
    id: u32,
    room: Option<RoomId>,
    outline: String,
    at: [f64; 2],
    clearance: f64,
    span: f64,
}

#[derive(Debug, Serialize)]
struct Door {
    id: DoorId,
    kind: &'static str,
    words: String,
    rooms: [RoomId; 2],
    at: [f64; 2],
    lines: Vec<[[f64; 2]; 2]>,
    turn: f64,
}

#[derive(Debug, Serialize)]
struct Name {
    name: String,
    spot: Spot,
}

impl Drawing {
    pub(in crate::draw) fn of(figure: &Figure<'_>) -> Self {
        let rooms = figure.rooms;
        let panel = figure.panels[0].uncropped();
        let plan = rooms.plan();
        let scale = Scale::of(panel);
        let stretch = panel.upright(plan.units.scale) * scale.0;
        let middle = plan.bounds().centre();
        let shift = panel.plan_to_panel(middle) * scale.0 - middle.scaled(stretch);
        let least = Bounds::around([panel.bounds.centre()]).grown(panel.detail);
        let floor = |panel: &Panel<'_>| Floor::of(panel.uncropped(), panel.backdrop, scale);
        let names = rooms.areas().labels().map(|(label, area)| Name {
            name: printable(&label.name).into(),
            spot: Spot::within(rooms, area, Some(label.at)),
        });
        let doors = DoorKind::ALL.iter().map(|&kind| (kind.name(), style::door(kind).shape));
        let links = LinkKind::ALL.iter().map(|&kind| (kind.name(), style::link(kind).0));
        Self {
            matrix: [stretch.x, 0.0, 0.0, stretch.y, shift.x, shift.y],
            bounds: scale.sides(panel.bounds.with(least)),
            unit: plan.units.name,
            detail: scale.length(panel.detail),
            floors: figure.panels.iter().map(floor).collect(),
            rooms: rooms.iter().map(|room| Room::of(room, plan.units.name)).collect(),
            names: names.collect(),
            jumps: jumps(figure, scale),
            arrivals: arrivals(figure, scale),
            findings: findings(figure, scale),
            seeks_leaks: plan.seeks_leaks(),
            shapes: ordered_map(doors.chain(links)),
        }
    }
}

impl Room {
    fn of(room: rooms::Room<'_>, unit: &str) -> Self {
        let size = room.area().map(|area| {
            let number = if area < 1000.0 { short(area) } else { grouped(area.round() as u64) };
            if unit.is_empty() { number } else { format!("{number} square {unit}") }
        });
        let name = room.name().map(|name| printable(name).into());
        Self { id: room.id(), name, size, is_bare: room.is_bare() }
    }
}

impl Floor {
    fn of(panel: &Panel<'_>, backdrop: Option<&Backdrop>, scale: Scale) -> Self {
        let areas = panel.rooms.areas();
        let area = |area: &AreaShape<'_>| {
            let span = if area.room.is_some() { area.half_span(0.0) } else { 0.0 };
            Area {
                id: area.id.0,
                room: areas[area.id].id,
                outline: scale.path(area.rings.iter().map(Vec::as_slice), "Z"),
                at: scale.pair(area.centre),
                clearance: scale.length(area.clearance),
                span: scale.length(if span.is_finite() { span } else { area.clearance }),
            }
        };
        let door = |shape: &DoorShape<'_>| Door {
            id: shape.door.id,
            kind: shape.door.kind.name(),
            words: door_words(shape.door),
            rooms: shape.door.rooms,
            at: scale.pair(shape.at),
            lines: shape.lines.iter().map(|line| line.map(|end| scale.pair(end))).collect(),
            turn: shape.along().y.atan2(shape.along().x).to_degrees().round(),
        };
        let art = backdrop.map(|backdrop| {
            let corners = backdrop.corners.map(|corner| panel.plan_to_panel(corner));
            json!({"box": scale.sides(Bounds::around(corners)), "url": backdrop.image.url()})
        });
        let ground = areas.of(panel.floor, UNBOUNDED);
        let link = |link: &LinkMark| json!({"kind": link.kind.name(), "at": scale.pair(link.at)});
        Self {
            id: panel.floor,
            name: panel.rooms.floor_name(panel.floor).map(|name| printable(name).into()),
            ground: panel.open_ground.map(|room| json!({"id": ground.0, "room": room.id()})),
            art,
            areas: panel.areas.iter().map(area).collect(),
            lines: lines(panel, scale),
            doors: panel.doors.iter().chain(&panel.shut_doors).map(door).collect(),
            links: panel.links.iter().map(link).collect(),
        }
    }
}

fn lines(panel: &Panel<'_>, scale: Scale) -> Vec<(&'static str, String)> {
    let walls =
        |sight| scale.lines(panel.walls.iter().filter(|wall| wall.0 == sight).map(|wall| &wall.1));
    let size = 0.25 * panel.detail.max(panel.bounds.longer_side() / 1000.0);
    let mut teeth = teeth(&panel.one_way_walls, size);
    teeth.extend(
        panel
            .doors
            .iter()
            .filter_map(|shape| Some(door_arrow(shape.at, shape.heading()?, 2.0 * size))),
    );
    let mut lines = vec![
        ("fence", scale.lines(&panel.fences)),
        ("open", scale.lines(&panel.open_boundaries)),
        ("patch", scale.lines(&panel.patches)),
        ("invisible", walls(Sight::Invisible)),
        ("terrain", walls(Sight::Terrain)),
        ("window", walls(Sight::Window)),
        ("wall", walls(Sight::Opaque)),
        ("one-way", scale.lines(&panel.one_way_walls)),
        ("teeth", scale.path(teeth.iter().map(|tooth| &tooth[..]), "Z")),
    ];
    lines.retain(|(_, path)| !path.is_empty());
    lines
}
