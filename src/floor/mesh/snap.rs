//! Makes the edges of a planar graph meet only at their ends.
//!
//! First, ends that differ by rounding noise are welded, and a segment is split at any end that
//! close to it. Then comes snap rounding (Hobby; Goodrich and others): each end and each crossing
//! makes its unit square of the lattice *hot*, and every segment is bent through the centres of the
//! hot squares that it passes. That never makes a new crossing.

use std::collections::HashMap;

use super::exact::{IntPoint, crossing, from_int, passes_square, to_int};
use super::lattice::{LatticePoint, NOISE};
use super::obb_tree::ObbTree;
use super::planar_graph::{EdgeId, PlanarGraph, VertexId};
use crate::base::error::Result;
use crate::base::limits::{CROSSINGS, PIECES};
use crate::base::sort::CompactSort;
use crate::base::union_find::UnionFind;
use crate::geometry::Vector;

/// Rounding to the lattice moves two points less than this far apart. Welds this short need no snap
/// rounding afterwards: they bend an edge by at most twice this, so two edges that were [`NOISE`]
/// apart stay clear of each other's hot squares.
const ROUNDING: f64 = 1.5;

/// The work that remains after a pass of welding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Remaining {
    Nothing,
    /// Snap rounding.
    Rounding,
    /// Another pass of welding with a longer reach, and then snap rounding.
    Welding,
}

/// What one pass of welding is to do. It is found by [visiting](Self::visit) each pair of edges
/// that may touch.
pub(super) struct Welds {
    /// Ends and edges this near to an end are welded to it.
    reach: f64,
    /// The sets of vertices that become one.
    vertices: UnionFind,
    splits: Vec<(EdgeId, VertexId)>,
    remaining: Remaining,
    /// They are counted so that a plan with too many is refused before snap rounding starts.
    crossings: u64,
}

impl Welds {
    /// For the first pass. A vertex may be just within reach of one edge, and just out of reach of
    /// another that overlaps it. A first pass at half the reach makes one edge of the two.
    pub(super) fn first(graph: &PlanarGraph) -> Self {
        Self::new(graph, NOISE / 2.0)
    }

    fn new(graph: &PlanarGraph, reach: f64) -> Self {
        let vertices = UnionFind::new(graph.vertices.len());
        Self { reach, vertices, splits: Vec::new(), remaining: Remaining::Nothing, crossings: 0 }
    }

    pub(super) fn visit(&mut self, graph: &PlanarGraph, i: usize, j: usize) -> Result<()> {
        let mut touches = graph.edges[i].ends.iter().any(|end| graph.edges[j].ends.contains(end));
        for (vertex, edge) in graph.ends_against(i, j) {
            let at = graph.vertices[vertex];
            let line = graph.line(graph.edges[edge]);
            let distance = at.distance_to(line);
            if distance > NOISE {
                continue;
            }
            touches = true;
            if distance > self.reach {
                self.remaining = Remaining::Welding;
            } else if let Some(end) = line.iter().position(|end| end.distance(at) <= self.reach) {
                self.vertices.join(vertex.0, graph.edges[edge].ends[end].0);
            } else {
                self.splits.push((EdgeId(edge as u32), vertex));
                if distance > ROUNDING || line.iter().any(|end| end.distance(at) <= NOISE) {
                    self.remaining = self.remaining.max(Remaining::Rounding);
                }
            }
        }
        if !touches {
            let [first, second] = [i, j].map(|edge| graph.line(graph.edges[edge]));
            if self.remaining == Remaining::Nothing && crossing(first, second).is_some() {
                self.remaining = Remaining::Rounding;
            }
            self.crossings += u64::from(straddles(first, second) && straddles(second, first));
        }
        self.check()
    }

    fn check(&self) -> Result<()> {
        // A split is found once for each edge at its vertex, so allow for repeats.
        PIECES.check(self.splits.len() / 4)?;
        CROSSINGS.check(self.crossings)
    }

    /// Adds what was found among other pairs.
    fn absorb(&mut self, mut other: Self) -> Result<()> {
        other.vertices.flatten();
        for (vertex, &root) in
            (0..).zip(other.vertices.roots()).filter(|&(vertex, &root)| vertex != root)
        {
            self.vertices.join(vertex, root);
        }
        self.splits.append(&mut other.splits);
        self.remaining = self.remaining.max(other.remaining);
        self.crossings += other.crossings;
        self.check()
    }
}

impl PlanarGraph {
    /// Merges collinear edges, if many of them overlap. Returns the graph and a tree of its edges.
    pub(super) fn merge_overlaps(mut self) -> (Self, ObbTree) {
        let mut tree = self.tree();
        if tree.is_crowded() && self.merge_collinear(&tree) {
            tree = self.tree();
        }
        (self, tree)
    }

