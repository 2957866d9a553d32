//! Rooms as JSON and as GeoJSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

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
    #[serde(skip_serializing_if = "Option::is_none")]
    source_id: Option<&'a Value>,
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
    properties: Properties<'a>,
    geometry: Option<Polygon>,
}

#[derive(Serialize)]
struct Properties<'a> {
    #[serde(flatten)]
    ours: RoomJson<'a>,
    #[serde(flatten)]
    theirs: BTreeMap<String, &'a Value>,
}

impl<'a> Properties<'a> {
    /// A property never replaces one of our fields. A GIS ignores letter case, so that is no
    /// difference.
    fn new(entry: &Entry<'a>) -> Self {
        let (ours, mut theirs) = (room(entry), BTreeMap::new());
        if let Some(feature) = entry.room.feature()
            && let Ok(Value::Object(fields)) = serde_json::to_value(&ours)
        {
            for (key, value) in &feature.properties {
                let mut free = key.clone();
                while fields.contains_key(&free.to_lowercase())
                    || theirs.contains_key(&free)
                    || (free != *key && feature.properties.contains_key(&free))
                {
                    free.insert_str(0, "source_");
                }
                theirs.insert(free, value);
            }
        }
        Self { ours, theirs }
    }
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
        source_id: room.feature().and_then(|feature| feature.id.as_ref()),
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
            properties: Properties::new(&entry),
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
