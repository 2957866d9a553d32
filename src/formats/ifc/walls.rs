//! What bars the way on each floor.
//!
//! Rooms come from the spaces, and not from the walls. But two spaces may touch through a glass
//! partition, across a railing or in the middle of a wall; and a door or a stair must not lead past
//! a wall.

use std::collections::{HashMap, HashSet};

use glam::DAffine3;

use super::aperture::Aperture;
use super::model::{Class, Model};
use super::shape::{Body, Face, flat};
use super::step::EntityId;
use super::storeys::Storeys;
use crate::base::error::Result;
use crate::base::limits::SEGMENTS;
use crate::geometry::{Bounds, BoxTree, Point, Vector, crossing};

// All in metres.

/// Walls are cut so far above the floor: above any threshold, and below most windows.
const KNEE: f64 = 0.47;
/// An opening with no door is a hole to walk through if its top is so far above the floor.
pub(super) const HEAD: f64 = 1.7;
/// An opening that is flush with a wall's face cuts that face, if it misses it by no more than
/// this.
const FLUSH: f64 = 0.02;

/// A railing is its level edges that are so far above the floor, and at least `RAIL` long.
const HANDRAIL: std::ops::Range<f64> = 0.7..1.4;
const RAIL: f64 = 0.2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Barrier {
    Wall,
    /// A curtain wall, or a window that fills no opening.
    Glazing,
    Railing,
    Door,
}

type Line = ([Point; 2], Barrier);

pub(super) struct Walls {
    /// The lines of each floor.
    pub(super) lines: Vec<Vec<Line>>,
    trees: Vec<BoxTree>,
}

impl Walls {
    fn new(lines: Vec<Vec<Line>>) -> Self {
        let tree =
            |lines: &Vec<Line>| BoxTree::new(lines.iter().map(|&(line, _)| Bounds::around(line)));
        Self { trees: lines.iter().map(tree).collect(), lines }
    }

    /// All but the doors.
    pub(super) fn read(model: &Model<'_>, storeys: &Storeys) -> Result<Self> {
        let holes = holes(model)?;
        let mut lines = vec![Vec::new(); storeys.count()];
        let mut count = 0;
        for (class, barrier) in [
            (Class::Wall, Barrier::Wall),
            (Class::CurtainWall, Barrier::Glazing),
            (Class::Window, Barrier::Glazing),
            (Class::Railing, Barrier::Railing),
        ] {
            for element in model.all(class)? {
                if class == Class::Window && model.relations.openings.contains_key(&element.id()) {
                    continue;
                }
                let body = model.body_with_parts(&element, |kind| !kind.starts_with("IFCDOOR"));
                // Many railings are swept tubes, which are not read, and few of them part two
                // spaces.
                let body =
                    if class == Class::Railing { body.ok() } else { model.or_pass_over(body) };
                let Some(body) = body else { continue };
                let holes = holes.get(&element.id()).map_or(&[][..], Vec::as_slice);
                let [bottom, top] = body.heights();
                for (z, lines) in storeys.heights().zip(&mut lines) {
                    if bottom < z + HANDRAIL.end && top > z + KNEE {
                        model.spend(10 * body.corners().len() * (1 + holes.len()))?;
                        let own = if class == Class::Railing {
                            rails(&body, z)
                        } else {
                            section(&body, holes, z)
                        };
                        count += own.len();
                        SEGMENTS.check(count)?;
                        lines.extend(own.into_iter().map(|line| (line, barrier)));
                    }
                }
            }
        }
        Ok(Self::new(lines))
    }

    /// Each door is its floor and its line.
    pub(super) fn with_doors(mut self, doors: impl Iterator<Item = (usize, [Point; 2])>) -> Self {
        for (floor, line) in doors {
            self.lines[floor].push((line, Barrier::Door));
        }
        Self::new(self.lines)
    }

    /// The lines of a floor that may be within `reach` of a line.
    pub(super) fn near(
        &self,
        model: &Model<'_>,
        floor: usize,
        line: [Point; 2],
        reach: f64,
    ) -> Result<Vec<Line>> {
        let found = self.trees[floor].meeting(Bounds::around(line).grown(reach));
        model.spend(20 * found.len())?;
        Ok(found.into_iter().map(|index| self.lines[floor][index]).collect())
    }

    /// Whether anything crosses a line.
    pub(super) fn bar(&self, model: &Model<'_>, floor: usize, line: [Point; 2]) -> Result<bool> {
        let near = self.near(model, floor, line, 0.0)?;
        let has_length = line[0].distance(line[1]) > 0.0;
        Ok(has_length && near.into_iter().any(|(wall, _)| crossing(line, wall).is_some()))
    }
}

/// The openings of each wall that are not windows, and are high enough for a person.
fn holes(model: &Model<'_>) -> Result<HashMap<EntityId, Vec<Aperture>>> {
    let fillings = model.relations.openings.iter();
    let windows = fillings.filter(|&(&filling, _)| model.class(filling) != Some(Class::Door));
    let windows: HashSet<_> = windows.map(|(_, &opening)| opening).collect();
    let mut holes = HashMap::<_, Vec<_>>::new();
    for opening in model.all(Class::Opening)? {
        if let Some(&wall) = model.relations.hosts.get(&opening.id())
            && model.class(wall) == Some(Class::Wall)
            && !windows.contains(&opening.id())
            && let Ok(body) = model.bodies.body(&opening)
            && let [sill, top] = body.heights()
            && top - sill >= HEAD - KNEE
        {
            let placement = model.bodies.placement(&opening).unwrap_or(DAffine3::IDENTITY);
            holes.entry(wall).or_default().push(Aperture::of(&body, placement, None));
        }
    }
    Ok(holes)
}

/// The faces of a wall on the floor at height `z`, without its holes there.
fn section(wall: &Body, holes: &[Aperture], z: f64) -> Vec<[Point; 2]> {
    let mut lines = wall.section(z + KNEE);
    for hole in
        holes.iter().filter(|hole| hole.sill <= z + KNEE && hole.sill + hole.height >= z + HEAD)
    {
        lines = lines.into_iter().flat_map(|line| hole.cut_from(line, FLUSH)).collect();
    }
    lines
}

/// The rails of a railing on the floor at height `z`. A round rail has many edges, and one is
/// enough.
fn rails(railing: &Body, z: f64) -> Vec<[Point; 2]> {
    let edges = railing.faces().flat_map(Face::edges);
    let level = edges
        .filter(|[from, to]| HANDRAIL.contains(&(from.z - z)) && (to.z - from.z).abs() < FLUSH);
    let mut seen = HashSet::new();
    let is_new = |line: &[Point; 2]| {
        line[0].distance(line[1]) >= RAIL
            && seen.insert(
                line.map(|end| [end.x, end.y].map(|value| (2.0 * value / RAIL).round() as i64)),
            )
    };
    level.map(|edge| edge.map(flat)).filter(is_new).collect()
}
