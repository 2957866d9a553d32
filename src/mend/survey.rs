//! A draft as a check sees it, and whether one is a sound step on from another.

use crate::audit::{Finding, FindingKind, Severity};
use crate::error::Result;
use crate::formats::{Draft, Edits};
use crate::geometry::{Point, Vector};
use crate::plan::Place;
use crate::rooms::Rooms;

/// A split moves a wall by less than a pixel, and so a finding by less than this many.
const DRIFT: f64 = 1.5;

pub(super) struct Survey {
    pub(super) draft: Draft,
    pub(super) rooms: Rooms,
    /// All but the unreachable rooms, which depend on the start.
    pub(super) findings: Vec<Finding>,
    drift: f64,
}

impl Survey {
    pub(super) fn of(draft: Draft, gap: f64) -> Result<Self> {
        let mut plan = draft.plan()?;
        let rooms = Rooms::new(plan.set_gap(gap)?)?;
        let mut findings = rooms.check(Place::OUTSIDE)?.findings;
        findings.retain(|finding| finding.kind != FindingKind::Unreachable);
        Ok(Self { draft, rooms, findings, drift: DRIFT * plan.gauge().pixel })
    }

    pub(super) fn with<'a>(&self, all: impl IntoIterator<Item = &'a Edits>) -> Result<Self> {
        let mut edits = Edits::default();
        for more in all {
            edits.cuts.extend(&more.cuts);
            edits.additions.extend(&more.additions);
        }
        Self::of(self.draft.with(&edits)?, self.rooms.areas.plan.gap)
    }

    /// The finding of this draft that one of another draft is.
    pub(super) fn same_as(&self, other: &Finding) -> Option<&Finding> {
        let apart = |own: &Finding| own.at.distance(other.at);
        let alike =
            self.findings.iter().filter(|own| (own.kind, own.floor) == (other.kind, other.floor));
        alike.filter(|own| apart(own) <= self.drift).min_by(|a, b| apart(a).total_cmp(&apart(b)))
    }

    pub(super) fn errors(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.severity == Severity::Error)
    }

    /// Whether a finding of a later draft has no trace in this one.
    pub(super) fn lacks(&self, later: &Finding) -> bool {
        self.same_as(later).is_none()
            && !self.findings.iter().any(|own| self.lay_behind(later, own))
    }

    /// Whether a leak is at another opening of an earlier one, which was reported at its narrowest.
    fn lay_behind(&self, leak: &Finding, earlier: &Finding) -> bool {
        let is_there = |&opening: &[Point; 2]| leak.at.distance_to(opening) <= self.drift;
        (leak.kind, leak.floor) == (FindingKind::Leak, earlier.floor)
            && leak.at.distance(earlier.at) > self.drift
            && earlier.site.openings.iter().any(is_there)
    }

    /// Why the `next` draft is no mend of these findings, if it is none.
    pub(super) fn objection(&self, next: &Self, mended: &[&Finding]) -> Option<&'static str> {
        for finding in next.findings.iter().filter(|finding| {
            finding.kind == FindingKind::Leak || finding.severity == Severity::Error
        }) {
            match self.same_as(finding) {
                Some(old) if mended.iter().any(|mended| mended.number == old.number) => {
                    return Some("no mend that was tried got rid of it");
                }
                Some(old) if finding.severity < old.severity => {
                    return Some("its mend would make an error of a warning");
                }
                None if self.lacks(finding) => {
                    return Some("its mend would make a new fault elsewhere");
                }
                _ => {}
            }
        }
        let [before, after] = [self, next].map(|Self { rooms, .. }| {
            (rooms.iter().filter(|room| !room.is_bare()).count(), rooms.doors().len())
        });
        let may_part_a_room = mended.iter().any(|finding| finding.closed == Some(false));
        let is_sound =
            before == after || (may_part_a_room && before.0 <= after.0 && before.1 <= after.1);
        (!is_sound).then_some("its mend would change the rooms or the doors")
    }
}
