//! Inserts the edges of a planar graph into a Delaunay triangulation, as constraints.
//!
//! The triangles that an edge crosses are removed, which leaves a *cavity*. All of the cavity is
//! visible from the edge, so each half can be triangulated again in one pass (Toussaint and Avis).
//! Flips then make the new triangles Delaunay. Inserted in random order, the edges cross
//! O(n log² n) triangles in all (Agarwal, Arge and Yi).
//!
//! ```text
//!         o-------o
//!        /  left   \
//! start o===========o goal     === the edge
//!        \  right  /           the outline is the cavity's rim
//!         o-------o
//! ```

use std::hint::select_unpredictable;

use super::delaunay::{Triangulation, scrambled};
use super::half_edge::{HalfEdge, HalfEdgeData, NO_EDGE, NO_TWIN, TriangleId};
use super::planar_graph::{Edge, EdgeId, VertexId};
use crate::base::parallel;
use crate::base::sort::starts_by_count;
use crate::geometry::Vector;

/// The most flips that a cavity gets, for each of its triangles. Few cavities need more, but some
/// would need quadratically many, and a triangle that is left thin does no harm.
const FLIPS_PER_TRIANGLE: usize = 16;

/// Nearly every vertex is the first end of at most so many edges.
const FEW_EDGES: usize = 3;

/// So many triangles are searched for edges as one job.
const TRIANGLES_AT_ONCE: usize = 1 << 15;

/// Marks a half-edge of the rim, in place of its origin, while a cavity is open. The `twin` of a
/// marked half-edge holds its index in [`Cavity::rim`].
const ON_THE_RIM: VertexId = VertexId(u32::MAX);

/// Inserts all the edges, which are sorted by their ends. Returns the two half-edges on each edge,
/// first the one that leaves the edge's first end.
///
/// `None` if an edge crosses another or passes through a vertex, which snap rounding rules out.
pub(super) fn constrain(
    triangulation: &mut Triangulation<'_>,
    edges: &[Edge],
) -> Option<Vec<[HalfEdge; 2]>> {
    mark_present(triangulation, edges);
    let mut leaving = vec![NO_TWIN; triangulation.vertices.len()];
    // The lists by edge have one slot more, for the half-edges that lie on none. That saves a
    // branch.
    let slot = |half_edge: HalfEdgeData| edges.len().min(half_edge.edge.0 as usize);
    let mut is_present = vec![false; edges.len() + 1];
    for (place, half_edge) in
        HalfEdge::all(triangulation.half_edges.len()).zip(&triangulation.half_edges)
    {
        leaving[half_edge.origin] = place;
        is_present[slot(*half_edge)] = true;
    }
    let mut inserter = EdgeInserter { mesh: triangulation, leaving, cavity: Cavity::default() };
    let mut missing: Vec<_> = EdgeId::all(edges.len()).filter(|&edge| !is_present[edge]).collect();
    missing.sort_unstable_by_key(|edge| scrambled(edge.0));
    for edge in missing {
        if !inserter.mark(edge, edges[edge].ends) {
            inserter.insert(edge, edges[edge].ends)?;
        }
    }
    let mut on_edge = vec![[NO_TWIN; 2]; edges.len() + 1];
    for (triangle, sides) in (0..).map(TriangleId).zip(triangulation.half_edges.as_chunks::<3>().0)
    {
        for (corner, place) in triangle.half_edges().into_iter().enumerate() {
            let is_backward = sides[corner].origin > sides[(corner + 1) % 3].origin;
            on_edge[slot(sides[corner])][usize::from(is_backward)] = place;
        }
    }
    on_edge.pop();
    Some(on_edge)
}

/// Records each edge that the triangulation already has on its two half-edges. Most edges are such.
/// Looking them up from the triangles reads memory in order, which a walk round each vertex does
/// not.
fn mark_present(triangulation: &mut Triangulation<'_>, edges: &[Edge]) {
    let starts = starts_by_count(edges, triangulation.vertices.len(), |edge| edge.ends[0].0);
    let bits = |[a, b]: [VertexId; 2]| u64::from(a.0) | u64::from(b.0) << 32;
    let between = |a: VertexId, b: VertexId| {
        let ends = [a.min(b), a.max(b)];
        let [first, last] = [0, 1].map(|next| starts[ends[0].0 as usize + next]);
        let mut found = NO_EDGE;
        match edges[first as usize..].first_chunk::<FEW_EDGES>() {
            // To compare a fixed number needs no branch, which the processor could not predict.
            Some(few) if (last - first) as usize <= FEW_EDGES => {
                for (id, edge) in (first..).zip(few) {
                    found = select_unpredictable(bits(edge.ends) == bits(ends), EdgeId(id), found);
                }
            }
            _ => {
                let own = &edges[first as usize..last as usize];
                if let Ok(index) = own.binary_search_by_key(&ends, |edge| edge.ends) {
                    found = EdgeId(first + index as u32);
                }
            }
        }
        found
    };
    let triangles = triangulation.half_edges.as_chunks_mut().0;
    parallel::map(triangles.chunks_mut(TRIANGLES_AT_ONCE), |batch| {
        for [a, b, c] in batch {
            a.edge = between(a.origin, b.origin);
            b.edge = between(b.origin, c.origin);
            c.edge = between(c.origin, a.origin);
        }
    });
}

