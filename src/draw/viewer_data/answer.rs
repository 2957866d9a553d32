//! The depths from one place, and the route to another.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::sort::CompactSort;
use crate::base::words::with_unit;
use crate::geometry::Point;
use crate::graph::AreaId;
use crate::plan::{FloorId, LinkKind, Place};
use crate::rooms::Rooms;
use crate::route::Route;

/// A place, with the area and the room that it lies in.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Spot {
    floor: u32,
    point: Option<[f64; 2]>,
    area: Option<u32>,
    room: Option<u32>,
}

impl Spot {
    /// Finds the area and the room of a place.
    #[must_use]
    pub fn of(rooms: &Rooms, place: Place) -> Self {
        let areas = rooms.areas();
        let floor = rooms.plan().floor_of(place).0;
        let unknown = Self { floor, point: None, area: None, room: None };
        areas.at(place).map_or(unknown, |area| Self::within(rooms, area, areas.point_of(place)))
    }

    pub(super) fn within(rooms: &Rooms, area: AreaId, point: Option<Point>) -> Self {
        let facts = rooms.areas()[area];
        let floor = facts.floor.0;
        let room = facts.id.map(|id| id.0);
        Self { floor, point: point.map(pair), area: Some(area.0), room }
    }

    /// The place itself.
    ///
    /// # Errors
    /// As [`Place::at`].
    pub fn place(self) -> Result<Place> {
        Ok(self.point.map_or(Ok(Place::OUTSIDE), Place::at)?.on(FloorId(self.floor)))
    }
}

pub(super) fn pair(point: Point) -> [f64; 2] {
    [point.x, point.y]
}

/// The `Answer` of `web/viewer/types.d.ts`: the depths from `from`, and any route to `to`.
#[must_use]
pub fn answer(rooms: &Rooms, from: Place, to: Option<Place>) -> Value {
    let route = to.map(|to| rooms.roomy_route(from, to));
    json!({
        "from": Spot::of(rooms, from),
        "to": to.map(|to| Spot::of(rooms, to)),
        "shut": rooms.avoided_doors().iter().map(|door| door.id.0).collect::<Vec<_>>(),
        "depths": rooms.area_depths(from),
        "obstacle": route.as_ref().and_then(|route| Some(route.as_ref().err()?.to_string())),
        "route": route.and_then(Result::ok).map(|route| route_json(rooms, &route)),
    })
}

fn route_json(rooms: &Rooms, route: &Route) -> Value {
    let links = route.links.iter().map(|taken| {
        let link = &taken.link;
        let words = link_words(rooms, link.kind, link.name.as_deref(), link.floors);
        (taken.doors_before, json!({"door": null, "link": words, "floor": link.floors[0].0, "point": pair(link.ends[0])}))
    });
    let doors = route.via.iter().map(|door| json!({"door": door.id.0, "link": null, "floor": door.floor.0, "point": pair(door.at)}));
    let mut steps: Vec<_> = links.chain(doors.enumerate()).collect();
    steps.compact_sort_by_key(|&(doors_before, _)| doors_before);
    let legs = route.legs.iter().map(|leg| json!({"floor": leg.floor.0, "path": leg.path.iter().copied().map(pair).collect::<Vec<_>>()}));
    json!({
        "steps": steps.into_iter().map(|(_, step)| step).collect::<Value>(),
        "legs": legs.collect::<Value>(),
        "length": with_unit(route.distance, route.unit.as_deref()),
    })
}

/// Such as `stairs (Main stairs) to Upstairs`.
pub(super) fn link_words(
    rooms: &Rooms,
    kind: LinkKind,
    name: Option<&str>,
    [from, to]: [FloorId; 2],
) -> String {
    let name = name.map_or_else(String::new, |name| format!(" ({name})"));
    let onward = rooms.floor_name(to).filter(|_| from != to);
    format!(
        "{}{name}{}",
        kind.noun(),
        onward.map_or_else(String::new, |floor| format!(" to {floor}"))
    )
}
