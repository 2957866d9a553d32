//! The faces that walls and doors cut a mesh into.

use std::collections::HashMap;
use std::ops::Range;

use super::half_edge::{HalfEdge, TriangleId};
use super::lattice::{HORIZON, LatticePoint};
use super::planar_graph::EdgeId;
use super::triangles::Mesh;
use crate::base::index::index_type;
use crate::base::parallel;
use crate::base::sort::CompactSort;
use crate::geometry::Vector;

index_type! {
    pub(crate) FaceId
}

/// The face that reaches the horizon.
pub(crate) const UNBOUNDED: FaceId = FaceId(0);

const UNFLOODED: FaceId = FaceId(u32::MAX);

/// So many faces are measured as one job.
const FACES_AT_ONCE: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) struct Face {
    triangles: Range<usize>,
    pub(crate) area: f64,
    /// Not counting walls that have the face on both sides.
    perimeter: f64,
}

impl Face {
    /// Twice the area over the perimeter: the width of a long strip, or half that of a square.
    pub(crate) fn breadth(&self) -> f64 {
        2.0 * self.area / self.perimeter
    }
}

/// A mesh and its faces. The faces are numbered in the order of their lowest corners, by y and then
/// by x, so the numbers do not depend on the order of the triangles.
#[derive(Clone, Debug)]
pub(crate) struct Faces {
    pub(crate) mesh: Mesh,
    pub(crate) all: Vec<Face>,
    of_triangle: Vec<FaceId>,
    /// All the triangles, grouped by face.
    triangles: Vec<TriangleId>,
}

impl Faces {
    /// Flood-fills the triangles, never crossing an edge of the planar graph.
    pub(super) fn new(mesh: Mesh) -> Self {
        let mut of_triangle = vec![UNFLOODED; mesh.triangles().len()];
        let mut triangles = Vec::with_capacity(of_triangle.len());
        let mut ranges = Vec::new();
        for seed in mesh.triangles() {
            if of_triangle[seed] != UNFLOODED {
                continue;
            }
            let first = triangles.len();
            let mut done = first;
            // Any id marks a triangle as flooded. The right ones are given once the faces are sorted.
            of_triangle[seed] = UNBOUNDED;
            triangles.push(seed);
            while let Some(&triangle) = triangles.get(done) {
                done += 1;
                for half_edge in triangle.half_edges() {
                    let next = mesh.open_twin(half_edge).map(HalfEdge::triangle);
                    if let Some(next) = next.filter(|&next| of_triangle[next] == UNFLOODED) {
                        of_triangle[next] = UNBOUNDED;
                        triangles.push(next);
                    }
                }
            }
            ranges.push(first..done);
        }
        let measured = parallel::map_in_batches(&ranges, FACES_AT_ONCE, |range| {
            let (first_corner, area) = measure(&mesh, &triangles[range.clone()]);
            (first_corner, Face { triangles: range.clone(), area, perimeter: 0.0 })
        });
        let mut found: Vec<_> = measured.collect();
        found.compact_sort_by(|(a, _), (b, _)| {
            a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.total_cmp(&b.2))
        });
        let all: Vec<_> = found.into_iter().map(|(_, face)| face).collect();
        for (number, face) in FaceId::all(all.len()).zip(&all) {
            triangles[face.triangles.clone()]
                .iter()
                .for_each(|&triangle| of_triangle[triangle] = number);
        }
        let mut faces = Self { mesh, all, of_triangle, triangles };
        let sides: Vec<_> =
            faces.directed_edges().map(|(_, half_edge)| faces.beside(half_edge)).collect();
        for (&edge, [here, there]) in faces.mesh.graph.edges.iter().zip(sides) {
            if here != there {
                let [from, to] = faces.mesh.graph.line(edge);
                faces.all[here].perimeter += from.distance(to);
                faces.all[there].perimeter += from.distance(to);
            }
        }
        faces.all[UNBOUNDED].area = f64::INFINITY;
        faces.all[UNBOUNDED].perimeter = 1.0;
        faces
    }

    pub(crate) fn of(&self, triangle: TriangleId) -> FaceId {
        self.of_triangle[triangle]
    }

    /// The faces on the left and on the right of a half-edge. The left one holds its triangle.
    pub(crate) fn beside(&self, half_edge: HalfEdge) -> [FaceId; 2] {
        [half_edge, self.mesh.twin(half_edge).unwrap_or(half_edge)]
            .map(|half_edge| self.of(half_edge.triangle()))
    }

    fn is_border(&self, half_edge: HalfEdge) -> bool {
        self.mesh.edge(half_edge).is_some()
            && matches!(self.beside(half_edge), [here, there] if here != there)
    }

    /// Each edge of the planar graph, with its [half-edge](Mesh::half_edge_on).
    pub(crate) fn directed_edges(&self) -> impl Iterator<Item = (EdgeId, HalfEdge)> {
        EdgeId::all(self.mesh.graph.edges.len()).map(|edge| (edge, self.mesh.half_edge_on(edge)))
    }

    pub(crate) fn triangles(&self, face: FaceId) -> &[TriangleId] {
        &self.triangles[self.all[face].triangles.clone()]
    }

    pub(crate) fn half_edges(&self, face: FaceId) -> impl Iterator<Item = HalfEdge> {
        self.triangles(face).iter().flat_map(|&triangle| triangle.half_edges())
    }

    /// The face of each point.
    pub(crate) fn of_points(&self, points: impl Iterator<Item = LatticePoint>) -> Vec<FaceId> {
        self.mesh
            .locate_all(&points.collect::<Vec<_>>())
            .into_iter()
            .map(|triangle| self.of(triangle))
            .collect()
    }

    /// The borders of a face, as rings that do not touch themselves: the outer one first and
    /// anticlockwise, then the holes. The unbounded face has only holes.
    pub(crate) fn outline(&self, face: FaceId) -> Vec<Vec<LatticePoint>> {
        let mesh = &self.mesh;
        let mut borders: Vec<HalfEdge> =
            self.half_edges(face).filter(|&half_edge| self.is_border(half_edge)).collect();
        borders.sort_unstable();
        let mut traced = vec![false; borders.len()];
        let mut rings = Vec::new();
        let mut trail = Vec::new();
        let mut seen = HashMap::new();
        for mut half_edge in borders.iter().copied() {
            while let Ok(index) = borders.binary_search(&half_edge)
                && !std::mem::replace(&mut traced[index], true)
            {
                seen.insert(mesh.origin(half_edge), trail.len());
                trail.push(half_edge);
                half_edge = half_edge.next();
                if let Some(&start) = seen.get(&mesh.origin(half_edge)) {
                    let ring = trail
                        .drain(start..)
                        .inspect(|&half_edge| _ = seen.remove(&mesh.origin(half_edge)));
                    let vertices: Vec<_> = ring.map(|half_edge| mesh.corner(half_edge)).collect();
                    rings.push(corners_only(&vertices));
                }
                while let Some(twin) = mesh.twin(half_edge).filter(|_| !self.is_border(half_edge)) {
                    half_edge = twin.next();
                }
            }
        }
        rings.compact_sort_by_key(|ring| signed_area(ring) < 0.0);
        rings
    }
}