/// The hole that is made for one edge. Its buffers are used again for the next edge.
#[derive(Default)]
struct Cavity {
    /// The removed triangles, whose slots the new triangles take.
    triangles: Vec<TriangleId>,
    /// The half-edges around the cavity, anticlockwise: the right half from the edge's start, and
    /// then the left half.
    rim: Vec<HalfEdge>,
    /// The left half of the rim, while it is being collected.
    left: Vec<HalfEdge>,
    /// For each half-edge of the rim, its data before the cavity was made; and the index of its
    /// twin in the rim, if the twin is there too.
    before: Vec<(HalfEdgeData, Option<usize>)>,
    /// While a half is filled, the stack of half-edges that are in no triangle yet, with their
    /// origins.
    open: Vec<(VertexId, Beyond)>,
    /// The half-edges that may need a flip.
    unchecked: Vec<HalfEdge>,
}

/// What a half-edge of a new triangle borders: the rim at this index, or an earlier new triangle.
#[derive(Clone, Copy)]
enum Beyond {
    Rim(usize),
    Diagonal(HalfEdge),
}

struct EdgeInserter<'t, 'v> {
    mesh: &'t mut Triangulation<'v>,
    /// For each vertex, one half-edge that leaves it.
    leaving: Vec<HalfEdge>,
    cavity: Cavity,
}

impl EdgeInserter<'_, '_> {
    fn origin(&self, half_edge: HalfEdge) -> VertexId {
        self.mesh.half_edges[half_edge].origin
    }

    /// The half-edges that leave either end of an edge, each paired with the edge's other end.
    ///
    /// The two ends take turns, and the iterator stops when one of them runs out. So the cost is
    /// that of the end with the lower degree, even if the other end has very many half-edges.
    fn around(&self, [a, b]: [VertexId; 2]) -> impl Iterator<Item = (HalfEdge, VertexId)> {
        let fan = |vertex: VertexId, other| {
            let first = self.leaving[vertex];
            let turn = move |half_edge: &HalfEdge| {
                Some(self.mesh.half_edges[half_edge.previous()].twin).filter(|&next| next != first)
            };
            std::iter::successors(Some(first), turn).map(move |half_edge| (half_edge, other))
        };
        fan(a, b).zip(fan(b, a)).flat_map(<[_; 2]>::from)
    }

    /// If the triangulation already joins `ends`, records `edge` on those half-edges and returns
    /// true.
    fn mark(&mut self, edge: EdgeId, ends: [VertexId; 2]) -> bool {
        let found = self.around(ends).find(|&(half_edge, to)| self.origin(half_edge.next()) == to);
        if let Some((half_edge, _)) = found {
            self.set_edge(edge, half_edge);
        }
        found.is_some()
    }

    fn set_edge(&mut self, edge: EdgeId, half_edge: HalfEdge) {
        for half_edge in [half_edge, self.mesh.half_edges[half_edge].twin] {
            self.mesh.half_edges[half_edge].edge = edge;
        }
    }

    /// Inserts an edge that the triangulation lacks.
    fn insert(&mut self, edge: EdgeId, ends: [VertexId; 2]) -> Option<()> {
        let right_count = self.find_cavity(ends)?;
        let count = self.cavity.triangles.len();
        let (right, left) = (0..right_count, right_count..self.cavity.rim.len());
        let [closes_right, closes_left] = [self.fill(right)?, self.fill(left)?];
        self.mesh.pair(closes_right, closes_left);
        self.set_edge(edge, closes_right);
        for (&place, &(half_edge, twin)) in self.cavity.rim.iter().zip(&self.cavity.before) {
            self.mesh.pair(place, twin.map_or(half_edge.twin, |twin| self.cavity.rim[twin]));
            self.leaving[half_edge.origin] = place;
        }
        self.restore_delaunay(FLIPS_PER_TRIANGLE * count);
        Some(())
    }

