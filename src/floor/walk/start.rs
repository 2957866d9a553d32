//! Starts a search, on the ground or at a pad, and runs it.

use super::beam::{Beam, Ray, Source, SourceId};
use super::labels::Labels;
use super::pads::{Pad, PadId, Pads};
use super::queue::{KEY_ERROR, Queue};
use super::search::{Arrival, Effort, Event, Ground, Progress, Search, Visits};
use super::terrain::{EdgeLimit, Terminal, Terrain};
use super::trail::{Move, NO_TRAIL, Threshold, TrailId, Trails};
use crate::floor::mesh::{FaceId, HalfEdge, NOISE, TriangleId};
use crate::geometry::Vector;

impl<'a> Search<'a> {
    /// With no `goal`, the search covers all that it can reach.
    pub(super) fn new(
        terrain: &'a Terrain<'a, 'a>,
        pads: &'a Pads,
        (start, goal): (&Terminal, Option<&'a Terminal>),
        limit: EdgeLimit,
        effort: Effort,
    ) -> Self {
        let mut layers = Vec::new();
        for layer in &terrain.layers {
            let gap =
                if limit == EdgeLimit::GapInside { layer.floor.plane.lattice.gap } else { 0.0 };
            let edge = layer.floor.map_edge.filter(|_| limit != EdgeLimit::None);
            let corners = layer.mesh().half_edges().len();
            layers.push(Progress {
                mesh: layer.mesh(),
                labels: Labels::new(corners),
                ground: vec![Ground::Between; layer.floor.faces().len()],
                bounds: edge.map(|edge| edge.grown(-(gap - NOISE).max(NOISE))),
                visits: vec![
                    Visits::default();
                    if effort == Effort::Thinned { corners } else { 0 }
                ],
                sightings: Vec::new(),
            });
        }
        for (terminal, ground) in [(Some(start), Ground::Start), (goal, Ground::Goal)] {
            if let Some(Terminal::Ground(faces)) = terminal {
                for &(layer, face) in faces {
                    layers[layer].ground[face] = ground;
                }
            }
        }
        let aim = match goal {
            Some(&Terminal::Spot(spot)) if terrain.jumps.is_empty() => {
                Some(pads.all[pads.at(spot)].at)
            }
            _ => None,
        };
        let unreached =
            Arrival { distance: f64::INFINITY, trail: NO_TRAIL, threshold: None, is_on_foot: true };
        let mut search = Self {
            terrain,
            pads,
            goal,
            aim,
            layers,
            sources: Vec::new(),
            trails: Trails::new(goal.is_some()),
            arrivals: vec![unreached; pads.all.len()],
            queue: Queue::new(),
            effort,
            finish: None,
        };
        let at_the_start = Arrival { distance: 0.0, ..unreached };
        match start {
            Terminal::Spot(spot) => {
                search.reach_pad(pads.at(*spot), Arrival { is_on_foot: false, ..at_the_start });
            }
            Terminal::Ground(faces) => {
                for pad in PadId::all(pads.all.len()) {
                    if search.ground_under(pad) == Ground::Start {
                        search.reach_pad(pad, at_the_start);
                    }
                }
                for &(layer, face) in faces {
                    search.start_on_the_doors(layer, face);
                }
            }
        }
        search
    }

    /// Searches until no walk can be shorter than the best that is known to the goal. Returns false
    /// if it gives up.
    pub(super) fn run(&mut self) -> bool {
        while let Some((key, event)) = self.queue.pop() {
            if self.finish.is_some_and(|finish| finish.arrival.distance <= key * (1.0 + KEY_ERROR))
            {
                break;
            } else if self.effort == (Effort::Exact { passes_left: 0 }) {
                return false;
            }
            match event {
                Event::Beam(beam) => self.follow(beam),
                Event::Corner { source, corner, trail } => self.turn(source, corner, trail),
                Event::Pad(pad, distance) => self.leave_pad(pad, distance),
            }
        }
        true
    }

    /// Makes a source of each door and link that leads out of a face.
    fn start_on_the_doors(&mut self, layer: usize, face: FaceId) {
        let own = &self.terrain.layers[layer];
        let mesh = own.mesh();
        for half_edge in own.floor.plane.faces.half_edges(face) {
            let beyond = own.connection(half_edge).and_then(|_| self.beyond(layer, half_edge));
            let Some((entry, _)) = beyond else { continue };
            let [right, left] = mesh.line(half_edge);
            let source = self.add_source(Source {
                layer: layer as u32,
                at: right,
                behind: right + (left - right).left(),
                is_door: true,
                distance: 0.0,
                step: own.step(),
                threshold: Some(Threshold { layer: layer as u32, half_edge, share: 0.5 }),
            });
            self.offer(Beam {
                source,
                rays: Ray::through_ends(mesh, half_edge),
                half_edge,
                trail: NO_TRAIL,
            });
            let trail = self.trails.extend(NO_TRAIL, Move::Cross(half_edge));
            for corner in [entry, entry.next()] {
                self.reach_corner(source, corner, trail);
            }
        }
    }

    /// Takes the jumps from a pad. Unless the walk came on foot, the pad is a source too.
    fn leave_pad(&mut self, id: PadId, distance: f64) {
        let arrival @ Arrival { trail, threshold, .. } = self.arrivals[id];
        if arrival.distance < distance {
            return;
        }
        for index in self.pads.jumps_from(id) {
            let jump = &self.terrain.jumps[index as usize];
            let trail = self.trails.extend(trail, Move::Jump(index));
            let distance = distance + jump.distance;
            let arrival = Arrival { distance, trail, threshold, is_on_foot: false };
            self.reach_pad(self.pads.at(jump.ends[1]), arrival);
        }
        if arrival.is_on_foot {
            return;
        }
        let Pad { spot, at, triangle } = self.pads.all[id];
        let layer = &self.terrain.layers[spot.layer];
        let source = self.add_source(Source {
            layer: spot.layer as u32,
            at,
            behind: at,
            is_door: false,
            distance,
            step: layer.step(),
            threshold,
        });
        // A pad that lies between two triangles is in both.
        if let Some(side) = self.shine_all_round(source, triangle, trail)
            && let Some(twin) = layer.mesh().twin(side)
        {
            let trail = self.trails.extend(trail, Move::Cross(side));
            self.shine_all_round(source, twin.triangle(), trail);
        }
    }

    /// Sends beams from a source across the sides of the triangle that it lies in. Returns the side
    /// that the source lies on, if any.
    fn shine_all_round(
        &mut self,
        source: SourceId,
        triangle: TriangleId,
        trail: TrailId,
    ) -> Option<HalfEdge> {
        let Source { layer, at, .. } = self.sources[source];
        let mesh = self.layers[layer as usize].mesh;
        let mut underfoot = None;
        self.see(source, triangle, None, trail);
        for half_edge in triangle.half_edges() {
            self.reach_corner(source, half_edge, trail);
            let [right, left] = mesh.line(half_edge);
            if at.side_of(right, left) > 0.0 {
                self.offer(Beam {
                    source,
                    rays: Ray::through_ends(mesh, half_edge),
                    half_edge,
                    trail,
                });
            } else if mesh.edge(half_edge).is_none() {
                underfoot = Some(half_edge);
            }
        }
        underfoot
    }
}
