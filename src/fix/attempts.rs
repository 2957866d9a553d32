//! Tries fixes, and keeps only those that a fresh check of the new text confirms.
//!
//! All the findings are tried in one batch. A batch that fails is halved, and one that succeeds is
//! doubled, so one bad fix among n costs O(log n) checks.

use std::collections::{HashSet, VecDeque};

use super::change::{Edit, Fix, Obstacle};
use super::checked_draft::{CheckedDraft, Choice};
use super::remedies::Remedies;
use crate::base::error::Result;
use crate::check::{Doubt, Finding, FindingKind, Severity};
use crate::formats::Edits;
use crate::geometry::Vector;

/// A fix may cause a new leak, and closing that leak may cause another. At most this many rounds of
/// new leaks are closed.
const FOLLOW_UPS: usize = 3;

pub(super) struct Attempts {
    /// The map with the fixes that have been kept so far.
    pub(super) current: CheckedDraft,
    pub(super) fixes: Vec<Fix>,
    choice: Choice,
}

/// A finding to fix, as the caller has it, and its number in the drafts.
#[derive(Clone, Copy)]
struct Task<'a> {
    asked: &'a Finding,
    number: usize,
}

impl Attempts {
    pub(super) fn run(
        original: CheckedDraft,
        findings: &[Finding],
        choice: Choice,
    ) -> Result<Self> {
        let task = |asked| Some(Task { asked, number: original.counterpart(asked)?.number });
        let mut pending: Vec<_> = findings.iter().filter_map(task).collect();
        let mut attempts = Self { current: original, fixes: Vec::new(), choice };
        // A later fix may clear the way for one that failed, so those are tried until none
        // succeeds.
        loop {
            let failed = attempts.round(&pending)?;
            if failed.len() == pending.len() {
                let plan = attempts.current.rooms.plan();
                for (task, obstacle) in failed {
                    attempts.fixes.push(Fix::left_out(plan, task.asked, obstacle));
                }
                return Ok(attempts);
            }
            pending = failed.into_iter().map(|(task, _)| task).collect();
        }
    }

