//! The shortest walk between two terminals, with a path to print for each leg.

use super::clearance::{self, Clearance};
use super::funnel::{self, Bend, Corridor};
use super::pads::{Pad, Pads};
use super::search::{Effort, End};
use super::terrain::{Crossing, Layer, Spot, Terminal, Terrain};
use super::trail::{Stretch, Threshold};
use crate::floor::mesh::{HalfEdge, LatticePoint};
use crate::floor::model::Floor;
use crate::geometry::{Point, Vector};
use crate::graph::Direction;

/// One leg of a walk.
pub(crate) struct Walk {
    pub(crate) layer: usize,
    pub(crate) path: Vec<Point>,
    /// The length of the taut path, times the layer's scale.
    pub(crate) distance: f64,
    /// False if the plan was too hard for an exact search, so that a shorter walk may exist.
    pub(crate) is_exact: bool,
    /// The doors and links passed, in order, each with the middle of the edge at which it was
    /// crossed.
    pub(crate) passed: Vec<(Crossing, Point)>,
    /// The index of the jump that follows. The last leg has none.
    pub(crate) jump: Option<usize>,
}

/// An end of a leg.
#[derive(Clone, Copy)]
enum LegEnd {
    Pad(Pad),
    Threshold(Threshold),
}

impl Terrain<'_, '_> {
    /// The legs of a shortest walk, or `None` if there is no walk. It takes about O(n log n) time
    /// in the segments of the faces that the search enters.
    ///
    /// If both terminals are ground, they must have no face in common.
    pub(crate) fn walk(
        &self,
        start: &Terminal,
        goal: &Terminal,
        clearance: Clearance,
    ) -> Option<Vec<Walk>> {
        let spot = |terminal: &Terminal| {
            if let Terminal::Spot(spot) = *terminal { Some(spot) } else { None }
        };
        let spots: Vec<_> = [start, goal].into_iter().filter_map(spot).collect();
        let pads = Pads::new(self, &spots);
        let search = self.search(&pads, (start, Some(goal)), |search| search.finish.is_some())?;
        let finish = search.finish?;

        let (last, layer) = match finish.end {
            End::Pad(pad) => (LegEnd::Pad(pads.all[pad]), pads.all[pad].spot.layer),
            End::Threshold(threshold) => (LegEnd::Threshold(threshold), threshold.layer as usize),
        };
        let pad_at = |spot: Spot| LegEnd::Pad(pads.all[pads.at(spot)]);
        let mut first = finish.arrival.threshold.map(LegEnd::Threshold).or(spot(start).map(pad_at));
        let mut walked = 0.0;
        let mut legs = Vec::new();
        for stretch in search.trails.stretches(finish.arrival.trail, layer, &self.jumps) {
            let jump = stretch.jump.map(|jump| &self.jumps[jump]);
            let end = jump.map_or(last, |jump| pad_at(jump.ends[0]));
            let arrival =
                jump.map_or(finish.arrival, |jump| search.arrivals[pads.at(jump.ends[0])]);
            // A walk that starts on the ground where it jumps or ends has nothing to walk there.
            let mut leg = self.leg(stretch, [first.unwrap_or(end), end], clearance);
            leg.distance += (arrival.distance - walked).max(0.0);
            leg.is_exact = search.effort != Effort::Thinned;
            legs.push(leg);
            walked = arrival.distance + jump.map_or(0.0, |jump| jump.distance);
            first = jump.map(|jump| pad_at(jump.ends[1]));
        }
        Some(legs)
    }

    /// The leg's `distance` is only what lies beyond the horizon, where the search does not go.
    fn leg(&self, stretch: Stretch, [start, end]: [LegEnd; 2], clearance: Clearance) -> Walk {
        let Stretch { layer, mut corridor, jump } = stretch;
        let own @ Layer { floor, .. } = &self.layers[layer];
        let mesh = own.mesh();
        let twin = |half_edge: HalfEdge| mesh.twin(half_edge).unwrap_or(half_edge);
        let (from, first_point, first) = match start {
            LegEnd::Pad(pad) => {
                // A pad between two triangles starts in the one that the walk goes on from.
                let is_underfoot = |&crossed: &HalfEdge| {
                    let [right, left] = mesh.line(crossed);
                    pad.at.side_of(right, left) <= 0.0
                };
                let passed = corridor.first().copied().filter(is_underfoot);
                corridor.drain(..usize::from(passed.is_some()));
                (
                    pad.at,
                    floor.shown(pad),
                    passed.map_or(pad.triangle, |side| twin(side).triangle()),
                )
            }
            LegEnd::Threshold(Threshold { half_edge, share, .. }) => {
                let doorstep = floor.doorstep(twin(half_edge), 1.0 - f64::from(share));
                corridor.splice(..1, doorstep.corridor.into_iter().rev().map(twin));
                (doorstep.at, doorstep.point, corridor[0].triangle())
            }
        };
        let (to, last_point) = match end {
            LegEnd::Pad(pad) => (pad.at, floor.shown(pad)),
            LegEnd::Threshold(Threshold { half_edge, share, .. }) => {
                let doorstep = floor.doorstep(half_edge, share.into());
                corridor.extend(&doorstep.corridor[1..]);
                (doorstep.at, doorstep.point)
            }
        };
        let bends = funnel::taut(mesh, [from, to], &corridor);
        let lattice = floor.plane.lattice;
        let steps = beyond_the_horizon(
            &bends,
            [first_point, last_point].map(|end| lattice.steps(end)),
            lattice.detail,
        );
        let corridor = Corridor { first, half_edges: corridor, bends };
        let connection = |half_edge| Some(self.crossing(layer, half_edge)?.connection);
        let mut path = vec![first_point];
        path.extend(clearance::waypoints(floor, &corridor, clearance, connection));
        path.push(last_point);
        let passed = corridor.half_edges.iter().filter_map(|&half_edge| {
            Some((self.crossing(layer, half_edge)?, floor.plane.middle([half_edge].into_iter())))
        });
        Walk {
            layer,
            path,
            distance: steps * own.step(),
            is_exact: true,
            passed: passed.collect(),
            jump,
        }
    }
}

/// How much longer a taut path is between its true `ends`. The search has a very distant end pulled
/// within the horizon, which moves it by more than `near`.
fn beyond_the_horizon(bends: &[Bend], ends: [LatticePoint; 2], near: f64) -> f64 {
    let mut points: Vec<_> = bends.iter().map(|bend| bend.at).collect();
    let length =
        |points: &[LatticePoint]| points.windows(2).map(|two| two[0].distance(two[1])).sum::<f64>();
    let searched = length(&points);
    for (index, end) in [0, points.len() - 1].into_iter().zip(ends) {
        if points[index].distance(end) > near {
            points[index] = end;
        }
    }
    length(&points) - searched
}

impl Floor {
    /// A shortest path between two points of one face, through no door.
    pub(crate) fn path_within(&self, ends: [Point; 2], clearance: Clearance) -> Option<Vec<Point>> {
        let layers = vec![Layer { floor: self, scale: 1.0, connections: &[] }];
        let terrain = Terrain {
            layers,
            jumps: Vec::new(),
            direction: Direction::Forward,
            may_cross: &|_| false,
        };
        let [start, goal] = ends.map(|point| Terminal::Spot(Spot { layer: 0, point }));
        Some(terrain.walk(&start, &goal, clearance)?.pop()?.path)
    }
}
