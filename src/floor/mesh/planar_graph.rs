//! The planar straight-line graph of a floor: vertices, and edges that know which segments of the
//! plan lie on them. Edges may cross until `snap` has made them meet only at their ends.

use super::exact::{difference, dot, from_int, to_int};
use super::lattice::LatticePoint;
use super::obb_tree::ObbTree;
use super::sources::{SourceForest, Sources};
use crate::base::error::Result;
use crate::base::index::index_type;
use crate::base::limits::PIECES;
use crate::base::parallel;
use crate::base::sort::sorted_by_count;
use crate::plan::{Role, Segment};

index_type! {
    pub(crate) VertexId
}

index_type! {
    pub(crate) EdgeId
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    /// The lower number first.
    pub(crate) ends: [VertexId; 2],
    pub(super) sources: Sources,
}

#[derive(Clone, Debug)]
pub(crate) struct PlanarGraph {
    pub(crate) vertices: Vec<LatticePoint>,
    /// Sorted by their ends. No two edges have the same ends.
    pub(crate) edges: Vec<Edge>,
    pub(super) forest: SourceForest,
}

/// An edge that has coordinates in place of vertices.
pub(super) type Line = ([LatticePoint; 2], Sources);

impl PlanarGraph {
    /// A graph with an edge for each segment. Segments with the same two ends share one edge.
    pub(super) fn of(segments: impl Iterator<Item = Segment<LatticePoint>>) -> Self {
        let mut forest = SourceForest::with_capacity(segments.size_hint().0);
        let lines = segments.map(|segment| (segment.ends, forest.add(segment.role))).collect();
        Self::of_lines(lines, forest)
    }

    /// A copy of this graph with more segments added.
    pub(super) fn with(&self, segments: impl Iterator<Item = Segment<LatticePoint>>) -> Self {
        let mut forest = self.forest.clone();
        let mut points = self.vertices.clone();
        let mut edges = self.edges.clone();
        for Segment { ends, role } in segments {
            let first = points.len() as u32;
            points.extend(ends);
            edges.push(Edge { ends: [first, first + 1].map(VertexId), sources: forest.add(role) });
        }
        Self::of_points(points, edges, forest)
    }

    /// A graph of lines. Ends that round to the same lattice point share a vertex.
    pub(super) fn of_lines(lines: Vec<Line>, forest: SourceForest) -> Self {
        let edge = |(&(_, sources), index): (&Line, u32)| Edge {
            ends: [2 * index, 2 * index + 1].map(VertexId),
            sources,
        };
        let edges = lines.iter().zip(0..).map(edge).collect();
        Self::of_points(lines.into_iter().flat_map(|(ends, _)| ends).collect(), edges, forest)
    }

