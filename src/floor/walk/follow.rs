//! Follows beams from triangle to triangle.

use super::beam::{Beam, Ray};
use super::pruning::{crosses_a_better_walk, is_beaten_along_the_edge};
use super::search::{Event, Ground, Progress, Search};
use super::trail::Move;
use crate::floor::mesh::HalfEdge;
use crate::geometry::Vector;

/// A beam that does not split is followed through so many triangles before it waits its turn again.
const STRIDES: usize = 8;

impl Search<'_> {
    /// Queues a beam, unless it comes to a wall or is needless. A beam that comes to the goal's
    /// ground ends there.
    pub(super) fn offer(&mut self, beam: Beam) {
        let source = &self.sources[beam.source];
        let layer = source.layer as usize;
        let Some((entry, ground)) = self.beyond(layer, beam.half_edge) else { return };
        if ground != Ground::Goal && self.goal.is_some() && self.is_dead_end(layer, entry) {
            return;
        }
        let Progress { mesh, labels, .. } = &self.layers[layer];
        if crosses_a_better_walk(&self.sources, mesh, labels, &beam) {
            return;
        }
        let window = source.window(mesh, &beam);
        if ground == Ground::Goal {
            self.cross_to_the_goal(beam.source, beam.half_edge, source.nearest(window), beam.trail);
        } else if !is_beaten_along_the_edge(source, mesh, labels, &beam, window) {
            let key = match self.aim {
                Some(aim) => source.estimate(window, aim),
                None => source.distance_to(source.nearest(window)),
            };
            self.queue.push(key, Event::Beam(beam));
        }
    }

    /// Whether a triangle has walls on the two sides that it is not entered by, and no pad.
    #[inline]
    fn is_dead_end(&self, layer: usize, entry: HalfEdge) -> bool {
        let own = &self.terrain.layers[layer];
        [entry.next(), entry.previous()].into_iter().all(|side| own.is_wall(side))
            && self.pads.within(layer, entry.triangle()).next().is_none()
    }

    /// Follows a beam until it splits, ends, or has gone far enough for one turn.
    pub(super) fn follow(&mut self, mut beam: Beam) {
        let source = self.sources[beam.source];
        let layer = source.layer as usize;
        let mesh = self.layers[layer].mesh;
        let Some(mut entry) = mesh.twin(beam.half_edge) else { return };
        let [[a, b], [c, d]] = beam.rays.map(|ray| source.line(mesh, ray));
        for _ in 0..STRIDES {
            if !self.effort.allows(|| &mut self.layers[layer].visits[beam.half_edge].beams) {
                return;
            }
            beam.trail = self.trails.extend(beam.trail, Move::Cross(beam.half_edge));
            self.see(beam.source, entry.triangle(), Some(beam.rays), beam.trail);
            let right_exit = entry.next();
            let left_exit = right_exit.next();
            let apex = mesh.corner(left_exit);
            let inside_right = apex.side_of(a, b);
            let inside_left = -apex.side_of(c, d);
            if inside_right >= 0.0 && inside_left >= 0.0 {
                self.reach_corner(beam.source, left_exit, beam.trail);
            }
            if inside_right > 0.0 && inside_left > 0.0 {
                let [right, left] = beam.rays;
                let middle = Ray(mesh.origin(left_exit));
                self.offer(Beam { half_edge: right_exit, rays: [right, middle], ..beam });
                self.offer(Beam { half_edge: left_exit, rays: [middle, left], ..beam });
                return;
            }
            beam.half_edge = if inside_right > 0.0 { right_exit } else { left_exit };
            match mesh.open_twin(beam.half_edge) {
                Some(twin) => entry = twin,
                None => break,
            }
        }
        self.offer(beam);
    }
}
