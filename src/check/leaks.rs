//! Turns the leaks of each floor into findings: drops the harmless ones, and sets each severity.

use std::sync::LazyLock;

use super::artefacts::{is_mesh_artefact, is_outline_artefact, lies_on};
use super::finding::{Doubt, Evidence, Finding, FindingKind, Severity};
use super::frame::{Frame, rooms_in_use};
use super::names::{called, open_ground, quoted, records, room_ids};
use super::shapes::{is_at_a_cross, is_baffle};
use super::slits;
use crate::base::error::Result;
use crate::base::parallel;
use crate::base::sort::CompactSort;
use crate::floor::{Leak, Space};
use crate::plan::{FloorId, Gauge, Plan, Role, Segment, Sight};
use crate::rooms::Rooms;

/// The width, in cells, from which a leak is only a warning. An opening that wide is most often a
/// passage that was left on purpose beside a gate or a screen.
const WIDEST_SLIP: f64 = 1.0 / 3.0;

/// A segment within this many pixels of the line across a leak touches the leak.
const TOUCHING: f64 = 0.01;

/// Fewer leaks than this are not worth a second thread.
const LEAKS_PER_BATCH: usize = 2000;

/// What a leak of the mesh turns out to be, in the map as drawn.
enum Verdict {
    Artefact,
    Harmless,
    /// A finding, with the segments that touch it.
    Real(Vec<Segment>),
}

/// The leaks of all floors, the widest first, and the number of harmless gaps.
pub(super) fn find(rooms: &Rooms) -> Result<(Vec<Finding>, usize)> {
    let plan = rooms.plan();
    let gauge = plan.gauge();
    let reach = TOUCHING * gauge.pixel;
    let widest_slip = widest_slip(plan, gauge);
    let in_use = LazyLock::new(|| rooms_in_use(rooms));
    let mut labels = vec![Vec::new(); rooms.floors().len()];
    for label in &plan.places.labels {
        labels[label.floor.index()].push(label);
    }
    let mut findings = Vec::new();
    let mut all_harmless = 0;
    for (floor, labels) in rooms.floors().zip(labels) {
        let built = rooms.areas().floor(floor);
        let drawn = &plan.geometry.floors[floor.index()];
        let (found, harmless) = built.leaks(&labels)?;
        all_harmless += harmless;
        if found.is_empty() {
            continue;
        }
        let finder = built.finder(&drawn.segments);
        let frame = Frame::of(rooms, floor);
        let verdict = |leak: &Leak<'_>| {
            let touching = finder.near(leak.ends, reach);
            if is_mesh_artefact(&finder, &touching)
                || is_outline_artefact(plan, gauge, leak, &touching)
                || touching.iter().any(|segment| lies_on(leak.ends, segment, plan, reach))
            {
                Verdict::Artefact
            } else if (leak.is_closed && is_baffle(plan, &finder, leak))
                || frame.as_ref().is_some_and(|frame| frame.excuses(leak, &touching, &in_use))
            {
                Verdict::Harmless
            } else {
                Verdict::Real(touching)
            }
        };
        let verdicts: Vec<_> = parallel::map_in_batches(&found, LEAKS_PER_BATCH, verdict).collect();
        let mut leaks = Vec::new();
        for (leak, verdict) in found.into_iter().zip(verdicts) {
            match verdict {
                Verdict::Artefact => {}
                Verdict::Harmless => all_harmless += 1,
                Verdict::Real(touching) => leaks.push((leak, touching)),
            }
        }
        let curtains = built.finder(&drawn.curtains);
        let leaks: Vec<_> = leaks.iter().zip(slits::find(&leaks, built, plan)).collect();
        let graded =
            |&((leak, touching), looks_like_a_slit): &(&(Leak<'_>, Vec<Segment>), bool)| {
                let is_opaque =
                    touching.iter().all(|wall| blocks_sight_and_movement(plan, wall.role));
                // A closed leak that is a baffle has been dropped already.
                let is_suspect = is_a_slip(leak, gauge, widest_slip)
                    && is_opaque
                    && (leak.is_closed || !is_baffle(plan, &finder, leak))
                    && !is_at_a_cross(plan, &finder, leak, touching)
                    && curtains.near(leak.ends, reach).is_empty();
                let is_slit = is_suspect && looks_like_a_slit;
                let is_error = is_suspect && !is_slit;
                Finding {
                    severity: if is_error { Severity::Error } else { Severity::Warning },
                    doubt: is_slit.then_some(Doubt::Slit),
                    walls: records(plan, touching.iter().map(|segment| segment.role)),
                    evidence: Evidence { line: Some(leak.ends), segments: touching.clone() },
                    ..finding(rooms, floor, leak, effect(plan, gauge, leak, is_opaque, is_slit))
                }
            };
        findings.extend(parallel::map_in_batches(&leaks, LEAKS_PER_BATCH, graded));
    }
    findings.compact_sort_by(|a, b| b.width.unwrap_or(0.0).total_cmp(&a.width.unwrap_or(0.0)));
    Ok((findings, all_harmless))
}

