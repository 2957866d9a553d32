//! Places and floors as a user types them.

use std::collections::HashSet;

use super::areas::Areas;
use crate::base::error::{Error, Result};
use crate::base::select::folded;
use crate::base::sort::CompactSort;
use crate::base::words::{clipped, listed};
use crate::geometry::Point;
use crate::graph::AreaId;
use crate::plan::{FloorId, Label, Place, Plan};

/// How many characters of a name a message quotes.
const QUOTED: usize = 60;

pub(super) fn unknown_floor(plan: &Plan, name: &str) -> Error {
    let names = plan.floor_ids().filter_map(|floor| plan.floor_name(floor));
    let names: Vec<_> = names.map(|name| format!("`{}`", clipped(name, QUOTED))).collect();
    let choice = if names.is_empty() {
        "the map has one floor, which has no name".to_owned()
    } else {
        format!("the floors are {}", listed(&names, ", "))
    };
    Error::Invalid(format!("no floor is named `{}`; {choice}", clipped(name.trim(), QUOTED)))
}

/// Parses `PLACE` or `PLACE@FLOOR`. A name may itself contain `@`, so the whole text is tried as a
/// place first, and then it is split at each `@` in turn, from the right.
pub(super) fn parse(areas: &Areas, text: &str) -> Result<Place> {
    let plan = &areas.plan;
    let text = text.trim();
    if let Some(place) = find(areas, text, None)? {
        return Ok(place);
    }
    let cuts = || text.rmatch_indices('@').map(|(at, _)| (text[..at].trim(), &text[at + 1..]));
    for (name, floor) in cuts().filter_map(|(name, floor)| Some((name, plan.floor_named(floor)?))) {
        if let Some(place) = find(areas, name, Some(floor))? {
            return Ok(place);
        }
    }
    match cuts().next() {
        Some((name, floor)) if plan.floor_named(floor).is_some() => {
            Err(unknown_name(plan, text, name))
        }
        Some((name, unknown))
            if plan.geometry.floors.len() > 1 || !matches!(find(areas, name, None), Ok(None)) =>
        {
            Err(unknown_floor(plan, unknown))
        }
        _ => Err(unknown_name(plan, text, text)),
    }
}

/// Looks `text` up as a point, a name, the outside, a text grid's symbol or `room:ID`. With no
/// `floor`, a name or an id is looked for on every floor, and the rest are on the main floor.
fn find(areas: &Areas, text: &str, floor: Option<FloorId>) -> Result<Option<Place>> {
    let plan = &areas.plan;
    let on_floor =
        |place: Place| Some(plan.place(place.point, floor.unwrap_or(plan.geometry.main)));
    if let Some(point) = text.split_once(',').and_then(numbers) {
        return Place::at(point).map(on_floor);
    }
    if text != "outside"
        && let Some(place) = named(areas, text, floor, |name| name == text)?
    {
        return Ok(Some(place));
    }
    let wanted = folded(text);
    if wanted == "outside" {
        return Ok(on_floor(Place::OUTSIDE));
    }
    if let Some(place) = named(areas, text, floor, |name| folded(name) == wanted)? {
        return Ok(Some(place));
    }
    let marked = plan.places.marks.iter().find(|(symbol, _)| text.chars().eq([*symbol]));
    if let Some(point) = marked.map(|&(_, at)| at).or_else(|| loose_point(text)) {
        return Place::at(point).map(on_floor);
    }
    let id = wanted.strip_prefix("room:").and_then(|id| id.trim().parse().ok());
    id.map(|id| by_id(areas, id, floor)).transpose()
}

fn numbers((x, y): (&str, &str)) -> Option<Point> {
    Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
}

/// `X Y` or `(X, Y)`.
fn loose_point(text: &str) -> Option<Point> {
    let inner =
        text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(text).trim();
    numbers(inner.split_once(',').or_else(|| inner.split_once(char::is_whitespace))?)
}

/// A place in the room with this id. For a room on several floors, `floor` picks the part.
fn by_id(areas: &Areas, id: usize, floor: Option<FloorId>) -> Result<Place> {
    match areas.by_id.get(id).copied().filter(|&area| areas.all[area].id.is_some()) {
        Some(room) => {
            let is_meant = |&area: &AreaId| {
                areas.representative(area) == room && Some(areas.all[area].floor) == floor
            };
            let is_own = floor.is_none_or(|floor| floor == areas.all[room].floor);
            let area =
                if is_own { Some(room) } else { AreaId::all(areas.all.len()).find(is_meant) };
            area.map(|area| areas.place_in(area))
                .ok_or_else(|| Error::Invalid(format!("room {id} is on another floor")))
        }
        None => Err(Error::Invalid(format!("the map has no room {id}"))),
    }
}

/// The place of the label that `is_meant` accepts, if there is one. It is an error if such labels
/// lie in more than one room.
fn named(
    areas: &Areas,
    text: &str,
    floor: Option<FloorId>,
    is_meant: impl Fn(&str) -> bool,
) -> Result<Option<Place>> {
    let plan = &areas.plan;
    let mut seen = HashSet::new();
    let labels = areas.labels().filter(|(label, _)| {
        floor.is_none_or(|floor| floor == label.floor) && is_meant(&label.name)
    });
    let rooms: Vec<_> = labels
        .filter(|&(_, area)| seen.insert(areas.representative(area)))
        .map(|(label, _)| label)
        .collect();
    if rooms.len() < 2 {
        return Ok(rooms.first().map(|label| plan.place(Some(label.at), label.floor)));
    }
    let points: Vec<_> = rooms.iter().map(|label| plan.spelled(label.at, label.floor)).collect();
    Err(Error::Invalid(format!(
        "more than one room is named `{}`; give a point, such as {}",
        clipped(text, QUOTED),
        listed(&points, " or ")
    )))
}

/// The error for a name that the map lacks, with the three most similar names. `name` is `text`
/// without its `@FLOOR`. If `text` has a floor, the suggestions are given with their floors too.
fn unknown_name(plan: &Plan, text: &str, name: &str) -> Error {
    let wanted = clipped(name, QUOTED).to_lowercase();
    let likeness =
        |name: &str| f64::from(name.contains(&wanted)) + strsim::jaro_winkler(name, &wanted);
    let suggestion = |label: &Label| {
        let own = clipped(&label.name, QUOTED);
        let floor = plan.floor_name(label.floor).filter(|_| name != text);
        (
            likeness(&own.to_lowercase()),
            floor.map_or(own.clone(), |floor| format!("{own}@{}", clipped(floor, QUOTED))),
        )
    };
    let outside = (likeness("outside"), "outside".to_owned());
    let mut scored: Vec<_> = plan.places.labels.iter().map(suggestion).chain([outside]).collect();
    scored.compact_sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    scored.dedup();
    Error::UnknownName {
        name: clipped(text, QUOTED),
        nearest: scored.into_iter().take(3).map(|(_, name)| name).collect(),
    }
}
