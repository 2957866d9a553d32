//! Triangles, stored as a flat list of half-edges.
//!
//! A half-edge is one side of one triangle, directed so that the triangle is on its left. The
//! triangle across that side has the *twin*, which runs the other way.
//!
//! ```text
//!            C
//!           / \
//! previous /   \ next
//!         /     \
//!        A ----> B    the half-edge, with origin A
//!        A <---- B    its twin
//!         \     /
//! ```

use super::planar_graph::{EdgeId, VertexId};
use crate::base::index::index_type;

index_type! {
    pub(crate) TriangleId
}

index_type! {
    /// The index of a half-edge. Triangle `t` has the half-edges `3t..3t + 3`, anticlockwise.
    pub(crate) HalfEdge
}

impl TriangleId {
    pub(crate) fn half_edges(self) -> [HalfEdge; 3] {
        [0, 1, 2].map(|corner| HalfEdge(3 * self.0 + corner))
    }
}

impl HalfEdge {
    pub(crate) fn triangle(self) -> TriangleId {
        TriangleId(self.0 / 3)
    }

    pub(crate) fn next(self) -> Self {
        Self(if self.0 % 3 == 2 { self.0 - 2 } else { self.0 + 1 })
    }

    pub(crate) fn previous(self) -> Self {
        Self(if self.0.is_multiple_of(3) { self.0 + 2 } else { self.0 - 1 })
    }
}

/// Sentinels for a missing twin or edge. An `Option` would nearly double the size of the mesh.
pub(super) const NO_TWIN: HalfEdge = HalfEdge(u32::MAX);
pub(super) const NO_EDGE: EdgeId = EdgeId(u32::MAX);

/// A half-edge while the triangulation is being built.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfEdgeData {
    pub(super) origin: VertexId,
    /// The opposite half-edge, in the neighbouring triangle; or [`NO_TWIN`] at the horizon.
    pub(super) twin: HalfEdge,
    /// The edge of the planar graph that lies on this half-edge, or [`NO_EDGE`].
    pub(super) edge: EdgeId,
}

impl HalfEdgeData {
    pub(super) fn starting_at(origin: VertexId) -> Self {
        Self { origin, twin: NO_TWIN, edge: NO_EDGE }
    }
}

/// A half-edge of the finished mesh, packed into 8 bytes because half-edges take most of a large
/// plan's memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct PackedHalfEdge {
    pub(super) origin: VertexId,
    /// The twin; or, if an edge lies here, that edge with the bit [`IS_EDGE`] set. The mesh can
    /// look the twin up by the edge.
    beyond: u32,
}

/// The limits keep the numbers of half-edges and of edges far below this bit.
const IS_EDGE: u32 = 1 << 31;

impl PackedHalfEdge {
    pub(super) fn new(HalfEdgeData { origin, twin, edge }: HalfEdgeData) -> Self {
        Self { origin, beyond: if edge == NO_EDGE { twin.0 } else { edge.0 | IS_EDGE } }
    }

    pub(super) fn edge(self) -> Option<EdgeId> {
        (self.beyond >= IS_EDGE && self.beyond != NO_TWIN.0)
            .then_some(EdgeId(self.beyond & !IS_EDGE))
    }

    /// The twin, unless an edge of the planar graph lies here or this is the horizon.
    pub(super) fn open_twin(self) -> Option<HalfEdge> {
        (self.beyond < IS_EDGE).then_some(HalfEdge(self.beyond))
    }
}