/// Where the size of a cell is a guess, short doors show that the true cell is smaller, and that a
/// gap of a third of ours may be a passage.
fn widest_slip(plan: &Plan, gauge: Gauge) -> f64 {
    let door = if plan.units.is_cell_assumed { plan.door_length() } else { None };
    WIDEST_SLIP * door.map_or(gauge.cell, |door| door.min(gauge.cell))
}

/// Whether a leak looks like a slip of the mouse: a wall or a door stops short by more than
/// rounding to a pixel can explain, but by less than a passage would need.
fn is_a_slip(leak: &Leak<'_>, gauge: Gauge, widest: f64) -> bool {
    leak.has_loose_end && !gauge.is_hairline(leak.width) && leak.width < widest
}

/// Whether a segment blocks sight, and is not a one-way wall. A leak beside anything else, such as
/// a window or a railing, reveals nothing that was hidden.
fn blocks_sight_and_movement(plan: &Plan, role: Role) -> bool {
    plan.sight(role) == Sight::Opaque && !matches!(role, Role::OneWay(_))
}

/// What one would notice of a leak.
#[derive(Clone, Copy)]
enum Effect {
    JoinsRooms,
    MayBeSlit,
    ShowsThrough,
    MayShowThrough,
    MayLetTokensThrough,
    /// The map is not for play, so there is nothing to notice.
    CountsAsClosed,
}

fn effect(plan: &Plan, gauge: Gauge, leak: &Leak<'_>, is_opaque: bool, is_slit: bool) -> Effect {
    if is_slit {
        Effect::MayBeSlit
    } else if !leak.is_closed {
        Effect::JoinsRooms
    } else if !plan.units.is_tabletop() {
        Effect::CountsAsClosed
    } else if !is_opaque {
        Effect::MayLetTokensThrough
    } else if gauge.is_hairline(leak.width) {
        Effect::MayShowThrough
    } else {
        Effect::ShowsThrough
    }
}

fn finding(rooms: &Rooms, floor: FloorId, leak: &Leak<'_>, effect: Effect) -> Finding {
    let size = rooms.plan().measured(leak.width);
    let sides = leak.spaces.map(|space| rooms.areas().of(floor, space.within));
    let part_of_a_room = |space: Space<'_>| match space.name {
        _ if space.is_unbounded => open_ground(rooms, floor),
        Some(name) => quoted(name),
        None => "an enclosed space".to_owned(),
    };
    let [a, b] = if sides[0] == sides[1] {
        leak.spaces.map(part_of_a_room)
    } else {
        sides.map(|side| called(rooms, side))
    };
    let pair = if a == b { "two spaces".to_owned() } else { format!("{a} and {b}") };
    let gap = format!("gap of {size} between {pair}");
    let message = match effect {
        Effect::JoinsRooms => {
            format!("A gap of {size} joins {pair} into one room, with no door to pass.")
        }
        Effect::MayBeSlit if !leak.is_closed => {
            format!(
                "A {gap} has others like it, and may be an arrow slit or a window, but routes pass it."
            )
        }
        Effect::MayBeSlit => {
            format!("A {gap} has others like it, and may be an arrow slit or a window.")
        }
        Effect::ShowsThrough => format!("Players can see through a {gap}."),
        Effect::MayShowThrough => format!("A thin ray of light may get through a {gap}."),
        Effect::MayLetTokensThrough => format!("A token may slip through a {gap}."),
        Effect::CountsAsClosed => format!("A {gap} is so narrow that it counts as closed."),
    };
    let finding = Finding::new(FindingKind::Leak, leak.at, floor, message, room_ids(rooms, sides));
    Finding { width: Some(leak.width), closed: Some(leak.is_closed), ..finding }
}
