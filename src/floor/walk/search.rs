//! The search for shortest walks.
//!
//! A shortest walk is straight except at corners of walls. So the search follows *beams* of
//! straight lines from triangle to triangle, nearest first. Where a beam meets a vertex, it splits
//! in two, and the vertex becomes the source of new beams, which fill the shadow behind it.
//!
//! ```text
//!                 |  beams from the corner
//!                 | /  _-
//!    ===wall======o--''        The walk to any point in the shadow turns at the corner.
//!           __--'' __--
//!   source o--''''             the beam that goes on
//! ```
//!
//! This is Polyanya (Cui, Harabor and Grastien, 2017), with two changes. Walls have no thickness
//! and doors may be one-way, so a distance belongs to a corner of a triangle and not to a vertex.
//! And `pruning` drops the beams that other walks have bettered, so that a whole plan can be
//! searched.
//!
//! This file has what a search knows. `start` sets it going, `follow` moves its beams, and `turn`
//! takes it round corners.

use super::beam::{Beam, Ray, Source, SourceId};
use super::labels::{Labels, is_shorter};
use super::pads::{Pad, PadId, Pads};
use super::queue::Queue;
use super::terrain::{Terminal, Terrain};
use super::trail::{Move, Threshold, TrailId, Trails};
use crate::floor::mesh::{HalfEdge, LatticePoint, Mesh, TriangleId};
use crate::geometry::{Bounds, Vector};

/// A thinned search allows so many [`Visits`] of each kind.
const THINNED_VISITS: u8 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// The search gives up once it has passed through so many more triangles.
    Exact { passes_left: usize },
    /// See `attempts`.
    Thinned,
}

impl Effort {
    /// Counts one pass through a triangle. A thinned search counts it in `visits`, and may forbid
    /// it.
    #[inline]
    pub(super) fn allows<'a>(&mut self, visits: impl FnOnce() -> &'a mut u8) -> bool {
        if let Self::Exact { passes_left } = self {
            *passes_left = passes_left.saturating_sub(1);
            return true;
        }
        let visits = visits();
        *visits = visits.saturating_add(1);
        *visits <= THINNED_VISITS
    }
}

/// How many beams have crossed a half-edge, and how many walks have turned round its corner.
#[derive(Clone, Copy, Default)]
pub(super) struct Visits {
    pub(super) beams: u8,
    pub(super) turns: u8,
}

/// What a face is to the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Between,
    Start,
    Goal,
}

/// What the search knows of one layer.
pub(super) struct Progress<'a> {
    pub(super) mesh: &'a Mesh,
    pub(super) labels: Labels,
    pub(super) ground: Vec<Ground>,
    /// On open ground, a walk may turn only within these bounds.
    pub(super) bounds: Option<Bounds<LatticePoint>>,
    /// By half-edge. Only a thinned search has them.
    pub(super) visits: Vec<Visits>,
    /// Only a search with no goal fills this.
    pub(super) sightings: Vec<Sighting>,
}

/// A source, and the part of a triangle that it sees.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub(super) triangle: TriangleId,
    pub(super) source: SourceId,
    /// `None` if the source lies in the triangle, and so sees all of it.
    pub(super) rays: Option<[Ray; 2]>,
}

/// The best walk that is known to a pad.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) distance: f64,
    pub(super) trail: TrailId,
    pub(super) threshold: Option<Threshold>,
    /// If so, beams from the pad would be needless: the walk has better ways on.
    pub(super) is_on_foot: bool,
}

/// The best walk that is known to the goal.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    pub(super) arrival: Arrival,
    pub(super) end: End,
}

#[derive(Clone, Copy)]
pub(super) enum End {
    Pad(PadId),
    Threshold(Threshold),
}

#[derive(Clone, Copy)]
pub(super) enum Event {
    Beam(Beam),
    /// A straight line from a source comes to a corner.
    Corner {
        source: SourceId,
        corner: HalfEdge,
        trail: TrailId,
    },
    /// A walk of this distance comes to a pad.
    Pad(PadId, f64),
}

