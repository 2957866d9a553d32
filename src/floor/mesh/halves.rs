//! The Delaunay triangulation of many vertices, on two cores.
//!
//! 1. A random sample of the vertices is triangulated.
//! 2. Its triangles are parted into a left half and a right half. The *seam* between the two is
//!    made a constraint.
//! 3. Each core takes a copy, and inserts the vertices on its side of the middle that fall in its
//!    own half. No flip crosses the seam.
//! 4. The halves are joined, and flips from the seam outward make the whole Delaunay. The few
//!    vertices that are left go in last.
//!
//! The circumcircle of a triangle of the sample holds few of the other vertices (Clarkson and
//! Shor), so step 4 has little to do.

use super::delaunay::{Triangulation, insertion_order};
use super::half_edge::{HalfEdge, HalfEdgeData, NO_EDGE, NO_TWIN, TriangleId};
use super::lattice::LatticePoint;
use super::planar_graph::{EdgeId, VertexId};
use crate::base::parallel;
use crate::base::sort::{CompactSort, sorted_by_count};
use crate::geometry::Vector;

/// One vertex in so many is in the sample.
const SAMPLE_STEP: usize = 32;

/// As [`Triangulation::new`]. The triangles are in the order of their lowest vertices, which keeps
/// neighbours near each other in memory. That makes every later pass over a large mesh two or three
/// times as fast.
pub(super) fn triangulate(vertices: &[LatticePoint]) -> Triangulation<'_> {
    let inner = vertices.len() - 4;
    // Until the end, vertices are numbered in the order of insertion, so that they too are read in
    // order.
    let mut order: Vec<_> = insertion_order(&vertices[..inner]).collect();
    order.extend(VertexId::all(vertices.len()).skip(inner));
    let points: Vec<_> = order.iter().map(|&vertex| vertices[vertex]).collect();
    let sampled = inner / SAMPLE_STEP;
    let mut sample = Triangulation::of_square(&points);
    sample.insert_all(VertexId::all(sampled), |_, _, _| true);

    // The vertices are sorted by x, but for any that snapping has added.
    let middle = vertices[inner / 2].x;
    let is_left = part(&mut sample, middle);
    let rest = || VertexId::all(inner).skip(sampled);
    let on = |side: bool| {
        let points = &points;
        rest().filter(move |&vertex| (points[vertex].x < middle) == side)
    };
    let mut left = sample.clone();
    let mut right = sample;
    // The left half gets room for the whole, since the right half will be added to it.
    left.half_edges.reserve_exact(6 * (inner - sampled));
    right.half_edges.reserve_exact(3 * inner);
    parallel::both(
        true,
        || fill(&mut left, on(true), &is_left, true),
        || fill(&mut right, on(false), &is_left, false),
    );

    let mut whole = Triangulation {
        vertices: &points,
        half_edges: join(left.half_edges, right.half_edges, &is_left),
    };
    let mut is_inserted = vec![false; points.len()];
    for half_edge in &whole.half_edges {
        is_inserted[half_edge.origin] = true;
    }
    open_seam(&mut whole);
    whole.insert_all(rest().filter(|&vertex| !is_inserted[vertex]), |_, _, _| true);
    let half_edges = whole.half_edges;
    drop(points);
    Triangulation { vertices, half_edges: in_order(&half_edges, &order) }
}

/// Whether each triangle is left of `middle`. Each edge of the seam gets a number, on both its
/// half-edges.
fn part(sample: &mut Triangulation<'_>, middle: f64) -> Vec<bool> {
    let is_left = |triangle: TriangleId| {
        triangle
            .half_edges()
            .into_iter()
            .filter(|&half_edge| sample.corner(half_edge).x < middle)
            .count()
            >= 2
    };
    let is_left: Vec<_> = TriangleId::all(sample.half_edges.len() / 3).map(is_left).collect();
    for half_edge in HalfEdge::all(sample.half_edges.len()) {
        let twin = sample.half_edges[half_edge].twin;
        if twin != NO_TWIN && is_left[half_edge.triangle()] != is_left[twin.triangle()] {
            sample.half_edges[half_edge].edge = EdgeId(half_edge.0.min(twin.0));
        }
    }
    is_left
}

/// Inserts those of the vertices that fall in one half of the sample. A vertex on the seam is left
/// out, since it would need a flip across it.
fn fill(
    half: &mut Triangulation<'_>,
    vertices: impl Iterator<Item = VertexId>,
    is_left: &[bool],
    side: bool,
) {
    half.insert_all(vertices, |half, triangle, vertex| {
        let lies_on_seam = |half_edge: HalfEdge| {
            half.half_edges[half_edge].edge != NO_EDGE
                && half.vertices[vertex]
                    .side_of(half.corner(half_edge), half.corner(half_edge.next()))
                    == 0.0
        };
        // The triangles that are added to the sample's are all in this half.
        is_left.get(triangle.0 as usize).is_none_or(|&own| own == side)
            && !triangle.half_edges().into_iter().any(lies_on_seam)
    });
}

