//! The points that a search must find in the mesh: its start, its goal and the ends of its jumps.

use std::collections::HashMap;
use std::ops::Range;

use super::terrain::{Spot, Terrain};
use crate::base::index::index_type;
use crate::base::sort::CompactSort;
use crate::floor::mesh::{LatticePoint, TriangleId};
use crate::floor::model::Floor;
use crate::geometry::{Point, Vector};

/// A point that lies on a wall is moved off it by about this fraction of a door's width, or of one
/// unit of length if that is less.
const NUDGE: f64 = 1e-4;

const FILTER: usize = 256;

index_type! {
    pub(super) PadId
}

/// A spot, as the mesh has it.
#[derive(Clone, Copy)]
pub(super) struct Pad {
    pub(super) spot: Spot,
    /// It lies in `triangle` or on one of its sides, and on no wall or door.
    pub(super) at: LatticePoint,
    pub(super) triangle: TriangleId,
}

pub(super) struct Pads {
    /// Sorted by layer and triangle.
    pub(super) all: Vec<Pad>,
    /// The range of `all` that is on each layer.
    by_layer: Vec<Range<usize>>,
    /// Whether any pad is in a triangle whose number leaves this remainder. Most triangles have no
    /// pad, and this shows it at a glance.
    may_be_in: [bool; FILTER],
    by_spot: HashMap<(usize, [u64; 2]), PadId>,
    /// The start of each of the terrain's jumps, with the jump's index. It is sorted.
    departures: Vec<(PadId, u32)>,
}

fn key(spot: Spot) -> (usize, [u64; 2]) {
    (spot.layer, spot.point.bits())
}

impl Pads {
    /// One pad for each distinct spot among `ends` and the ends of the jumps. O(n log n).
    pub(super) fn new(terrain: &Terrain<'_, '_>, ends: &[Spot]) -> Self {
        let mut spots = ends.to_vec();
        spots.extend(terrain.jumps.iter().flat_map(|jump| jump.ends));
        spots.compact_sort_by_key(|&spot| key(spot));
        spots.dedup_by_key(|spot| key(*spot));

        let mut all = Vec::new();
        let mut by_layer = vec![0..0; terrain.layers.len()];
        for spots in spots.chunk_by(|a, b| a.layer == b.layer) {
            let floor = terrain.layers[spots[0].layer].floor;
            let points: Vec<_> =
                spots.iter().map(|spot| floor.plane.lattice.snap(spot.point)).collect();
            let triangles = floor.plane.faces.mesh.locate_all(&points);
            let first = all.len();
            for ((&spot, point), triangle) in spots.iter().zip(points).zip(triangles) {
                all.push(Pad { spot, at: floor.off_the_walls(point, triangle), triangle });
            }
            all[first..].compact_sort_by_key(|pad| pad.triangle);
            by_layer[spots[0].layer] = first..all.len();
        }
        let by_spot: HashMap<_, _> =
            all.iter().map(|pad| key(pad.spot)).zip(PadId::all(all.len())).collect();
        let starts = terrain.jumps.iter().map(|jump| by_spot[&key(jump.ends[0])]);
        let mut departures: Vec<_> = starts.zip(0..).collect();
        departures.compact_sort();
        let mut may_be_in = [false; FILTER];
        for pad in &all {
            may_be_in[pad.triangle.0 as usize % FILTER] = true;
        }
        Self { all, by_layer, may_be_in, by_spot, departures }
    }

    /// The pad of one of the spots that the pads were made for.
    pub(super) fn at(&self, spot: Spot) -> PadId {
        self.by_spot[&key(spot)]
    }

    #[inline]
    pub(super) fn within(
        &self,
        layer: usize,
        triangle: TriangleId,
    ) -> impl Iterator<Item = PadId> + use<> {
        let on_layer = if self.may_be_in[triangle.0 as usize % FILTER] {
            self.by_layer[layer].clone()
        } else {
            0..0
        };
        let pads = &self.all[on_layer.clone()];
        let first = pads.partition_point(|pad| pad.triangle < triangle);
        let count = pads[first..].iter().take_while(|pad| pad.triangle == triangle).count();
        let first = on_layer.start + first;
        (first..first + count).map(|index| PadId(index as u32))
    }

    /// The indices of the jumps that start at a pad.
    pub(super) fn jumps_from(&self, pad: PadId) -> Vec<u32> {
        let first = self.departures.partition_point(|&(start, _)| start < pad);
        let own = self.departures[first..].iter().take_while(|&&(start, _)| start == pad);
        own.map(|&(_, jump)| jump).collect()
    }
}

impl Floor {
    /// A point of a triangle, moved a little into the triangle if it lies on a wall or a door.
    fn off_the_walls(&self, point: LatticePoint, triangle: TriangleId) -> LatticePoint {
        let mesh = &self.plane.faces.mesh;
        let lattice = self.plane.lattice;
        let mut inside = point;
        if mesh.touches_edge(triangle, point) {
            let nudge = (lattice.detail * NUDGE).min(NUDGE / lattice.step);
            for corner in mesh.corners(triangle) {
                inside =
                    inside + (corner - point).unit() * (corner.distance(point).min(nudge) / 4.0);
            }
        }
        inside
    }

    /// The point that a path shows for an end at this pad.
    pub(super) fn shown(&self, pad: Pad) -> Point {
        let lattice = self.plane.lattice;
        if lattice.snap(pad.spot.point) == pad.at {
            pad.spot.point
        } else {
            lattice.point(pad.at, 0.0)
        }
    }
}
