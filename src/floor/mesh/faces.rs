//! The faces that walls and doors cut a mesh into.

use std::collections::HashMap;
use std::ops::Range;

use super::exact::{cross, to_int};
use super::half_edge::{HalfEdge, TriangleId};
use super::lattice::{HORIZON, LatticePoint};
use super::planar_graph::EdgeId;
use super::triangles::Mesh;
use crate::base::index::index_type;
use crate::base::sort::CompactSort;
use crate::geometry::Vector;

index_type! {
    pub(crate) FaceId
}

/// The face that reaches the horizon.
pub(crate) const UNBOUNDED: FaceId = FaceId(0);

const UNFLOODED: FaceId = FaceId(u32::MAX);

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

/// What is summed over the border of a face.
#[derive(Clone, Copy)]
struct Border {
    /// By the shoelace formula. It is positive for every face but the unbounded one.
    twice_area: i128,
    length: f64,
    /// The lowest corner, as its y, its x and a tie-break. Faces may share their lowest corner, so
    /// the direction in which the border leaves the corner breaks the tie.
    lowest: [f64; 3],
}

impl Border {
    const EMPTY: Self = Self { twice_area: 0, length: 0.0, lowest: [HORIZON; 3] };

    /// Adds a line that has the face on its left.
    fn add(&mut self, [from, to]: [LatticePoint; 2]) {
        self.twice_area += cross(to_int(from).map(i128::from), to_int(to).map(i128::from));
        self.length += from.distance(to);
        let corner = [from.y, from.x, -(to - from).unit().x];
        if corner < self.lowest {
            self.lowest = corner;
        }
    }
}

impl Faces {
    pub(super) fn new(mesh: Mesh) -> Self {
        let Flood { mut of_triangle, triangles, ranges } = Flood::of(&mesh);
        let mut borders = vec![Border::EMPTY; ranges.len()];
        for (id, &edge) in EdgeId::all(mesh.graph.edges.len()).zip(&mesh.graph.edges) {
            let [left, right] = mesh.half_edges_on(id).map(|side| of_triangle[side.triangle()]);
            if left != right {
                let [from, to] = mesh.graph.line(edge);
                borders[left].add([from, to]);
                borders[right].add([to, from]);
            }
        }
        let mut order: Vec<_> = FaceId::all(ranges.len()).collect();
        order.compact_sort_by_key(|&face| {
            let Border { twice_area, lowest: [y, x, heading], .. } = borders[face];
            (twice_area > 0, y as i64, x as i64, (heading * 2_f64.powi(62)) as i64)
        });
        let mut numbers = vec![UNBOUNDED; order.len()];
        for (number, &face) in FaceId::all(order.len()).zip(&order) {
            numbers[face] = number;
        }
        for face in &mut of_triangle {
            *face = numbers[*face];
        }
        let face = |face: FaceId| Face {
            triangles: ranges[face].clone(),
            area: borders[face].twice_area as f64 / 2.0,
            perimeter: borders[face].length,
        };
        let mut all: Vec<_> = order.into_iter().map(face).collect();
        all[UNBOUNDED].area = f64::INFINITY;
        all[UNBOUNDED].perimeter = 1.0;
        Self { mesh, all, of_triangle, triangles }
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

/// The faces of a mesh, numbered in the order in which they were found.
struct Flood {
    of_triangle: Vec<FaceId>,
    triangles: Vec<TriangleId>,
    /// Each face's part of `triangles`.
    ranges: Vec<Range<usize>>,
}

impl Flood {
    /// Flood-fills the triangles, never crossing an edge of the planar graph.
    fn of(mesh: &Mesh) -> Self {
        let mut of_triangle = vec![UNFLOODED; mesh.triangles().len()];
        let mut triangles = Vec::with_capacity(of_triangle.len());
        let mut ranges = Vec::new();
        for seed in mesh.triangles() {
            if of_triangle[seed] != UNFLOODED {
                continue;
            }
            let face = FaceId(ranges.len() as u32);
            let first = triangles.len();
            let mut done = first;
            of_triangle[seed] = face;
            triangles.push(seed);
            while let Some(&triangle) = triangles.get(done) {
                done += 1;
                for half_edge in triangle.half_edges() {
                    let next = mesh.open_twin(half_edge).map(HalfEdge::triangle);
                    if let Some(next) = next.filter(|&next| of_triangle[next] == UNFLOODED) {
                        of_triangle[next] = face;
                        triangles.push(next);
                    }
                }
            }
            ranges.push(first..done);
        }
        Self { of_triangle, triangles, ranges }
    }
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
