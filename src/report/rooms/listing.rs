//! Which rooms are listed, and with what.

use crate::error::Result;
use crate::geometry::Point;
use crate::graph::Measures;
use crate::plan::Place;
use crate::rooms::{Room, Rooms};

/// The rooms of a map with their depths from one place, for [`rooms`](super::rooms()) to write.
#[derive(Clone, Debug)]
#[must_use]
pub struct Listing<'a> {
    pub(super) rooms: &'a Rooms,
    pub(super) start: Option<Room<'a>>,
    depths: Vec<Option<u32>>,
    pub(super) measures: Option<Vec<Measures>>,
    has_bare_rooms: bool,
}

pub(super) struct Entry<'a> {
    pub(super) room: Room<'a>,
    pub(super) at: Point,
    pub(super) floor: Option<&'a str>,
    pub(super) depth: Option<u32>,
    pub(super) measures: Option<Measures>,
}

impl<'a> Listing<'a> {
    /// The rooms that are not [bare](Room::is_bare), and the one that holds the start.
    pub fn new(rooms: &'a Rooms, from: Place) -> Self {
        Self {
            rooms,
            start: rooms.room_at(from),
            depths: rooms.depths(from),
            measures: None,
            has_bare_rooms: false,
        }
    }

    /// Lists the bare rooms too.
    pub fn with_bare_rooms(self) -> Self {
        Self { has_bare_rooms: true, ..self }
    }

    /// Adds the space-syntax measures.
    ///
    /// # Errors
    /// As [`Rooms::measures`].
    pub fn with_measures(self) -> Result<Self> {
        Ok(Self { measures: Some(self.rooms.measures()?), ..self })
    }

    pub(crate) fn listed(&self) -> impl Iterator<Item = Room<'a>> {
        let start = self.start.map(Room::id);
        self.rooms
            .iter()
            .filter(move |room| self.has_bare_rooms || !room.is_bare() || start == Some(room.id()))
    }

    /// How many rooms are left out.
    pub(super) fn unlisted(&self) -> usize {
        self.rooms.iter().count() - self.listed().count()
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<'a>> {
        self.listed().map(|room| {
            let index = room.id().0 as usize;
            let measures = self.measures.as_ref().map(|all| all[index]);
            Entry {
                room,
                at: room.at(),
                floor: self.rooms.floor_name(room.floor()),
                depth: self.depths[index],
                measures,
            }
        })
    }
}
