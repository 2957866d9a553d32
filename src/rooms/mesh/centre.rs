//! A point well inside a region.

use super::{Regions, Side};
use crate::plan::Point;

/// Only the largest triangles offer candidates, which keeps the cost linear.
const TRIANGLES_TRIED: usize = 8;

/// The centroid keeps its place unless another candidate is this much farther from the walls.
const CENTROID_BONUS: f64 = 1.3;

impl Regions {
    /// The middle of a region's largest triangle: a quick point inside it, if not a central one.
    pub(crate) fn inner_point(&self, region: u32) -> Point {
        let weighed = self.triangles(region).iter().map(|&triangle| self.weigh(triangle));
        weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, middle, _)| middle).unwrap_or_default()
    }

    /// Twice a triangle's area, its middle, and the triangle.
    fn weigh(&self, triangle: u32) -> (f64, Point, u32) {
        let [a, b, c] = self.mesh.corners(triangle);
        (c.side_of(a, b), (a + b + c) * 3_f64.recip(), triangle)
    }

    /// A point of a closed region that is far from its walls, and that distance.
    pub(crate) fn centre(&self, region: u32) -> (Point, f64) {
        let mesh = &self.mesh;
        let mut triangles: Vec<_> =
            self.triangles(region).iter().map(|&triangle| self.weigh(triangle)).collect();
        let (weight, sum) =
            triangles.iter().fold((0.0, Point::default()), |(weight, sum), &(area, middle, _)| {
                (weight + area, sum + middle * area)
            });
        let centroid = Some(sum * weight.recip()).filter(|&point| {
            self.triangles(region).iter().any(|&triangle| mesh.holds(triangle, point))
        });

        triangles.sort_by(|a, b| b.0.total_cmp(&a.0));
        let others = triangles.iter().take(TRIANGLES_TRIED).flat_map(|&(_, middle, triangle)| {
            let open = Side::of(triangle).into_iter().filter(|&side| mesh.edge(side).is_none());
            open.map(|side| mesh.middle(side)).chain([middle])
        });
        let walls: Vec<_> = self
            .sides(region)
            .filter(|&side| mesh.edge(side).is_some())
            .map(|side| mesh.line(side))
            .collect();
        let clearance = |point: Point| {
            walls.iter().map(|&wall| point.distance_to(wall)).fold(f64::INFINITY, f64::min)
        };
        let candidates =
            others.map(|point| (point, 1.0)).chain(centroid.map(|point| (point, CENTROID_BONUS)));
        let scored = candidates.map(|(point, bonus)| (point, clearance(point), bonus));
        let best = scored.max_by(|a, b| (a.1 * a.2).total_cmp(&(b.1 * b.2)));
        best.map(|(point, clearance, _)| (point, clearance)).unwrap_or_default()
    }
}
