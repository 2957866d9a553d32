//! Turns any segments into a network whose edges meet only at their ends.
//!
//! First, ends that differ by rounding noise are welded, and a segment is split at any end that
//! close to it. Then comes snap rounding (Hobby; Goodrich and others): each end and each crossing
//! makes its unit square of the lattice *hot*, and every segment is bent through the centres of
//! the hot squares that it passes. That never makes a new crossing.

use std::collections::HashMap;

use super::lattice::{LatticePoint, NOISE};
use super::sources::{Ledger, Sources};
use super::tree::SegmentTree;
use crate::error::Result;
use crate::geometry::Vector;
use crate::index::index_type;
use crate::limits::{CROSSINGS, PIECES};
use crate::plan::{Role, Segment};
use crate::union_find::UnionFind;

index_type! {
    pub(crate) VertexId
}

index_type! {
    pub(crate) EdgeId
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    /// The lower number first.
    pub(crate) ends: [VertexId; 2],
    sources: Sources,
}

#[derive(Clone, Debug)]
pub(crate) struct Network {
    pub(crate) vertices: Vec<LatticePoint>,
    /// In order. No two have the same ends.
    pub(crate) edges: Vec<Edge>,
    ledger: Ledger,
}

impl Network {
    pub(super) fn new(segments: Vec<Segment<LatticePoint>>) -> Result<Self> {
        let mut ledger = Ledger::default();
        let lines = segments.into_iter().map(|segment| (segment.ends, ledger.add(segment.role)));
        Self::of_lines(lines.collect(), ledger)
    }

    /// This network with more segments.
    pub(super) fn with(
        &self,
        segments: impl Iterator<Item = Segment<LatticePoint>>,
    ) -> Result<Self> {
        let mut ledger = self.ledger.clone();
        let old = self.edges.iter().map(|&edge| (self.line(edge), edge.sources));
        let new = segments.map(|segment| (segment.ends, ledger.add(segment.role)));
        Self::of_lines(old.chain(new).collect(), ledger)
    }

    fn of_lines(lines: Vec<([LatticePoint; 2], Sources)>, ledger: Ledger) -> Result<Self> {
        let mut network = Self { vertices: Vec::new(), edges: Vec::new(), ledger };
        network.share_ends(lines);
        // Of two overlapping edges, one may be just within reach of a vertex and the other not.
        // So they are first made one edge, at half the reach.
        if network.weld(NOISE / 2.0)? {
            network.weld(NOISE)?;
        }
        network.snap_round()?;
        network.drop_unused_vertices();
        Ok(network)
    }

    pub(crate) fn line(&self, edge: Edge) -> [LatticePoint; 2] {
        edge.ends.map(|end| self.vertices[end])
    }

    /// What an edge counts as: the role that wins among the segments that lie on it.
    pub(crate) fn role(&self, edge: EdgeId) -> Role {
        self.ledger.role(self.edges[edge].sources)
    }

    /// Whether that segment runs from the edge's second end to its first.
    pub(crate) fn is_reversed(&self, edge: EdgeId) -> bool {
        self.edges[edge].sources.is_reversed()
    }

    /// The roles of all the segments that lie on an edge, as far down their order as `wanted`.
    pub(crate) fn sources(
        &self,
        edge: EdgeId,
        wanted: impl Fn(Role) -> bool,
    ) -> impl Iterator<Item = Role> {
        self.ledger.roles(self.edges[edge].sources, wanted)
    }

    pub(super) fn tree(&self) -> SegmentTree {
        SegmentTree::new(self.edges.iter().map(|&edge| self.line(edge)))
    }

    /// Makes the first edges, with one vertex for all the ends at a point.
    fn share_ends(&mut self, lines: Vec<([LatticePoint; 2], Sources)>) {
        let mut edges: Vec<_> =
            lines.iter().map(|&(_, sources)| Edge { ends: [VertexId(0); 2], sources }).collect();
        let ends = lines.into_iter().flat_map(|(ends, _)| ends);
        let mut ends: Vec<_> = ends.map(|end| whole(end.round())).zip(0_u32..).collect();
        ends.sort_unstable();
        for same in ends.chunk_by(|a, b| a.0 == b.0) {
            for &(_, end) in same {
                edges[end as usize / 2].ends[end as usize % 2] =
                    VertexId(self.vertices.len() as u32);
            }
            self.vertices.push(point(same[0].0));
        }
        self.set_edges(edges);
    }

