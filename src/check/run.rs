//! All the findings of a map, in order.

use std::collections::HashSet;

use super::finding::{Finding, Report};
use super::{blocked, building_doors, bypassed, leaks, omissions, reach, teleports};
use crate::base::error::{Error, Result};
use crate::base::note::{self, Note, NoteKind};
use crate::base::sort::CompactSort;
use crate::base::spelling::{OptionName, Spelling};
use crate::floor::UNBOUNDED;
use crate::geometry::Vector;
use crate::plan::Place;
use crate::rooms::{Ground, Rooms};

impl Rooms {
    /// Looks for leaks, bypassed and blocked doors, broken teleports, and rooms that cannot be
    /// reached from `start`. It takes about as long as finding the rooms did.
    ///
    /// # Errors
    /// [`Error::Limit`] if too many walls lie within four gaps of each other,
    /// [`Error::Invalid`] if the start is in solid ground or on a floor that the plan lacks.
    ///
    /// ```
    /// use fewdoors::{FindingKind, Place, Plan, Rooms};
    ///
    /// let mut plan = Plan::new();
    /// plan.add_wall([0., 0.], [6., 0.])?.add_wall([6., 0.], [0., 6.])?.add_wall([0., 6.], [0., 0.25])?;
    /// let report = Rooms::new(plan.set_gap(0.1)?)?.check(Place::OUTSIDE)?;
    /// assert_eq!((report.findings[0].kind, report.findings[0].width), (FindingKind::Leak, Some(0.25)));
    /// # Ok::<(), fewdoors::Error>(())
    /// ```
    pub fn check(&self, start: Place) -> Result<Report> {
        let mut notes = Vec::new();
        let report = self.check_noting(start, Spelling::default(), &mut notes)?;
        Ok(Report { notes: note::messages(notes), ..report })
    }

    /// As [`check`](Self::check), but the notes go into `notes` and not into the report.
    pub(crate) fn check_noting(
        &self,
        start: Place,
        spelling: Spelling,
        notes: &mut Vec<Note>,
    ) -> Result<Report> {
        let areas = self.areas();
        let plan = self.plan();
        let floor = plan.checked_floor(plan.floor_of(start))?;
        let start = self.room_at(start).ok_or_else(|| {
            let at = plan.spelled(areas.point_of(start).unwrap_or_default(), floor);
            Error::Invalid(format!("the start, {at}, is in solid ground; start in a room"))
        })?;
        let (leaks, harmless_gaps) = leaks::find(self)?;
        let (closed, mut findings): (Vec<_>, Vec<_>) =
            leaks.into_iter().partition(|leak| leak.closed == Some(true));
        let bypassed = bypassed::find(self, &findings, notes)?;
        findings.extend(
            [
                teleports::find(self),
                reach::unreachable(self, start.area_id()),
                blocked::find(self),
                building_doors::strays(self),
                omissions::find(self),
                building_doors::doubtful(self),
                bypassed,
                closed,
            ]
            .into_iter()
            .flatten(),
        );
        sort_and_number(&mut findings);
        let bounded = areas.iter().filter(|area| area.face != UNBOUNDED);
        let solid_areas =
            bounded.filter(|area| matches!(area.ground, Ground::Bare | Ground::Rock)).count();
        if !plan.seeks_leaks() {
            notes.push(NoteKind::Unchecked.note(format!(
                "the gap is 0, so no leak was looked for; {} gives the width of one",
                spelling.of(OptionName::Gap)
            )));
        }
        Ok(Report {
            findings,
            solid_areas,
            harmless_gaps,
            one_way_walls: plan.source.one_way_walls,
            notes: Vec::new(),
            one_of: None,
            baseline: None,
        })
    }
}

/// Sorts errors before warnings, and numbers the findings. A fault in walls that stand on several
/// floors is found on each of those floors, and is kept only once.
fn sort_and_number(findings: &mut Vec<Finding>) {
    findings.compact_sort_by_key(|finding| finding.severity);
    let mut seen = HashSet::new();
    findings.retain(|Finding { kind, at, walls, evidence, .. }| {
        evidence.line.is_none()
            || walls.is_empty()
            || seen.insert((*kind, at.bits(), walls.clone()))
    });
    for (finding, number) in findings.iter_mut().zip(1..) {
        finding.number = number;
    }
}
