//! The notes on what was assumed or left out while a building was read.

use crate::base::note::{Note, NoteKind};
use crate::base::words::{clipped, counted, listed};

/// Each number counts parts of the building.
pub(super) struct Assumptions<'a> {
    pub(super) dropped_footprints: usize,
    pub(super) dropped_widths: usize,
    pub(super) shapeless: usize,
    pub(super) idle_flights: usize,
    pub(super) outdoor_flights: usize,
    pub(super) undirected_exits: usize,
    /// The floors that should have a number, and have a name.
    pub(super) named_floors: &'a [String],
}

impl Assumptions<'_> {
    pub(super) fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.dropped_widths > 0 {
            notes.push(NoteKind::Unused.note(format!(
                "the `width` of {} is not in the plan's units, and is not used",
                counted(self.dropped_widths, "door")
            )));
        }
        let counts = [
            (
                self.shapeless,
                NoteKind::Unused,
                "doors with no geometry are left out, and the outlines of rooms with no area are only walls",
            ),
            (
                self.dropped_footprints,
                NoteKind::Unused,
                "the plan draws its walls, so outlines of buildings and floors are not taken for walls",
            ),
            (
                self.idle_flights,
                NoteKind::Unused,
                "steps and lifts that do not reach rooms on two floors join nothing",
            ),
            (
                self.outdoor_flights,
                NoteKind::Assumed,
                "steps and lifts that reach no room on the main floor lead outside there",
            ),
            (
                self.undirected_exits,
                NoteKind::Assumed,
                "exits with no room's outline on either side are taken to lead both ways",
            ),
        ];
        for (count, kind, sentence) in counts.into_iter().filter(|(count, ..)| *count > 0) {
            notes.push(kind.note(format!("{sentence}; the map has {count}")));
        }
        if !self.named_floors.is_empty() {
            let names = self.named_floors.iter().map(|name| format!("`{}`", clipped(name, 24)));
            notes.push(NoteKind::Assumed.note(format!(
                "a `level` that is no number is taken for a floor of its own: {}",
                listed(&names.collect::<Vec<_>>(), ", ")
            )));
        }
        notes
    }
}
