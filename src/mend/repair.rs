//! A mended map, and the file that it goes back into.

use std::fmt;

use super::survey::Survey;
use super::trials::{Trials, title};
use crate::audit::Finding;
use crate::error::{Error, Result};
use crate::formats::{Atlas, Draft};
use crate::rooms::Rooms;

/// What [`Atlas::mend`] did to one map.
#[derive(Clone)]
#[non_exhaustive]
pub struct Repair {
    /// A line for each finding that was mended, with what changed. It may quote the file.
    pub changes: Vec<String>,
    /// A line for each that was not, with the cause.
    pub left_out: Vec<String>,
    /// How many errors a check finds now.
    pub errors_left: usize,
    before: Draft,
    after: Draft,
}

impl Repair {
    /// The mended map by itself, as JSON. A scene is ready for Foundry's Import Data.
    #[must_use]
    pub fn json(&self) -> &str {
        self.after.text()
    }

    /// The bytes of the one file that these maps came from, with all their mends. Every other byte
    /// is as it was.
    ///
    /// # Errors
    /// [`Error::Invalid`] if they are not different maps of one file, or are from a LevelDB pack.
    pub fn file(repairs: &[Self]) -> Result<Vec<u8>> {
        Draft::file_with(
            &repairs.iter().map(|repair| (&repair.before, repair.json())).collect::<Vec<_>>(),
        )
    }
}

impl fmt::Debug for Repair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Repair")
            .field("changes", &self.changes)
            .field("left_out", &self.left_out)
            .finish_non_exhaustive()
    }
}

impl Atlas {
    /// Mends these findings of a map, whose `rooms` they were found in: it closes leaks, and cuts
    /// the walls from under blocked doors. The result is read and checked again, and a mend that
    /// fails or does harm is left out. It needs [`whole_files`](crate::MapReader::whole_files).
    ///
    /// # Errors
    /// [`Error::Invalid`] unless the map is a Foundry scene or in Universal VTT; or as
    /// [`Rooms::check`].
    ///
    /// ```
    /// use fewdoors::{MapReader, Place, Repair, Rooms};
    ///
    /// let scene = br#"{"walls": [{"c": [0, 0, 600, 0]}, {"c": [600, 0, 0, 600]}, {"c": [0, 600, 0, 5]}]}"#;
    /// let atlas = MapReader::new().whole_files().open(&scene[..])?;
    /// let rooms = Rooms::new(&atlas.read(0)?.plan)?;
    /// let repair = atlas.mend(0, &rooms, &rooms.check(Place::OUTSIDE)?.findings)?;
    /// assert_eq!(repair.changes, ["1. leak at 0,2.5: added a wall from 0,0 to 0,5"]);
    /// assert!(Repair::file(&[repair])?.starts_with(&scene[..scene.len() - 2]));
    /// # Ok::<(), fewdoors::Error>(())
    /// ```
    pub fn mend(&self, index: usize, rooms: &Rooms, findings: &[Finding]) -> Result<Repair> {
        let refusal =
            || Error::Invalid("only Foundry scenes and Universal VTT maps can be mended".into());
        let (before, plan) = (self.draft(index)?.ok_or_else(refusal)?, &rooms.areas.plan);
        let (mendable, others): (Vec<_>, Vec<_>) =
            findings.iter().cloned().partition(|finding| finding.site.line.is_some());
        let Trials { survey, changes, mut left_out, .. } =
            Trials::run(Survey::of(before.clone(), plan.gap)?, &mendable)?;
        // Closing a leak often gives a bypassed door its two rooms.
        let standing = others
            .iter()
            .filter(|finding| finding.door.is_none() || survey.same_as(finding).is_some());
        left_out.extend(standing.map(|finding| {
            format!("{}: only leaks and blocked doors can be mended", title(plan, finding))
        }));
        Ok(Repair {
            changes,
            left_out,
            errors_left: survey.errors().count(),
            before,
            after: survey.draft,
        })
    }
}
