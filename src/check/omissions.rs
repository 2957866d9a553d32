//! The spaces, doors and stairs of a model that are left out.

use super::finding::{Finding, FindingKind};
use super::names::quoted;
use crate::base::sort::CompactSort;
use crate::plan::{Omission, Subject};
use crate::rooms::Rooms;

/// The doors come first.
pub(super) fn find(rooms: &Rooms) -> Vec<Finding> {
    let plan = rooms.plan();
    let finding = |&Omission { record, ref subject, ref name, ref cause, floor, at }: &Omission| {
        let (kind, noun, effect) = match subject {
            Subject::Space(_) => (FindingKind::LeftOut, "space", "is left out"),
            Subject::Door => (FindingKind::StrayDoor, "door", "joins nothing"),
            Subject::Stair => (FindingKind::LeftOut, "stair", "joins nothing"),
        };
        let element = match name {
            Some(name) => format!("The {noun} {}", quoted(name)),
            None => format!("A {noun}"),
        };
        let message = format!("{element} {cause}, so it {effect}.");
        let walls = Vec::from_iter(plan.source.records.name(record));
        Finding { walls, ..Finding::new(kind, at, floor, message, Vec::new()) }
    };
    let mut findings: Vec<_> = plan.building.omissions.iter().map(finding).collect();
    findings.compact_sort_by_key(|finding| finding.kind == FindingKind::LeftOut);
    findings
}