    /// Walks along an edge to collect its cavity. Returns how many half-edges the right half of the
    /// rim has.
    fn find_cavity(&mut self, ends: [VertexId; 2]) -> Option<usize> {
        let mesh = &*self.mesh;
        let (first, goal) = self.around(ends).find(|&(half_edge, to)| {
            let hand =
                |corner| mesh.corner(corner).side_of(mesh.corner(half_edge), mesh.vertices[to]);
            hand(half_edge.next()) < 0.0 && hand(half_edge.previous()) > 0.0
        })?;
        let (from, to) = (mesh.corner(first), mesh.vertices[goal]);
        let Cavity { triangles, rim, left, before, .. } = &mut self.cavity;
        triangles.push(first.triangle());
        rim.clear();
        rim.push(first);
        left.push(first.previous());
        let mut exit = first.next();
        loop {
            if mesh.half_edges[exit].edge != NO_EDGE {
                return None;
            }
            let entry = mesh.half_edges[exit].twin;
            let (on_right, on_left) = (entry.next(), entry.previous());
            triangles.push(entry.triangle());
            if mesh.half_edges[on_left].origin == goal {
                rim.push(on_right);
                left.push(on_left);
                break;
            }
            let hand = mesh.corner(on_left).side_of(from, to);
            if hand == 0.0 {
                return None;
            }
            if hand > 0.0 {
                left.push(on_left);
                exit = on_right;
            } else {
                rim.push(on_right);
                exit = on_left;
            }
        }
        let right_count = rim.len();
        rim.extend(left.drain(..).rev());

        // An edge that sticks into the cavity has both its half-edges in the rim, and both will
        // move. Mark the whole rim to find such pairs.
        let half_edges = &mut self.mesh.half_edges;
        before.clear();
        for (index, &place) in (0..).zip(&*rim) {
            let mark =
                HalfEdgeData { twin: HalfEdge(index), ..HalfEdgeData::starting_at(ON_THE_RIM) };
            before.push((std::mem::replace(&mut half_edges[place], mark), None));
        }
        for (half_edge, twin) in
            before.iter_mut().filter(|(half_edge, _)| half_edge.twin != NO_TWIN)
        {
            *twin = (half_edges[half_edge.twin].origin == ON_THE_RIM)
                .then(|| half_edges[half_edge.twin].twin.0 as usize);
        }
        Some(right_count)
    }

    /// Triangulates one half of the cavity by ear clipping, and returns the half-edge that lies
    /// along the new edge. `half` is a range of `rim`, which is updated as its half-edges move to
    /// new slots.
    fn fill(&mut self, half: std::ops::Range<usize>) -> Option<HalfEdge> {
        let mesh = &mut *self.mesh;
        let Cavity { triangles, rim, before, open, unchecked, .. } = &mut self.cavity;
        for index in half {
            let end = before[(index + 1) % before.len()].0.origin;
            open.push((before[index].0.origin, Beyond::Rim(index)));
            while let [.., first, second] = open[..]
                && mesh.vertices[end].side_of(mesh.vertices[first.0], mesh.vertices[second.0]) > 0.0
            {
                let [a, b, diagonal] = triangles.pop()?.half_edges();
                for (place, (origin, beyond)) in [(a, first), (b, second)] {
                    mesh.half_edges[place] = HalfEdgeData::starting_at(origin);
                    match beyond {
                        Beyond::Rim(index) => {
                            mesh.half_edges[place].edge = before[index].0.edge;
                            rim[index] = place;
                        }
                        Beyond::Diagonal(twin) => {
                            mesh.pair(place, twin);
                            unchecked.push(place);
                        }
                    }
                }
                mesh.half_edges[diagonal] = HalfEdgeData::starting_at(end);
                open.truncate(open.len() - 2);
                open.push((first.0, Beyond::Diagonal(diagonal)));
            }
        }
        match open.pop() {
            Some((_, Beyond::Diagonal(closing))) if open.is_empty() => Some(closing),
            _ => None,
        }
    }

    /// Flips illegal half-edges until none is left, or `flips` have been made.
    fn restore_delaunay(&mut self, mut flips: usize) {
        while let Some(half_edge) = self.cavity.unchecked.pop() {
            if flips > 0 && self.mesh.is_illegal(half_edge) {
                let twin = self.mesh.flip(half_edge);
                for outer in [half_edge, half_edge.previous(), twin, twin.previous()] {
                    self.leaving[self.mesh.half_edges[outer].origin] = outer;
                    self.cavity.unchecked.push(outer);
                }
                flips -= 1;
            }
        }
    }
}
