//! The remedies for one finding: the sets of edits that might fix it, the best first.
//!
//! A leak of a few pixels is closed by moving a loose end. A wider one gets a new wall, since a
//! long move would tilt the old wall off the map's picture. Either way the walls then meet exactly
//! or cross, so that no rounding can reopen the leak. A blocked door is cleared by cutting the wall
//! from under it.

mod corners;
mod cuts;
mod moves;
mod new_walls;

pub(super) use corners::Remedies;

use crate::check::{Finding, FindingKind};
use crate::formats::Edits;

impl Remedies<'_> {
    pub(super) fn of(&self, finding: &Finding) -> Vec<Edits> {
        let segments = &finding.evidence.segments;
        match (finding.kind, finding.evidence.line) {
            (FindingKind::Leak, Some(gap)) => {
                let mut remedies = self.moves(finding, gap);
                remedies.extend(self.new_walls(finding, gap).unwrap_or_default());
                remedies
            }
            (FindingKind::BlockedDoor, Some(_)) => self.unblock_door(segments).unwrap_or_default(),
            _ => Vec::new(),
        }
    }
}
