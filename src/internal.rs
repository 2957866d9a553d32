//! What our own front ends need of the library, beyond its interface. It changes with them, so none
//! of it is promised.

use std::io::Read;

pub use crate::base::select::note_on_first;
pub use crate::base::spelling::{OptionName, Spelling};
pub use crate::base::words::{clipped, counted, grouped};
pub use crate::draw::searches::searches;
pub use crate::draw::viewer_data::{Answer, Drawing, Spot};
pub use crate::judge::editor::{Change, edit, grid};
pub use crate::judge::read::note_on_titles;
use crate::judge::{Method, Reader};
pub use crate::project::reopen::{Snapshot, with_options};
pub use crate::project::repaired::{FixedFile, with_fixes};
pub use crate::project::viewer::{answer, answer_across};
#[cfg(feature = "fs")]
pub use crate::project::{disk::folder_of, output_file::OutputFile};
pub use crate::project::{is_batch, selects_all};
use crate::{LinkKind, Note, Picture, Plan, Project, Result, Rooms};

/// A picture as data for the viewer.
#[must_use]
pub fn drawing(picture: &Picture<'_>) -> Drawing {
    picture.drawing()
}

/// Whether a map is in a format that can be fixed.
#[must_use]
pub fn is_fixable(project: &Project, index: usize) -> bool {
    project.atlas().is_fixable(index)
}

/// Whether a plan has any wall or door.
#[must_use]
pub fn has_walls(plan: &Plan) -> bool {
    plan.segments().next().is_some()
}

/// The kind of each link of a map, and of each that leads to another map.
pub fn link_kinds(rooms: &Rooms) -> impl Iterator<Item = LinkKind> {
    let departures = rooms.plan().links.departures.iter().map(|link| link.kind);
    rooms.links().iter().map(|link| link.kind).chain(departures)
}

/// The fewest doors for each case of judge input.
///
/// # Errors
/// Any fault in the input.
pub fn answers(
    input: &mut dyn Read,
    spelling: Spelling,
    notes: &mut Vec<Note>,
) -> Result<Vec<Option<u32>>> {
    let mut reader = Reader::new(input).spelled(spelling);
    let answers = reader.by_ref().map(|case| Method::Rooms.solve(&case?)).collect();
    notes.extend(note_on_titles(reader.title_lines()));
    notes.extend(reader.note_on_count());
    answers
}
