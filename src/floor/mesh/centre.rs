//! A point well inside a face.

use smallvec::SmallVec;

use super::faces::{FaceId, Faces};
use super::half_edge::TriangleId;
use super::lattice::LatticePoint;
use crate::base::sort::CompactSort;
use crate::geometry::Vector;

/// Candidate points come only from this many of a face's largest triangles. Each candidate is
/// measured against every wall, so the cap keeps the cost linear.
const TRIANGLES_TRIED: usize = 8;

/// Most rooms have no more walls or triangles than this, so their lists need no allocation.
const USUAL_ROOM: usize = 32;

/// The centroid is chosen unless another candidate is this many times as far from the walls.
const CENTROID_BONUS: f64 = 1.3;

/// A point, and its distance from the walls.
#[derive(Clone, Copy, Default)]
pub(crate) struct Centre {
    pub(crate) at: LatticePoint,
    pub(crate) clearance: f64,
}

#[derive(Clone, Copy)]
struct WeightedTriangle {
    triangle: TriangleId,
    /// Twice the triangle's area.
    weight: f64,
    middle: LatticePoint,
}

impl Faces {
    /// The middle of a face's largest triangle: a quick point inside it, if not a central one.
    pub(crate) fn inner_point(&self, face: FaceId) -> LatticePoint {
        let largest = self.weighted_triangles(face).max_by(|a, b| a.weight.total_cmp(&b.weight));
        largest.map(|triangle| triangle.middle).unwrap_or_default()
    }

    fn weighted_triangles(&self, face: FaceId) -> impl Iterator<Item = WeightedTriangle> {
        self.triangles(face).iter().map(|&triangle| {
            let [a, b, c] = self.mesh.corners(triangle);
            WeightedTriangle {
                triangle,
                weight: c.side_of(a, b),
                middle: (a + b + c) * 3_f64.recip(),
            }
        })
    }

    /// The centre of mass of a face's triangles, if it lies in one of them.
    fn centroid(&self, triangles: &[WeightedTriangle]) -> Option<LatticePoint> {
        let mut weight = 0.0;
        let mut sum = LatticePoint::default();
        for triangle in triangles {
            weight += triangle.weight;
            sum = sum + triangle.middle * triangle.weight;
        }
        let centroid = sum * weight.recip();
        triangles.iter().any(|each| self.mesh.holds(each.triangle, centroid)).then_some(centroid)
    }

    /// A point of a closed face that is far from its walls.
    pub(crate) fn centre(&self, face: FaceId) -> Centre {
        let mesh = &self.mesh;
        let mut triangles: SmallVec<[_; USUAL_ROOM]> = self.weighted_triangles(face).collect();
        let centroid = self.centroid(&triangles);
        triangles.compact_sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let others = triangles.iter().take(TRIANGLES_TRIED).flat_map(|each| {
            let open = each
                .triangle
                .half_edges()
                .into_iter()
                .filter(|&half_edge| mesh.edge(half_edge).is_none());
            open.map(|half_edge| mesh.middle(half_edge)).chain([each.middle])
        });
        let walls: SmallVec<[_; USUAL_ROOM]> = self
            .half_edges(face)
            .filter(|&half_edge| mesh.edge(half_edge).is_some())
            .map(|half_edge| mesh.line(half_edge))
            .collect();
        let scored = |at: LatticePoint, bonus: f64| {
            let clearance =
                walls.iter().map(|&wall| at.distance_to(wall)).fold(f64::INFINITY, f64::min);
            (clearance * bonus, Centre { at, clearance })
        };
        let candidates =
            others.map(|at| scored(at, 1.0)).chain(centroid.map(|at| scored(at, CENTROID_BONUS)));
        candidates.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, centre)| centre).unwrap_or_default()
    }
}
