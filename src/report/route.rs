//! A route, or why there is none.

use std::io::{self, Write};

use serde::Serialize;

use super::connections::{DoorJson, LinkJson};
use super::{Layout, json};
use crate::base::error::{Error, Result};
use crate::base::printable::printable;
use crate::base::sort::CompactSort;
use crate::base::words::{counted, with_unit};
use crate::geometry::{Point, significant};
use crate::plan::Plan;
use crate::rooms::{Link, Rooms};
use crate::route::{Journey, NoRoute, Route, Visited};

/// Writes what [`Rooms::route`] gave.
///
/// # Errors
/// [`Error::Io`]; [`Error::Invalid`] for a layout other than text or JSON; and [`Error::Internal`]
/// for [`NoRoute::Failed`], since a search that failed must not be reported as "no route".
pub fn route(
    output: &mut dyn Write,
    layout: Layout,
    rooms: &Rooms,
    route: &Result<Route, NoRoute>,
) -> Result<()> {
    let part = |route| vec![Part { map: None, rooms, route, onward: None }];
    write(output, layout, route.as_ref().map(part).map_err(|&cause| cause))
}

/// Writes what [`View::journey`](crate::View::journey) gave. It is laid out as a [`route`] is, and
/// names the map of each leg, door and link.
///
/// # Errors
/// As [`route`].
pub fn journey(output: &mut dyn Write, layout: Layout, journey: &Journey) -> Result<()> {
    let parts = journey.stages().map(|stages| {
        let mut parts = Vec::new();
        for (index, stage) in stages.iter().enumerate() {
            let Visited { name, rooms, .. } = journey.map_of(stage);
            let next = stages.get(index + 1).map(|next| journey.map_of(next));
            let onward = stage.onward.as_ref().zip(next);
            parts.push(Part { map: Some(name), rooms, route: &stage.route, onward });
        }
        parts
    });
    write(output, layout, parts)
}

/// A whole route, or one stage of a journey.
struct Part<'a> {
    /// The name of a stage's map.
    map: Option<&'a str>,
    rooms: &'a Rooms,
    route: &'a Route,
    /// The link to the next stage, and that stage's map.
    onward: Option<(&'a Link, &'a Visited)>,
}

fn write(
    output: &mut dyn Write,
    layout: Layout,
    parts: Result<Vec<Part<'_>>, NoRoute>,
) -> Result<()> {
    match (layout, parts) {
        (_, Err(NoRoute::Failed)) => return Err(Error::Internal(NoRoute::FAILURE)),
        (Layout::Json, Ok(parts)) => json::write(output, &RouteJson::new(&parts))?,
        (Layout::Json, Err(_)) => json::write(output, &RouteJson::default())?,
        (Layout::Text, Ok(parts)) => write_text(output, &parts)?,
        (Layout::Text, Err(cause)) => writeln!(output, "no route: {cause}")?,
        _ => return Err(layout.unsuited_to("a route")),
    }
    Ok(())
}

fn length(parts: &[Part<'_>]) -> f64 {
    significant(parts.iter().map(|part| part.route.length).sum(), 9)
}

fn distance(parts: &[Part<'_>]) -> f64 {
    significant(parts.iter().map(|part| part.route.distance).sum(), 9)
}

fn unit<'a>(parts: &[Part<'a>]) -> Option<&'a str> {
    parts.first()?.route.unit.as_deref()
}

#[derive(Default, Serialize)]
struct RouteJson<'a> {
    doors: Option<usize>,
    via: Vec<RouteDoorJson<'a>>,
    path: Vec<Point>,
    length: Option<f64>,
    legs: Vec<LegJson<'a>>,
    links: Vec<RouteLinkJson<'a>>,
    distance: Option<f64>,
    unit: Option<&'a str>,
}

#[derive(Serialize)]
struct RouteDoorJson<'a> {
    #[serde(flatten)]
    door: DoorJson<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<&'a str>,
}

#[derive(Serialize)]
struct LegJson<'a> {
    floor: Option<&'a str>,
    path: &'a [Point],
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<&'a str>,
}

