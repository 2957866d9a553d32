//! Rooms as a table and as CSV.

use std::io::{self, Write};

use super::entry::Entry;
use super::exits;
use super::listing::Listing;
use super::summary::Summary;
use crate::base::parallel;
use crate::base::words::counted;
use crate::geometry::Point;
use crate::report::table::{Table, Value};

/// Fewer rooms than this are not worth a second thread.
const ROOMS_PER_BATCH: usize = 2000;

/// `at` turns a room's point into the values under `at_headings`: one column, or x and y. The
/// columns of exits come last, after any floors and sources.
fn table(
    listing: &Listing<'_>,
    at_headings: &[&'static str],
    at: fn(Point) -> Vec<Value>,
    [has_floors, has_sources]: [bool; 2],
) -> Table {
    let (exits, numbers): (Vec<_>, Vec<_>) =
        listing.columns().partition(|column| column.is_of_exits());
    let mut headings = [&["id", "name"], at_headings].concat();
    headings.extend(numbers.iter().map(|column| column.name));
    if has_floors {
        headings.push("floor");
    }
    if has_sources {
        headings.push("source_id");
    }
    headings.extend(exits.iter().map(|column| column.name));
    let row = |entry: &Entry<'_>| {
        let mut row = Vec::with_capacity(headings.len());
        row.extend([Value::Count(entry.room.id().0.into()), Value::of_name(entry.room.name())]);
        row.extend(at(entry.room.at()));
        row.extend(numbers.iter().map(|column| column.value(entry)));
        if has_floors {
            row.push(Value::of_name(entry.floor));
        }
        if has_sources {
            row.push(Value::of_name(entry.room.source_id()));
        }
        row.extend(exits.iter().map(|column| column.value(entry)));
        row
    };
    let entries: Vec<_> = listing.entries().collect();
    let rows = parallel::map_in_batches(&entries, ROOMS_PER_BATCH, row).collect();
    Table { headings, rows }
}

pub(super) fn write_table(output: &mut dyn Write, listing: &Listing<'_>) -> io::Result<()> {
    table(
        listing,
        &["at"],
        |at| vec![Value::Word(at.to_string())],
        [listing.rooms.floors().len() > 1, false],
    )
    .write_aligned(output)?;
    let rooms = counted(listing.listed().count(), "room");
    let doors = counted(listing.rooms.door_count(), "door");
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
    writeln!(output)?;
    if let Some(summary) = Summary::of(listing) {
        summary.write(output)?;
    }
    if listing.has_exits() {
        exits::write_summary(output, listing)?;
    }
    Ok(())
}

pub(super) fn write_csv(output: &mut dyn Write, listing: &Listing<'_>) -> io::Result<()> {
    let has_sources = listing.listed().any(|room| room.source_id().is_some());
    let at = |at: Point| vec![Value::Number(at.x), Value::Number(at.y)];
    let table = table(listing, &["x", "y"], at, [true, has_sources]);
    table.write_csv(output)
}
