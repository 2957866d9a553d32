//! Stairs and lifts that lead straight up or down: Foundry's `changeLevel`, and the Levels
//! module's.

use super::builder::Builder;
use super::directory::Site;
use super::pad::Pad;
use super::targets::{has_multilevel_flag, is_set};
use crate::formats::foundry::floors::Floors;
use crate::formats::foundry::heights::{Heights, height};
use crate::formats::foundry::placeable::Placeable;
use crate::formats::foundry::region::Region;
use crate::formats::in_module::Unfollowed;
use crate::plan::{FloorId, LinkKind, PlanLink};

/// The behaviors of Foundry itself that take no token anywhere.
const STATIONARY: [&str; 8] = [
    "adjustDarknessLevel",
    "applyActiveEffect",
    "defineSurface",
    "displayScrollingText",
    "modifyMovementCost",
    "pauseGame",
    "suppressWeather",
    "toggleBehavior",
];

/// What a region or a drawing of the Levels module does.
#[derive(Clone, Copy)]
enum Mode<'a> {
    Stairs,
    Down,
    Up,
    /// It holds the stops, as in `0,Hall|10,Loft`.
    Lift(&'a str),
}

/// Links from each of some floors to each of some others.
struct Flight {
    kind: LinkKind,
    from: Vec<FloorId>,
    to: Vec<FloorId>,
}

/// Adds the stairs and lifts of a pad, and notes whatever else on it might move a token.
pub(super) fn add(builder: &mut Builder<'_>, site: Site<'_>) {
    let floors = builder.pads.floors;
    match site.pad {
        Pad::Region(region) => {
            for (kind, settings) in region.behaviors() {
                let script = settings["source"].as_str().filter(|_| kind == "executeScript");
                if kind == "changeLevel" {
                    add_flight(builder, site, &change_level(region, floors));
                } else if let Some(mode) = script.and_then(mode_of_script) {
                    add_flight(builder, site, &levels_flight(mode, region.heights(), true, floors));
                } else if kind != "teleportToken" && !STATIONARY.contains(&kind) {
                    builder.note(Unfollowed::Computed);
                }
            }
        }
        Pad::Drawing(drawing) => {
            if let Some(mode) = mode_of_drawing(drawing) {
                // Levels gives a drawing's top as 1 below the floor that it leads to: stairs from
                // the floor at 0 to the floor at 10 have the range 0 to 9.
                let Heights { bottom, top } = drawing.heights();
                let heights = Heights { bottom, top: top.map(|top| top + 1.0) };
                add_flight(builder, site, &levels_flight(mode, heights, false, floors));
            }
            // Multilevel Tokens moves a token between such drawings where tokens mark the stairs.
            if has_multilevel_flag(drawing, "level") {
                builder.note(Unfollowed::Computed);
            }
        }
        _ => {}
    }
}

/// The region can be entered only from floors within its elevation, so stairs to any other floor
/// are one-way.
fn change_level(region: &Region, floors: &Floors) -> Flight {
    let to = floors.of_shape(&region.levels.0, Heights::default());
    let from = to.iter().copied().filter(|&floor| region.holds(floors.z(floor))).collect();
    Flight { kind: LinkKind::Stairs, from, to }
}

/// Reads a call such as `CONFIG.Levels.handlers.RegionHandler.stair(region, event)`.
fn mode_of_script(source: &str) -> Option<Mode<'_>> {
    let call = first_call(source)?;
    let (name, arguments) = call.split_once('(')?;
    match name.trim() {
        "stair" => Some(Mode::Stairs),
        "stairDown" => Some(Mode::Down),
        "stairUp" => Some(Mode::Up),
        "elevator" => {
            let third = arguments.splitn(3, ',').nth(2)?.trim_start();
            let quote = third.chars().next().filter(|quote| "\"'`".contains(*quote))?;
            let mut quotes = third.match_indices(quote).skip(1);
            let (end, _) = quotes.find(|&(at, _)| !third[..at].ends_with('\\'))?;
            Some(Mode::Lift(&third[1..end]))
        }
        _ => None,
    }
}

/// What follows the first `RegionHandler.` of a script that is not in a comment.
fn first_call(source: &str) -> Option<&str> {
    let mut rest = source.chars();
    loop {
        let text = rest.as_str();
        if let Some(call) = text.strip_prefix("RegionHandler.") {
            return Some(call);
        } else if text.starts_with("//") {
            rest = text.split_once('\n')?.1.chars();
        } else if text.starts_with("/*") {
            rest = text.split_once("*/")?.1.chars();
        } else {
            rest.next()?;
        }
    }
}

fn mode_of_drawing(drawing: &Placeable) -> Option<Mode<'_>> {
    let flags = &drawing.flags["levels"];
    if is_set(&flags["stairLocked"]) {
        return None;
    }
    match height(&flags["drawingMode"])? as i64 {
        2 => Some(Mode::Stairs),
        21 => Some(Mode::Down),
        22 => Some(Mode::Up),
        3 => Some(Mode::Lift(flags["elevatorFloors"].as_str().unwrap_or_default())),
        _ => None,
    }
}

/// One-way stairs are entered only from their far end, unless they are a region: that
/// `spans_floors`, and is entered from any floor on the way.
fn levels_flight(mode: Mode<'_>, heights: Heights, spans_floors: bool, floors: &Floors) -> Flight {
    let [bottom, top] =
        [heights.bottom, heights.top].map(|z| Vec::from_iter(z.and_then(|z| floors.holding(z))));
    let within = floors.where_height(|z| heights.contains_inclusive(z));
    let (from, to) = match mode {
        Mode::Stairs => ([&bottom[..], &top].concat(), [bottom, top].concat()),
        Mode::Down => (if spans_floors { within } else { top }, bottom),
        Mode::Up => (if spans_floors { within } else { bottom }, top),
        Mode::Lift(stops) => {
            let stop = |stop: &str| floors.holding(height(&stop.split(',').next()?.into())?);
            let stops: Vec<_> = stops.split('|').filter_map(stop).collect();
            let all = floors.where_height(|_| true).into_iter();
            let to = all.filter(|floor| stops.contains(floor)).collect();
            return Flight { kind: LinkKind::Lift, from: within, to };
        }
    };
    Flight { kind: LinkKind::Stairs, from, to }
}

/// Two floors that lead to each other get one link, which can be taken both ways.
fn add_flight(builder: &mut Builder<'_>, site: Site<'_>, flight: &Flight) {
    let Flight { kind, from: starts, to: ends } = flight;
    let mut pairs = Vec::new();
    for &from in starts {
        let is_an_end = ends.contains(&from);
        for &to in ends.iter().filter(|&&to| to != from) {
            let is_one_way = !(is_an_end && starts.contains(&to));
            if is_one_way || from < to {
                pairs.push(([from, to], is_one_way));
            }
        }
        if !builder.has_room_for(pairs.len()) {
            return;
        }
    }
    if pairs.is_empty() {
        return builder.note(Unfollowed::ToNowhere);
    }
    let spots = builder.spots(site.index, site.pad);
    if !builder.has_room_for(spots.len() * pairs.len()) {
        return;
    }
    for spot in spots {
        for &(floors, is_one_way) in &pairs {
            let ends = floors.map(|floor| spot.on(floor));
            builder.add(PlanLink {
                kind: *kind,
                name: site.pad.name(),
                ends,
                is_one_way,
                length: None,
            });
        }
    }
}
