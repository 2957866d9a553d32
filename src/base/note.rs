//! What a user should know of an answer, short of an error.

use std::fmt;

use serde::Serialize;

/// Something that was assumed or left out, and could change an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// One sentence with no full stop. It may quote the input, so print it through
    /// [`printable`](crate::printable()).
    pub message: String,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NoteKind {
    /// The input could be read in more than one way, and this is the way that was taken.
    Assumed,
    /// A part of the input is sound, but is not used.
    Unused,
    /// A part of the input is damaged or missing.
    Damaged,
    /// What was found in a building.
    Summary,
    /// The input has several maps, and none was selected.
    FirstMap,
    /// The gap may have closed a space that is meant to be a room.
    Gap,
    /// Where the start is, or why no room has a depth from there.
    Start,
    /// There is no route.
    NoRoute,
    /// A check did not look for some findings, or does not list them all.
    Unchecked,
    /// Art was asked for, and the map has none.
    NoArt,
}

impl NoteKind {
    pub(crate) fn note(self, message: impl Into<String>) -> Note {
        Note { kind: self, message: message.into() }
    }
}

impl Note {
    /// The same note, as one about this file of several.
    pub(crate) fn in_file(self, path: &str) -> Self {
        Self { message: format!("{path}: {self}"), ..self }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Just the sentences, for the parts of the interface that give notes as text.
pub(crate) fn messages(notes: impl IntoIterator<Item = Note>) -> Vec<String> {
    notes.into_iter().map(|note| note.message).collect()
}
