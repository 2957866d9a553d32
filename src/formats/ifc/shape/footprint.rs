//! The ground that a body covers.

use glam::DVec3;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::body::{Body, area_vector, flat};
use crate::formats::ifc::step::{Decoded, Entity};
use crate::geometry::{Bounds, BoxTree, Point, Polygon, Vector, ring_edges};

/// Faces are united on a lattice with so many points to the metre.
const LATTICE: f64 = 10_000.0;

/// The widest body whose corners fit that lattice, in metres.
const WIDEST: f64 = 50_000.0;

/// A face covers no ground if the sine of its tilt from upright is below this.
const UPRIGHT: f64 = 0.002;

/// A corner that is within this of a straight line is only rounding, in metres.
const STRAIGHT: f64 = 0.001;

/// A polygon or a hole that is thinner than this is a crack between faces, in metres.
const CRACK: f64 = 0.01;

/// With more edges than this, the cost of their crossings is counted before they are united.
const FEW_EDGES: usize = 100;
const STEPS_PER_CROSSING: usize = 300;

impl Body {
    /// The union of the faces of an element's body, as seen from above. The faces may overlap, and
    /// need not be valid.
    pub(crate) fn footprint(&self, element: &Entity<'_>) -> Decoded<Vec<Polygon>> {
        let bounds = Bounds::around(self.corners().iter().copied().map(flat));
        if bounds.longer_side() > WIDEST {
            return Err(element.fault("its body is over 50 km wide; is the unit of length wrong?"));
        }
        let origin = Point::new(bounds.low.x.floor(), bounds.low.y.floor()) * LATTICE;
        let rings = self.rings_from_above();
        spend_on_crossings(&rings, element)?;
        let mut overlay = Overlay::<i32>::new(rings.iter().map(Vec::len).sum());
        for ring in &rings {
            let scaled = ring.iter().map(|&corner| corner * LATTICE - origin);
            let ring: Vec<_> =
                scaled.map(|at| IntPoint::new(at.x.round() as i32, at.y.round() as i32)).collect();
            overlay.add_contour(&ring, ShapeType::Subject);
        }
        let in_metres = |at: &IntPoint| {
            Point::new(
                (origin.x + f64::from(at.x)) / LATTICE,
                (origin.y + f64::from(at.y)) / LATTICE,
            )
        };
        let polygon = |rings: Vec<Vec<IntPoint>>| {
            let mut rings = rings.iter().map(|ring| cleaned(ring.iter().map(in_metres)));
            let outer = rings.next()??;
            Polygon::new([outer].into_iter().chain(rings.flatten()).collect())
        };
        let united = overlay.overlay(OverlayRule::Subject, FillRule::NonZero);
        Ok(united.into_iter().filter_map(polygon).collect())
    }

    /// The rings of the faces that are not upright. Outer rings run anticlockwise, and holes
    /// clockwise.
    fn rings_from_above(&self) -> Vec<Vec<Point>> {
        let mut rings = Vec::new();
        for face in self.faces() {
            let (outer, normal) = face.outer_ring();
            if normal.z.abs() <= UPRIGHT * normal.length() {
                continue;
            }
            for ring in face.rings() {
                let mut seen: Vec<_> = ring.iter().copied().map(flat).collect();
                if (area_vector(ring).z > 0.0) != std::ptr::eq::<[DVec3]>(ring, outer) {
                    seen.reverse();
                }
                rings.push(seen);
            }
        }
        rings
    }
}

/// Each crossing of two edges becomes a corner of the union, and n edges may have n² of them.
fn spend_on_crossings(rings: &[Vec<Point>], element: &Entity<'_>) -> Decoded<()> {
    let edges: Vec<_> = rings.iter().map(Vec::as_slice).flat_map(ring_edges).collect();
    element.spend(STEPS_PER_CROSSING * edges.len())?;
    if edges.len() <= FEW_EDGES {
        return Ok(());
    }
    let tree = BoxTree::new(edges.iter().map(|&edge| Bounds::around(edge)));
    let parts =
        |[a, b]: [Point; 2], [c, d]: [Point; 2]| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
    for &edge in &edges {
        let cost = |other: usize| {
            let crosses = parts(edge, edges[other]) && parts(edges[other], edge);
            if crosses { STEPS_PER_CROSSING } else { 10 }
        };
        element.spend(tree.search(Bounds::around(edge)).map(cost).sum())?;
    }
    Ok(())
}

/// A ring without the corners that rounding leaves in straight sides, and without spikes. `None` if
/// it is only a crack.
fn cleaned(corners: impl Iterator<Item = Point>) -> Option<Vec<Point>> {
    // The triangle's least height.
    let is_needless = |before: Point, corner: Point, after: Point| {
        let longest =
            before.distance(after).max(before.distance(corner)).max(corner.distance(after));
        (corner - before).cross(after - corner).abs() <= STRAIGHT * longest
    };
    let mut ring: Vec<Point> = Vec::new();
    for next in corners {
        while matches!(ring[..], [.., before, corner] if is_needless(before, corner, next)) {
            ring.pop();
        }
        ring.push(next);
    }
    let mut kept = &ring[..];
    while let [first, second, .., before, last] = *kept {
        if is_needless(before, last, first) {
            kept = &kept[..kept.len() - 1];
        } else if is_needless(last, first, second) {
            kept = &kept[1..];
        } else {
            break;
        }
    }
    (Polygon::new(vec![kept.to_vec()])?.thickness() >= CRACK).then(|| kept.to_vec())
}