    /// Sorts the edges, drops those of no length, and merges those in the same place.
    fn set_edges(&mut self, mut edges: Vec<Edge>) {
        edges.retain_mut(|edge| {
            let [a, b] = edge.ends;
            *edge = Edge { ends: [a.min(b), a.max(b)], sources: edge.sources.reversed_if(a > b) };
            a != b
        });
        edges.sort_unstable();
        edges.dedup_by(|later, first| {
            let coincide = later.ends == first.ends;
            if coincide {
                first.sources = self.ledger.merge(first.sources, later.sources);
            }
            coincide
        });
        self.edges = edges;
    }

    /// Each end of either edge that is no end of the other, with that other edge.
    fn ends_against(&self, i: usize, j: usize) -> impl Iterator<Item = (VertexId, usize)> {
        let against = |edge: usize, other| self.edges[edge].ends.map(|end| (end, other));
        let all = against(i, j).into_iter().chain(against(j, i));
        all.filter(|&(end, edge)| !self.edges[edge].ends.contains(&end))
    }

    /// Joins each end to what is within `reach` of it. Says whether more is within [`NOISE`].
    fn weld(&mut self, reach: f64) -> Result<bool> {
        let (mut splits, mut crossings, mut more) = (Vec::new(), Crossings::default(), false);
        let mut welds = UnionFind::new(self.vertices.len());
        self.tree().pairs(NOISE, |i, j| {
            for (vertex, edge) in self.ends_against(i, j) {
                let (at, line) = (self.vertices[vertex], self.line(self.edges[edge]));
                let distance = at.distance_to(line);
                if distance > reach {
                    more |= distance <= NOISE;
                } else if let Some(end) = line.iter().position(|end| end.distance(at) <= reach) {
                    welds.join(vertex.0, self.edges[edge].ends[end].0);
                } else {
                    splits.push((EdgeId(edge as u32), vertex));
                }
            }
            // A split is found once for each edge at its vertex.
            PIECES.check(splits.len() / 4)?;
            crossings.count(self.line(self.edges[i]), self.line(self.edges[j]))
        })?;
        welds.settle();
        self.split(splits, |vertex| VertexId(welds.settled()[vertex]))?;
        Ok(more)
    }

