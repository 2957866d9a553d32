//! The *star* of each vertex: the edges that meet there.

use std::f64::consts::{PI, TAU};

use super::lattice::LatticePoint;
use super::planar_graph::{PlanarGraph, VertexId};
use crate::base::sort::CompactSort;
use crate::geometry::Vector;

/// Angles below this are rounding noise.
const STRAIGHT: f64 = 1e-7;

/// Adjacency lists in one array. Vertex `v` has `neighbours[starts[v]..starts[v + 1]]`.
pub(super) struct Stars<'a> {
    vertices: &'a [LatticePoint],
    starts: Vec<u32>,
    neighbours: Vec<VertexId>,
}

impl<'a> Stars<'a> {
    pub(super) fn new(graph: &'a PlanarGraph) -> Self {
        let ends = || graph.edges.iter().map(|edge| edge.ends);
        let mut starts = vec![0; graph.vertices.len() + 1];
        ends().flatten().for_each(|end| starts[end] += 1);
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut neighbours = vec![VertexId(0); starts[graph.vertices.len()] as usize];
        for (from, to) in ends().flat_map(|[a, b]| [(a, b), (b, a)]) {
            starts[from] -= 1;
            neighbours[starts[from] as usize] = to;
        }
        Self { vertices: &graph.vertices, starts, neighbours }
    }

    fn neighbours(&self, vertex: VertexId) -> &[VertexId] {
        let vertex = vertex.0 as usize;
        &self.neighbours[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }

    /// The edges at a vertex, as vectors from it.
    fn rays(&self, vertex: VertexId) -> impl ExactSizeIterator<Item = LatticePoint> {
        self.neighbours(vertex)
            .iter()
            .map(move |&other| self.vertices[other] - self.vertices[vertex])
    }

    /// Whether a wall stops short at the vertex, by this `width`. The vertex must be a loose end,
    /// which has just one edge. But an edge that pokes out of a junction, by less than half the
    /// width, has overshot that junction and was not on its way to anything else.
    pub(super) fn stops_short(&self, vertex: VertexId, width: f64) -> bool {
        let &[base] = self.neighbours(vertex) else { return false };
        self.neighbours(base).len() < 3
            || self.vertices[base].distance(self.vertices[vertex]) >= width / 2.0
    }

    /// Whether the vertex is a loose end or an outer corner: more than half a turn around it is
    /// free of edges.
    pub(super) fn is_tip(&self, vertex: VertexId) -> bool {
        if self.neighbours(vertex).len() == 1 {
            return true;
        }
        // A quick way out: most vertices have a wall that runs straight through them.
        let rays = || self.rays(vertex).take(4);
        let is_opposite =
            |a: LatticePoint, b: LatticePoint| a.cross(b).abs() < -a.dot(b) * STRAIGHT / 2.0;
        if rays().enumerate().any(|(index, a)| rays().skip(index + 1).any(|b| is_opposite(a, b))) {
            return false;
        }
        let mut angles: Vec<f64> = self.rays(vertex).map(|ray| ray.y.atan2(ray.x)).collect();
        angles.compact_sort_by(f64::total_cmp);
        if let Some(&first) = angles.first() {
            angles.push(first + TAU);
        }
        angles.windows(2).any(|pair| pair[1] - pair[0] > PI + STRAIGHT)
    }

    /// Whether every edge at the vertex leads away from `other`, or at a right angle to it.
    pub(super) fn leads_away(&self, vertex: VertexId, other: LatticePoint) -> bool {
        let across = other - self.vertices[vertex];
        let slack = (STRAIGHT + 2.0 / across.length()).min(0.5);
        self.rays(vertex).all(|ray| ray.unit().dot(across.unit()) <= slack)
    }
}
