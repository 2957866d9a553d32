//! The point of a face that has the longest walk from a start.
//!
//! A search with no goal leaves, in each triangle, the sources that see some of it. The distance to
//! a point is the least that those sources give. It is greatest at a corner of the face, or where
//! two walks are equally long. That point is found by branch and bound: the *cell* that might hold
//! the greatest distance is cut in two, until no cell can beat the best point that is known.

use super::beam::Source;
use super::pads::Pads;
use super::queue::Queue;
use super::search::{Effort, Search, Sighting};
use super::terrain::{Terminal, Terrain};
use crate::base::sort::{sorted_by_count, starts_by_count};
use crate::floor::mesh::{FaceId, LatticePoint, Mesh, NOISE, TriangleId};
use crate::floor::model::Floor;
use crate::geometry::{Point, Vector};
use crate::graph::ConnectionId;

/// The greatest distance is found to within this fraction of itself.
const TOLERANCE: f64 = 4e-6;

/// The point that is given is this fraction of a door's width off the walls, where there is room.
const OFF_THE_WALLS: f64 = 0.01;

/// The distance from a start to every point that can be reached.
pub(crate) struct DistanceField<'a> {
    sources: Vec<Source>,
    layers: Vec<LayerField<'a>>,
    is_exact: bool,
}

struct LayerField<'a> {
    floor: &'a Floor,
    connections: &'a [Option<ConnectionId>],
    /// Grouped by triangle.
    sightings: Vec<Sighting>,
    /// Triangle `t` has the sightings `starts[t]..starts[t + 1]`.
    starts: Vec<u32>,
}

pub(crate) struct Farthest {
    pub(crate) distance: f64,
    /// As [`Walk::is_exact`](super::Walk::is_exact).
    pub(crate) is_exact: bool,
    /// Very near the farthest point, and off the walls.
    pub(crate) point: Point,
    /// The door or the link by which the walk to that point leaves the start's ground. `None` if
    /// the walk leaves by a jump, or starts at a point.
    pub(crate) first: Option<ConnectionId>,
}

impl<'a> Terrain<'a, '_> {
    /// Searches all that can be reached from a start. The `wanted` faces are known to be within
    /// reach, and the search leaves the map only if it must, to get to some corner of one of them.
    pub(crate) fn distances(
        &self,
        start: &Terminal,
        wanted: &[(usize, FaceId)],
    ) -> Option<DistanceField<'a>> {
        let spots = if let Terminal::Spot(spot) = start { std::slice::from_ref(spot) } else { &[] };
        let pads = Pads::new(self, spots);
        let is_reached = |search: &Search<'_>, &(layer, face): &(usize, FaceId)| {
            let triangles = self.layers[layer].floor.plane.faces.triangles(face).iter();
            let mut corners = triangles.flat_map(|triangle| triangle.half_edges());
            corners.all(|corner| search.layers[layer].labels.get(corner).is_finite())
        };
        let search = self.search(&pads, (start, None), |search| {
            wanted.iter().all(|face| is_reached(search, face))
        })?;
        let layers = self.layers.iter().zip(search.layers).map(|(layer, progress)| {
            let count = layer.mesh().triangles().len();
            let triangle = |sighting: &Sighting| sighting.triangle.0;
            let sightings = sorted_by_count(&progress.sightings, count, triangle);
            let starts = starts_by_count(&sightings, count, triangle);
            LayerField { floor: layer.floor, connections: layer.connections, sightings, starts }
        });
        Some(DistanceField {
            layers: layers.collect(),
            sources: search.sources,
            is_exact: search.effort != Effort::Thinned,
        })
    }
}

impl LayerField<'_> {
    fn sightings(&self, triangle: TriangleId) -> &[Sighting] {
        let index = triangle.0 as usize;
        &self.sightings[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

/// A point of a triangle, and the shortest walk to it.
#[derive(Clone, Copy)]
struct Sample<'a> {
    at: LatticePoint,
    distance: f64,
    sighting: &'a Sighting,
}

/// A part of a triangle of the mesh, given by its corners.
type Cell<'a> = [Sample<'a>; 3];