pub(super) struct Search<'a> {
    pub(super) terrain: &'a Terrain<'a, 'a>,
    pub(super) pads: &'a Pads,
    pub(super) goal: Option<&'a Terminal>,
    /// The point that A* steers for. There is none if a jump might lead there faster than a line.
    pub(super) aim: Option<LatticePoint>,
    pub(super) layers: Vec<Progress<'a>>,
    pub(super) sources: Vec<Source>,
    pub(super) trails: Trails,
    pub(super) arrivals: Vec<Arrival>,
    pub(super) queue: Queue<Event>,
    pub(super) effort: Effort,
    pub(super) finish: Option<Finish>,
}

impl Search<'_> {
    fn ground_of(&self, layer: usize, triangle: TriangleId) -> Ground {
        self.layers[layer].ground[self.terrain.layers[layer].floor.plane.faces.of(triangle)]
    }

    pub(super) fn ground_under(&self, pad: PadId) -> Ground {
        let Pad { spot, triangle, .. } = self.pads.all[pad];
        self.ground_of(spot.layer, triangle)
    }

    /// The twin of a half-edge and the ground that it is on, if a walk may cross the half-edge.
    #[inline]
    pub(super) fn beyond(&self, layer: usize, half_edge: HalfEdge) -> Option<(HalfEdge, Ground)> {
        let Progress { mesh, ground, .. } = &self.layers[layer];
        if let Some(twin) = mesh.open_twin(half_edge) {
            return Some((twin, Ground::Between));
        }
        self.terrain.layers[layer].connection(half_edge)?;
        let ground = ground[self.terrain.crossing(layer, half_edge)?.faces[1]];
        Some((mesh.twin(half_edge)?, ground)).filter(|_| ground != Ground::Start)
    }

    pub(super) fn add_source(&mut self, source: Source) -> SourceId {
        self.sources.push(source);
        SourceId(self.sources.len() as u32 - 1)
    }

    fn record(&mut self, layer: usize, sighting: Sighting) {
        if self.goal.is_none() {
            self.layers[layer].sightings.push(sighting);
        }
    }

    /// Offers the walks from a source to the pads in a triangle. `rays` are as in a [`Sighting`].
    #[inline]
    pub(super) fn see(
        &mut self,
        id: SourceId,
        triangle: TriangleId,
        rays: Option<[Ray; 2]>,
        trail: TrailId,
    ) {
        let layer = self.sources[id].layer as usize;
        self.record(layer, Sighting { triangle, source: id, rays });
        for pad in self.pads.within(layer, triangle) {
            let source = &self.sources[id];
            let at = self.pads.all[pad].at;
            if rays.is_none_or(|rays| source.sees(self.layers[layer].mesh, rays, at)) {
                self.reach_pad(pad, on_foot(source, at, trail));
            }
        }
    }

    pub(super) fn reach_pad(&mut self, pad: PadId, arrival: Arrival) {
        if !is_shorter(arrival.distance, self.arrivals[pad].distance) {
            return;
        }
        self.arrivals[pad] = arrival;
        let is_goal = match self.goal {
            Some(&Terminal::Spot(goal)) => self.pads.at(goal) == pad,
            _ => self.ground_under(pad) == Ground::Goal,
        };
        if is_goal {
            self.reach_goal(Finish { arrival, end: End::Pad(pad) });
        } else {
            self.queue.push(arrival.distance, Event::Pad(pad, arrival.distance));
        }
    }

    /// Offers the walk that goes straight from a source to a point of a half-edge, beyond which is
    /// the goal's ground.
    pub(super) fn cross_to_the_goal(
        &mut self,
        id: SourceId,
        half_edge: HalfEdge,
        at: LatticePoint,
        trail: TrailId,
    ) {
        let source = &self.sources[id];
        let [right, left] = self.layers[source.layer as usize].mesh.line(half_edge);
        let share = (right.distance(at) / right.distance(left)) as f32;
        let end = End::Threshold(Threshold { layer: source.layer, half_edge, share });
        let arrival = on_foot(source, at, self.trails.extend(trail, Move::Cross(half_edge)));
        self.reach_goal(Finish { arrival, end });
    }

    fn reach_goal(&mut self, finish: Finish) {
        let best = self.finish.map_or(f64::INFINITY, |best| best.arrival.distance);
        if is_shorter(finish.arrival.distance, best) {
            self.finish = Some(finish);
        }
    }
}

fn on_foot(source: &Source, at: LatticePoint, trail: TrailId) -> Arrival {
    let threshold = source.threshold_towards(at);
    Arrival { distance: source.distance_to(at), trail, threshold, is_on_foot: true }
}