    /// Welds and snap-rounds the graph. `tree` must index its edges.
    pub(super) fn snapped(self, tree: ObbTree) -> Result<Self> {
        let welds = self.find_welds(&{ tree }, Welds::first)?;
        self.snapped_with(welds)
    }

    /// As [`snapped`](Self::snapped), once the [first](Welds::first) welds have been found.
    pub(super) fn snapped_with(mut self, first_welds: Vec<Welds>) -> Result<Self> {
        let remaining = self.weld(first_welds)?;
        if remaining == Remaining::Welding {
            let welds = self.find_welds(&self.tree(), |graph| Welds::new(graph, NOISE))?;
            self.weld(welds)?;
        }
        if remaining != Remaining::Nothing {
            self.snap_round()?;
        }
        self.drop_unused_vertices();
        Ok(self)
    }

    fn find_welds(&self, tree: &ObbTree, start: fn(&Self) -> Welds) -> Result<Vec<Welds>> {
        tree.pairs_in_parts(NOISE, || start(self), |welds, i, j| welds.visit(self, i, j))
    }

    /// The ends that edges `i` and `j` do not share, each paired with the edge that it is not an
    /// end of.
    fn ends_against(&self, i: usize, j: usize) -> impl Iterator<Item = (VertexId, usize)> {
        let against = |edge: usize, other| self.edges[edge].ends.map(|end| (end, other));
        let all = against(i, j).into_iter().chain(against(j, i));
        all.filter(|&(end, edge)| !self.edges[edge].ends.contains(&end))
    }

    fn weld(&mut self, parts: Vec<Welds>) -> Result<Remaining> {
        let mut parts = parts.into_iter();
        let Some(mut welds) = parts.next() else { return Ok(Remaining::Nothing) };
        for part in parts {
            welds.absorb(part)?;
        }
        let Welds { mut vertices, splits, mut remaining, .. } = welds;
        vertices.flatten();
        let mut moves = self.vertices.iter().zip(vertices.roots());
        if moves.any(|(at, &weld)| at.distance(self.vertices[weld as usize]) > ROUNDING) {
            remaining = remaining.max(Remaining::Rounding);
        }
        self.split(splits, |vertex| VertexId(vertices.roots()[vertex]))?;
        Ok(remaining)
    }

    fn snap_round(&mut self) -> Result<()> {
        let mut splits = Vec::new();
        let mut crossings = Vec::new();
        self.tree().pairs(1.0, |i, j| {
            let passing = self.ends_against(i, j).filter(|&(vertex, edge)| {
                passes_square(self.line(self.edges[edge]), self.vertices[vertex])
            });
            splits.extend(passing.map(|(vertex, edge)| (EdgeId(edge as u32), vertex)));
            if let Some(at) = crossing(self.line(self.edges[i]), self.line(self.edges[j])) {
                crossings.push(at);
            }
            PIECES.check(splits.len() / 4)?;
            CROSSINGS.check(crossings.len())
        })?;
        if !crossings.is_empty() {
            let hot = self.add_vertices(crossings);
            let at = |index: usize| self.vertices[hot[index]];
            let tree = ObbTree::new((0..hot.len()).map(|index| [at(index); 2]));
            for (edge, line) in
                EdgeId::all(self.edges.len()).zip(self.edges.iter().map(|&edge| self.line(edge)))
            {
                let passed = tree.along(line, 1.0).filter(|&index| passes_square(line, at(index)));
                splits.extend(passed.map(|index| (edge, hot[index])));
                PIECES.check(splits.len() / 4)?;
            }
        }
        self.split(splits, |vertex| vertex)
    }

    /// The vertex at each distinct point. A vertex is added where there is none yet.
    fn add_vertices(&mut self, mut points: Vec<IntPoint>) -> Vec<VertexId> {
        points.compact_sort();
        points.dedup();
        let known: HashMap<_, _> =
            self.vertices.iter().map(|&vertex| to_int(vertex)).zip((0..).map(VertexId)).collect();
        let mut add = |new: IntPoint| {
            self.vertices.push(from_int(new));
            VertexId(self.vertices.len() as u32 - 1)
        };
        points.into_iter().map(|at| known.get(&at).copied().unwrap_or_else(|| add(at))).collect()
    }
}

/// Whether the ends of the second line are clearly on opposite sides of the first.
fn straddles([a, b]: [LatticePoint; 2], [c, d]: [LatticePoint; 2]) -> bool {
    let noise = NOISE * ((b.x - a.x).abs() + (b.y - a.y).abs());
    let [c, d] = [c, d].map(|end| (b - a).cross(end - a));
    c.min(d) < -noise && c.max(d) > noise
}