    /// The ends of the `edges` are indices into `points`. Points that round to the same one become
    /// one vertex, and the vertices are sorted by x and then by y.
    fn of_points(points: Vec<LatticePoint>, mut edges: Vec<Edge>, forest: SourceForest) -> Self {
        let mut sorted: Vec<_> =
            points.into_iter().map(|point| to_int(point.round())).zip(0_u32..).collect();
        parallel::sort_by_key(&mut sorted, |&([x, y], _)| (i128::from(x) << 64) + i128::from(y));
        // Four more are for the corners of the horizon.
        let mut vertices = Vec::with_capacity(sorted.len() + 4);
        let mut numbers = vec![VertexId(0); sorted.len()];
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            for &(_, point) in same {
                numbers[point as usize] = VertexId(vertices.len() as u32);
            }
            vertices.push(from_int(same[0].0));
        }
        drop(sorted);
        for edge in &mut edges {
            edge.ends = edge.ends.map(|end| numbers[end]);
        }
        let mut graph = Self { vertices, edges: Vec::new(), forest };
        graph.set_edges(edges);
        graph
    }

    pub(crate) fn line(&self, edge: Edge) -> [LatticePoint; 2] {
        edge.ends.map(|end| self.vertices[end])
    }

    /// What an edge counts as: the role that wins among the segments that lie on it.
    pub(crate) fn role(&self, edge: EdgeId) -> Role {
        self.forest.role(self.edges[edge].sources)
    }

    /// Whether the segment whose role wins on an edge runs from the edge's second end to its first.
    pub(crate) fn is_reversed(&self, edge: EdgeId) -> bool {
        self.edges[edge].sources.is_reversed()
    }

    /// The `wanted` roles among the segments that lie on an edge. See [`SourceForest::roles`].
    pub(crate) fn sources(
        &self,
        edge: EdgeId,
        wanted: impl Fn(Role) -> bool,
    ) -> impl Iterator<Item = Role> {
        self.forest.roles(self.edges[edge].sources, wanted)
    }

    pub(super) fn tree(&self) -> ObbTree {
        ObbTree::new(self.edges.iter().map(|&edge| self.line(edge)))
    }

    /// Sorts the edges, drops those of no length, and merges those in the same place.
    pub(super) fn set_edges(&mut self, mut edges: Vec<Edge>) {
        edges.retain_mut(|edge| {
            let [a, b] = edge.ends;
            *edge = Edge { ends: [a.min(b), a.max(b)], sources: edge.sources.reversed_if(a > b) };
            a != b
        });
        let mut edges = sorted_by_count(&{ edges }, self.vertices.len(), |edge| edge.ends[0].0);
        for same_start in edges.chunk_by_mut(|a, b| a.ends[0] == b.ends[0]) {
            same_start.sort_unstable_by_key(|edge| (edge.ends[1], edge.sources));
        }
        edges.dedup_by(|later, first| {
            let coincide = later.ends == first.ends;
            if coincide {
                first.sources = self.forest.merge(first.sources, later.sources);
            }
            coincide
        });
        self.edges = edges;
    }

    /// Splits each edge at the vertices that `splits` pairs with it, and then replaces every vertex
    /// `v` by `rename(v)`.
    pub(super) fn split(
        &mut self,
        mut splits: Vec<(EdgeId, VertexId)>,
        rename: impl Fn(VertexId) -> VertexId,
    ) -> Result<()> {
        splits = sorted_by_count(&splits, self.vertices.len(), |split| split.1.0);
        splits = sorted_by_count(&splits, self.edges.len(), |split| split.0.0);
        splits.dedup();
        PIECES.check(self.edges.len() + splits.len())?;
        let mut pieces = Vec::with_capacity(self.edges.len() + splits.len());
        let mut rest = &mut splits[..];
        for (index, &edge) in EdgeId::all(self.edges.len()).zip(&self.edges) {
            let stops;
            (stops, rest) =
                rest.split_at_mut(rest.iter().take_while(|split| split.0 == index).count());
            let [from, to] = self.line(edge);
            let along = difference(to, from);
            stops.sort_by_key(|&(_, vertex)| dot(difference(self.vertices[vertex], from), along));
            let mut last = edge.ends[0];
            for next in stops.iter().map(|stop| stop.1).chain([edge.ends[1]]) {
                pieces.push(Edge { ends: [last, next].map(&rename), ..edge });
                last = next;
            }
        }
        self.set_edges(pieces);
        Ok(())
    }

    pub(super) fn drop_unused_vertices(&mut self) {
        let mut used = vec![false; self.vertices.len()];
        self.edges.iter().flat_map(|edge| edge.ends).for_each(|end| used[end] = true);
        let mut kept = 0;
        let mut number = Vec::with_capacity(used.len());
        for (vertex, used) in used.into_iter().enumerate() {
            number.push(VertexId(kept as u32));
            self.vertices[kept] = self.vertices[vertex];
            kept += usize::from(used);
        }
        self.vertices.truncate(kept);
        self.edges.iter_mut().for_each(|edge| edge.ends = edge.ends.map(|end| number[end]));
    }
}
