//! The spaces on the two sides of a door or an opening.

use super::aperture::Aperture;
use super::model::Model;
use super::spaces::Spaces;
use super::storeys::{CHEST, Storeys};
use super::walls::Walls;
use crate::base::error::Result;
use crate::geometry::{Point, Vector, crossing};

// All in metres.

/// How far from an aperture's middle a space is looked for, in turn. Past the first distance, no
/// wall may be in the way.
const PROBES: [f64; 3] = [0.5, 0.3, 0.8];
/// A space is also looked for just past a thick wall, but no farther than this.
const FARTHEST_PROBE: f64 = 1.5;
/// How far above its sill a space is looked for, in turn.
const PROBE_HEIGHTS: [f64; 2] = [CHEST, 0.4];
/// An aperture is on the floor of a space whose bottom is within this of its sill.
const SILL_TOLERANCE: f64 = 1.0;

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

/// What apertures stand among.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a, 'b> {
    pub(super) model: &'b Model<'a>,
    pub(super) spaces: &'b Spaces<'a>,
    pub(super) storeys: &'b Storeys,
    pub(super) walls: &'b Walls,
}

impl Setting<'_, '_> {
    /// The smallest space on one side, which is 1 or -1, and the point at which it was found.
    fn probe(self, aperture: Aperture, side: f64) -> Result<Option<(usize, Point)>> {
        let Self { model, spaces, storeys, walls } = self;
        let Aperture { centre, along, depth, sill, .. } = aperture;
        let past_the_wall = (depth / 2.0 + 0.1).min(FARTHEST_PROBE);
        for height in PROBE_HEIGHTS {
            for distance in PROBES.into_iter().chain([past_the_wall]) {
                let point = centre + along.left() * (side * distance);
                if let Some(space) = spaces.at(model, point, sill + height)?
                    && (distance <= PROBES[0]
                        || !walls.bar(model, storeys.nearest(sill), [centre, point])?)
                {
                    return Ok(Some((space, point)));
                }
            }
        }
        Ok(None)
    }

    /// The threshold lies halfway between the outlines of the two spaces, or on the outline of the
    /// one.
    pub(super) fn threshold(self, aperture: Aperture) -> Result<Result<Threshold, Miss>> {
        let Self { spaces, storeys, .. } = self;
        let Aperture { centre, along, width, sill, .. } = aperture;
        let probes = [self.probe(aperture, -1.0)?, self.probe(aperture, 1.0)?];
        let sides = probes.map(|probe| probe.map(|(space, _)| space));
        let mut faces = Vec::new();
        for (side, probe) in probes.into_iter().enumerate() {
            let Some((space, from)) = probe else { continue };
            let beyond = centre + (centre - from).unit() * FARTHEST_PROBE;
            let to = probes[1 - side].map_or(beyond, |(_, point)| point);
            let shares = spaces.all[space].edges().filter_map(|edge| crossing([from, to], edge));
            faces.extend(shares.min_by(f64::total_cmp).map(|share| from.towards(to, share)));
        }
        let (Some(first), Some(last)) = (faces.first(), faces.last()) else {
            return Ok(Err(if sides == [None; 2] { Miss::NoSpace } else { Miss::WithinASpace }));
        };
        let middle = first.towards(*last, 0.5);
        let line = [-0.5, 0.5].map(|share| middle + along * (share * width));

        let beside = || sides.into_iter().flatten().map(|space| &spaces.all[space]);
        let level_with = beside().filter(|space| (space.bottom - sill).abs() <= SILL_TOLERANCE);
        let floor = level_with.map(|space| space.floor).max().unwrap_or_else(|| {
            beside().map(|space| space.floor).fold(storeys.under(sill), usize::max)
        });
        Ok(Ok(Threshold { line, thickness: first.distance(*last), floor, sides }))
    }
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
