//! Changes to a map's walls, which each format writes in its own way.

use std::collections::BTreeMap;

use crate::geometry::Point;
use crate::plan::RecordId;

/// A stretch that is taken out of a wall. One of no length just splits it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    pub(crate) wall: RecordId,
    /// The straight part of that wall which is cut.
    pub(crate) line: [Point; 2],
    pub(crate) ends: [Point; 2],
    /// The door that it makes way for. The wall stays on the floors which that is not on.
    pub(crate) door: Option<RecordId>,
}

/// A new wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Addition {
    pub(crate) ends: [Point; 2],
    /// The wall or door whose floors and restrictions it takes.
    pub(crate) like: RecordId,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Edits {
    pub(crate) cuts: Vec<Cut>,
    pub(crate) additions: Vec<Addition>,
}

impl Edits {
    pub(super) fn cuts_by_wall(&self) -> BTreeMap<usize, Vec<Cut>> {
        let mut by_wall = BTreeMap::<_, Vec<_>>::new();
        for &cut in &self.cuts {
            by_wall.entry(cut.wall.0 as usize).or_default().push(cut);
        }
        by_wall
    }
}