#[derive(Serialize)]
struct RouteLinkJson<'a> {
    #[serde(flatten)]
    link: LinkJson<'a>,
    doors_before: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_map: Option<&'a str>,
}

impl<'a> RouteJson<'a> {
    fn new(parts: &[Part<'a>]) -> Self {
        let mut json = Self {
            length: Some(length(parts)),
            distance: Some(distance(parts)),
            unit: unit(parts),
            ..Self::default()
        };
        for &Part { map, rooms, route, onward } in parts {
            for taken in &route.links {
                let link = LinkJson::new(rooms, &taken.link);
                let doors_before = json.via.len() + taken.doors_before;
                json.links.push(RouteLinkJson { link, doors_before, map, to_map: map });
            }
            for door in &route.via {
                json.via.push(RouteDoorJson { door: DoorJson::new(rooms, door), map });
            }
            for leg in &route.legs {
                json.legs.push(LegJson {
                    floor: rooms.floor_name(leg.floor),
                    path: &leg.path,
                    map,
                });
            }
            json.path.extend_from_slice(&route.path);
            if let Some((link, next)) = onward {
                let link = LinkJson::between([rooms, &next.rooms], link);
                let to_map = Some(next.name.as_str());
                json.links.push(RouteLinkJson { link, doors_before: json.via.len(), map, to_map });
            }
        }
        Self { doors: Some(json.via.len()), ..json }
    }
}

/// Writes the doors and links in the order in which they are passed. Only the doors are numbered.
/// Each stage of a journey is headed by its map.
fn write_text(output: &mut dyn Write, parts: &[Part<'_>]) -> io::Result<()> {
    let doors: usize = parts.iter().map(|part| part.route.via.len()).sum();
    let distance = with_unit(distance(parts), unit(parts));
    let of = if unit(parts).is_some() { "of" } else { "of length" };
    writeln!(output, "{}, on a walk {of} {}", counted(doors, "door"), printable(&distance))?;
    let width = doors.to_string().len() + 2;
    let mut passed = 0;
    for part in parts {
        if let Some(map) = part.map {
            writeln!(output, "in {}:", printable(map))?;
        }
        for line in part.lines(passed, width) {
            writeln!(output, "{}", printable(&line))?;
        }
        passed += part.route.via.len();
    }
    Ok(())
}

fn named(name: Option<&str>) -> String {
    name.map_or_else(String::new, |name| format!(" ({name})"))
}

impl Part<'_> {
    /// `passed` doors come before this part, and a door's number is padded to `width`.
    fn lines(&self, passed: usize, width: usize) -> Vec<String> {
        let plan = self.rooms.plan();
        let link_line = |link: &Link, far_plan: &Plan| {
            let from = plan.spelled(link.ends[0], link.floors[0]);
            let place = if link.kind.is_walked() {
                format!("at {from}")
            } else {
                format!("from {from} to {}", far_plan.spelled(link.ends[1], link.floors[1]))
            };
            format!("{:width$}  {}{} {place}", "", link.kind.noun(), named(link.name.as_deref()))
        };
        let mut lines = Vec::new();
        for taken in &self.route.links {
            lines.push((taken.doors_before, link_line(&taken.link, plan)));
        }
        for (before, door) in self.route.via.iter().enumerate() {
            let step = passed + before + 1;
            let kind = if door.one_way {
                format!("one-way {}", door.kind.name())
            } else {
                door.kind.name().to_owned()
            };
            let name = named(door.name.as_deref());
            let at = plan.spelled(door.at, door.floor);
            lines.push((before, format!("{step:width$}. {kind} door {}{name} at {at}", door.id)));
        }
        if let Some((link, next)) = self.onward {
            let line = format!("{} in {}", link_line(link, next.rooms.plan()), next.name);
            lines.push((self.route.via.len(), line));
        }
        lines.compact_sort_by_key(|&(doors_before, _)| doors_before);
        lines.into_iter().map(|(_, line)| line).collect()
    }
}
