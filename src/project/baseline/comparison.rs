//! Matches the findings of a map with those that a baseline has for it.

use std::collections::{HashMap, HashSet};

use super::saved::{Baseline, KnownMap, SavedFinding};
use crate::base::sort::CompactSort;
use crate::check::{BaselineTally, Finding, FindingKind, Severity};
use crate::geometry::{Bounds, Vector};
use crate::plan::Place;
use crate::rooms::Rooms;

/// What a baseline knew of one map's findings.
#[derive(Default)]
pub(in crate::project) struct Comparison {
    /// The index of the map in the baseline.
    map: Option<usize>,
    /// The indices of that map's findings that were found again.
    found: Vec<usize>,
    hidden: usize,
}

impl Baseline {
    /// Removes the findings that the baseline's `map` has, unless they have grown into errors. Of
    /// the rest, only those that `is_wanted` are kept.
    pub(in crate::project) fn remove_known(
        &self,
        map: Option<usize>,
        findings: &mut Vec<Finding>,
        rooms: &Rooms,
        is_wanted: &dyn Fn(&Finding) -> bool,
    ) -> Comparison {
        let Some((maps, index)) = self.0.as_ref().zip(map) else {
            findings.retain(is_wanted);
            return Comparison::default();
        };
        let known = &maps[index];
        let matches = matches(known, findings, rooms);
        let mut saved = matches.iter().map(|index| Some(&known.findings[(*index)?].0));
        let mut hidden = 0;
        findings.retain(|finding| {
            let is_known = saved.next().flatten().is_some_and(|saved| !has_grown(saved, finding));
            hidden += usize::from(is_known && is_wanted(finding));
            is_wanted(finding) && !is_known
        });
        Comparison { map, found: matches.into_iter().flatten().collect(), hidden }
    }

    /// Sums up a check, or gives `None` if there is no baseline. If the check `is_of_all_maps`, the
    /// findings of maps that are no longer there are gone too.
    pub(in crate::project) fn tally(
        &self,
        comparisons: &[Comparison],
        is_of_all_maps: bool,
    ) -> Option<BaselineTally> {
        let checked: HashSet<_> = comparisons.iter().filter_map(|one| one.map).collect();
        let mut times_found = HashMap::<_, usize>::new();
        for Comparison { map, found, .. } in comparisons {
            for &finding in found {
                *times_found.entry((*map, finding)).or_default() += 1;
            }
        }
        let mut gone = 0;
        for (map, known) in self.0.as_ref()?.iter().enumerate() {
            if is_of_all_maps || checked.contains(&map) {
                for (finding, (_, copies)) in known.findings.iter().enumerate() {
                    let found = times_found.get(&(Some(map), finding)).copied().unwrap_or(0);
                    gone += copies.saturating_sub(found);
                }
            }
        }
        Some(BaselineTally { hidden: comparisons.iter().map(|one| one.hidden).sum(), gone })
    }
}

fn has_grown(saved: &SavedFinding, finding: &Finding) -> bool {
    finding.severity == Severity::Error
        && saved.severity.as_deref() == Some(Severity::Warning.name())
}

/// For each finding, the index of the known finding that it is. The nearest pairs are matched
/// first.
fn matches(known: &KnownMap, findings: &[Finding], rooms: &Rooms) -> Vec<Option<usize>> {
    let plan = rooms.plan();
    let reach = plan.gap / plan.units.scale.x.min(plan.units.scale.y);
    let is_alike = |saved: &SavedFinding, finding: &Finding| {
        saved.kind == finding.kind.name()
            && (saved.floor.is_none() || saved.floor.as_deref() == rooms.floor_name(finding.floor))
    };
    let mut pairs = Vec::new();
    for (index, finding) in findings.iter().enumerate() {
        for candidate in known.tree.meeting(Bounds::around([finding.at]).grown(reach)) {
            let (saved, _) = &known.findings[candidate];
            if is_alike(saved, finding) && rooms.are_near(saved.at(), finding.at) {
                let distance = saved.at().distance(finding.at);
                pairs.push((distance, has_grown(saved, finding), index, candidate));
            }
        }
    }
    pairs.compact_sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

    let mut matches = vec![None; findings.len()];
    let mut times_used = HashMap::<usize, usize>::new();
    let mut offer = |matched: &mut Option<usize>, candidate: usize| {
        let used = times_used.entry(candidate).or_default();
        if matched.is_none() && *used < known.findings[candidate].1 {
            *used += 1;
            *matched = Some(candidate);
        }
    };
    for (_, _, index, candidate) in pairs {
        offer(&mut matches[index], candidate);
    }

    // The point of a group of unreachable rooms moves whenever one of them changes shape. So a
    // group also matches a known one whose point lies in any of its rooms.
    let mut group_of = HashMap::new();
    for (index, finding) in findings.iter().enumerate() {
        if finding.kind == FindingKind::Unreachable && matches[index].is_none() {
            group_of.extend(finding.rooms.iter().map(|&room| (room, index)));
        }
    }
    if group_of.is_empty() {
        return matches;
    }
    for (candidate, (saved, _)) in known.findings.iter().enumerate() {
        if saved.kind != FindingKind::Unreachable.name() {
            continue;
        }
        let is_its_floor =
            |&floor: &_| saved.floor.is_none() || saved.floor.as_deref() == rooms.floor_name(floor);
        for floor in rooms.floors().filter(is_its_floor) {
            let room = Place::at(saved.at()).ok().and_then(|place| rooms.room_at(place.on(floor)));
            if let Some(&index) = room.and_then(|room| group_of.get(&room.id())) {
                offer(&mut matches[index], candidate);
            }
        }
    }
    matches
}
