//! The points that stand for open ground, where a path or a jump must have one.

use std::cell::LazyCell;

use crate::floor::mesh::{HalfEdge, LatticePoint, NOISE, ObbTree, Subdivision, UNBOUNDED};
use crate::floor::model::Floor;
use crate::geometry::{Point, Vector};

/// A point a short way beyond a half-edge.
pub(super) struct Doorstep {
    pub(super) point: Point,
    pub(super) at: LatticePoint,
    /// The half-edges that are crossed on the way there, the first of which is that half-edge.
    pub(super) corridor: Vec<HalfEdge>,
}

impl Floor {
    /// A point up to a door's width beyond a half-edge, with no wall between. It is in front of the
    /// point at this `share` of the half-edge, but keeps half a door's width from the ends.
    pub(super) fn doorstep(&self, half_edge: HalfEdge, share: f64) -> Doorstep {
        let Subdivision { faces, lattice, .. } = &self.plane;
        let mesh = &faces.mesh;
        let [a, b] = mesh.line(half_edge);
        let margin = (lattice.detail / a.distance(b)).min(1.0) / 2.0;
        let on_the_line = a.towards(b, share.clamp(margin, 1.0 - margin));
        let beyond = mesh.twin(half_edge).unwrap_or(half_edge).triangle();
        let map_edge =
            self.map_edge.filter(|edge| edge.depth_of(on_the_line) > lattice.gap.max(NOISE));
        let mut step = lattice.detail;
        while step > 2.0 {
            let point = lattice.point(on_the_line - (b - a).unit().left() * step, step / 50.0);
            let at = lattice.snap(point);
            let mut corridor = vec![half_edge];
            let is_open = |crossed| {
                corridor.push(crossed);
                mesh.edge(crossed).is_none()
            };
            if map_edge.is_none_or(|edge| edge.depth_of(at) >= 0.0)
                && mesh.walk(beyond, [on_the_line, at], is_open).is_some()
            {
                return Doorstep { point, at, corridor };
            }
            step /= 2.0;
        }
        let [a, b, c] = mesh.corners(beyond);
        let at = (a + b + c) * (1.0 / 3.0);
        Doorstep { point: lattice.point(at, 0.0), at, corridor: vec![half_edge] }
    }

    /// For each point, itself if it is in the unbounded face, or else a point of that face just
    /// beyond the nearest outer wall. O(n log n).
    pub(crate) fn nearest_open_ground(&self, points: &[Point]) -> Vec<Point> {
        let Subdivision { faces, lattice, .. } = &self.plane;
        let mesh = &faces.mesh;
        let outer_walls = LazyCell::new(|| {
            let inner = faces.half_edges(UNBOUNDED).filter_map(|half_edge| mesh.twin(half_edge));
            let walls: Vec<_> =
                inner.filter(|wall| faces.of(wall.triangle()) != UNBOUNDED).collect();
            (ObbTree::new(walls.iter().map(|&wall| mesh.line(wall))), walls)
        });
        let beyond_the_walls = |point: Point| {
            let (tree, walls) = &*outer_walls;
            let at = lattice.snap(point);
            let wall = walls[tree.nearest(at)?];
            let line @ [a, b] = mesh.line(wall);
            Some(self.doorstep(wall, a.distance(at.nearest_on(line)) / a.distance(b)).point)
        };
        let located = points.iter().zip(self.faces_at(points.iter().copied()));
        let nearest = |(&point, face)| {
            if face == UNBOUNDED { point } else { beyond_the_walls(point).unwrap_or(point) }
        };
        located.map(nearest).collect()
    }
}