impl DistanceField<'_> {
    /// The farthest point of a bounded face. `None` if the face cannot be reached.
    pub(crate) fn farthest(&self, layer: usize, face: FaceId) -> Option<Farthest> {
        let layer = &self.layers[layer];
        let faces = &layer.floor.plane.faces;
        let mut cells = Vec::new();
        for &triangle in faces.triangles(face) {
            let [a, b, c] = faces.mesh.corners(triangle).map(|at| self.sample(layer, triangle, at));
            cells.push([a?, b?, c?]);
        }
        let mut best =
            *cells.as_flattened().iter().max_by(|a, b| a.distance.total_cmp(&b.distance))?;
        // The queue gives the least key first, so the key is the reciprocal of the bound.
        let mut queue = Queue::new();
        loop {
            let enough = best.distance * (1.0 + TOLERANCE);
            for cell in cells.drain(..) {
                let bound = self.upper_bound(&faces.mesh, &cell);
                if bound > enough {
                    queue.push(bound.recip(), cell);
                }
            }
            let Some((_, mut cell)) = queue.pop().filter(|(key, _)| key.recip() > enough) else {
                break;
            };
            let (side, length) = longest_side(&cell);
            cell.rotate_left(side);
            let [a, b, c] = cell;
            // A point may be hidden behind a door that ends on the map's edge, where no walk may
            // turn.
            if length > NOISE
                && let Some(middle) =
                    self.sample(layer, a.sighting.triangle, a.at.towards(b.at, 0.5))
            {
                cells.extend([[a, middle, c], [middle, b, c]]);
                if middle.distance > best.distance {
                    best = middle;
                }
            }
        }
        let point = layer.floor.point_near(best.at, best.sighting.triangle);
        // The farthest point may have two walks of the same length. The point that is given has
        // one.
        let given = self
            .sample(layer, best.sighting.triangle, layer.floor.plane.lattice.steps(point))
            .unwrap_or(best);
        let first = self.sources[given.sighting.source].threshold.and_then(|threshold| {
            let LayerField { floor, connections, .. } = self.layers[threshold.layer as usize];
            connections[floor.plane.faces.mesh.edge(threshold.half_edge)?]
        });
        Some(Farthest { distance: best.distance, is_exact: self.is_exact, point, first })
    }

    fn sample<'a>(
        &self,
        layer: &'a LayerField<'_>,
        triangle: TriangleId,
        at: LatticePoint,
    ) -> Option<Sample<'a>> {
        let mut best: Option<Sample<'_>> = None;
        for sighting in layer.sightings(triangle) {
            let distance = self.sources[sighting.source].distance_to(at);
            if best.is_none_or(|best| distance < best.distance)
                && self.sees(&layer.floor.plane.faces.mesh, sighting, at)
            {
                best = Some(Sample { at, distance, sighting });
            }
        }
        best
    }

    fn sees(&self, mesh: &Mesh, sighting: &Sighting, at: LatticePoint) -> bool {
        sighting.rays.is_none_or(|rays| self.sources[sighting.source].sees(mesh, rays, at))
    }

    /// No point of a cell has a greater distance than this.
    fn upper_bound(&self, mesh: &Mesh, cell: &Cell<'_>) -> f64 {
        // Each point of a triangle is within 0.58 of its longest side from some corner.
        let reach = 0.58 * longest_side(cell).1 * self.sources[cell[0].sighting.source].step;
        let mut bound = cell.iter().map(|corner| corner.distance).fold(0.0, f64::max) + reach;
        // The distance by way of one source is convex. So if the source sees the whole cell, that
        // distance is nowhere above the plane through its values at the corners.
        let planes = cell.map(|Sample { sighting, .. }| {
            let sees_all = cell.iter().all(|corner| self.sees(mesh, sighting, corner.at));
            sees_all
                .then(|| cell.map(|corner| self.sources[sighting.source].distance_to(corner.at)))
        });
        for (index, first) in planes.iter().enumerate() {
            if let Some(first) = *first {
                bound = bound.min(highest_under(first, planes[(index + 1) % 3].unwrap_or(first)));
            }
        }
        bound
    }
}

/// The index of the corner at which a cell's longest side starts, and that side's length.
fn longest_side(cell: &Cell<'_>) -> (usize, f64) {
    let side = |start: usize| (start, cell[start].at.distance(cell[(start + 1) % 3].at));
    [side(1), side(2)].into_iter().fold(side(0), |a, b| if b.1 > a.1 { b } else { a })
}

/// The greatest height that is under both of two planes over a triangle. Each plane is given by its
/// heights at the corners. That height is at a corner, or where the planes meet over a side.
fn highest_under(first: [f64; 3], second: [f64; 3]) -> f64 {
    let mut highest = 0.0_f64;
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        highest = highest.max(first[from].min(second[from]));
        let [lead, later] = [from, to].map(|corner| first[corner] - second[corner]);
        if lead * later < 0.0 {
            highest = highest.max(first[from] + (first[to] - first[from]) * lead / (lead - later));
        }
    }
    highest
}

impl Floor {
    /// A point near `at`, with few decimals, that is strictly inside a triangle.
    fn point_near(&self, at: LatticePoint, triangle: TriangleId) -> Point {
        let mesh = &self.plane.faces.mesh;
        let lattice = self.plane.lattice;
        let [a, b, c] = mesh.corners(triangle);
        let inward = (a + b + c) * (1.0 / 3.0) - at;
        let inside = at + inward.unit() * inward.length().min(OFF_THE_WALLS * lattice.detail);
        let sides = triangle.half_edges().map(|side| inside.distance_to(mesh.line(side)));
        lattice
            .point(inside, sides.into_iter().fold(OFF_THE_WALLS * lattice.detail, f64::min) / 2.0)
    }
}
