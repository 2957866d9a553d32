//! Which rooms are listed, and with what.

use super::columns::{COLUMNS, Column};
use super::entry::Entry;
use crate::base::error::Result;
use crate::plan::Place;
use crate::rooms::{Room, RoomId, Rooms};
use crate::route::WayOut;
use crate::space_syntax::{Analysis, Measures};

/// The rooms of a map with their depths from one place, for [`rooms`](super::rooms()) to write.
#[derive(Clone, Debug)]
#[must_use]
pub struct Listing<'a> {
    pub(super) rooms: &'a Rooms,
    pub(super) start: Option<Room<'a>>,
    depths: Vec<Option<u32>>,
    pub(super) from: Place,
    pub(super) analysis: Option<Analysis>,
    /// Empty unless there is an analysis.
    measures: Vec<Measures>,
    /// Empty unless the listing has exits.
    ways_out: Vec<WayOut>,
    has_bare_rooms: bool,
}

impl<'a> Listing<'a> {
    /// The rooms that are not [bare](Room::is_bare), and the one that holds the start.
    pub fn new(rooms: &'a Rooms, from: Place) -> Self {
        Self {
            rooms,
            start: rooms.room_at(from),
            depths: rooms.depths(from),
            from,
            analysis: None,
            measures: Vec::new(),
            ways_out: Vec::new(),
            has_bare_rooms: false,
        }
    }

    /// Lists the bare rooms too.
    pub fn with_bare_rooms(self) -> Self {
        Self { has_bare_rooms: true, ..self }
    }

    /// Adds the measures that an analysis asks for.
    ///
    /// # Errors
    /// As [`Rooms::analyse`], which explains `progress`.
    pub fn with_analysis(self, analysis: Analysis, progress: impl Fn(f64) + Sync) -> Result<Self> {
        Ok(Self {
            measures: self.rooms.analyse(analysis, progress)?,
            analysis: Some(analysis),
            ..self
        })
    }

    /// Adds each room's way out, as the columns `exit_distance`, `exit_door` and `ways_out`.
    ///
    /// # Errors
    /// As [`Rooms::ways_out`].
    pub(crate) fn with_exits(self) -> Result<Self> {
        Ok(Self { ways_out: self.rooms.ways_out()?, ..self })
    }

    pub(super) fn has_exits(&self) -> bool {
        !self.ways_out.is_empty()
    }

    /// Whether [`with_exits`](Self::with_exits) adds the column of this name.
    pub(crate) fn is_of_exits(name: &str) -> bool {
        COLUMNS.iter().any(|column| column.name == name && column.is_of_exits())
    }

    /// The names of all the columns of numbers that a listing can have.
    pub fn column_names() -> impl Iterator<Item = &'static str> {
        COLUMNS.iter().map(|column| column.name)
    }

    /// The column of this name, indexed by room id. `None` if the listing has no such column.
    #[must_use]
    pub fn column(&self, name: &str) -> Option<Vec<Option<f64>>> {
        let column = self.columns().find(|column| column.name == name)?;
        let mut values = vec![None; self.depths.len()];
        for entry in self.entries() {
            values[entry.room.id().0 as usize] = column.number(&entry);
        }
        Some(values)
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &'static Column> + use<> {
        let has_measures = self.analysis.is_some();
        let has_choice = self.analysis.is_some_and(|analysis| analysis.choice);
        let has_exits = self.has_exits();
        COLUMNS.iter().filter(move |column| {
            (has_measures || !column.is_measure())
                && (has_choice || column.name != "choice")
                && (has_exits || !column.is_of_exits())
        })
    }

    /// Whether the analysis leaves a room out of the graph, as `no_outside` does the outside.
    pub(super) fn leaves_out(&self, room: RoomId) -> bool {
        room == RoomId(0) && self.analysis.is_some_and(|analysis| analysis.no_outside)
    }

    pub(crate) fn listed(&self) -> impl Iterator<Item = Room<'a>> {
        let start = self.start.map(Room::id);
        self.rooms
            .iter()
            .filter(move |room| self.has_bare_rooms || !room.is_bare() || start == Some(room.id()))
    }

    /// How many bare rooms are not listed.
    pub(super) fn unlisted(&self) -> usize {
        self.rooms.iter().count() - self.listed().count()
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<'a>> {
        self.listed().map(|room| {
            let index = room.id().0 as usize;
            let measures =
                self.measures.get(index).copied().filter(|_| !self.leaves_out(room.id()));
            Entry {
                room,
                floor: self.rooms.floor_name(room.floor()),
                depth: self.depths[index],
                measures,
                way_out: self.ways_out.get(index).copied(),
            }
        })
    }
}
