//! The hole in a wall that a door or an opening makes, and the spaces on its two sides.

use glam::{DAffine3, DVec3};

use super::model::Model;
use super::shape::{Body, Face, flat};
use super::spaces::Spaces;
use super::step::EntityId;
use super::storeys::{HEADROOM, Storeys};
use crate::base::error::Result;
use crate::geometry::{Bounds, Point, Vector, crossing};

// All in metres.

/// How far from its middle a space is looked for, in turn.
const PROBES: [f64; 3] = [0.5, 0.3, 0.8];
/// A deep aperture may be in a wall that is up to twice this thick.
const FARTHEST_PROBE: f64 = 1.5;
/// How far above its sill a space is looked for, in turn.
const PROBE_HEIGHTS: [f64; 2] = [HEADROOM, 0.4];
/// No door is narrower than this, so a box that is has been taken the wrong way round.
const NARROWEST: f64 = 0.45;
/// An aperture is on the floor of a space whose bottom is within this of its sill.
const STEP: f64 = 1.0;

/// A box whose sides are upright.
#[derive(Clone, Copy)]
pub(super) struct Aperture {
    pub(super) centre: Point,
    /// The unit vector along the wall.
    pub(super) along: Point,
    pub(super) width: f64,
    pub(super) depth: f64,
    pub(super) sill: f64,
    pub(super) height: f64,
}

/// Where an aperture stands among the spaces.
#[derive(Clone, Copy)]
pub(super) struct Threshold {
    pub(super) line: [Point; 2],
    /// How far apart the outlines on its two sides are. It is 0 if there is only one.
    pub(super) thickness: f64,
    pub(super) floor: usize,
    /// The indices of the spaces on its two sides.
    pub(super) sides: [Option<usize>; 2],
}

/// Why an aperture has no threshold.
pub(super) enum Miss {
    NoSpace,
    WithinASpace,
}

impl Aperture {
    /// The box of a body, in the axes of a `placement` whose x should run along the wall. Some programs
    /// put every element at the origin, and turn its body; the body's own sides then give the axes.
    pub(super) fn of(body: &Body, placement: DAffine3, stated_width: Option<f64>) -> Self {
        let is_level = |axis: &DVec3| flat(*axis).length() > axis.z.abs();
        let axis = [placement.x_axis, placement.y_axis].into_iter().find(is_level);
        let placed = Self::around(body, flat(axis.unwrap_or(DVec3::X)).unit());
        let edges = body.faces().flat_map(Face::edges).map(|[from, to]| flat(to - from));
        let longest = edges.max_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
        let own = Self::around(body, longest.unwrap_or_default().unit());
        let has_own_axes = own.width * own.depth < 0.8 * placed.width * placed.depth;
        let best = if has_own_axes { own } else { placed };
        let is_across = best.width < NARROWEST.min(best.depth)
            || (is_stated(best.depth, stated_width) && !is_stated(best.width, stated_width));
        if is_across { Self::around(body, best.along.left()) } else { best }
    }

    fn around(body: &Body, along: Point) -> Self {
        let local =
            |&corner: &DVec3| Point::new(along.dot(flat(corner)), along.cross(flat(corner)));
        let bounds = Bounds::around(body.corners().iter().map(local));
        let [sill, top] = body.heights();
        Self {
            centre: along * bounds.centre().x + along.left() * bounds.centre().y,
            along,
            width: bounds.size().x,
            depth: bounds.size().y,
            sill,
            height: top - sill,
        }
    }

