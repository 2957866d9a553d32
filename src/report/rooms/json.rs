//! Rooms as JSON and as GeoJSON.

use std::io::{self, Write};

use serde::Serialize;

use super::listing::{Entry, Listing};
use crate::geometry::Point;
use crate::report::json::{self, pair};
use crate::report::ways::{DoorJson, LinkJson};
use crate::rooms::{Door, Rooms};

#[derive(Serialize)]
struct RoomsJson<'a> {
    start: Option<u32>,
    rooms: Vec<RoomJson<'a>>,
    doors: Vec<ListedDoorJson<'a>>,
    unlisted: usize,
    links: Vec<LinkJson<'a>>,
}

#[derive(Serialize)]
struct RoomJson<'a> {
    id: u32,
    name: Option<&'a str>,
    at: [f64; 2],
    area: Option<f64>,
    doors: usize,
    depth: Option<u32>,
    #[serde(flatten)]
    measures: Option<MeasuresJson>,
    floor: Option<&'a str>,
}

#[derive(Serialize)]
struct MeasuresJson {
    total_depth: u64,
    mean_depth: Option<f64>,
    relative_asymmetry: Option<f64>,
    integration: Option<f64>,
    control: f64,
}

#[derive(Serialize)]
struct ListedDoorJson<'a> {
    #[serde(flatten)]
    door: DoorJson<'a>,
    rooms: [u32; 2],
    chokepoint: bool,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct FeatureCollection<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    crs: Option<&'a serde_json::Value>,
    features: Vec<Feature<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature<'a> {
    properties: RoomJson<'a>,
    geometry: Option<Polygon>,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Polygon {
    coordinates: Vec<Vec<[f64; 2]>>,
}

fn room<'a>(entry: &Entry<'a>) -> RoomJson<'a> {
    let Entry { room, at, floor, depth, measures } = *entry;
    let measures = measures.map(|of| MeasuresJson {
        total_depth: of.total_depth,
        mean_depth: of.mean_depth,
        relative_asymmetry: of.relative_asymmetry,
        integration: of.integration,
        control: of.control,
    });
    RoomJson {
        id: room.id().0,
        name: room.name(),
        at: pair(at),
        area: room.area(),
        doors: room.doors(),
        depth,
        measures,
        floor,
    }
}

fn door<'a>(rooms: &'a Rooms, door: &'a Door) -> ListedDoorJson<'a> {
    ListedDoorJson {
        door: DoorJson::new(rooms, door),
        rooms: door.rooms.map(|room| room.0),
        chokepoint: door.chokepoint,
    }
}

pub(super) fn write_json(output: &mut dyn Write, listing: &Listing<'_>) -> io::Result<()> {
    let rooms = listing.rooms;
    let json = RoomsJson {
        start: listing.start.map(|room| room.id().0),
        rooms: listing.entries().map(|entry| room(&entry)).collect(),
        doors: rooms.doors().iter().map(|each| door(rooms, each)).collect(),
        unlisted: listing.unlisted(),
        links: rooms.links().iter().map(|link| LinkJson::new(rooms, link)).collect(),
    };
    json::write(output, &json)
}

pub(super) fn write_geojson(output: &mut dyn Write, listing: &Listing<'_>) -> io::Result<()> {
    let closed = |ring: &Vec<Point>| ring.iter().chain(ring.first()).copied().map(pair).collect();
    let features = listing.entries().map(|entry| {
        let coordinates: Vec<_> = entry.room.outline().iter().map(closed).collect();
        Feature {
            properties: room(&entry),
            geometry: (!coordinates.is_empty()).then_some(Polygon { coordinates }),
        }
    });
    json::write(
        output,
        &FeatureCollection {
            crs: listing.rooms.areas.plan.crs.as_ref(),
            features: features.collect(),
        },
    )
}
