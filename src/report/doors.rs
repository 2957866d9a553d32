//! The doors and links of a map, in every layout.

use std::io::{self, Write};

use serde::Serialize;

use super::connections::{ConnectionRow, DoorJson, LinkJson, connection_rows};
use super::geojson::{self, Feature, Geometry};
use super::json;
use super::layout::Layout;
use super::source_properties::source_properties;
use super::table::{Table, Value};
use crate::base::error::Result;
use crate::base::printable::printable;
use crate::base::words::counted;
use crate::plan::{self, Place};
use crate::rooms::{RoomId, Rooms};

/// Writes each door and link. A chokepoint comes with the number of rooms that closing it would cut
/// off from the place `from`.
///
/// # Errors
/// [`Error::Io`](crate::Error::Io), or [`Error::Invalid`](crate::Error::Invalid) for DOT or
/// GraphML.
pub fn doors(output: &mut dyn Write, layout: Layout, rooms: &Rooms, from: Place) -> Result<()> {
    let connections = connection_rows(rooms, from);
    match layout {
        Layout::Text => write_text(output, rooms, &connections)?,
        Layout::Csv => flat_table(rooms, &connections).write_csv(output)?,
        Layout::Json => write_json(output, rooms, from, &connections)?,
        Layout::GeoJson => {
            let feature = |connection| Feature {
                properties: WithSource::new(rooms, connection),
                geometry: Some(Geometry::Point(connection.at)),
            };
            geojson::write(output, rooms, connections.iter().map(feature))?;
        }
        _ => return Err(layout.unsuited_to("a list of doors")),
    }
    Ok(())
}

fn name_of(rooms: &Rooms, id: RoomId) -> Option<&str> {
    rooms.room(id)?.name()
}

fn count(number: Option<u32>) -> Value {
    Value::optional(number.map(u64::from), Value::Count)
}

fn write_text(
    output: &mut dyn Write,
    rooms: &Rooms,
    connections: &[ConnectionRow<'_>],
) -> io::Result<()> {
    let has_names = connections.iter().any(|connection| connection.name.is_some());
    let has_floors = rooms.floors().len() > 1;
    let room = |id: RoomId| {
        Value::Name(name_of(rooms, id).map_or(id.to_string(), |name| format!("{id} {name}")))
    };
    let row = |connection: &ConnectionRow<'_>| {
        let kind = if connection.one_way && connection.kind != "one-way" {
            format!("one-way {}", connection.kind)
        } else {
            connection.kind.to_owned()
        };
        let floor = match connection.floors {
            [Some(from), Some(to)] if from != to => Value::Name(format!("{from} to {to}")),
            [floor, _] => Value::of_name(floor),
        };
        let mut row = vec![count(connection.door.map(|id| id.0)), Value::Word(kind)];
        if has_names {
            row.push(Value::of_name(connection.name));
        }
        row.extend([
            room(connection.rooms[0]),
            room(connection.rooms[1]),
            Value::Word(connection.at.to_string()),
        ]);
        if has_floors {
            row.push(floor);
        }
        row.push(count(connection.cuts_off));
        row.push(Value::optional(connection.width, Value::Number));
        row
    };
    let mut headings = vec!["id", "kind", "name", "from", "to", "at", "floor", "cuts_off", "width"];
    headings
        .retain(|&heading| (has_names || heading != "name") && (has_floors || heading != "floor"));
    Table { headings, rows: connections.iter().map(row).collect() }.write_aligned(output)?;
    let chokepoints = connections.iter().filter(|connection| connection.cuts_off.is_some()).count();
    let doors = counted(rooms.door_count(), "door");
    let links = counted(rooms.links().len(), "link");
    write!(output, "\n{doors}, {links}, {}", counted(chokepoints, "chokepoint"))?;
    if let Some(unit) = rooms.unit() {
        write!(output, "; widths are in {}", printable(&unit))?;
    }
    writeln!(output)
}

/// A door or a link with only scalar fields, as a spreadsheet or a GIS needs.
#[derive(Serialize)]
struct Flat<'a> {
    id: Option<u32>,
    kind: &'static str,
    name: Option<&'a str>,
    from: u32,
    to: u32,
    from_name: Option<&'a str>,
    to_name: Option<&'a str>,
    floor: Option<&'a str>,
    to_floor: Option<&'a str>,
    one_way: bool,
    chokepoint: bool,
    cuts_off: Option<u32>,
}

