//! Turns any segments into a network whose edges meet only at their ends.
//!
//! First, ends that differ by rounding noise are welded, and a segment is split at any end that
//! close to it. Then comes snap rounding (Hobby; Goodrich and others): each end and each crossing
//! makes its unit square of the lattice *hot*, and every segment is bent through the centres of
//! the hot squares that it passes. That never makes a new crossing.

use std::collections::HashMap;

use super::lattice::{NOISE, round};
use super::tree::SegmentTree;
use crate::error::Result;
use crate::limits::{CROSSINGS, PIECES};
use crate::plan::{Point, Role, Segment};
use crate::union_find::UnionFind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    /// Its vertices, the lower number first.
    pub(crate) ends: [u32; 2],
    pub(crate) role: Role,
}

#[derive(Clone, Debug)]
pub(crate) struct Network {
    pub(crate) vertices: Vec<Point>,
    /// In order. Two have the same ends only if they belong to different leaves.
    pub(crate) edges: Vec<Edge>,
}

impl Network {
    pub(super) fn new(segments: Vec<Segment>) -> Result<Self> {
        let mut network = Self::of_ends(segments);
        // Of two overlapping edges, one may be just within reach of a vertex and the other not.
        // So they are first made one edge, at half the reach.
        if network.weld(NOISE / 2.0)? {
            network.weld(NOISE)?;
        }
        network.snap_round()?;
        network.drop_unused_vertices();
        Ok(network)
    }

    pub(crate) fn line(&self, edge: Edge) -> [Point; 2] {
        edge.ends.map(|end| self.vertices[end as usize])
    }

    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment> {
        self.edges.iter().map(|&edge| Segment { ends: self.line(edge), role: edge.role })
    }

    pub(super) fn tree(&self) -> SegmentTree {
        SegmentTree::new(self.segments().map(|segment| segment.ends))
    }

    fn of_ends(segments: Vec<Segment>) -> Self {
        let mut edges: Vec<_> =
            segments.iter().map(|segment| Edge { ends: [0; 2], role: segment.role }).collect();
        let ends = segments.into_iter().flat_map(|segment| segment.ends);
        let mut ends: Vec<_> = ends.map(|end| whole(round(end))).zip(0_u32..).collect();
        ends.sort_unstable();
        let mut vertices = Vec::new();
        for same in ends.chunk_by(|a, b| a.0 == b.0) {
            for &(_, end) in same {
                edges[end as usize / 2].ends[end as usize % 2] = vertices.len() as u32;
            }
            vertices.push(point(same[0].0));
        }
        Self { vertices, edges: tidied(edges) }
    }

