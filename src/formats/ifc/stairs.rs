//! The spaces that stairs join, and how long the stairs are.

use std::collections::HashSet;

use glam::DVec3;

use super::model::{Class, Model};
use super::omission::Omission;
use super::shape::flat;
use super::spaces::{Space, Spaces};
use super::step::Entity;
use super::storeys::{CHEST, Storeys};
use super::treads;
use super::walls::{Barrier, Walls};
use crate::base::error::Result;
use crate::base::note::{Note, NoteKind};
use crate::base::sort::CompactSort;
use crate::formats::building::Stairway;
use crate::geometry::{Point, Vector};
use crate::plan::{FloorId, Subject};

// All in metres.

/// One steps on to stairs so far before the middle of the first tread, and off them so far past the
/// last.
const STRIDE: f64 = 0.45;
/// Stairs lead into a space that is within this of where one steps off.
const REACH: f64 = 1.5;
/// Failing that, they lead on to undrawn ground if a door to such ground is within this.
const DOOR_REACH: f64 = 3.0;
/// The ground before such a door is tried so far from it, for a thin wall and for a thick one.
const PAST_A_WALL: [f64; 2] = [0.5, 1.0];
/// Failing that, they lead into a space behind a wall that is within this.
const WALL_REACH: f64 = 1.0;
/// Their end is put so far inside the space.
const INSET: f64 = 0.15;
/// Stairs end on a floor that is so far above their end, or so far below, since a railing may raise
/// it.
const LAST_RISE: f64 = 0.6;
const RAILING: f64 = 1.3;
/// A tread is level with a floor, or with another tread, if it is within this of it.
const LEVEL: f64 = 0.45;
/// Two flights share a landing if their ends are within this of each other.
const LANDING: f64 = 3.5;

/// One stair, or several that go on from each other.
struct Climb<'a> {
    elements: Vec<Entity<'a>>,
    /// As [`treads::paths`] gives it.
    path: Vec<DVec3>,
}

/// Where one can leave a climb.
#[derive(Clone, Copy)]
struct Exit {
    floor: usize,
    /// The index of its tread in the path.
    tread: usize,
    /// Where one would step off to.
    ahead: Point,
}

/// Where an exit leads.
#[derive(Clone, Copy)]
struct Stop {
    exit: Exit,
    /// `None` for ground that is not drawn.
    space: Option<usize>,
    at: Point,
    is_behind_a_wall: bool,
}

pub(super) struct Stairs<'a, 'b> {
    pub(super) model: &'b Model<'a>,
    pub(super) spaces: &'b mut Spaces<'a>,
    pub(super) storeys: &'b Storeys,
    pub(super) walls: &'b Walls,
    pub(super) main_floor: usize,
}

