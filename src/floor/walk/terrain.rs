//! What a walk may use: some floors, the doors and links on them, and the jumps between them.

use crate::floor::mesh::{FaceId, HalfEdge, Mesh};
use crate::floor::model::Floor;
use crate::geometry::Point;
use crate::graph::{ConnectionId, Direction};

/// A floor as a part of a [`Terrain`]. The layers may be floors of different maps.
pub(crate) struct Layer<'a> {
    pub(crate) floor: &'a Floor,
    /// The distance that one of the plan's units of length counts as.
    pub(crate) scale: f64,
    /// The door or link on each edge of the floor's mesh. An edge that is not listed is a wall.
    pub(crate) connections: &'a [Option<ConnectionId>],
}

impl<'a> Layer<'a> {
    pub(super) fn mesh(&self) -> &'a Mesh {
        &self.floor.plane.faces.mesh
    }

    /// The door or the link that lies on a half-edge.
    #[inline]
    pub(super) fn connection(&self, half_edge: HalfEdge) -> Option<ConnectionId> {
        *self.connections.get(self.mesh().edge(half_edge)?.0 as usize)?
    }

    #[inline]
    pub(super) fn is_wall(&self, half_edge: HalfEdge) -> bool {
        self.mesh().open_twin(half_edge).is_none() && self.connection(half_edge).is_none()
    }

    /// The distance that one step of the floor's lattice counts as.
    pub(super) fn step(&self) -> f64 {
        self.scale * self.floor.plane.lattice.step
    }
}

/// A point on the layer of this index.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub(crate) layer: usize,
    pub(crate) point: Point,
}

/// A way from one spot to another that is not walked, such as stairs. It has one direction.
pub(crate) struct Jump {
    pub(crate) ends: [Spot; 2],
    pub(crate) distance: f64,
}

/// Where a walk starts or ends.
pub(crate) enum Terminal {
    Spot(Spot),
    /// Anywhere in these faces, each on the layer of some index. No distance is counted in them.
    Ground(Vec<(usize, FaceId)>),
}

/// A step through a door, or over a link that is walked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Crossing {
    pub(crate) layer: usize,
    pub(crate) connection: ConnectionId,
    /// The face that the step leaves, and the face that it enters.
    pub(crate) faces: [FaceId; 2],
    /// Whether it goes the wrong way through a one-way wall or door that stands free in one face.
    pub(crate) is_wrong_way: bool,
}

pub(crate) struct Terrain<'a, 'rule> {
    pub(crate) layers: Vec<Layer<'a>>,
    pub(crate) jumps: Vec<Jump>,
    /// Backward if the search runs against the direction of walking.
    pub(crate) direction: Direction,
    pub(crate) may_cross: &'rule dyn Fn(Crossing) -> bool,
}

impl Terrain<'_, '_> {
    /// The step over a half-edge, if a door or a link lies there and may be crossed that way.
    pub(super) fn crossing(&self, layer: usize, half_edge: HalfEdge) -> Option<Crossing> {
        let floor = self.layers[layer].floor;
        let faces = &floor.plane.faces;
        let connection = self.layers[layer].connection(half_edge)?;
        let walked = if self.direction == Direction::Forward {
            half_edge
        } else {
            faces.mesh.twin(half_edge)?
        };
        let is_wrong_way = floor.wrong_ways.binary_search(&walked).is_ok();
        let crossing = Crossing { layer, connection, faces: faces.beside(half_edge), is_wrong_way };
        (self.may_cross)(crossing).then_some(crossing)
    }
}

/// Where a walk on open ground may turn, on a map that has an edge. A map is convex, so a walk that
/// turns only within it stays within it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EdgeLimit {
    /// A gap's width inside the edge, since a wall that stops so near the edge counts as reaching
    /// it.
    GapInside,
    /// Anywhere on the map, for a walk that has an end very near the edge.
    Inside,
    /// Anywhere, for a walk that has an end off the map.
    None,
}
