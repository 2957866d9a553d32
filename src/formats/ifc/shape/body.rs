//! Flat faces in space.

use std::ops::Range;

use glam::{DAffine3, DVec3};

use crate::base::limits::IFC_CORNERS;
use crate::base::sort::CompactSort;
use crate::formats::ifc::step::{Decoded, Entity, Fault};
use crate::geometry::{Point, Vector, ring_edges};

/// The steps of work that copying a corner counts as.
const STEPS_PER_CORNER: usize = 4;

/// A point as seen from above.
pub(crate) fn flat(point: DVec3) -> Point {
    Point::new(point.x, point.y)
}

#[derive(Clone)]
struct Ring {
    corners: Range<usize>,
    starts_a_face: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Body {
    corners: Vec<DVec3>,
    rings: Vec<Ring>,
    /// The first item that is left out, because its kind is not read.
    pub(crate) unread: Option<Fault>,
}

/// One outer ring and its holes, in any order. Each may run either way.
#[derive(Clone, Copy)]
pub(crate) struct Face<'a> {
    body: &'a Body,
    rings: &'a [Ring],
}

impl<'a> Face<'a> {
    pub(super) fn rings(self) -> impl Iterator<Item = &'a [DVec3]> {
        self.rings.iter().map(|ring| &self.body.corners[ring.corners.clone()])
    }

    pub(crate) fn edges(self) -> impl Iterator<Item = [DVec3; 2]> {
        self.rings().flat_map(ring_edges)
    }

    /// The outer ring, which is the largest, and its [`area_vector`].
    pub(crate) fn outer_ring(self) -> (&'a [DVec3], DVec3) {
        let measured = self.rings().map(|ring| (ring, area_vector(ring)));
        measured.max_by(|a, b| a.1.length().total_cmp(&b.1.length())).unwrap_or_default()
    }
}

/// The normal of a ring, as long as its area. Its z is positive if the ring runs anticlockwise from
/// above.
pub(super) fn area_vector(ring: &[DVec3]) -> DVec3 {
    ring_edges(ring).map(|[from, to]| (from - ring[0]).cross(to - ring[0])).sum::<DVec3>() / 2.0
}

impl Body {
    pub(crate) fn corners(&self) -> &[DVec3] {
        &self.corners
    }

    pub(crate) fn faces(&self) -> impl Iterator<Item = Face<'_>> {
        let faces = self.rings.chunk_by(|_, next| !next.starts_a_face);
        faces.map(|rings| Face { body: self, rings })
    }

    /// The least and the greatest z.
    pub(crate) fn heights(&self) -> [f64; 2] {
        let widened =
            |[low, high]: [f64; 2], corner: &DVec3| [low.min(corner.z), high.max(corner.z)];
        self.corners.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widened)
    }

    /// The lines along which a level plane cuts the faces.
    pub(crate) fn section(&self, z: f64) -> Vec<[Point; 2]> {
        let mut lines = Vec::new();
        for face in self.faces() {
            let crossing = face.edges().filter(|[from, to]| (from.z <= z) != (to.z <= z));
            let at = |[from, to]: [DVec3; 2]| flat(from.lerp(to, (z - from.z) / (to.z - from.z)));
            let mut cuts: Vec<_> = crossing.map(at).collect();
            if cuts.len() > 2 {
                let along = flat(face.outer_ring().1).left();
                cuts.compact_sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
            }
            lines.extend(cuts.as_chunks().0);
        }
        lines
    }

    pub(super) fn add_face(&mut self, rings: impl IntoIterator<Item = impl AsRef<[DVec3]>>) {
        let rings = rings.into_iter().filter(|ring| !ring.as_ref().is_empty());
        for (index, ring) in rings.enumerate() {
            let start = self.corners.len();
            self.corners.extend(ring.as_ref());
            self.rings.push(Ring { corners: start..self.corners.len(), starts_a_face: index == 0 });
        }
    }

    /// Fails, and blames `source`, if the body is past the limit.
    pub(super) fn check_size(&self, source: &Entity<'_>) -> Decoded<()> {
        IFC_CORNERS.check(self.corners.len()).map_err(|error| source.fault(error))
    }

    /// Adds a moved copy of another body, which came from `source`.
    pub(crate) fn add(
        &mut self,
        other: &Self,
        transform: DAffine3,
        source: &Entity<'_>,
    ) -> Decoded<()> {
        source.spend(STEPS_PER_CORNER * other.corners.len())?;
        let shift = self.corners.len();
        self.corners.extend(other.corners.iter().map(|&corner| transform.transform_point3(corner)));
        self.rings.extend(other.rings.iter().map(|ring| Ring {
            corners: ring.corners.start + shift..ring.corners.end + shift,
            ..*ring
        }));
        if self.unread.is_none() {
            self.unread.clone_from(&other.unread);
        }
        self.check_size(source)
    }

    pub(super) fn moved(mut self, transform: DAffine3) -> Self {
        for corner in &mut self.corners {
            *corner = transform.transform_point3(*corner);
        }
        self
    }

    /// The solid that each face sweeps out.
    pub(super) fn extruded(&self, sweep: DVec3) -> Self {
        let mut solid = self.clone();
        for face in self.faces() {
            let far =
                |ring: &[DVec3]| ring.iter().map(|&corner| corner + sweep).collect::<Vec<_>>();
            solid.add_face(face.rings().map(far));
            for [from, to] in face.edges() {
                solid.add_face([[from, to, to + sweep, from + sweep]]);
            }
        }
        solid
    }
}
