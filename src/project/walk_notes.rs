//! Notes on what a distance or a width leaves out.

use crate::base::note::{Note, NoteKind};
use crate::base::spelling::{OptionName, Spelling};
use crate::base::words::counted;
use crate::plan::LinkKind;
use crate::report::Listing;
use crate::rooms::{Rooms, RouteBy};
use crate::route::Route;

/// For rooms that have a least width.
pub(super) fn on_widths(rooms: &Rooms) -> Option<Note> {
    rooms.walking().min_width?;
    let mut message =
        "only doors are held to the least width; corridors and openings are not measured"
            .to_owned();
    if let unknown @ 1.. = rooms.doors().iter().filter(|door| door.width.is_none()).count() {
        put!(
            message,
            ", and a door with no known width stays open (the map has {})",
            counted(unknown, "such door")
        );
    }
    Some(NoteKind::Assumed.note(message))
}

/// For the routes of one map or several, and the kinds of the links `between` them.
pub(super) fn on_routes(
    rooms: &Rooms,
    routes: &[&Route],
    between: &[LinkKind],
    spelling: Spelling,
) -> Vec<Note> {
    let mut links = routes.iter().flat_map(|route| &route.links);
    let has_stairs = between.contains(&LinkKind::Stairs)
        || links.any(|taken| taken.link.kind == LinkKind::Stairs);
    let mut notes = Vec::new();
    if has_stairs && rooms.walking().by == RouteBy::Distance {
        notes.extend(on_stairs(rooms, spelling));
    }
    if routes.iter().any(|route| route.is_approximate) {
        notes.push(on_approximation());
    }
    notes
}

/// For a listing that has exits.
pub(super) fn on_exits(rooms: &Rooms, listing: &Listing<'_>, spelling: Spelling) -> Vec<Note> {
    let has = |kind: LinkKind| rooms.links().iter().any(|link| link.kind == kind);
    let mut notes = Vec::new();
    if has(LinkKind::Stairs) {
        notes.extend(on_stairs(rooms, spelling));
    }
    if has(LinkKind::Lift) {
        notes.push(NoteKind::Assumed.note(format!(
            "lifts count as ways out, and add no distance; {} leaves them out",
            spelling.with_values(OptionName::Avoid, &["lift"])
        )));
    }
    if listing.worst_room().is_some_and(|(_, way_out)| way_out.is_approximate) {
        notes.push(on_approximation());
    }
    notes
}

fn on_approximation() -> Note {
    NoteKind::Assumed.note("the plan has too many corners in sight of each other for an exact search, so a distance may be a little too long")
}

fn on_stairs(rooms: &Rooms, spelling: Spelling) -> Option<Note> {
    let add_nothing =
        rooms.walking().stair_length.is_none() && rooms.plan().ruler().metres.is_none();
    add_nothing.then(|| {
        NoteKind::Assumed.note(format!(
            "stairs add no distance, since the map has no real unit; {} gives their length",
            spelling.of(OptionName::StairLength)
        ))
    })
}
