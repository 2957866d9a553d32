//! The Delaunay triangulation of some vertices, by incremental insertion with edge flips (Lawson).
//! In random order that takes O(n log n) expected time, however the vertices lie.

use super::half_edge::{HalfEdge, HalfEdgeData, NO_EDGE, NO_TWIN, TriangleId};
use super::lattice::LatticePoint;
use super::planar_graph::VertexId;
use crate::base::bits::z_order;
use crate::base::parallel;
use crate::geometry::Vector;

/// A walk of so many steps may be going round in a circle.
const LONG_WALK: u32 = 256;

#[derive(Clone)]
pub(super) struct Triangulation<'a> {
    pub(super) vertices: &'a [LatticePoint],
    pub(super) half_edges: Vec<HalfEdgeData>,
}

impl<'a> Triangulation<'a> {
    /// The vertices must be distinct, and the last four must be the corners of a square around the
    /// rest, anticlockwise.
    pub(super) fn new(vertices: &'a [LatticePoint]) -> Self {
        let mut this = Self::of_square(vertices);
        this.half_edges.reserve_exact(6 * (vertices.len() - 4));
        this.insert_all(insertion_order(&vertices[..vertices.len() - 4]), |_, _, _| true);
        this
    }

    /// The two triangles of the last four vertices.
    pub(super) fn of_square(vertices: &'a [LatticePoint]) -> Self {
        let first = vertices.len() as u32 - 4;
        let half_edges =
            [0, 1, 2, 0, 2, 3].map(|corner| HalfEdgeData::starting_at(VertexId(first + corner)));
        let mut this = Self { vertices, half_edges: half_edges.into() };
        this.pair(HalfEdge(2), HalfEdge(3));
        this
    }

    /// Inserts each vertex that `accepts` lets into the triangle that holds it. A vertex should be
    /// near the one before.
    pub(super) fn insert_all(
        &mut self,
        vertices: impl Iterator<Item = VertexId>,
        mut accepts: impl FnMut(&Self, TriangleId, VertexId) -> bool,
    ) {
        let mut triangle = TriangleId(0);
        let mut unchecked = Vec::new();
        for vertex in vertices {
            triangle = self.locate(self.vertices[vertex], triangle);
            if !accepts(self, triangle, vertex) {
                continue;
            }
            unchecked.extend(self.split(triangle, vertex));
            // Each unchecked half-edge lies opposite the new vertex. A flip brings two more such.
            while let Some(half_edge) = unchecked.pop() {
                if self.is_illegal(half_edge) {
                    let twin = self.flip(half_edge);
                    unchecked.extend([half_edge, twin.previous()]);
                }
            }
        }
    }

    pub(super) fn corner(&self, half_edge: HalfEdge) -> LatticePoint {
        self.vertices[self.half_edges[half_edge].origin]
    }

    /// Makes two half-edges each other's twin.
    pub(super) fn pair(&mut self, half_edge: HalfEdge, twin: HalfEdge) {
        self.half_edges[half_edge].twin = twin;
        if twin != NO_TWIN {
            self.half_edges[twin].twin = half_edge;
        }
    }

    /// Stores a half-edge in the slot `place`, and points its twin at that slot.
    fn put(&mut self, place: HalfEdge, half_edge: HalfEdgeData) {
        self.half_edges[place] = half_edge;
        self.pair(place, half_edge.twin);
    }

    /// Finds the triangle that holds a point, by a stochastic walk from `triangle`. Where either of
    /// two exits leads towards the point, the choice is pseudo-random: always to favour one could
    /// lead the walk through a whole fan of thin triangles.
    #[inline]
    fn locate(&self, point: LatticePoint, mut triangle: TriangleId) -> TriangleId {
        let is_beyond = |half_edge: HalfEdge| {
            point.side_of(self.corner(half_edge), self.corner(half_edge.next())) < 0.0
        };
        let mut exit = triangle.half_edges().into_iter().find(|&half_edge| is_beyond(half_edge));
        // Only constraints can lead a walk round in a circle. Its choices change after a while, so
        // it then gets out.
        let mut steps = 0_u32;
        while let Some(entry) = exit.map(|half_edge| self.half_edges[half_edge].twin) {
            triangle = entry.triangle();
            let [a, b] = [entry.next(), entry.previous()];
            steps = steps.wrapping_add(1);
            let half_edges =
                if scrambled(entry.0 ^ (steps / LONG_WALK)) >> 31 == 0 { [a, b] } else { [b, a] };
            exit = half_edges.into_iter().find(|&half_edge| is_beyond(half_edge));
        }
        triangle
    }

