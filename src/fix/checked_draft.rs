//! A draft with its rooms and findings, so that two drafts can be compared to judge a fix.

use std::collections::{HashMap, HashSet};

use super::change::Obstacle;
use crate::base::error::Result;
use crate::check::{Doubt, Finding, FindingKind, Severity};
use crate::formats::{Draft, Edits};
use crate::geometry::{Bounds, BoxTree, Vector};
use crate::plan::Place;
use crate::rooms::{Room, Rooms};

/// The farthest, in pixels, that a leak may move between drafts and still be the same leak.
/// Splitting a wall moves the wall by less than a pixel, and its leaks with it.
const LEAK_DRIFT: f64 = 1.5;

/// The same for a door, whose middle moves with either of its ends.
const DOOR_DRIFT: f64 = 6.0;

/// Who chose the findings to fix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choice {
    /// No one, so whatever the map's author may have meant is left as it is.
    Unattended,
    /// The user.
    Picked,
}

pub(super) struct CheckedDraft {
    pub(super) draft: Draft,
    pub(super) rooms: Rooms,
    /// Every finding except those of unreachable rooms and broken teleports.
    pub(super) findings: Vec<Finding>,
    /// The places of `findings`.
    tree: BoxTree,
    /// The index in `findings` of each number.
    by_number: HashMap<usize, usize>,
    /// The groups of rooms that cannot be reached from the map's own start.
    unreachable: Vec<Finding>,
    /// How many errors the map has, of any kind.
    pub(super) errors: usize,
}

impl CheckedDraft {
    pub(super) fn of(draft: Draft, gap: f64) -> Result<Self> {
        let mut plan = draft.plan()?;
        plan.set_gap(gap)?;
        let rooms = Rooms::try_from(plan)?;
        let start = rooms.fallback_start().map_or(Place::OUTSIDE, Room::place);
        let all = rooms.check(start)?.findings;
        let errors = all.iter().filter(|finding| finding.severity == Severity::Error).count();
        // No edit to a wall mends a teleport, or breaks one.
        let all = all.into_iter().filter(|finding| finding.kind != FindingKind::BrokenTeleport);
        let (unreachable, findings): (Vec<_>, Vec<_>) =
            all.partition(|finding| finding.kind == FindingKind::Unreachable);
        let tree = BoxTree::new(findings.iter().map(|finding| Bounds::around([finding.at])));
        let by_number = findings.iter().map(|finding| finding.number).zip(0..).collect();
        Ok(Self { draft, rooms, findings, tree, by_number, unreachable, errors })
    }

    /// Gives each finding the number that it had in the draft before, so that it can be followed
    /// however far several fixes move it. There must be no [objection](Self::objection).
    pub(super) fn succeeding(mut self, before: &Self) -> Self {
        self.by_number.clear();
        for (index, finding) in self.findings.iter_mut().enumerate() {
            finding.number = before.counterpart(finding).map_or(0, |old| old.number);
            self.by_number.insert(finding.number, index);
        }
        self
    }

    /// The finding that had this number in the first draft, unless it is gone.
    pub(super) fn finding(&self, number: usize) -> Option<&Finding> {
        self.by_number.get(&number).map(|&index| &self.findings[index])
    }

    /// Applies all these edits to the draft, and checks the result.
    pub(super) fn with<'a>(&self, all: impl IntoIterator<Item = &'a Edits>) -> Result<Self> {
        let mut edits = Edits::default();
        all.into_iter().for_each(|more| edits.append(more));
        Self::of(self.draft.with(&edits)?, self.rooms.plan().gap)
    }

    /// Finds a finding of another draft again in this draft: the nearest one of the same kind, on
    /// the same floor and hardly moved. `None` if this draft has no such finding.
    pub(super) fn counterpart(&self, other: &Finding) -> Option<&Finding> {
        let pixels = if other.kind == FindingKind::Leak { LEAK_DRIFT } else { DOOR_DRIFT };
        let drift = pixels * self.rooms.plan().gauge().pixel;
        let apart = |own: &Finding| own.at.distance(other.at);
        let near = self.tree.meeting(Bounds::around([other.at]).grown(drift));
        near.into_iter()
            .map(|index| &self.findings[index])
            .filter(|own| (own.kind, own.floor) == (other.kind, other.floor) && apart(own) <= drift)
            .min_by(|a, b| apart(a).total_cmp(&apart(b)))
    }

    /// The reason not to accept the `next` draft as a fix of these findings, if there is one.
    pub(super) fn objection(
        &self,
        next: &Self,
        fixed: &[&Finding],
        choice: Choice,
    ) -> Option<Obstacle> {
        let numbers: HashSet<_> = fixed.iter().map(|finding| finding.number).collect();
        // Once its fellows are walled up on request, the last slit of a row looks like a slip.
        let walls_up_a_slit = fixed.iter().any(|finding| finding.doubt == Some(Doubt::Slit));
        let mut found_again = HashSet::new();
        for finding in &next.findings {
            let old = self.counterpart(finding).filter(|old| found_again.insert(old.number));
            let Some(old) = old else { return Some(Obstacle::CausesFinding) };
            if numbers.contains(&old.number) {
                return Some(Obstacle::StillThere);
            }
            if finding.severity < old.severity && !walls_up_a_slit {
                return Some(Obstacle::WorsensWarning);
            }
        }
        if !self.keeps_its_rooms(next, fixed) {
            return Some(Obstacle::ChangesRooms);
        }
        (choice == Choice::Unattended && self.cuts_off_rooms(next)).then_some(Obstacle::OnlyWayIn)
    }

    fn keeps_its_rooms(&self, next: &Self, fixed: &[&Finding]) -> bool {
        let [(rooms_before, doors_before), (rooms_after, doors_after)] =
            [self, next].map(|Self { rooms, .. }| {
                (rooms.iter().filter(|room| !room.is_bare()).count(), rooms.door_count())
            });
        // Closing a leak that was wider than the gap rightly splits a room, and cutting the wall
        // from under a tail makes a door of it. So counts may rise.
        let adds = |one: &&Finding| one.closed == Some(false) || one.doubt == Some(Doubt::Tail);
        if fixed.iter().any(adds) {
            rooms_before <= rooms_after && doors_before <= doors_after
        } else {
            rooms_before == rooms_after && doors_before == doors_after
        }
    }

    /// Whether the `next` draft has a group of unreachable rooms that holds none of this draft's.
    fn cuts_off_rooms(&self, next: &Self) -> bool {
        let known: HashSet<_> = self
            .unreachable
            .iter()
            .filter_map(|old| next.rooms.room_at(Place::at(old.at).ok()?.on(old.floor)))
            .map(Room::id)
            .collect();
        next.unreachable.iter().any(|group| !group.rooms.iter().any(|room| known.contains(room)))
    }
}