    fn snap_round(&mut self) -> Result<()> {
        let (mut splits, mut crossings) = (Vec::new(), Vec::new());
        self.tree().pairs(1.0, |i, j| {
            let passing = self.ends_against(i, j).filter(|&(vertex, edge)| {
                passes_square(self.line(self.edges[edge]), self.vertices[vertex])
            });
            splits.extend(passing.map(|(vertex, edge)| (EdgeId(edge as u32), vertex)));
            crossings.extend(crossing(self.line(self.edges[i]), self.line(self.edges[j])));
            PIECES.check(splits.len() / 4)?;
            CROSSINGS.check(crossings.len())
        })?;
        if !crossings.is_empty() {
            let hot = self.add_vertices(crossings);
            let at = |index: usize| self.vertices[hot[index]];
            let tree = SegmentTree::new((0..hot.len()).map(|index| [at(index); 2]));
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

    /// The vertices at some points, which are added where there are none yet.
    fn add_vertices(&mut self, mut points: Vec<Whole>) -> Vec<VertexId> {
        points.sort_unstable();
        points.dedup();
        let known: HashMap<_, _> =
            self.vertices.iter().map(|&vertex| whole(vertex)).zip((0..).map(VertexId)).collect();
        let mut add = |new: Whole| {
            self.vertices.push(point(new));
            VertexId(self.vertices.len() as u32 - 1)
        };
        points.into_iter().map(|at| known.get(&at).copied().unwrap_or_else(|| add(at))).collect()
    }

    /// Leads each edge through the vertices paired with it, and then renames all vertices.
    fn split(
        &mut self,
        mut splits: Vec<(EdgeId, VertexId)>,
        rename: impl Fn(VertexId) -> VertexId,
    ) -> Result<()> {
        splits.sort_unstable();
        splits.dedup();
        PIECES.check(self.edges.len() + splits.len())?;
        let mut pieces = Vec::with_capacity(self.edges.len() + splits.len());
        let mut rest = &mut splits[..];
        for (index, &edge) in EdgeId::all(self.edges.len()).zip(&self.edges) {
            let stops;
            (stops, rest) =
                rest.split_at_mut(rest.iter().take_while(|split| split.0 == index).count());
            let [from, to] = self.line(edge);
            stops.sort_by_key(|&(_, vertex)| {
                dot(difference(self.vertices[vertex], from), difference(to, from))
            });
            let mut last = edge.ends[0];
            for next in stops.iter().map(|stop| stop.1).chain([edge.ends[1]]) {
                pieces.push(Edge { ends: [last, next].map(&rename), ..edge });
                last = next;
            }
        }
        self.set_edges(pieces);
        Ok(())
    }

    fn drop_unused_vertices(&mut self) {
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

/// Counts crossings in passing, so that a plan with too many is refused at the first look.
#[derive(Default)]
pub(super) struct Crossings(u64);

impl Crossings {
    pub(super) fn count(
        &mut self,
        first: [LatticePoint; 2],
        second: [LatticePoint; 2],
    ) -> Result<()> {
        let straddles = |[a, b]: [LatticePoint; 2], [c, d]: [LatticePoint; 2]| {
            let noise = NOISE * ((b.x - a.x).abs() + (b.y - a.y).abs());
            let (c, d) = ((b - a).cross(c - a), (b - a).cross(d - a));
            c.min(d) < -noise && c.max(d) > noise
        };
        self.0 += u64::from(straddles(first, second) && straddles(second, first));
        CROSSINGS.check(self.0)
    }
}

// The exact predicates. Differences are at most 2^41, so a product of two is below 2^83 and a
// product of three below 2^125: all fit an `i128`.

type Whole = [i64; 2];

fn whole(point: LatticePoint) -> Whole {
    [point.x as i64, point.y as i64]
}

fn point([x, y]: Whole) -> LatticePoint {
    LatticePoint::of(x as f64, y as f64)
}

fn difference(to: LatticePoint, from: LatticePoint) -> [i128; 2] {
    whole(to - from).map(i128::from)
}

fn dot(a: [i128; 2], b: [i128; 2]) -> i128 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: [i128; 2], b: [i128; 2]) -> i128 {
    a[0] * b[1] - a[1] * b[0]
}

/// Whether a line passes the unit square around `centre`. The square has its left and lower
/// sides, and of its corners only the one between those.
fn passes_square([from, to]: [LatticePoint; 2], centre: LatticePoint) -> bool {
    let between = |value: f64, a: f64, b: f64| a.min(b) <= value && value <= a.max(b);
    if !between(centre.x, from.x, to.x) || !between(centre.y, from.y, to.y) {
        return false;
    }
    let along = difference(to, from);
    let offset = 2 * cross(along, difference(centre, from));
    offset.abs() < along[0].abs() + along[1].abs() || offset == cross(along, [1, 1])
}

/// The centre of the square in which two lines cross, if each has the other's ends on both sides.
fn crossing([a, b]: [LatticePoint; 2], [c, d]: [LatticePoint; 2]) -> Option<Whole> {
    let sides = |from: LatticePoint, to: LatticePoint, ends: [LatticePoint; 2]| {
        let [first, second] = ends.map(|end| cross(difference(to, from), difference(end, from)));
        (first.signum() * second.signum() < 0).then_some((first.abs(), (first - second).abs()))
    };
    sides(a, b, [c, d])?;
    let (part, total) = sides(c, d, [a, b])?;
    let along = difference(b, a);
    Some(
        [0, 1].map(|axis| {
            whole(a)[axis] + (2 * along[axis] * part + total).div_euclid(2 * total) as i64
        }),
    )
}
