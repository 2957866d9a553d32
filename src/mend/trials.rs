//! Tries mends, and keeps only those that a fresh check of the new text bears out.
//!
//! All are tried at once. Where that fails the batch is halved, so one bad mend among n costs
//! O(log n) checks.

use std::collections::VecDeque;

use super::remedies::Remedies;
use super::survey::Survey;
use crate::audit::{Finding, FindingKind};
use crate::error::Result;
use crate::formats::Edits;
use crate::plan::Plan;
use crate::words::clipped;

/// How many times over the leaks that a mend opens are closed in their turn.
const FOLLOW_UPS: usize = 3;

pub(super) struct Trials {
    pub(super) survey: Survey,
    pending: VecDeque<Finding>,
    pub(super) changes: Vec<String>,
    pub(super) left_out: Vec<String>,
}

impl Trials {
    pub(super) fn run(survey: Survey, findings: &[Finding]) -> Result<Self> {
        let pending = findings.iter().cloned().collect();
        let mut trials = Self { survey, pending, changes: Vec::new(), left_out: Vec::new() };
        let mut size = findings.len();
        while !trials.pending.is_empty() {
            size = size.clamp(1, trials.pending.len());
            size = match trials.attempt(size)? {
                Ok(()) => 2 * size,
                Err(_) if size > 1 => size / 2,
                Err(cause) => {
                    let plan = &trials.survey.rooms.areas.plan;
                    trials.left_out.extend(
                        trials
                            .pending
                            .pop_front()
                            .map(|finding| format!("{}: {cause}", title(plan, &finding))),
                    );
                    1
                }
            };
        }
        Ok(trials)
    }

    /// Mends the first so many findings, or says why not. One that is alone gets all its remedies.
    fn attempt(&mut self, count: usize) -> Result<Result<(), &'static str>> {
        let (survey, plan) = (&self.survey, &self.survey.rooms.areas.plan);
        let remedies = Remedies::new(plan, survey.draft.format);
        // An earlier mend may have got rid of one.
        let (asked, found): (Vec<_>, Vec<_>) = self
            .pending
            .iter()
            .take(count)
            .filter_map(|asked| Some((asked, survey.same_as(asked)?)))
            .unzip();
        let choices: Vec<_> = found.iter().map(|finding| remedies.of(finding)).collect();
        let tries = if let [only] = &choices[..] { only.len() } else { 1 };
        let mut cause = "no wall of the file is there to be mended";
        for choice in 0..tries {
            let Some(each) = choices.iter().map(|all| all.get(choice)).collect::<Option<Vec<_>>>()
            else {
                break;
            };
            let mut next = survey.with(each.iter().copied())?;
            let mut steps: Vec<_> = each.iter().map(|edits| told(plan, edits)).collect();
            if let [steps] = &mut steps[..] {
                next = close_fresh_leaks(survey, next, steps)?;
            }
            if let Some(objection) = survey.objection(&next, &found) {
                cause = objection;
                continue;
            }
            self.changes.extend(
                asked.iter().zip(steps).map(|(asked, steps)| {
                    format!("{}: {}", title(plan, asked), steps.join(", and "))
                }),
            );
            let uncovered = next.errors().filter(|leak| survey.same_as(leak).is_none());
            let uncovered: Vec<_> =
                uncovered.map(|leak| Finding { number: 0, ..leak.clone() }).collect();
            self.pending.drain(..count);
            self.pending.extend(uncovered);
            self.survey = next;
            return Ok(Ok(()));
        }
        Ok(Err(cause))
    }
}

/// A cut may leave another wall short, or tilt a wall off one. Closing those is part of the mend.
fn close_fresh_leaks(
    before: &Survey,
    mut after: Survey,
    steps: &mut Vec<String>,
) -> Result<Survey> {
    for _ in 0..FOLLOW_UPS {
        let plan = &after.rooms.areas.plan;
        let remedies = Remedies::new(plan, after.draft.format);
        let fresh = after
            .findings
            .iter()
            .filter(|found| found.kind == FindingKind::Leak && before.lacks(found));
        // The last remedy is the one that tilts nothing.
        let edits: Vec<_> = fresh.filter_map(|leak| remedies.of(leak).pop()).collect();
        if edits.is_empty() {
            break;
        }
        steps.extend(edits.iter().flat_map(|edits| told(plan, edits)));
        after = after.with(&edits)?;
    }
    Ok(after)
}

/// A leak that only came to light when another was closed has no number.
pub(super) fn title(plan: &Plan, finding: &Finding) -> String {
    let (kind, at) = (finding.kind.name(), plan.spelled(finding.at, finding.floor));
    match (finding.number, finding.kind) {
        (0, FindingKind::Leak) => format!("a further leak at {at}"),
        (number, _) => format!("{number}. {kind} at {at}"),
    }
}

fn told(plan: &Plan, edits: &Edits) -> Vec<String> {
    let cuts = edits.cuts.iter().map(|cut| {
        let wall = clipped(&plan.records.name(cut.wall).unwrap_or_default(), 40);
        match cut.ends {
            [from, to] if from == to => format!("split {wall} at {from}"),
            [from, to] => format!("cut {wall} from {from} to {to}"),
        }
    });
    let additions = edits
        .additions
        .iter()
        .map(|new| format!("added a wall from {} to {}", new.ends[0], new.ends[1]));
    cuts.chain(additions).collect()
}
