//! Feeds a network to spade, in an order that no shape of plan makes slow.
//!
//! Its bulk loader takes quadratic time where vertices lie along a few lines, as in a long
//! corridor, and so does adding long parallel walls one after the other. Scrambling cures both.

use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::lattice::LatticePoint;
use super::snap::{EdgeId, Network, VertexId};

pub(super) struct Delaunay {
    pub(super) cdt: ConstrainedDelaunayTriangulation<Point2<f64>>,
    /// Our number for each of its vertices. The corners are numbered after the network's.
    pub(super) vertex_of: Vec<VertexId>,
    /// Where each edge of the network went.
    pub(super) constraints: Vec<(EdgeId, FixedDirectedEdgeHandle)>,
}

/// Snap rounding has ruled out every reason for `None`.
pub(super) fn triangulate(network: &Network, corners: [LatticePoint; 4]) -> Option<Delaunay> {
    let count = network.vertices.len();
    let mut cdt =
        ConstrainedDelaunayTriangulation::with_capacity(count + 4, 3 * count + 5, 2 * count + 3);
    let mut handles = vec![FixedVertexHandle::from_index(0); count];
    let order = insertion_order(&network.vertices);
    for LatticePoint { x, y } in corners {
        cdt.insert(Point2::new(x, y)).ok()?;
    }
    for &vertex in &order {
        let LatticePoint { x, y } = network.vertices[vertex];
        handles[vertex] = cdt.insert(Point2::new(x, y)).ok()?;
    }

    let ends = |edge: EdgeId| network.edges[edge].ends.map(|end| handles[end]);
    let (mut constraints, mut missing) = (Vec::with_capacity(network.edges.len()), Vec::new());
    for edge in EdgeId::all(network.edges.len()) {
        let [from, to] = ends(edge);
        if let Some(side) = cdt.get_edge_from_neighbors(from, to).map(|side| side.fix()) {
            cdt.add_constraint(from, to);
            constraints.push((edge, side));
        } else {
            missing.push(edge);
        }
    }
    missing.sort_by_key(|&edge| scrambled(edge.0));
    for edge in missing {
        let [from, to] = ends(edge);
        let [side] = cdt.try_add_constraint(from, to)[..] else { return None };
        constraints.push((edge, side));
    }
    let vertex_of: Vec<_> = (count as u32..).take(4).map(VertexId).chain(order).collect();
    (cdt.num_vertices() == vertex_of.len()).then_some(Delaunay { cdt, vertex_of, constraints })
}

fn scrambled(number: u32) -> u32 {
    number.wrapping_mul(0x9E37_79B9)
}

/// Rounds that double in size, each a sample of the whole plan and each along a Z-order curve,
/// so that a vertex goes in near the one before it (Amenta, Choi and Rote).
fn insertion_order(vertices: &[LatticePoint]) -> Vec<VertexId> {
    // The lattice is within ±2^40, so this keeps 28 bits of each coordinate, in every other bit.
    let spread = |value: f64| {
        let bits = (value as i64 + (1 << 40)) as u64 >> 13;
        [16, 8, 4, 2, 1]
            .into_iter()
            .fold(bits, |bits, shift| (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1)))
    };
    let key = |vertex: VertexId, at: LatticePoint| {
        u64::from(32 - scrambled(vertex.0).leading_zeros()) << 58 | spread(at.x) << 1 | spread(at.y)
    };
    let mut keyed: Vec<_> = VertexId::all(vertices.len())
        .zip(vertices)
        .map(|(vertex, &at)| (key(vertex, at), vertex))
        .collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, vertex)| vertex).collect()
}
