//! Rooms, doors and links as GraphML, for networkx and Gephi.

use std::io::{self, Write};

use super::listing::Listing;
use crate::base::printable::escaped;
use crate::report::connections::{ConnectionRow, connection_rows};

const EDGE_KEYS: [(&str, &str); 10] = [
    ("kind", "string"),
    ("cost", "long"),
    ("door", "long"),
    ("name", "string"),
    ("floor", "string"),
    ("x", "double"),
    ("y", "double"),
    ("one_way", "boolean"),
    ("chokepoint", "boolean"),
    ("width", "double"),
];

/// The ids of the rooms that a one-way edge leads from and to.
const DIRECTION_KEYS: [(&str, &str); 2] = [("from", "string"), ("to", "string")];

type Data = (&'static str, Option<String>);

fn write_data(
    output: &mut dyn Write,
    of: &str,
    data: impl IntoIterator<Item = Data>,
) -> io::Result<()> {
    for (key, value) in data.into_iter().filter_map(|(key, value)| Some((key, value?))) {
        write!(output, r#"<data key="{of}_{key}">{}</data>"#, escaped(&value))?;
    }
    writeln!(output, "</{of}>")
}

/// All edges are undirected, since networkx reads no mixed graph. It then forgets which end of an
/// edge is the source, so a one-way edge also has its direction in `from` and `to`.
pub(super) fn write(output: &mut dyn Write, listing: &Listing<'_>) -> io::Result<()> {
    writeln!(
        output,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">"
    )?;
    let numbers = listing
        .columns()
        .map(|column| (column.name, if column.is_whole { "long" } else { "double" }));
    let texts = ["name", "label", "floor", "source_id"].map(|key| (key, "string"));
    let node_keys = texts.into_iter().chain([("x", "double"), ("y", "double")]).chain(numbers);
    let mut connections = connection_rows(listing.rooms, listing.from);
    connections.retain(|connection| !connection.rooms.iter().any(|&room| listing.leaves_out(room)));
    let mut edge_keys = EDGE_KEYS.to_vec();
    if connections.iter().any(|connection| connection.one_way) {
        edge_keys.extend(DIRECTION_KEYS);
    }
    let keys = node_keys.map(|key| ("node", key)).chain(edge_keys.iter().map(|&key| ("edge", key)));
    for (of, (name, kind)) in keys {
        writeln!(
            output,
            r#"  <key id="{of}_{name}" for="{of}" attr.name="{name}" attr.type="{kind}"/>"#
        )?;
    }
    writeln!(output, r#"  <graph edgedefault="undirected">"#)?;
    for entry in listing.entries().filter(|entry| !listing.leaves_out(entry.room.id())) {
        let (room, at) = (entry.room, entry.room.at());
        let name = room.name().map(str::to_owned);
        let own = [
            ("label", Some(name.clone().unwrap_or_else(|| room.id().to_string()))),
            ("name", name),
            ("floor", entry.floor.map(str::to_owned)),
            ("source_id", room.source_id()),
            ("x", Some(at.x.to_string())),
            ("y", Some(at.y.to_string())),
        ];
        let numbers = listing
            .columns()
            .map(|column| (column.name, column.number(&entry).map(|number| number.to_string())));
        write!(output, r#"    <node id="{}">"#, room.id())?;
        write_data(output, "node", own.into_iter().chain(numbers))?;
    }
    for connection in connections {
        let ConnectionRow { rooms: [source, target], door, at, .. } = connection;
        let data = [
            Some(connection.kind.to_owned()),
            Some(u8::from(door.is_some()).to_string()),
            door.map(|id| id.to_string()),
            connection.name.map(str::to_owned),
            connection.floors[0].map(str::to_owned),
            Some(at.x.to_string()),
            Some(at.y.to_string()),
            Some(connection.one_way.to_string()),
            Some(connection.cuts_off.is_some().to_string()),
            connection.width.map(|width| width.to_string()),
            connection.one_way.then(|| source.to_string()),
            connection.one_way.then(|| target.to_string()),
        ];
        write!(output, r#"    <edge source="{source}" target="{target}">"#)?;
        write_data(output, "edge", edge_keys.iter().map(|key| key.0).zip(data))?;
    }
    writeln!(output, "  </graph>\n</graphml>")
}
