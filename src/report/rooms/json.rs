//! Rooms as JSON and as GeoJSON.

use std::io::{self, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::entry::Entry;
use super::listing::Listing;
use super::summary::Summary;
use crate::geometry::Point;
use crate::report::connections::{DoorJson, LinkJson};
use crate::report::geojson::{self, Feature, Geometry};
use crate::report::json;
use crate::report::source_properties::source_properties;
use crate::route::WayOut;

#[derive(Serialize)]
struct RoomsJson<'a> {
    start: Option<u32>,
    rooms: Vec<RoomJson<'a>>,
    doors: Vec<ListedDoorJson<'a>>,
    unlisted: usize,
    links: Vec<LinkJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<SummaryJson>,
    unit: Option<String>,
}

/// A part that is `None` adds no fields.
#[derive(Serialize)]
struct SummaryJson {
    #[serde(flatten)]
    measures: Option<Summary>,
    #[serde(flatten)]
    exits: Option<ExitsJson>,
}

#[derive(Serialize)]
struct ExitsJson {
    worst_room: Option<u32>,
}

#[derive(Serialize)]
struct ListedDoorJson<'a> {
    #[serde(flatten)]
    door: DoorJson<'a>,
    chokepoint: bool,
}

struct RoomJson<'a> {
    listing: &'a Listing<'a>,
    entry: Entry<'a>,
    has_properties: bool,
}

impl Serialize for RoomJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Entry { room, floor, way_out, .. } = &self.entry;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &room.id().0)?;
        map.serialize_entry("name", &room.name())?;
        map.serialize_entry("at", &room.at())?;
        for column in self.listing.columns() {
            map.serialize_entry(column.name, &column.number(&self.entry))?;
        }
        map.serialize_entry("floor", floor)?;
        if let Some(WayOut { farthest, .. }) = way_out {
            let floor = farthest.and_then(|(_, floor)| self.listing.rooms.floor_name(floor));
            map.serialize_entry("farthest", &farthest.map(|(at, _)| at))?;
            map.serialize_entry("farthest_floor", &floor)?;
        }
        if let Some(feature) = room.feature() {
            if let Some(id) = &feature.id {
                map.serialize_entry("source_id", id)?;
            }
            if self.has_properties {
                let mut ours = vec!["id", "name", "at", "floor", "source_id"];
                ours.extend(self.listing.columns().map(|column| column.name));
                if way_out.is_some() {
                    ours.extend(["farthest", "farthest_floor"]);
                }
                for (key, value) in source_properties(feature, &ours) {
                    map.serialize_entry(&key, &value)?;
                }
            }
        }
        map.end()
    }
}

pub(super) fn write_json(output: &mut dyn Write, listing: &Listing<'_>) -> io::Result<()> {
    let rooms = listing.rooms;
    let doors = rooms.doors().iter().map(|door| ListedDoorJson {
        door: DoorJson::with_rooms(rooms, door),
        chokepoint: door.chokepoint,
    });
    let measures = Summary::of(listing);
    let worst_room = || listing.worst_room().map(|(room, _)| room.id().0);
    let exits = listing.has_exits().then(|| ExitsJson { worst_room: worst_room() });
    let json = RoomsJson {
        start: listing.start.map(|room| room.id().0),
        rooms: listing
            .entries()
            .map(|entry| RoomJson { listing, entry, has_properties: false })
            .collect(),
        doors: doors.collect(),
        unlisted: listing.unlisted(),
        links: rooms.links().iter().map(|link| LinkJson::new(rooms, link)).collect(),
        summary: (measures.is_some() || exits.is_some()).then_some(SummaryJson { measures, exits }),
        unit: rooms.unit(),
    };
    json::write(output, &json)
}

pub(super) fn write_geojson(output: &mut dyn Write, listing: &Listing<'_>) -> io::Result<()> {
    let closed = |ring: &Vec<Point>| ring.iter().chain(ring.first()).copied().collect();
    let features = listing.entries().map(|entry| {
        let rings: Vec<_> = entry.room.outline().iter().map(closed).collect();
        Feature {
            properties: RoomJson { listing, entry, has_properties: true },
            geometry: (!rings.is_empty()).then_some(Geometry::Polygon(rings)),
        }
    });
    geojson::write(output, listing.rooms, features)
}
