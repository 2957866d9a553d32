//! What a file says of each wall and door, beyond where it stands.

use super::segment::RecordId;

/// What can be seen through a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sight {
    /// Nothing.
    #[default]
    Opaque,
    /// What is near it.
    Window,
    /// What is just behind it.
    Terrain,
    /// Everything.
    Invisible,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub(crate) id: Option<String>,
    pub(crate) sight: Sight,
}

/// A file's walls and doors, numbered through its lists. A plan with no file has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Records {
    /// The key of each list, and the number of its first record.
    pub(crate) lists: Vec<(&'static str, RecordId)>,
    /// Only for a format whose records have ids or kinds.
    pub(crate) all: Vec<Record>,
}

impl Records {
    pub(crate) fn in_list(key: &'static str) -> Self {
        Self { lists: vec![(key, RecordId(0))], all: Vec::new() }
    }

    pub(crate) fn sight(&self, record: RecordId) -> Sight {
        self.all.get(record.0 as usize).map_or(Sight::Opaque, |record| record.sight)
    }

    /// Its id, or else its place, such as `portals[2]`.
    pub(crate) fn name(&self, record: RecordId) -> Option<String> {
        let id = self.all.get(record.0 as usize).and_then(|record| record.id.clone());
        let (key, first) = self.lists.iter().rfind(|(_, first)| *first <= record)?;
        Some(id.unwrap_or_else(|| format!("{key}[{}]", record.0 - first.0)))
    }
}

/// The sizes that the width of a leak is judged by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gauge {
    pub(crate) cell: f64,
    pub(crate) pixel: f64,
}

impl Gauge {
    /// For a map that does not say how fine its picture is.
    pub(crate) fn of_cell(cell: f64) -> Self {
        Self { cell, pixel: cell / 100.0 }
    }
}