    /// Splits a triangle into three at a vertex, and returns their outer half-edges. If the vertex
    /// lies on the triangle's border, one of the three is flat. Its outer half-edge is then always
    /// illegal, so a flip removes the flat triangle.
    fn split(&mut self, triangle: TriangleId, vertex: VertexId) -> [HalfEdge; 3] {
        let old = triangle.half_edges().map(|half_edge| self.half_edges[half_edge]);
        let first_new = self.half_edges.len() as u32;
        let outer = [triangle.half_edges()[0], HalfEdge(first_new), HalfEdge(first_new + 3)];
        self.half_edges.extend([HalfEdgeData::starting_at(vertex); 6]);
        for turn in 0..3 {
            let half_edge = outer[turn];
            let next = (turn + 1) % 3;
            self.put(half_edge, old[turn]);
            self.half_edges[half_edge.next()] = HalfEdgeData {
                twin: outer[next].previous(),
                ..HalfEdgeData::starting_at(old[next].origin)
            };
            self.half_edges[half_edge.previous()] = HalfEdgeData {
                twin: outer[(turn + 2) % 3].next(),
                ..HalfEdgeData::starting_at(vertex)
            };
        }
        outer
    }

    /// Whether a half-edge should be flipped: it is no constraint, and the third corner of its
    /// triangle lies inside the circumcircle of its twin's triangle.
    #[inline]
    pub(super) fn is_illegal(&self, half_edge: HalfEdge) -> bool {
        let HalfEdgeData { twin, edge, .. } = self.half_edges[half_edge];
        if twin == NO_TWIN || edge != NO_EDGE {
            return false;
        }
        let at = |half_edge: HalfEdge| {
            let LatticePoint { x, y } = self.corner(half_edge);
            robust::Coord { x, y }
        };
        robust::incircle(at(twin), at(half_edge), at(twin.previous()), at(half_edge.previous()))
            > 0.0
    }

    /// Replaces a half-edge and its twin by the other diagonal of their two triangles. Returns the
    /// slot that the twin had.
    ///
    /// ```text
    ///     C              C
    ///    / \            /|\
    ///   A---B    =>    A | B
    ///    \ /            \|/
    ///     D              D
    /// ```
    ///
    /// The slot of A→B then holds A→D, and the slot of B→A holds B→C. The new diagonal is the
    /// `next` of each.
    pub(super) fn flip(&mut self, half_edge: HalfEdge) -> HalfEdge {
        let twin = self.half_edges[half_edge].twin;
        let [after_half_edge, after_twin] =
            [half_edge, twin].map(|each| self.half_edges[each.next()]);
        self.put(half_edge, after_twin);
        self.put(twin, after_half_edge);
        for (here, there) in [(half_edge, twin), (twin, half_edge)] {
            self.half_edges[here.next()] = HalfEdgeData {
                twin: there.next(),
                ..HalfEdgeData::starting_at(self.half_edges[there.previous()].origin)
            };
        }
        twin
    }
}

/// A hash that stands in for a random number, so that every run builds the same mesh.
pub(super) fn scrambled(number: u32) -> u32 {
    let mixed = number.wrapping_mul(0x9E37_79B9);
    (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B)
}

/// A biased randomised insertion order (BRIO; Amenta, Choi and Rote). The vertices go in by rounds
/// that double in size. Each round is a random sample, sorted along a Z-order curve so that each
/// vertex is near the one before it.
pub(super) fn insertion_order(vertices: &[LatticePoint]) -> impl Iterator<Item = VertexId> + use<> {
    // Coordinates are within ±2^40. The top 28 bits of each are kept.
    let top_bits = |value: f64| ((value as i64 + (1 << 40)) >> 13) as u32;
    let key = |vertex: VertexId, at: LatticePoint| {
        u64::from(32 - scrambled(vertex.0).leading_zeros()) << 58
            | z_order([at.x, at.y].map(top_bits))
    };
    let mut keyed: Vec<_> = VertexId::all(vertices.len())
        .zip(vertices)
        .map(|(vertex, &at)| (key(vertex, at), vertex))
        .collect();
    parallel::sort_by_key(&mut keyed, |&(key, vertex)| {
        u128::from(key) << 32 | u128::from(vertex.0)
    });
    keyed.into_iter().map(|(_, vertex)| vertex)
}