/// The lowest corner of some triangles, as its y, its x and a tie-break; and their area. Faces may share their lowest
/// corner, so the direction of a half-edge that leaves the corner breaks the tie.
fn measure(mesh: &Mesh, triangles: &[TriangleId]) -> ((f64, f64, f64), f64) {
    let mut area = 0.0;
    let mut lowest_y = HORIZON;
    for &triangle in triangles {
        let [a, b, c] = mesh.corners(triangle);
        area += (b - a).cross(c - a) / 2.0;
        lowest_y = lowest_y.min(a.y.min(b.y).min(c.y));
    }
    let mut lowest = (HORIZON, HORIZON, 0.0);
    for half_edge in triangles.iter().flat_map(|triangle| triangle.half_edges()) {
        if mesh.corner(half_edge).y <= lowest_y {
            let [from, to] = mesh.line(half_edge);
            let corner = (from.y, from.x, -(to - from).unit().x);
            lowest = if corner < lowest { corner } else { lowest };
        }
    }
    (lowest, area)
}

fn signed_area(ring: &[LatticePoint]) -> f64 {
    ring.windows(2).map(|pair| (pair[0] - ring[0]).cross(pair[1] - ring[0])).sum::<f64>() / 2.0
}

/// A ring without the vertices that lie on a straight stretch.
fn corners_only(ring: &[LatticePoint]) -> Vec<LatticePoint> {
    let count = ring.len();
    let turns = |&at: &usize| {
        ring[at].side_of(ring[(at + count - 1) % count], ring[(at + 1) % count]) != 0.0
    };
    (0..count).filter(turns).map(|at| ring[at]).collect()
}
