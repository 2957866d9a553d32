//! Turns round the corners that beams come to.

use super::beam::{Beam, Ray, Source, SourceId};
use super::search::{Effort, Event, Ground, Progress, Search};
use super::trail::{Move, TrailId};
use crate::floor::mesh::{HalfEdge, LatticePoint, Mesh, UNBOUNDED};
use crate::geometry::Vector;

/// The quick test for a shadow gives up after so many triangles.
const GLANCE: usize = 8;

impl Search<'_> {
    /// Offers the walk that ends with a straight line from a source to a corner.
    pub(super) fn reach_corner(&mut self, id: SourceId, corner: HalfEdge, trail: TrailId) {
        let source = &self.sources[id];
        let layer = source.layer as usize;
        let Progress { mesh, labels, bounds, .. } = &mut self.layers[layer];
        let at = mesh.corner(corner);
        let is_off_the_map = bounds.is_some_and(|bounds| bounds.depth_of(at) < 0.0)
            && self.terrain.layers[layer].floor.plane.faces.of(corner.triangle()) == UNBOUNDED;
        let distance = source.distance_to(at);
        if is_off_the_map || !labels.lower(corner, distance, id) {
            return;
        }
        if self.goal.is_none()
            || self.effort == Effort::Thinned
            || self.may_cast_a_shadow(source, corner)
        {
            let key = distance + self.aim.map_or(0.0, |aim| at.distance(aim) * source.step);
            self.queue.push(key, Event::Corner { source: id, corner, trail });
        }
    }

    /// Whether a walk from a source might turn at a corner. It cannot if, on each side, a wall
    /// comes before the direction straight on. This quick test spares the queue most corners.
    #[inline]
    fn may_cast_a_shadow(&self, source: &Source, corner: HalfEdge) -> bool {
        let layer = &self.terrain.layers[source.layer as usize];
        let mesh = layer.mesh();
        let [behind, at] = source.line_to(mesh.corner(corner));
        source.is_door
            || [Hand::Left, Hand::Right].into_iter().any(|hand| {
                let mut corner = corner;
                for turned in 0..GLANCE {
                    let exit = hand.exit(corner);
                    if turned > 0 && hand.depth_in_shadow(mesh, corner, [behind, at]) >= 0.0 {
                        return true;
                    }
                    let Some(entry) = mesh.open_twin(exit) else {
                        return layer.connection(exit).is_some();
                    };
                    corner = hand.corner_beyond(entry);
                }
                true
            })
    }

    /// Makes a source of a corner that a walk has come to, and turns round it both ways.
    pub(super) fn turn(&mut self, from: SourceId, corner: HalfEdge, trail: TrailId) {
        let parent = &self.sources[from];
        let Progress { mesh, labels, .. } = &self.layers[parent.layer as usize];
        let [behind, at] = parent.line_to(mesh.corner(corner));
        let distance = parent.distance_to(at);
        if labels.get(corner) < distance {
            return;
        }
        let parent = *parent;
        if !self.effort.allows(|| &mut self.layers[parent.layer as usize].visits[corner].turns) {
            return;
        }
        let threshold = parent.threshold_towards(at);
        // A walk that starts at an end of a door has no direction yet, and may take any.
        let is_free = parent.ends_at(at) || self.effort == Effort::Thinned;
        let source =
            self.add_source(Source { at, behind, is_door: false, distance, threshold, ..parent });
        self.see(source, corner.triangle(), None, trail);
        if is_free {
            self.shine(source, corner, [true; 2], trail);
        }
        for hand in [Hand::Left, Hand::Right] {
            self.circle([from, source], corner, hand, is_free, trail);
        }
    }

    /// Goes round a source from triangle to triangle, as far as a wall or a corner that has as
    /// short a walk. Beams leave only in the directions that are `in_shadow`: those beyond straight
    /// on. In any other direction, a walk that cuts the corner is shorter. The walk came `from` an
    /// earlier source.
    fn circle(
        &mut self,
        [from, id]: [SourceId; 2],
        mut corner: HalfEdge,
        hand: Hand,
        mut in_shadow: bool,
        mut trail: TrailId,
    ) {
        let Source { layer, at, behind, distance, .. } = self.sources[id];
        let layer = layer as usize;
        let mesh = self.layers[layer].mesh;
        loop {
            let exit = hand.exit(corner);
            let Some((entry, ground)) = self.beyond(layer, exit) else { return };
            if ground == Ground::Goal {
                return self.cross_to_the_goal(id, exit, at, trail);
            }
            corner = hand.corner_beyond(entry);
            let turns_back = self.trails.last_crossed(trail) == Some(entry);
            if turns_back
                || !self.layers[layer].labels.lower(corner, distance, from)
                || !self.effort.allows(|| &mut self.layers[layer].visits[corner].turns)
            {
                return;
            }
            trail = self.trails.extend(trail, Move::Cross(exit));
            self.see(id, corner.triangle(), None, trail);
            if in_shadow {
                self.shine(id, corner, [true; 2], trail);
                continue;
            }
            let depth = hand.depth_in_shadow(mesh, corner, [behind, at]);
            in_shadow = depth >= 0.0;
            if depth > 0.0 {
                self.shine(id, corner, [hand == Hand::Right, hand == Hand::Left], trail);
            } else if in_shadow {
                self.reach_corner(id, hand.leading(corner), trail);
            }
        }
    }

    /// Sends a beam from a source at a corner, across the opposite side of the triangle. The beam
    /// `reaches` the right and the left end of that side, or else stops straight on.
    fn shine(&mut self, source: SourceId, corner: HalfEdge, reaches: [bool; 2], trail: TrailId) {
        let half_edge = corner.next();
        let mut rays =
            Ray::through_ends(self.layers[self.sources[source].layer as usize].mesh, half_edge);
        for (side, end) in [half_edge, half_edge.next()].into_iter().enumerate() {
            if reaches[side] {
                self.reach_corner(source, end, trail);
            } else {
                rays[side] = Ray::STRAIGHT_ON;
            }
        }
        self.offer(Beam { source, rays, half_edge, trail });
    }
}

/// The side of the walker that a corner is on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hand {
    Left,
    Right,
}

impl Hand {
    /// The half-edge by which a walk round a corner leaves the corner's triangle.
    fn exit(self, corner: HalfEdge) -> HalfEdge {
        if self == Self::Left { corner.previous() } else { corner }
    }

    /// The same vertex's corner in the next triangle, which is entered by the twin of the exit.
    fn corner_beyond(self, entry: HalfEdge) -> HalfEdge {
        if self == Self::Left { entry } else { entry.next() }
    }

    /// The triangle's corner at the other end of the exit.
    fn leading(self, corner: HalfEdge) -> HalfEdge {
        if self == Self::Left { corner.previous() } else { corner.next() }
    }

    /// Positive if the exit lies beyond straight on, for a walk that came along a line.
    #[inline]
    fn depth_in_shadow(
        self,
        mesh: &Mesh,
        corner: HalfEdge,
        [behind, at]: [LatticePoint; 2],
    ) -> f64 {
        let side = mesh.corner(self.leading(corner)).side_of(behind, at);
        if self == Self::Left { side } else { -side }
    }
}
