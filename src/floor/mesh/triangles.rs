//! The constrained Delaunay triangulation of a planar graph, in flat arrays.

use std::cell::LazyCell;

use super::constraints::constrain;
use super::delaunay::Triangulation;
use super::half_edge::{HalfEdge, PackedHalfEdge, TriangleId};
use super::halves;
use super::lattice::{HORIZON, LatticePoint};
use super::obb_tree::ObbTree;
use super::planar_graph::{EdgeId, PlanarGraph, VertexId};
use crate::base::error::{Error, Result};
use crate::base::sort::CompactSort;
use crate::geometry::Vector;

/// Once the walks of [`Mesh::locate_all`] have taken this many steps for each half-edge of the
/// mesh, it builds a tree to start each further walk near its point.
const STEPS_WORTH_A_TREE: usize = 3;

/// With fewer vertices than this, a second thread is not worth its overhead.
const MANY_VERTICES: usize = if cfg!(fuzzing) { 60 } else { 20_000 };

/// Triangles that cover everything up to the horizon, and that no wall or door cuts through.
#[derive(Clone, Debug)]
pub(crate) struct Mesh {
    /// Its last four vertices are the corners of the horizon.
    pub(crate) graph: PlanarGraph,
    half_edges: Vec<PackedHalfEdge>,
    /// For each edge, the half-edge that leaves its first end, and that half-edge's twin.
    on_edge: Vec<[HalfEdge; 2]>,
}

impl Mesh {
    pub(super) fn new(mut graph: PlanarGraph) -> Result<Self> {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        graph.vertices.reserve_exact(corners.len());
        graph.vertices.extend(corners.map(|[x, y]| LatticePoint { x, y } * HORIZON));
        graph.vertices.shrink_to_fit();
        let mut triangulation = if graph.vertices.len() < MANY_VERTICES {
            Triangulation::new(&graph.vertices)
        } else {
            halves::triangulate(&graph.vertices)
        };
        let on_edge = constrain(&mut triangulation, &graph.edges)
            .ok_or(Error::Internal("the walls could not be triangulated"))?;
        let mut half_edges: Vec<_> =
            triangulation.half_edges.into_iter().map(PackedHalfEdge::new).collect();
        half_edges.shrink_to_fit();
        Ok(Self { graph, half_edges, on_edge })
    }

    /// The two half-edges on an edge, first the one that leaves the edge's first end.
    pub(super) fn half_edges_on(&self, edge: EdgeId) -> [HalfEdge; 2] {
        self.on_edge[edge]
    }

    /// The half-edge on an edge that has the direction of the segment whose role wins there.
    pub(crate) fn half_edge_on(&self, edge: EdgeId) -> HalfEdge {
        self.on_edge[edge][usize::from(self.graph.is_reversed(edge))]
    }

    pub(crate) fn triangles(&self) -> impl ExactSizeIterator<Item = TriangleId> + use<> {
        TriangleId::all(self.half_edges.len() / 3)
    }

    pub(crate) fn half_edges(&self) -> impl ExactSizeIterator<Item = HalfEdge> + use<> {
        HalfEdge::all(self.half_edges.len())
    }

    /// The vertex that a half-edge starts at. It is on the right of someone who leaves the triangle
    /// across that half-edge.
    #[inline]
    pub(crate) fn origin(&self, half_edge: HalfEdge) -> VertexId {
        self.half_edges[half_edge].origin
    }

    /// The position of a half-edge's origin.
    #[inline]
    pub(crate) fn corner(&self, half_edge: HalfEdge) -> LatticePoint {
        self.graph.vertices[self.origin(half_edge)]
    }

    pub(crate) fn corners(&self, triangle: TriangleId) -> [LatticePoint; 3] {
        triangle.half_edges().map(|half_edge| self.corner(half_edge))
    }

    #[inline]
    pub(crate) fn line(&self, half_edge: HalfEdge) -> [LatticePoint; 2] {
        [self.corner(half_edge), self.corner(half_edge.next())]
    }

    pub(crate) fn length(&self, half_edge: HalfEdge) -> f64 {
        let [from, to] = self.line(half_edge);
        from.distance(to)
    }

    pub(crate) fn middle(&self, half_edge: HalfEdge) -> LatticePoint {
        let [from, to] = self.line(half_edge);
        from.towards(to, 0.5)
    }

    /// Whether a point lies in a triangle, or on one of its sides.
    pub(super) fn holds(&self, triangle: TriangleId, point: LatticePoint) -> bool {
        let lines = triangle.half_edges().map(|half_edge| self.line(half_edge));
        lines.into_iter().all(|[a, b]| point.side_of(a, b) >= 0.0)
    }