    /// Tries to fix each finding, and gives those that are left.
    fn round<'a>(&mut self, tasks: &[Task<'a>]) -> Result<Vec<(Task<'a>, Obstacle)>> {
        let mut failed = Vec::new();
        let mut plain = Vec::new();
        for &task in tasks {
            match self.doubt(task) {
                Some(doubt) => failed.push((task, Obstacle::of_doubt(doubt))),
                None => plain.push(task),
            }
        }
        let mut rest = &plain[..];
        let mut size = rest.len();
        while !rest.is_empty() {
            size = size.clamp(1, rest.len());
            if size == 1 {
                if let Some(obstacle) = self.fix_one(rest[0])? {
                    failed.push((rest[0], obstacle));
                }
            } else if !self.fix_together(&rest[..size])? {
                size /= 2;
                continue;
            }
            rest = &rest[size..];
            size *= 2;
        }
        Ok(failed)
    }

    /// Why a finding must wait to be picked. Other fixes may lift the doubt from an error, as when
    /// closing a leak puts a blocked door between two rooms. A warning keeps its doubt.
    fn doubt(&self, task: Task<'_>) -> Option<Doubt> {
        let now =
            self.current.finding(task.number).filter(|_| self.choice == Choice::Unattended)?;
        now.doubt.or(task.asked.doubt.filter(|_| now.severity == Severity::Warning))
    }

    /// Fixes all these findings, each by its best remedy, or else changes nothing.
    fn fix_together(&mut self, batch: &[Task<'_>]) -> Result<bool> {
        let current = &self.current;
        let plan = current.rooms.plan();
        // An earlier fix may have got rid of some of the findings.
        let (asked, found): (Vec<&Finding>, Vec<_>) = batch
            .iter()
            .filter_map(|task| Some((task.asked, current.finding(task.number)?)))
            .unzip();
        let remedies = remedies_in(current);
        let best = found.iter().map(|finding| remedies.of(finding).into_iter().next());
        let Some(chosen) = best.collect::<Option<Vec<_>>>().filter(|all| are_independent(all))
        else {
            return Ok(false);
        };
        let next = current.with(&chosen)?;
        if current.objection(&next, &found, self.choice).is_some() {
            return Ok(false);
        }
        for (asked, edits) in asked.into_iter().zip(&chosen) {
            self.fixes.push(Fix::made(plan, asked, Edit::all_of(plan, edits)));
        }
        self.current = next.succeeding(current);
        Ok(true)
    }

    /// Fixes a finding by the first of its remedies that does no harm, or else gives the obstacle.
    /// A remedy that causes new leaks, which must be closed in turn, is the last resort.
    fn fix_one(&mut self, Task { asked, number }: Task<'_>) -> Result<Option<Obstacle>> {
        let current = &self.current;
        let plan = current.rooms.plan();
        let Some(found) = current.finding(number) else { return Ok(None) };
        let mut obstacle = Obstacle::NoWall;
        let mut untried: VecDeque<_> =
            remedies_in(current).of(found).into_iter().map(|edits| (edits, false)).collect();
        while let Some((edits, follows_up)) = untried.pop_front() {
            let mut next = current.with([&edits])?;
            let mut done = Edit::all_of(plan, &edits);
            if follows_up {
                next = close_new_leaks(current, next, &mut done)?;
            }
            match current.objection(&next, &[found], self.choice) {
                None => {
                    self.fixes.push(Fix::made(plan, asked, done));
                    self.current = next.succeeding(current);
                    return Ok(None);
                }
                // The leak is closed, so any other remedy would cut the same rooms off.
                Some(Obstacle::OnlyWayIn) => return Ok(Some(Obstacle::OnlyWayIn)),
                Some(objection) => obstacle = objection,
            }
            if obstacle == Obstacle::CausesFinding && !follows_up {
                untried.push_back((edits, true));
            }
        }
        Ok(Some(obstacle))
    }
}

fn remedies_in(checked: &CheckedDraft) -> Remedies<'_> {
    Remedies::new(checked.rooms.plan(), checked.draft.has_whole_pixels())
}

/// Whether these remedies can be applied together. They cannot if two of them move the same end, or
/// if one moves an end that another joins a wall to.
fn are_independent(remedies: &[Edits]) -> bool {
    let mut moved = HashSet::new();
    let mut ends = remedies.iter().filter_map(|edits| edits.moves.first());
    let mut relied_on = remedies.iter().flat_map(|edits| {
        let landings = edits.moves.iter().map(|shift| shift.to);
        landings.chain(edits.additions.iter().flat_map(|new| new.ends))
    });
    ends.all(|shift| moved.insert(shift.from.bits()))
        && !relied_on.any(|end| moved.contains(&end.bits()))
}

/// Closes the leaks that a fix has caused: a cut may leave another wall's end loose, and a wall
/// that is tilted may leave an end that it touched. This is part of the same fix, so the edits are
/// added to `done`. A leak that may be meant is not closed.
fn close_new_leaks(
    before: &CheckedDraft,
    mut after: CheckedDraft,
    done: &mut Vec<Edit>,
) -> Result<CheckedDraft> {
    let is_new_slip = |found: &&Finding| {
        found.kind == FindingKind::Leak
            && before.counterpart(found).is_none()
            && found.doubt.is_none()
            && (found.severity == Severity::Error || found.closed == Some(true))
    };
    for _ in 0..FOLLOW_UPS {
        let plan = after.rooms.plan();
        let remedies = remedies_in(&after);
        // The last remedy is the one that tilts no wall.
        let new_slips = after.findings.iter().filter(is_new_slip);
        let edits: Vec<_> = new_slips.filter_map(|leak| remedies.of(leak).pop()).collect();
        if edits.is_empty() {
            break;
        }
        done.extend(edits.iter().flat_map(|edits| Edit::all_of(plan, edits)));
        after = after.with(&edits)?;
    }
    Ok(after)
}
