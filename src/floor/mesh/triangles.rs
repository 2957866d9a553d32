//! The constrained Delaunay triangulation of a network, in flat arrays.

use spade::Triangulation;

use super::delaunay::{Delaunay, triangulate};
use super::lattice::{HORIZON, LatticePoint};
use super::snap::{EdgeId, Network, VertexId};
use crate::error::{Error, Result};
use crate::geometry::Vector;
use crate::index::index_type;

index_type! {
    pub(crate) TriangleId
}

index_type! {
    /// One side of a triangle, directed anticlockwise. Triangle `t` has the sides `3t..3t + 3`.
    pub(crate) HalfEdge
}

impl TriangleId {
    pub(crate) fn sides(self) -> [HalfEdge; 3] {
        [0, 1, 2].map(|turn| HalfEdge(3 * self.0 + turn))
    }
}

impl HalfEdge {
    pub(crate) fn triangle(self) -> TriangleId {
        TriangleId(self.0 / 3)
    }

    pub(crate) fn next(self) -> Self {
        Self(self.0 / 3 * 3 + (self.0 + 1) % 3)
    }
}

/// These stand for none, where an `Option` would nearly double the mesh.
const NO_TWIN: HalfEdge = HalfEdge(u32::MAX);
const NO_EDGE: EdgeId = EdgeId(u32::MAX);

#[derive(Clone, Copy, Debug)]
struct Topology {
    origin: VertexId,
    twin: HalfEdge,
    edge: EdgeId,
}

/// Triangles that cover everything up to the horizon, and that no wall or door cuts through.
#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    /// Its last four vertices are the corners of the horizon.
    pub(crate) network: Network,
    sides: Vec<Topology>,
}

impl Mesh {
    pub(super) fn new(mut network: Network) -> Result<Self> {
        let corners = [[-1.0, -1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, 1.0]]
            .map(|[x, y]| LatticePoint { x, y } * HORIZON);
        let Delaunay { cdt, vertex_of, constraints } = triangulate(&network, corners)
            .ok_or(Error::Internal("the walls could not be triangulated"))?;
        network.vertices.extend(corners);

        let mut number = vec![NO_TWIN; cdt.num_directed_edges()];
        let mut sides = Vec::with_capacity(3 * cdt.num_inner_faces());
        for side in cdt.inner_faces().flat_map(|face| face.adjacent_edges()) {
            number[side.index()] = HalfEdge(sides.len() as u32);
            sides.push(Topology {
                origin: vertex_of[side.from().index()],
                twin: HalfEdge(side.rev().index() as u32),
                edge: NO_EDGE,
            });
        }
        for side in &mut sides {
            side.twin = number[side.twin];
        }
        for (edge, side) in constraints {
            for side in [side, side.rev()] {
                sides[number[side.index()]].edge = edge;
            }
        }
        Ok(Self { network, sides })
    }

    pub(crate) fn triangles(&self) -> impl ExactSizeIterator<Item = TriangleId> + use<> {
        TriangleId::all(self.sides.len() / 3)
    }

    pub(crate) fn sides(&self) -> impl ExactSizeIterator<Item = HalfEdge> + use<> {
        HalfEdge::all(self.sides.len())
    }

    /// The vertex that a side starts at. To someone who leaves by that side, it is on the right.
    pub(crate) fn origin(&self, side: HalfEdge) -> VertexId {
        self.sides[side].origin
    }

    pub(crate) fn corner(&self, side: HalfEdge) -> LatticePoint {
        self.network.vertices[self.origin(side)]
    }

    pub(crate) fn corners(&self, triangle: TriangleId) -> [LatticePoint; 3] {
        triangle.sides().map(|side| self.corner(side))
    }

    pub(crate) fn line(&self, side: HalfEdge) -> [LatticePoint; 2] {
        [self.corner(side), self.corner(side.next())]
    }

    pub(crate) fn length(&self, side: HalfEdge) -> f64 {
        let [from, to] = self.line(side);
        from.distance(to)
    }

    pub(crate) fn middle(&self, side: HalfEdge) -> LatticePoint {
        let [from, to] = self.line(side);
        from.towards(to, 0.5)
    }

    /// Whether a point lies in a triangle, or on one of its sides.
    pub(super) fn holds(&self, triangle: TriangleId, point: LatticePoint) -> bool {
        let lines = triangle.sides().map(|side| self.line(side));
        lines.into_iter().all(|[a, b]| point.side_of(a, b) >= 0.0)
    }

    /// The same side as the next triangle has it. `None` at the horizon.
    pub(crate) fn twin(&self, side: HalfEdge) -> Option<HalfEdge> {
        Some(self.sides[side].twin).filter(|&twin| twin != NO_TWIN)
    }

    /// The edge of the network that lies on a side, if one does.
    pub(crate) fn edge(&self, side: HalfEdge) -> Option<EdgeId> {
        Some(self.sides[side].edge).filter(|&edge| edge != NO_EDGE)
    }

    /// The triangle that holds a point within the horizon, found by walking from `triangle`.
    /// A point on a line belongs to the side of larger x, and then of larger y.
    pub(crate) fn locate(&self, point: LatticePoint, mut triangle: TriangleId) -> TriangleId {
        let is_beyond = |side: &HalfEdge| {
            let [a, b] = self.line(*side);
            [point.side_of(a, b), a.y - b.y, b.x - a.x].into_iter().find(|&sign| sign != 0.0)
                < Some(0.0)
        };
        // A walk that always tried the sides in one order could go round in a circle.
        let mut dice = 1_u64;
        loop {
            dice = dice.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
            let mut sides = triangle.sides();
            sides.rotate_left((dice >> 33) as usize % 3);
            match sides.into_iter().find(is_beyond).and_then(|side| self.twin(side)) {
                Some(twin) => triangle = twin.triangle(),
                None => return triangle,
            }
        }
    }

    /// Walks a straight line that starts in `triangle`, and gives the triangle that it ends in.
    /// `None` if it meets a vertex, ends on an edge, or comes to an edge that `may_cross` refuses.
    pub(crate) fn walk(
        &self,
        mut triangle: TriangleId,
        [from, to]: [LatticePoint; 2],
        mut may_cross: impl FnMut(HalfEdge) -> bool,
    ) -> Option<TriangleId> {
        loop {
            if self.holds(triangle, to) {
                return (!self.touches_edge(triangle, to)).then_some(triangle);
            }
            let exit = triangle.sides().into_iter().find(|&side| {
                let [right, left] = self.line(side);
                to.side_of(right, left) < 0.0
                    && right.side_of(from, to) < 0.0
                    && left.side_of(from, to) > 0.0
            })?;
            if self.edge(exit).is_some() && !may_cross(exit) {
                return None;
            }
            triangle = self.twin(exit)?.triangle();
        }
    }

    /// Whether a point of a triangle lies on a wall or a door.
    pub(crate) fn touches_edge(&self, triangle: TriangleId, point: LatticePoint) -> bool {
        triangle.sides().into_iter().any(|side| {
            let [a, b] = self.line(side);
            point == a || (self.edge(side).is_some() && point.side_of(a, b) == 0.0)
        })
    }
}
