//! What a listing with exits says of the whole plan.

use std::io::{self, Write};

use super::listing::Listing;
use crate::base::printable::printable;
use crate::base::words::{clipped, counted, with_unit};
use crate::rooms::Room;
use crate::route::WayOut;

impl<'a> Listing<'a> {
    /// The listed room that has the longest way out, and the first of them if several have.
    pub(crate) fn worst_room(&self) -> Option<(Room<'a>, WayOut)> {
        let mut worst: Option<(Room<'_>, WayOut)> = None;
        for (room, way_out) in self.entries().filter_map(|entry| Some((entry.room, entry.way_out?)))
        {
            if way_out.distance > worst.and_then(|(_, longest)| longest.distance) {
                worst = Some((room, way_out));
            }
        }
        worst
    }
}

/// Names the worst room, and counts the rooms that lack a second way out.
pub(super) fn write_summary(output: &mut dyn Write, listing: &Listing<'_>) -> io::Result<()> {
    let Some((room, WayOut { distance: Some(distance), farthest: Some((at, floor)), door, .. })) =
        listing.worst_room()
    else {
        return writeln!(output, "no room has a way out");
    };
    let distance = with_unit(distance, listing.rooms.unit().as_deref());
    let mut line = format!("the longest way out is {distance}, from room {}", room.id());
    if let Some(name) = room.name() {
        put!(line, " ({})", clipped(name, 80));
    }
    put!(line, " at {}", listing.rooms.plan().spelled(at, floor));
    if let Some(door) = door {
        put!(line, ", by door {door}");
    }
    writeln!(output, "{}", printable(&line))?;
    let [none, one, two] = [0, 1, 2].map(|count| {
        let counts = listing
            .entries()
            .filter(|entry| !entry.room.is_bare())
            .filter_map(|entry| entry.way_out?.count);
        counts.filter(|&own| own == count).count()
    });
    writeln!(
        output,
        "{} with two ways out or more, {one} with one, {none} with none",
        counted(two, "room")
    )
}
