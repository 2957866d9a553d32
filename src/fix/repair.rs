//! A fixed map, and the file that it goes back into.

use std::fmt;

use serde::Serialize;

use super::attempts::Attempts;
use super::change::{Fix, Obstacle};
use super::checked_draft::{CheckedDraft, Choice};
use crate::base::error::{Error, Result};
use crate::base::sort::CompactSort;
use crate::base::spelling::Spelling;
use crate::check::Finding;
use crate::formats::{Atlas, Draft};
use crate::rooms::Rooms;

/// What was done to fix one map.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Repair {
    /// What was done about each finding, or why it was left out.
    pub fixes: Vec<Fix>,
    /// The [`fixes`](Self::fixes) that were made, each as a line of text. It may quote the file.
    #[serde(skip)]
    pub changes: Vec<String>,
    /// The [`fixes`](Self::fixes) that were left out, each as a line of text.
    #[serde(skip)]
    pub left_out: Vec<String>,
    /// How many errors a check finds in the fixed map.
    pub errors_left: usize,
    #[serde(skip)]
    pub(crate) before: Draft,
    #[serde(skip)]
    pub(crate) after: Draft,
}

impl Repair {
    /// The fixed map by itself, as JSON. A scene is ready for Foundry's Import Data.
    #[must_use]
    pub fn json(&self) -> &str {
        self.after.text()
    }

    /// The bytes of the one file that the maps of these repairs came from, with all their fixes
    /// applied. Every other byte is as it was.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless the repairs are of different maps in one file, or if that file is
    /// a LevelDB pack.
    pub fn file(repairs: &[Self]) -> Result<Vec<u8>> {
        Self::file_of(repairs, Spelling::default())
    }

    pub(crate) fn file_by_itself(&self) -> Vec<u8> {
        format!("{}\n", self.json()).into()
    }

    pub(crate) fn refusal_of_format() -> Error {
        Error::Invalid("only Foundry scenes and Universal VTT maps can be mended".into())
    }

    pub(crate) fn file_of<'a>(
        repairs: impl IntoIterator<Item = &'a Self>,
        spelling: Spelling,
    ) -> Result<Vec<u8>> {
        let maps = repairs.into_iter().map(|repair| (&repair.before, repair.json()));
        Draft::file_with(&maps.collect::<Vec<_>>(), spelling)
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
    /// Fixes findings of the map at `index`: it closes leaks, and cuts the walls from under blocked
    /// doors. `rooms` are the rooms that the findings were found in. The result is read and checked
    /// again, and a fix that fails or does harm is left out. The atlas must have been opened with
    /// [`whole_files`](crate::MapReader::whole_files).
    ///
    /// The findings count as picked, so even one that the map's author may have meant is fixed.
    /// [`Project::fix`](crate::Project::fix) can leave those out.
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
    /// assert_eq!(repair.changes, ["1. leak at 0,2.5: moved the end of walls[2] from 0,5 to 0,0"]);
    /// assert!(Repair::file(&[repair])?.ends_with(b"[0, 600, 0, 0]}]}"));
    /// # Ok::<(), fewdoors::Error>(())
    /// ```
    pub fn mend(&self, index: usize, rooms: &Rooms, findings: &[Finding]) -> Result<Repair> {
        self.mend_as(Choice::Picked, index, None, rooms, findings)
    }

    /// With an `earlier` repair of the map, it goes on from the text that that one left.
    pub(crate) fn mend_as(
        &self,
        choice: Choice,
        index: usize,
        earlier: Option<&Repair>,
        rooms: &Rooms,
        findings: &[Finding],
    ) -> Result<Repair> {
        let before = self.draft(index)?.ok_or_else(Repair::refusal_of_format)?;
        let first = earlier.map_or(&before, |earlier| &earlier.after).clone();
        let plan = rooms.plan();
        let (fixable, others): (Vec<_>, Vec<_>) =
            findings.iter().cloned().partition(|finding| finding.evidence.line.is_some());
        let Attempts { current, mut fixes, .. } =
            Attempts::run(CheckedDraft::of(first, plan.gap)?, &fixable, choice)?;
        for finding in &others {
            // Closing a leak often gives a bypassed door its two rooms, and so fixes that too.
            if finding.door.is_none() || current.counterpart(finding).is_some() {
                fixes.push(Fix::left_out(plan, finding, Obstacle::NoFixForKind));
            }
        }
        fixes.compact_sort_by_key(|fix| fix.number);
        let (made, left_out): (Vec<_>, Vec<_>) =
            fixes.iter().partition(|fix| fix.obstacle.is_none());
        let [changes, left_out] =
            [made, left_out].map(|fixes| fixes.into_iter().map(Fix::to_string).collect());
        let errors_left = current.errors;
        Ok(Repair { fixes, changes, left_out, errors_left, before, after: current.draft })
    }
}
