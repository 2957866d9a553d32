//! What a map keeps of its project.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::options::Options;
use crate::base::note::{Note, NoteKind};
use crate::base::title::Title;
use crate::formats::Atlas;
use crate::plan::Art;
use crate::rooms::Rooms;

#[derive(Debug)]
pub(super) struct Context {
    pub(super) title: Title,
    /// The map's index in its input.
    pub(super) index: usize,
    /// The input's maps, if it has several. A sole map lets its text be freed.
    pub(super) atlas: Option<Arc<Atlas>>,
    /// The other maps that routes have opened, each with the notes on it, kept for the next route.
    pub(super) other_maps: Mutex<HashMap<usize, (Rooms, Vec<Note>)>>,
    /// The last part of the input's path, which heads the page of a map that has no name.
    pub(super) file_name: Option<String>,
    pub(super) artwork: Artwork,
    pub(super) options: Arc<Options>,
}

impl Context {
    /// The name of a map of the input, or else its number from 1.
    pub(super) fn name_of(&self, map: usize) -> String {
        let name = self.atlas.as_ref().map_or(self.title.name.as_deref(), |atlas| atlas.name(map));
        name.map_or_else(|| (map + 1).to_string(), str::to_owned)
    }
}

/// What came of loading a map's own picture.
#[derive(Clone, Debug)]
pub(super) enum Artwork {
    NotWanted,
    Absent,
    /// Why the picture could not be loaded.
    Failed(String),
    Loaded(Arc<Art>),
}

impl Artwork {
    pub(super) fn of(atlas: &Atlas, index: usize, options: &Options) -> Self {
        if !options.art {
            return Self::NotWanted;
        }
        match atlas.art_if_any(index) {
            Ok(Some(art)) => Self::Loaded(art.into()),
            Ok(None) => Self::Absent,
            Err(cause) => Self::Failed(cause.to_string()),
        }
    }

    pub(super) fn loaded(&self) -> Option<&Arc<Art>> {
        if let Self::Loaded(art) = self { Some(art) } else { None }
    }

    /// Why no art is drawn, if it was asked for.
    pub(super) fn note(&self) -> Option<Note> {
        let (kind, cause) = match self {
            Self::NotWanted | Self::Loaded(_) => return None,
            Self::Absent => (NoteKind::NoArt, "the map has no picture of its own"),
            Self::Failed(cause) => (NoteKind::Damaged, cause.as_str()),
        };
        Some(kind.note(format!("no art is drawn: {cause}")))
    }
}
