//! Rooms as a table and as CSV.

use std::io::{self, Write};

use super::listing::{Entry, Listing};
use crate::geometry::Point;
use crate::report::table::{Table, Value};
use crate::words::counted;

const MEASURES: [&str; 5] =
    ["total_depth", "mean_depth", "relative_asymmetry", "integration", "control"];

fn table(
    listing: &Listing<'_>,
    at_headings: &[&'static str],
    at: fn(Point) -> Vec<Value>,
    has_floors: bool,
) -> Table {
    let measures = if listing.measures.is_some() { &MEASURES[..] } else { &[] };
    let floor = if has_floors { &["floor"][..] } else { &[] };
    let row = |entry: Entry<'_>| {
        let Entry { room, depth, measures, .. } = entry;
        let mut row = vec![
            Value::Count(room.id().0.into()),
            Value::optional(room.name().map(str::to_owned), Value::Name),
        ];
        row.extend(at(entry.at));
        row.push(Value::optional(room.area(), Value::Number));
        row.push(Value::Count(room.doors() as u64));
        row.push(Value::optional(depth.map(u64::from), Value::Count));
        if let Some(of) = measures {
            row.push(Value::Count(of.total_depth));
            let numbers = [of.mean_depth, of.relative_asymmetry, of.integration, Some(of.control)];
            row.extend(numbers.map(|number| Value::optional(number, Value::Number)));
        }
        row.extend(
            has_floors.then(|| Value::optional(entry.floor.map(str::to_owned), Value::Name)),
        );
        row
    };
    Table {
        headings: [&["id", "name"], at_headings, &["area", "doors", "depth"], measures, floor]
            .concat(),
        rows: listing.entries().map(row).collect(),
    }
}

pub(super) fn write_table(output: &mut dyn Write, listing: &Listing<'_>) -> io::Result<()> {
    table(
        listing,
        &["at"],
        |at| vec![Value::Word(at.to_string())],
        listing.rooms.floors().len() > 1,
    )
    .write_aligned(output)?;
    let (rooms, doors) =
        (counted(listing.listed().count(), "room"), counted(listing.rooms.doors().len(), "door"));
    write!(output, "\n{rooms}, {doors}")?;
    if let links @ 1.. = listing.rooms.links().len() {
        write!(output, ", {}", counted(links, "link"))?;
    }
    if listing.unlisted() > 0 {
        write!(
            output,
            "; {} with no door and no name (--all lists them)",
            counted(listing.unlisted(), "more area")
        )?;
    }
    writeln!(output)
}

pub(super) fn write_csv(output: &mut dyn Write, listing: &Listing<'_>) -> io::Result<()> {
    let mut table =
        table(listing, &["x", "y"], |at| vec![Value::Number(at.x), Value::Number(at.y)], true);
    if listing.listed().any(|room| room.source_id().is_some()) {
        table.headings.push("source_id");
        for (row, room) in table.rows.iter_mut().zip(listing.listed()) {
            row.push(Value::optional(room.source_id(), Value::Name));
        }
    }
    table.write_csv(output)
}