impl<'a> Stairs<'a, '_> {
    pub(super) fn read(
        mut self,
        omissions: &mut Vec<Omission<'a>>,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Stairway>> {
        let mut stairways = Vec::new();
        let mut through_walls = 0;
        let mut idle = Vec::new();
        let mut accounted_for = HashSet::new();
        for Climb { elements, path } in self.chained(self.climbs(omissions)?)? {
            let stops = self.stops(&path)?;
            through_walls += usize::from(stops.iter().any(|stop| stop.is_behind_a_wall));
            let mut is_of_use = false;
            for pair in stops.windows(2) {
                let [low, high] = [pair[0], pair[1]];
                if low.exit.floor == high.exit.floor && low.space.and(high.space).is_none() {
                    continue;
                }
                // Steps within one space are no fault, and need no link.
                is_of_use = true;
                if (low.exit.floor, low.space) != (high.exit.floor, high.space) {
                    stairways.push(self.stairway(&path, [low, high]));
                }
            }
            if is_of_use {
                accounted_for.extend(elements.iter().map(Entity::id));
            } else {
                idle.extend(elements.into_iter().map(|element| (element, path[0])));
            }
        }
        for (element, at) in idle.into_iter().filter(|(own, _)| accounted_for.insert(own.id())) {
            let cause = "does not reach a space at both its ends".to_owned();
            omissions.push(Omission { element, subject: Subject::Stair, cause, at });
        }
        if through_walls > 0 {
            notes.push(NoteKind::Assumed.note(format!(
                "stairs that end at a wall are taken to lead into the space behind it; the model has {through_walls}"
            )));
        }
        Ok(stairways)
    }

    /// One for each branch of each stair, and of each flight that is a part of none.
    fn climbs(&self, omissions: &mut Vec<Omission<'a>>) -> Result<Vec<Climb<'a>>> {
        let model = self.model;
        let mut elements = model.all(Class::Stair)?;
        elements.extend(model.all(Class::Flight)?);
        elements.retain(|element| {
            let parent = model.relations.parents.get(&element.id());
            parent.is_none_or(|&parent| model.class(parent) != Some(Class::Stair))
        });
        let mut climbs = Vec::new();
        for element in elements {
            match model
                .body_with_parts(&element, |kind| !matches!(kind, "IFCRAILING" | "IFCMEMBER"))
            {
                Ok(body) if !body.corners().is_empty() => {
                    let climb = |path| Climb { elements: vec![element.clone()], path };
                    climbs.extend(treads::paths(model, &body)?.into_iter().map(climb));
                }
                failed => {
                    omissions
                        .push(Omission::of_body(model, element, failed.err(), |_| Subject::Stair));
                }
            }
        }
        Ok(climbs)
    }

    /// Joins each climb that ends between floors to the one that starts there.
    fn chained(&self, mut climbs: Vec<Climb<'a>>) -> Result<Vec<Climb<'a>>> {
        let is_between_floors = |end: DVec3| self.storeys.within(LEVEL, end.z).is_none();
        climbs.compact_sort_by(|a, b| a.path[0].z.total_cmp(&b.path[0].z));
        let mut chains: Vec<Climb<'a>> = Vec::new();
        for climb in climbs {
            let foot = climb.path[0];
            let mut nearest = None;
            let mut least = LANDING;
            self.model.spend(chains.len())?;
            for chain in &mut chains {
                let top = chain.path[chain.path.len() - 1];
                let goes_on = (foot.z - top.z).abs() <= LEVEL && foot.distance(top) < least;
                if goes_on && is_between_floors(top) {
                    least = foot.distance(top);
                    nearest = Some(chain);
                }
            }
            match nearest {
                Some(chain) => {
                    chain.elements.extend(climb.elements);
                    chain.path.extend(climb.path);
                }
                None => chains.push(climb),
            }
        }
        Ok(chains)
    }

    /// The two ends of a path, and each floor that it passes.
    fn exits(&self, path: &[DVec3]) -> Vec<Exit> {
        let last = path.len() - 1;
        let end = |tread: usize, neighbour: usize| {
            let onward = flat(path[tread] - path[neighbour]).unit();
            let z = path[tread].z;
            let floor = self.storeys.within(LAST_RISE, z).unwrap_or_else(|| self.storeys.under(z));
            if !(-LAST_RISE..RAILING).contains(&(z - self.storeys.height(floor))) {
                return None;
            }
            Some(Exit { floor, tread, ahead: flat(path[tread]) + onward * STRIDE })
        };
        let mut exits = Vec::from_iter(end(0, 1));
        let passed = path[0].z + LAST_RISE..path[last].z - LAST_RISE;
        for (floor, z) in self.storeys.heights().enumerate().filter(|(_, z)| passed.contains(z)) {
            let tread = path.partition_point(|tread| tread.z < z - LEVEL / 4.0).min(last);
            if (path[tread].z - z).abs() <= LEVEL {
                exits.push(Exit { floor, tread, ahead: flat(path[tread]) });
            }
        }
        if let Some(top) = end(last, last - 1) {
            exits.retain(|exit| exit.tread == 0 || exit.floor != top.floor);
            exits.push(top);
        }
        exits
    }

    /// Where the exits of a path lead. On the main floor, stairs in no space are out of doors. On
    /// another floor they may pass a wall, if they are indoors at some exit, since nothing is
    /// clipped off a wall.
    fn stops(&self, path: &[DVec3]) -> Result<Vec<Stop>> {
        let mut found = Vec::new();
        for exit in self.exits(path) {
            found.push((exit, self.stop(exit, flat(path[exit.tread]))?));
        }
        let is_indoors = |stop: &Stop| stop.space.is_some() && !stop.is_behind_a_wall;
        let indoors = found.iter().find_map(|(_, stop)| stop.filter(is_indoors));
        let mut stops = Vec::new();
        for (exit, stop) in found {
            let may_pass_a_wall = exit.floor != self.main_floor
                && indoors.is_some_and(|other| other.exit.floor != exit.floor);
            let at = flat(path[exit.tread]);
            let z = self.storeys.height(exit.floor) + CHEST;
            if let Some(stop) = stop.filter(|stop| may_pass_a_wall || !stop.is_behind_a_wall) {
                stops.push(stop);
            } else if exit.floor == self.main_floor && self.spaces.at(self.model, at, z)?.is_none()
            {
                stops.push(Stop { exit, space: None, at, is_behind_a_wall: false });
            }
        }
        Ok(stops)
    }

    /// The first there is of: the nearest space of the floor; a tall space that the tread is in;
    /// the ground before a door to no space; and the nearest space behind a wall.
    fn stop(&self, exit @ Exit { floor, ahead, .. }: Exit, tread: Point) -> Result<Option<Stop>> {
        let Self { model, storeys, walls, .. } = *self;
        let z = storeys.height(floor);
        let mut near = self.spaces.near(model, ahead, REACH, z + CHEST)?;
        near.extend(self.spaces.near(model, ahead, REACH, z + LEVEL)?);
        near.compact_sort();
        near.dedup();
        near.compact_sort_by(|&a, &b| self.spaces.all[a].area.total_cmp(&self.spaces.all[b].area));
        let mut ranked = Vec::new();
        for index in near {
            let space = &self.spaces.all[index];
            let Some(at) = point_in(space, ahead) else { continue };
            let is_behind_a_wall = walls.bar(model, floor, [tread, at])?;
            let rank = match (space.floors().contains(&floor), is_behind_a_wall) {
                (true, false) => 0,
                (false, false) if space.top >= z + CHEST && space.holds(tread) => 1,
                (true, true) if at.distance(ahead) <= WALL_REACH => 3,
                _ => continue,
            };
            ranked.push((rank, Stop { exit, space: Some(index), at, is_behind_a_wall }));
        }
        if self.spaces.at(model, tread, z + CHEST)?.is_none()
            && let Some(at) = self.ground_before_a_door(floor, tread, ahead)?
        {
            ranked.push((2, Stop { exit, space: None, at, is_behind_a_wall: false }));
        }
        let order = |(rank, stop): &(u8, Stop)| (*rank, stop.at.distance(ahead).to_bits());
        Ok(ranked.into_iter().min_by_key(order).map(|(_, stop)| stop))
    }

    /// A point near a tread that is in no space, if a door can be seen from there.
    fn ground_before_a_door(
        &self,
        floor: usize,
        tread: Point,
        ahead: Point,
    ) -> Result<Option<Point>> {
        let Self { model, storeys, walls, .. } = *self;
        let is_free = !walls.bar(model, floor, [tread, ahead])?
            && self.spaces.at(model, ahead, storeys.height(floor) + CHEST)?.is_none();
        let at = if is_free { ahead } else { tread };
        for ([from, to], barrier) in walls.near(model, floor, [at; 2], DOOR_REACH)? {
            let middle = from.towards(to, 0.5);
            let side = (to - from).unit().left() * (to - from).cross(at - from).signum();
            if barrier != Barrier::Door || at.distance(middle) > DOOR_REACH {
                continue;
            }
            for before in PAST_A_WALL.map(|distance| middle + side * distance) {
                if self.spaces.at(model, before, storeys.height(floor) + CHEST)?.is_none()
                    && !walls.bar(model, floor, [at, before])?
                {
                    return Ok(Some(at));
                }
            }
        }
        Ok(None)
    }

    fn stairway(&mut self, path: &[DVec3], stops @ [low, high]: [Stop; 2]) -> Stairway {
        for stop in stops {
            if let Some(space) = stop.space {
                self.spaces.all[space].stair_floors.insert(stop.exit.floor);
            }
        }
        let [foot, top] = stops
            .map(|Stop { exit, at, .. }| DVec3::new(at.x, at.y, self.storeys.height(exit.floor)));
        // The two points of a mere slope may be raised by its railing.
        let treads = if path.len() > 2 { &path[low.exit.tread..=high.exit.tread] } else { &[] };
        let walk = [&[foot], treads, &[top]].concat();
        let mut length: f64 = walk.windows(2).map(|two| two[0].distance(two[1])).sum();
        if treads.is_empty() && low.at.distance(high.at) < top.z - foot.z {
            // Such stairs must turn on their way. They are given the usual pitch of 30°.
            length = 2.0 * (top.z - foot.z);
        }
        Stairway { ends: stops.map(|stop| (FloorId(stop.exit.floor as u32), stop.at)), length }
    }
}

/// The point of a space that is nearest to a point and clear of the outline, if that is within
/// reach.
fn point_in(space: &Space<'_>, point: Point) -> Option<Point> {
    let is_clear = |at: &Point| {
        space.holds(*at) && space.edges().all(|edge| at.distance_to(edge) > INSET / 2.0)
    };
    let inside = |[from, to]: [Point; 2]| {
        let along = (to - from).unit() * INSET;
        point.nearest_on([from + along, to - along]) + along.left()
    };
    let near = space.edges().filter(|&edge| point.distance_to(edge) <= REACH);
    let mut spots: Vec<_> = near.map(inside).chain([point]).collect();
    spots.compact_sort_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
    spots.into_iter().take(16).find(is_clear)
}
