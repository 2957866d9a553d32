//! The part of the viewer's data that depends on neither the start nor the destination.

use serde_json::{Map, Value, json};

use super::findings::findings;
use super::jumps::{arrivals, jumps};
use super::scale::Scale;
use super::spot::Spot;
use super::words::door_words;
use crate::base::printable::printable;
use crate::base::words::{grouped, short};
use crate::draw::figure::Figure;
use crate::draw::panel::{AreaShape, DoorShape, Panel};
use crate::draw::style;
use crate::draw::svg::{door_arrow, teeth};
use crate::floor::UNBOUNDED;
use crate::geometry::{Bounds, Vector};
use crate::plan::{Backdrop, DoorKind, LinkKind, Sight};
use crate::rooms::Rooms;

/// The `Drawing` of `web/viewer/types.d.ts`. It has the whole of every floor, whatever part the figure shows.
pub(in crate::draw) fn drawing(figure: &Figure<'_>) -> Value {
    let panel = figure.panels[0].uncropped();
    let plan = figure.rooms.plan();
    let scale = Scale::of(panel);
    let stretch = panel.upright(plan.units.scale) * scale.0;
    let middle = plan.bounds().centre();
    let shift = panel.plan_to_panel(middle) * scale.0 - middle.scaled(stretch);
    let rooms = figure.rooms.iter().map(|room| {
        let number = |area: f64| if area < 1000.0 { short(area) } else { grouped(area.round() as u64) };
        let unit = if plan.units.name.is_empty() { String::new() } else { format!(" square {}", plan.units.name) };
        json!({"id": room.id().0, "name": room.name().map(printable), "size": room.area().map(|area| number(area) + &unit), "isBare": room.is_bare()})
    });
    let doors = DoorKind::ALL.iter().map(|&kind| (kind.name(), style::door(kind).shape));
    let links = LinkKind::ALL.iter().map(|&kind| (kind.name(), style::link(kind).0));
    let least = Bounds::around([panel.bounds.centre()]).grown(panel.detail);
    let floors = figure.panels.iter().map(|panel| floor(panel.uncropped(), panel.backdrop, scale));
    json!({
        "matrix": [stretch.x, 0.0, 0.0, stretch.y, shift.x, shift.y],
        "box": scale.sides(panel.bounds.with(least)),
        "unit": plan.units.name,
        "detail": scale.length(panel.detail),
        "floors": floors.collect::<Value>(),
        "rooms": rooms.collect::<Value>(),
        "names": names(figure.rooms),
        "jumps": jumps(figure, scale),
        "arrivals": arrivals(figure, scale),
        "findings": findings(figure, scale),
        "seeksLeaks": plan.seeks_leaks(),
        "shapes": doors.chain(links).map(|(name, shape)| (name.to_owned(), json!(shape))).collect::<Map<_, _>>(),
    })
}

/// Each name in the map, with the place that it stands for.
fn names(rooms: &Rooms) -> Value {
    let names = rooms.areas().labels().map(|(label, area)| {
        json!({"name": printable(&label.name), "spot": Spot::within(rooms, area, Some(label.at))})
    });
    names.collect()
}

fn floor(panel: &Panel<'_>, backdrop: Option<&Backdrop>, scale: Scale) -> Value {
    let area = |area: &AreaShape<'_>| {
        let span = if area.room.is_some() { area.half_span(0.0) } else { 0.0 };
        json!({
            "id": area.id.0,
            "room": panel.rooms.areas()[area.id].id.map(|id| id.0),
            "outline": scale.path(area.rings.iter().map(Vec::as_slice), "Z"),
            "at": scale.pair(area.centre),
            "clearance": scale.length(area.clearance),
            "span": scale.length(if span.is_finite() { span } else { area.clearance }),
        })
    };
    let door = |shape: &DoorShape<'_>| {
        let door = shape.door;
        let along = shape.along();
        json!({
            "id": door.id.0,
            "kind": door.kind.name(),
            "words": door_words(door),
            "rooms": door.rooms.map(|room| room.0),
            "at": scale.pair(shape.at),
            "lines": shape.lines.iter().map(|line| line.map(|end| scale.pair(end))).collect::<Vec<_>>(),
            "turn": along.y.atan2(along.x).to_degrees().round(),
        })
    };
    let art = backdrop.map(|backdrop| {
        let corners = backdrop.corners.map(|corner| panel.plan_to_panel(corner));
        json!({"box": scale.sides(Bounds::around(corners)), "url": backdrop.image.url()})
    });
    json!({
        "id": panel.floor.0,
        "name": panel.rooms.floor_name(panel.floor).map(printable),
        "ground": panel.open_ground.map(|room| json!({"id": panel.rooms.areas().of(panel.floor, UNBOUNDED).0, "room": room.id().0})),
        "art": art,
        "areas": panel.areas.iter().map(area).collect::<Value>(),
        "lines": lines(panel, scale),
        "doors": panel.doors.iter().chain(&panel.shut_doors).map(door).collect::<Value>(),
        "links": panel.links.iter().map(|link| json!({"kind": link.kind.name(), "at": scale.pair(link.at)})).collect::<Value>(),
    })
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