    /// Each end of either edge that is no end of the other, with that other edge.
    fn ends_against(&self, i: usize, j: usize) -> impl Iterator<Item = (u32, usize)> {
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
                let (at, line) = (self.vertices[vertex as usize], self.line(self.edges[edge]));
                let distance = at.distance_to(line);
                if distance > reach {
                    more |= distance <= NOISE;
                } else if let Some(end) = line.iter().position(|end| end.distance(at) <= reach) {
                    welds.join(vertex, self.edges[edge].ends[end]);
                } else {
                    splits.push((edge as u32, vertex));
                }
            }
            // A split is found once for each edge at its vertex.
            PIECES.check(splits.len() / 4)?;
            crossings.count(self.line(self.edges[i]), self.line(self.edges[j]))
        })?;
        welds.settle();
        self.split(splits, |vertex| welds.settled()[vertex as usize])?;
        Ok(more)
    }

    fn snap_round(&mut self) -> Result<()> {
        let (mut splits, mut crossings) = (Vec::new(), Vec::new());
        self.tree().pairs(1.0, |i, j| {
            let passing = self.ends_against(i, j).filter(|&(vertex, edge)| {
                passes_square(self.line(self.edges[edge]), self.vertices[vertex as usize])
            });
            splits.extend(passing.map(|(vertex, edge)| (edge as u32, vertex)));
            crossings.extend(crossing(self.line(self.edges[i]), self.line(self.edges[j])));
            PIECES.check(splits.len() / 4)?;
            CROSSINGS.check(crossings.len())
        })?;
        if !crossings.is_empty() {
            let hot = self.add_vertices(crossings);
            let at = |index: usize| self.vertices[hot[index] as usize];
            let tree = SegmentTree::new((0..hot.len()).map(|index| [at(index); 2]));
            for (edge, line) in (0..).zip(self.edges.iter().map(|&edge| self.line(edge))) {
                let passed = tree.along(line, 1.0).filter(|&index| passes_square(line, at(index)));
                splits.extend(passed.map(|index| (edge, hot[index])));
                PIECES.check(splits.len() / 4)?;
            }
        }
        self.split(splits, |vertex| vertex)
    }

    /// The vertices at some points, which are added where there are none yet.
    fn add_vertices(&mut self, mut points: Vec<Whole>) -> Vec<u32> {
        points.sort_unstable();
        points.dedup();
        let known: HashMap<_, _> =
            self.vertices.iter().map(|&vertex| whole(vertex)).zip(0..).collect();
        let mut add = |new: Whole| {
            self.vertices.push(point(new));
            self.vertices.len() as u32 - 1
        };
        points.into_iter().map(|at| known.get(&at).copied().unwrap_or_else(|| add(at))).collect()
    }

    /// Leads each edge through the vertices paired with it, and then renames all vertices.
    fn split(&mut self, mut splits: Vec<(u32, u32)>, rename: impl Fn(u32) -> u32) -> Result<()> {
        splits.sort_unstable();
        splits.dedup();
        PIECES.check(self.edges.len() + splits.len())?;
        let mut pieces = Vec::with_capacity(self.edges.len() + splits.len());
        let mut rest = &mut splits[..];
        for (index, &edge) in (0..).zip(&self.edges) {
            let stops;
            (stops, rest) =
                rest.split_at_mut(rest.iter().take_while(|split| split.0 == index).count());
            let [from, to] = self.line(edge);
            stops.sort_by_key(|&(_, vertex)| {
                dot(difference(self.vertices[vertex as usize], from), difference(to, from))
            });
            let mut last = edge.ends[0];
            for next in stops.iter().map(|stop| stop.1).chain([edge.ends[1]]) {
                pieces.push(Edge { ends: [last, next].map(&rename), role: edge.role });
                last = next;
            }
        }
        self.edges = tidied(pieces);
        Ok(())
    }

    fn drop_unused_vertices(&mut self) {
        let mut used = vec![false; self.vertices.len()];
        self.edges.iter().flat_map(|edge| edge.ends).for_each(|end| used[end as usize] = true);
        let mut kept = 0;
        let mut number = Vec::with_capacity(used.len());
        for (vertex, used) in used.into_iter().enumerate() {
            number.push(kept as u32);
            self.vertices[kept] = self.vertices[vertex];
            kept += usize::from(used);
        }
        self.vertices.truncate(kept);
        self.edges
            .iter_mut()
            .for_each(|edge| edge.ends = edge.ends.map(|end| number[end as usize]));
    }
}

/// Sorted, with no edge of no length, and with a door beating a wall in the same place.
fn tidied(mut edges: Vec<Edge>) -> Vec<Edge> {
    edges.retain_mut(|edge| {
        edge.ends.sort_unstable();
        edge.ends[0] != edge.ends[1]
    });
    edges.sort_unstable();
    edges.dedup_by(|later, first| {
        later == first || (later.ends == first.ends && later.role >= Role::Wall)
    });
    edges
}

/// Counts crossings in passing, so that a plan with too many is refused at the first look.
#[derive(Default)]
pub(super) struct Crossings(u64);

impl Crossings {
    pub(super) fn count(&mut self, first: [Point; 2], second: [Point; 2]) -> Result<()> {
        let straddles = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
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

fn whole(point: Point) -> Whole {
    [point.x as i64, point.y as i64]
}

fn point([x, y]: Whole) -> Point {
    Point::new(x as f64, y as f64)
}

fn difference(to: Point, from: Point) -> [i128; 2] {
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
fn passes_square([from, to]: [Point; 2], centre: Point) -> bool {
    let between = |value: f64, a: f64, b: f64| a.min(b) <= value && value <= a.max(b);
    if !between(centre.x, from.x, to.x) || !between(centre.y, from.y, to.y) {
        return false;
    }
    let along = difference(to, from);
    let offset = 2 * cross(along, difference(centre, from));
    offset.abs() < along[0].abs() + along[1].abs() || offset == cross(along, [1, 1])
}

/// The centre of the square in which two lines cross, if each has the other's ends on both sides.
fn crossing([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<Whole> {
    let sides = |from: Point, to: Point, ends: [Point; 2]| {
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