impl<'a> Flat<'a> {
    fn new(rooms: &'a Rooms, connection: &ConnectionRow<'a>) -> Self {
        let &ConnectionRow {
            kind,
            name,
            rooms: [from, to],
            floors: [floor, to_floor],
            one_way,
            cuts_off,
            ..
        } = connection;
        let id = connection.door.map(|id| id.0);
        let [from_name, to_name] = [from, to].map(|room| name_of(rooms, room));
        Self {
            id,
            kind,
            name,
            from: from.0,
            to: to.0,
            from_name,
            to_name,
            floor,
            to_floor,
            one_way,
            chokepoint: cuts_off.is_some(),
            cuts_off,
        }
    }
}

/// The fields of [`Flat`] and [`WithSource`], and `x` and `y`, in the order of the columns of CSV.
const COLUMNS: [&str; 16] = [
    "id",
    "kind",
    "name",
    "from",
    "to",
    "from_name",
    "to_name",
    "x",
    "y",
    "floor",
    "to_floor",
    "one_way",
    "chokepoint",
    "cuts_off",
    "source_id",
    "width",
];

#[derive(Serialize)]
struct WithSource<'a> {
    #[serde(flatten)]
    own: Flat<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source_id: Option<&'a serde_json::Value>,
    width: Option<f64>,
    #[serde(flatten)]
    properties: serde_json::Map<String, serde_json::Value>,
}

impl<'a> WithSource<'a> {
    fn new(rooms: &'a Rooms, connection: &ConnectionRow<'a>) -> Self {
        let mut properties = serde_json::Map::new();
        if let Some(feature) = connection.feature {
            properties.extend(source_properties(feature, &COLUMNS));
        }
        let source_id = connection.feature.and_then(|feature| feature.id.as_ref());
        Self { own: Flat::new(rooms, connection), source_id, width: connection.width, properties }
    }
}

fn flat_table(rooms: &Rooms, connections: &[ConnectionRow<'_>]) -> Table {
    let truth = |is: bool| Value::Word(is.to_string());
    let has_sources = rooms.doors().iter().any(|door| door.source_id.is_some());
    let row = |connection| {
        let flat = Flat::new(rooms, connection);
        let mut row =
            vec![count(flat.id), Value::Word(flat.kind.to_owned()), Value::of_name(flat.name)];
        row.extend([flat.from, flat.to].map(|room| count(Some(room))));
        row.extend([flat.from_name, flat.to_name].map(Value::of_name));
        row.extend([connection.at.x, connection.at.y].map(Value::Number));
        row.extend([
            Value::of_name(flat.floor),
            Value::of_name(flat.to_floor),
            truth(flat.one_way),
            truth(flat.chokepoint),
            count(flat.cuts_off),
        ]);
        if has_sources {
            row.push(Value::of_name(connection.feature.and_then(plan::Feature::id_text)));
        }
        row.push(Value::optional(connection.width, Value::Number));
        row
    };
    let mut headings = COLUMNS.to_vec();
    headings.retain(|&heading| has_sources || heading != "source_id");
    Table { headings, rows: connections.iter().map(row).collect() }
}

#[derive(Serialize)]
struct DoorsJson<'a> {
    start: Option<u32>,
    doors: Vec<WithCut<DoorJson<'a>>>,
    links: Vec<WithCut<LinkJson<'a>>>,
    unit: Option<String>,
}

#[derive(Serialize)]
struct WithCut<T> {
    #[serde(flatten)]
    connection: T,
    chokepoint: bool,
    cuts_off: Option<u32>,
}

impl<T> WithCut<T> {
    fn new(connection: T, &ConnectionRow { cuts_off, .. }: &ConnectionRow<'_>) -> Self {
        Self { connection, chokepoint: cuts_off.is_some(), cuts_off }
    }
}

fn write_json(
    output: &mut dyn Write,
    rooms: &Rooms,
    from: Place,
    connections: &[ConnectionRow<'_>],
) -> io::Result<()> {
    let (doors, links) = connections.split_at(rooms.door_count());
    let json = DoorsJson {
        unit: rooms.unit(),
        start: rooms.room_at(from).map(|room| room.id().0),
        doors: rooms
            .doors()
            .iter()
            .zip(doors)
            .map(|(door, connection)| WithCut::new(DoorJson::with_rooms(rooms, door), connection))
            .collect(),
        links: rooms
            .links()
            .iter()
            .zip(links)
            .map(|(link, connection)| WithCut::new(LinkJson::new(rooms, link), connection))
            .collect(),
    };
    json::write(output, &json)
}