/// Puts the right half's triangles among the left half's. Twins across the seam are not yet right.
fn join(
    mut left: Vec<HalfEdgeData>,
    right: Vec<HalfEdgeData>,
    is_left: &[bool],
) -> Vec<HalfEdgeData> {
    let sampled = 3 * is_left.len();
    let shift = (left.len() - sampled) as u32;
    for (index, mut half_edge) in right.into_iter().enumerate() {
        if half_edge.twin != NO_TWIN && half_edge.twin.0 as usize >= sampled {
            half_edge.twin.0 += shift;
        }
        match is_left.get(index / 3) {
            Some(true) => {}
            Some(false) => left[index] = half_edge,
            None => left.push(half_edge),
        }
    }
    left
}

/// Pairs the half-edges of the seam, takes the constraints off them, and flips until the whole is
/// Delaunay.
fn open_seam(whole: &mut Triangulation<'_>) {
    let mut unchecked: Vec<_> = HalfEdge::all(whole.half_edges.len())
        .filter(|&half_edge| whole.half_edges[half_edge].edge != NO_EDGE)
        .collect();
    unchecked.compact_sort_by_key(|&half_edge| whole.half_edges[half_edge].edge);
    for &[half_edge, twin] in unchecked.as_chunks().0 {
        whole.pair(half_edge, twin);
        whole.half_edges[half_edge].edge = NO_EDGE;
        whole.half_edges[twin].edge = NO_EDGE;
    }
    while let Some(half_edge) = unchecked.pop() {
        if whole.is_illegal(half_edge) {
            let twin = whole.flip(half_edge);
            unchecked.extend([half_edge, half_edge.previous(), twin, twin.previous()]);
        }
    }
}

/// The same triangles with their vertices' own numbers, sorted by the lowest vertex of each.
fn in_order(half_edges: &[HalfEdgeData], numbers: &[VertexId]) -> Vec<HalfEdgeData> {
    let lowest = |sides: &[HalfEdgeData; 3]| {
        sides.map(|side| numbers[side.origin].0).into_iter().fold(u32::MAX, u32::min)
    };
    let keyed: Vec<_> =
        half_edges.as_chunks().0.iter().map(lowest).zip((0..).map(TriangleId)).collect();
    let sorted = sorted_by_count(&{ keyed }, numbers.len(), |&(lowest, _)| lowest);
    let mut places = vec![0; sorted.len()];
    for (place, &(_, triangle)) in (0..).zip(&sorted) {
        places[triangle] = place;
    }
    let sorted: Vec<_> = sorted.into_iter().map(|(_, triangle)| triangle).collect();
    let moved = |half_edge: HalfEdge| {
        let HalfEdgeData { origin, twin, edge } = half_edges[half_edge];
        let twin =
            if twin == NO_TWIN { twin } else { HalfEdge(3 * places[twin.triangle()] + twin.0 % 3) };
        HalfEdgeData { origin: numbers[origin], twin, edge }
    };
    let mut ordered = vec![HalfEdgeData::starting_at(VertexId(0)); half_edges.len()];
    let size = sorted.len().div_ceil(2);
    parallel::map(
        ordered.as_chunks_mut().0.chunks_mut(size).zip(sorted.chunks(size)),
        |(slots, triangles)| {
            for (slot, triangle) in slots.iter_mut().zip(triangles) {
                *slot = triangle.half_edges().map(moved);
            }
        },
    );
    ordered
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::floor::mesh::lattice::HORIZON;

    proptest! {
        #![proptest_config(crate::testing::seeded(60))]
        /// On a small grid, many vertices are on one line, on one circle or on the seam.
        #[test]
        fn it_is_a_delaunay_triangulation_of_all_the_vertices(
            (side, cells) in prop::sample::select(vec![3, 40, 100_000])
                .prop_flat_map(|side| (Just(side), prop::collection::btree_set((0..300, 0..side), 1..900))),
        ) {
            let mut vertices: Vec<_> = cells.iter().map(|&(x, y)| LatticePoint::of(f64::from(x), f64::from(y - side / 2))).collect();
            vertices.extend([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, y]| LatticePoint::of(x, y) * HORIZON));
            let mesh = triangulate(&vertices);
            prop_assert_eq!(mesh.half_edges.len(), Triangulation::new(&vertices).half_edges.len());
            prop_assert_eq!(mesh.half_edges.iter().map(|side| side.origin).collect::<BTreeSet<_>>().len(), vertices.len());
            for half_edge in HalfEdge::all(mesh.half_edges.len()) {
                let HalfEdgeData { twin, edge, .. } = mesh.half_edges[half_edge];
                let [a, b, c] = [half_edge, half_edge.next(), half_edge.previous()].map(|own| mesh.corner(own));
                prop_assert!(c.side_of(a, b) > 0.0 && edge == NO_EDGE && !mesh.is_illegal(half_edge));
                prop_assert!(twin == NO_TWIN || (mesh.half_edges[twin].twin == half_edge && mesh.corner(twin) == b));
            }
        }
    }
}
