//! What the viewer calls a door or a link.

use crate::base::printable::printable;
use crate::plan::{FloorId, LinkKind};
use crate::rooms::{Door, Rooms};

/// Such as `locked door 4 (Vault door)`.
pub(super) fn door_words(door: &Door) -> String {
    named(format!("{} door {}", door.kind.name(), door.id), door.name.as_deref())
}

/// Such as `stairs (Main stairs) to Upstairs`, where `ahead` is the floor or the map that it leads
/// to.
pub(super) fn link_words(kind: LinkKind, name: Option<&str>, ahead: Option<&str>) -> String {
    let mut words = named(kind.noun().to_owned(), name);
    if let Some(ahead) = ahead {
        put!(words, " to {}", printable(ahead));
    }
    words
}

/// The name of the floor that a link leads to, if it starts on another.
pub(super) fn floor_ahead(rooms: &Rooms, [from, to]: [FloorId; 2]) -> Option<&str> {
    rooms.floor_name(to).filter(|_| from != to)
}

fn named(mut words: String, name: Option<&str>) -> String {
    if let Some(name) = name {
        put!(words, " ({})", printable(name));
    }
    words
}
