//! The ways between spaces that have no door.

use std::collections::HashSet;

use super::aperture::{Aperture, NARROWEST};
use super::model::{Class, Model, OBJECT_TYPE};
use super::spaces::Spaces;
use super::step::Entity;
use super::storeys::CHEST;
use super::threshold::{Setting, Threshold};
use super::walls::{Barrier, HEAD, Walls};
use crate::base::error::Result;
use crate::geometry::{Point, Vector};

const PREDEFINED_TYPE: usize = 8;

// All in metres.

/// One can walk through an opening whose sill is so far above the floor.
const HIGHEST_SILL: f64 = 0.3;

/// A door or some glazing stands in an opening if it is within this of the threshold.
const WITHIN: f64 = 0.4;
/// The ground beyond the side of a terrace must be free for so far.
const FREE: f64 = 0.6;

/// The openings in walls that one can walk through from one space to another.
pub(super) fn in_walls<'a>(
    setting @ Setting { model, .. }: Setting<'a, '_>,
) -> Result<Vec<(Entity<'a>, Threshold)>> {
    let filled: HashSet<_> = model.relations.openings.values().collect();
    let mut found = Vec::new();
    for opening in model.all(Class::Opening)? {
        let is_a_recess = opening.get(PREDEFINED_TYPE).is("RECESS")
            || opening
                .get(OBJECT_TYPE)
                .string()
                .is_some_and(|own| own.eq_ignore_ascii_case("recess"));
        let host = model.relations.hosts.get(&opening.id());
        let wall = host.filter(|&&host| model.class(host) == Some(Class::Wall));
        let wall = wall.filter(|_| !is_a_recess && !filled.contains(&opening.id()));
        let Some(wall) = wall.and_then(|&wall| model.entity(wall)) else { continue };
        let shape =
            model.bodies.body(&opening).and_then(|body| Ok((body, model.bodies.placement(&wall)?)));
        let Some((body, placement)) = model.or_pass_over(shape) else { continue };
        let [sill, top] = body.heights();
        if top - sill < HEAD {
            continue;
        }
        let aperture = Aperture::of_opening(model, (opening.id(), &body), placement, None);
        // In a curved wall, it is not known which way a deep opening runs.
        for aperture in [aperture, aperture.turned()] {
            if let Some(threshold) = way_through(setting, aperture)? {
                found.push((opening, threshold));
                break;
            }
        }
    }
    Ok(found)
}

/// The threshold of an aperture, if one can walk through it from one space to another.
fn way_through(setting: Setting<'_, '_>, aperture: Aperture) -> Result<Option<Threshold>> {
    let Setting { model, spaces, storeys, walls } = setting;
    let Ok(threshold) = setting.threshold(aperture)? else { return Ok(None) };
    let Threshold { line: [from, to], thickness, floor, sides: [Some(first), Some(second)] } =
        threshold
    else {
        return Ok(None);
    };
    let z = spaces.all[first].bottom.max(spaces.all[second].bottom).max(storeys.height(floor));
    let is_large_enough = aperture.width >= NARROWEST
        && aperture.sill <= z + HIGHEST_SILL
        && aperture.sill + aperture.height >= z + HEAD;
    if !is_large_enough || first == second || is_shut(model, walls, threshold)? {
        return Ok(None);
    }
    // A niche has a back, and a double wall has another leaf.
    let across = aperture.along.left() * (thickness / 2.0 + 0.05);
    for at in [0.5, 0.25, 0.75].map(|share| from.towards(to, share)) {
        if !walls.bar(model, floor, [at - across, at + across])? {
            return Ok(Some(threshold));
        }
    }
    Ok(None)
}

/// Whether a door stands in an opening, or glazing fills a third of it. Neither need say so.
fn is_shut(
    model: &Model<'_>,
    walls: &Walls,
    Threshold { line, floor, .. }: Threshold,
) -> Result<bool> {
    let mut glazed = 0.0;
    for (other, barrier) in walls.near(model, floor, line, WITHIN)? {
        let [from, to] = other.map(|end| end.nearest_on(line));
        if matches!(barrier, Barrier::Wall | Barrier::Railing)
            || from.towards(to, 0.5).distance_to(other) > WITHIN
        {
            continue;
        }
        if barrier == Barrier::Door && from.distance(to) > NARROWEST / 2.0 {
            return Ok(true);
        }
        // Each pane has two faces.
        glazed += from.distance(to) / 2.0;
    }
    Ok(glazed > line[0].distance(line[1]) / 3.0)
}

/// The sides of the external spaces of a floor, such as terraces, that have no wall and no space
/// beyond.
pub(super) fn of_external_spaces(
    model: &Model<'_>,
    spaces: &Spaces<'_>,
    walls: &Walls,
    floor: usize,
) -> Result<Vec<[Point; 2]>> {
    let mut sides = Vec::new();
    // With no walls to go by, any side might have one.
    if walls.lines[floor].iter().all(|&(_, barrier)| barrier != Barrier::Wall) {
        return Ok(sides);
    }
    for space in spaces.all.iter().filter(|space| space.floor == floor && space.is_external()) {
        for side @ [from, to] in space.edges().filter(|[from, to]| from.distance(*to) >= FREE) {
            let out = (from - to).unit().left() * FREE;
            let mut is_free = true;
            for at in [0.2, 0.5, 0.8].map(|share| from.towards(to, share)) {
                is_free &= !walls.bar(model, floor, [at - out * 0.5, at + out])?
                    && spaces.at(model, at + out, space.bottom + CHEST)?.is_none();
            }
            if is_free {
                sides.push(side);
            }
        }
    }
    Ok(sides)
}
