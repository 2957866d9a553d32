//! The geometry of the search: where straight lines start, and the beams that they make.
//!
//! A *source* is a point from which a shortest walk goes on in a straight line, or a door that
//! walks start on. A *beam* is all the lines from one source that pass through the same row of
//! triangles. It lies between two *rays*, and its *window* is the part of a half-edge that it
//! passes.
//!
//! ```text
//!               o  left ray
//!           __--|--__--
//!  source o-    | window
//!           --__|
//!               o--__  right ray
//! ```
//!
//! Each ray runs through two known points, so every test of a side is exact.

use super::trail::{Threshold, TrailId};
use crate::base::index::index_type;
use crate::floor::mesh::{HalfEdge, LatticePoint, Mesh, VertexId};
use crate::geometry::Vector;

index_type! {
    pub(super) SourceId
}

#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) layer: u32,
    /// The point itself, or the right end of the door.
    pub(super) at: LatticePoint,
    /// A point on the line by which the walk came to `at`. For a door, that line is at a right
    /// angle to the door, and as long as the door is wide.
    pub(super) behind: LatticePoint,
    /// Whether this is a door. Its lines are then parallel, and at a right angle to it.
    pub(super) is_door: bool,
    /// The distance that is walked before this source.
    pub(super) distance: f64,
    /// As [`Layer::step`](super::terrain::Layer::step).
    pub(super) step: f64,
    /// Where the walk left the ground that it started on, if it did start on open ground.
    pub(super) threshold: Option<Threshold>,
}

/// One side of a beam: the line from its source through a vertex.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ray(pub(super) VertexId);

impl Ray {
    /// The line by which the walk came to the source, carried on.
    pub(super) const STRAIGHT_ON: Self = Self(VertexId(u32::MAX));

    /// The rays through the two ends of a half-edge.
    pub(super) fn through_ends(mesh: &Mesh, half_edge: HalfEdge) -> [Self; 2] {
        [Self(mesh.origin(half_edge)), Self(mesh.origin(half_edge.next()))]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub(super) source: SourceId,
    /// The right ray and the left. They never coincide.
    pub(super) rays: [Ray; 2],
    /// The half-edge that the beam crosses next.
    pub(super) half_edge: HalfEdge,
    /// The way so far.
    pub(super) trail: TrailId,
}

impl Source {
    /// Two points on a ray, in the order of walking.
    #[inline]
    pub(super) fn line(&self, mesh: &Mesh, ray: Ray) -> [LatticePoint; 2] {
        if ray == Ray::STRAIGHT_ON {
            [self.behind, self.at]
        } else {
            self.line_to(mesh.graph.vertices[ray.0])
        }
    }

    /// Two points on the line by which a walk from this source comes to `point`.
    #[inline]
    pub(super) fn line_to(&self, point: LatticePoint) -> [LatticePoint; 2] {
        [if self.is_door { point + (self.behind - self.at) } else { self.at }, point]
    }

    /// The whole distance of the walk that ends with a straight line from here to `point`.
    #[inline]
    pub(super) fn distance_to(&self, point: LatticePoint) -> f64 {
        let steps = if self.is_door {
            (point - self.at).dot((self.at - self.behind).unit()).abs()
        } else {
            point.distance(self.at)
        };
        self.distance + steps * self.step
    }

    /// Where the line from this source to `point` starts.
    #[inline]
    pub(super) fn foot_of(&self, point: LatticePoint) -> LatticePoint {
        if self.is_door { point.nearest_on([self.at, self.at + self.along()]) } else { self.at }
    }

    /// For a door, the vector from its right end to its left.
    fn along(&self) -> LatticePoint {
        (self.at - self.behind).left()
    }

    /// Whether this is a door that has an end at `point`.
    pub(super) fn ends_at(&self, point: LatticePoint) -> bool {
        self.is_door && (point == self.at || point == self.at + self.along())
    }

    /// The `threshold` of the walk that goes on from here to `point`.
    pub(super) fn threshold_towards(&self, point: LatticePoint) -> Option<Threshold> {
        let mut threshold = self.threshold?;
        if self.is_door {
            let along = self.along();
            threshold.share = ((point - self.at).dot(along) / along.dot(along)) as f32;
        }
        Some(threshold)
    }

    /// Whether a point lies between two rays, or on one of them.
    pub(super) fn sees(&self, mesh: &Mesh, rays: [Ray; 2], point: LatticePoint) -> bool {
        let [[a, b], [c, d]] = rays.map(|ray| self.line(mesh, ray));
        point.side_of(a, b) >= 0.0 && point.side_of(c, d) <= 0.0
    }

    /// The right and the left end of a beam's window.
    #[inline]
    pub(super) fn window(&self, mesh: &Mesh, beam: &Beam) -> [LatticePoint; 2] {
        let ends @ [right, left] = mesh.line(beam.half_edge);
        [0, 1].map(|side| {
            let [from, through] = self.line(mesh, beam.rays[side]);
            if through == ends[side] {
                return through;
            }
            let [to_right, to_left] = ends.map(|end| (through - from).cross(end - through).abs());
            // Measure from the nearer end, since the other may be at the horizon. `min` replaces
            // the NaN of 0 / 0.
            let (near, far) = if to_right < to_left { (right, left) } else { (left, right) };
            near.towards(far, (to_right.min(to_left) / (to_right + to_left)).min(0.5))
        })
    }

    /// The point of a window that is nearest to this source.
    pub(super) fn nearest(&self, window @ [right, left]: [LatticePoint; 2]) -> LatticePoint {
        if !self.is_door {
            self.at.nearest_on(window)
        } else if self.distance_to(right) < self.distance_to(left) {
            right
        } else {
            left
        }
    }

    /// A lower bound on the whole distance of a walk from here, through a window, to `goal`.
    #[inline]
    pub(super) fn estimate(&self, window: [LatticePoint; 2], goal: LatticePoint) -> f64 {
        if self.is_door {
            return self.distance_to(self.nearest(window)) + goal.distance_to(window) * self.step;
        }
        // The best point of the window's line is where the line from here to the goal crosses it.
        // If the goal is on this side, it is where the line to the goal's mirror image crosses it.
        let [right, left] = window;
        let along = left - right;
        let [here, there] = [self.at - right, goal - right];
        let [near, far] = [along.cross(here).abs(), along.cross(there).abs()];
        let best = (here.dot(along) * far + there.dot(along) * near) / (near + far);
        // `min` also replaces the NaN of 0 / 0, in a window that rounding has made a point.
        let share = (best / along.dot(along)).min(1.0);
        let through = right.towards(left, share.max(0.0));
        self.distance + (self.at.distance(through) + through.distance(goal)) * self.step
    }
}