    /// The opposite half-edge, in the neighbouring triangle. `None` at the horizon.
    #[inline]
    pub(crate) fn twin(&self, half_edge: HalfEdge) -> Option<HalfEdge> {
        let across = |[a, b]: [HalfEdge; 2]| if a == half_edge { b } else { a };
        self.half_edges[half_edge]
            .open_twin()
            .or_else(|| Some(across(self.on_edge[self.edge(half_edge)?])))
    }

    /// The twin, unless an edge of the planar graph, such as a wall or a door, lies between the
    /// two.
    #[inline]
    pub(crate) fn open_twin(&self, half_edge: HalfEdge) -> Option<HalfEdge> {
        self.half_edges[half_edge].open_twin()
    }

    /// The edge of the planar graph that lies on a half-edge, if one does.
    #[inline]
    pub(crate) fn edge(&self, half_edge: HalfEdge) -> Option<EdgeId> {
        self.half_edges[half_edge].edge()
    }

    /// The triangle that holds a point within the horizon, found by walking from `triangle`.
    /// A point on a line belongs to the side of larger x, and then of larger y.
    pub(crate) fn locate(&self, point: LatticePoint, triangle: TriangleId) -> TriangleId {
        self.walk_to(point, triangle, &mut 0)
    }

    /// The triangle of each point, in O(n log n). The points are visited in horizontal bands, to
    /// and fro, so that most walks are short.
    pub(crate) fn locate_all(&self, points: &[LatticePoint]) -> Vec<TriangleId> {
        let mut order: Vec<usize> = (0..points.len()).collect();
        order.compact_sort_by(|&a, &b| points[a].y.total_cmp(&points[b].y));
        for (number, band) in order.chunks_mut(points.len().isqrt().max(1)).enumerate() {
            band.compact_sort_by(|&a, &b| points[a].x.total_cmp(&points[b].x));
            if number % 2 == 1 {
                band.reverse();
            }
        }
        let mut found = vec![TriangleId(0); points.len()];
        let mut last = TriangleId(0);
        let mut steps = 0;
        let shortcuts = LazyCell::new(|| {
            let is_finite = |half_edge: &HalfEdge| {
                self.line(*half_edge).iter().all(|end| end.x.abs() < HORIZON)
            };
            let half_edges: Vec<_> = self
                .half_edges()
                .filter(|&half_edge| Some(half_edge) < self.twin(half_edge))
                .filter(is_finite)
                .collect();
            (ObbTree::new(half_edges.iter().map(|&half_edge| self.line(half_edge))), half_edges)
        });
        for index in order {
            if steps > STEPS_WORTH_A_TREE * self.half_edges.len() {
                let (tree, half_edges) = &*shortcuts;
                last = tree
                    .nearest(points[index])
                    .map_or(last, |half_edge| half_edges[half_edge].triangle());
            }
            last = self.walk_to(points[index], last, &mut steps);
            found[index] = last;
        }
        found
    }

    /// A stochastic walk to the triangle that holds `point`. Adds the triangles visited to `steps`.
    fn walk_to(
        &self,
        point: LatticePoint,
        mut triangle: TriangleId,
        steps: &mut usize,
    ) -> TriangleId {
        let is_beyond = |half_edge: &HalfEdge| {
            let [a, b] = self.line(*half_edge);
            [point.side_of(a, b), a.y - b.y, b.x - a.x].into_iter().find(|&sign| sign != 0.0)
                < Some(0.0)
        };
        // A walk that always tried the half-edges in the same order could go round in a circle.
        let mut random = 1_u64;
        loop {
            *steps += 1;
            random = random.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
            let mut half_edges = triangle.half_edges();
            half_edges.rotate_left((random >> 33) as usize % 3);
            match half_edges.into_iter().find(is_beyond).and_then(|half_edge| self.twin(half_edge))
            {
                Some(twin) => triangle = twin.triangle(),
                None => return triangle,
            }
        }
    }

    /// Walks a straight line that starts in `triangle`, and gives the triangle that it ends in.
    /// `None` if it meets a vertex, ends on an edge, or comes to a half-edge that `may_cross`
    /// refuses.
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
            let exit = triangle.half_edges().into_iter().find(|&half_edge| {
                let [right, left] = self.line(half_edge);
                to.side_of(right, left) < 0.0
                    && right.side_of(from, to) < 0.0
                    && left.side_of(from, to) > 0.0
            })?;
            if !may_cross(exit) {
                return None;
            }
            triangle = self.twin(exit)?.triangle();
        }
    }

    /// Whether a point of a triangle lies on a wall or a door.
    pub(crate) fn touches_edge(&self, triangle: TriangleId, point: LatticePoint) -> bool {
        triangle.half_edges().into_iter().any(|half_edge| {
            let [a, b] = self.line(half_edge);
            point == a || (self.edge(half_edge).is_some() && point.side_of(a, b) == 0.0)
        })
    }
}