    /// The box of an opening's body. An opening may be as deep as it is wide, and far deeper than its wall.
    /// A straight wall then shows which way it runs, and which part of it is the hole.
    pub(super) fn of_opening(
        model: &Model<'_>,
        (opening, body): (EntityId, &Body),
        placement: DAffine3,
        stated_width: Option<f64>,
    ) -> Self {
        let own = Self::of(body, placement, stated_width);
        let host = model.relations.hosts.get(&opening).filter(|_| own.depth >= NARROWEST);
        let host = host.and_then(|&host| model.bodies.body(&model.entity(host)?).ok());
        let Some(host) = host.filter(|host| !host.corners().is_empty()) else { return own };
        let across = Self::around(&host, own.along.left());
        let is_across = across.depth <= FARTHEST_PROBE.min(across.width / 2.0)
            && !is_stated(own.width, stated_width);
        let (own, wall) = if is_across {
            (Self::around(body, across.along), across)
        } else {
            (own, Self::around(&host, own.along))
        };
        let offset = own.along.cross(wall.centre - own.centre);
        let low = (offset - wall.depth / 2.0).max(-own.depth / 2.0);
        let high = (offset + wall.depth / 2.0).min(own.depth / 2.0);
        let centre = own.centre + own.along.left() * f64::midpoint(low, high);
        if low < high { Self { centre, depth: high - low, ..own } } else { own }
    }

    pub(super) fn middle(self) -> DVec3 {
        DVec3::new(self.centre.x, self.centre.y, self.sill)
    }

    /// The smallest space on one side, which is 1 or -1, and the point at which it was found.
    fn probe(
        self,
        model: &Model<'_>,
        spaces: &Spaces<'_>,
        side: f64,
    ) -> Result<Option<(usize, Point)>> {
        let past_the_wall = (self.depth / 2.0 + 0.1).min(FARTHEST_PROBE);
        for height in PROBE_HEIGHTS {
            for distance in PROBES.into_iter().chain([past_the_wall]) {
                let point = self.centre + self.along.left() * (side * distance);
                if let Some(space) = spaces.at(model, point, self.sill + height)? {
                    return Ok(Some((space, point)));
                }
            }
        }
        Ok(None)
    }

    /// The threshold lies halfway between the outlines of the two spaces, or on the outline of the one.
    pub(super) fn threshold(
        self,
        model: &Model<'_>,
        spaces: &Spaces<'_>,
        storeys: &Storeys,
    ) -> Result<Result<Threshold, Miss>> {
        let probes = [self.probe(model, spaces, -1.0)?, self.probe(model, spaces, 1.0)?];
        let sides = probes.map(|probe| probe.map(|(space, _)| space));
        let mut faces = Vec::new();
        for (side, probe) in probes.into_iter().enumerate() {
            let Some((space, from)) = probe else { continue };
            let beyond = self.centre + (self.centre - from).unit() * FARTHEST_PROBE;
            let to = probes[1 - side].map_or(beyond, |(_, point)| point);
            let shares = spaces.all[space].edges().filter_map(|edge| crossing([from, to], edge));
            faces.extend(shares.min_by(f64::total_cmp).map(|share| from.towards(to, share)));
        }
        let (Some(first), Some(last)) = (faces.first(), faces.last()) else {
            return Ok(Err(if sides == [None; 2] { Miss::NoSpace } else { Miss::WithinASpace }));
        };
        let middle = first.towards(*last, 0.5);
        let line = [-0.5, 0.5].map(|share| middle + self.along * (share * self.width));

        let beside = || sides.into_iter().flatten().map(|space| &spaces.all[space]);
        let level_with = beside().filter(|space| (space.bottom - self.sill).abs() <= STEP);
        let floor = level_with.map(|space| space.floor).max().unwrap_or_else(|| {
            beside().map(|space| space.floor).fold(storeys.under(self.sill), usize::max)
        });
        Ok(Ok(Threshold { line, thickness: first.distance(*last), floor, sides }))
    }
}

fn is_stated(size: f64, stated_width: Option<f64>) -> bool {
    stated_width.is_some_and(|width| (width - size).abs() < 0.02)
}

impl Threshold {
    /// Puts the spaces on both sides on the threshold's floor.
    pub(super) fn enter(self, spaces: &mut Spaces<'_>) {
        for space in self.sides.into_iter().flatten() {
            spaces.all[space].door_floors.insert(self.floor);
        }
    }

    pub(super) fn is_outer(self) -> bool {
        self.sides.contains(&None)
    }
}
