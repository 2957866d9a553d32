//! Finds the narrow openings of a network, each at its narrowest.
//!
//! The shortest line between two edges starts at a vertex. It marks the narrowest place of an
//! opening only if every edge at its two ends leads away from it. That test is what leaves a
//! curve of many short segments alone.

use std::collections::HashSet;
use std::f64::consts::{PI, TAU};

use super::lattice::{LatticePoint, NOISE};
use super::snap::{Network, VertexId};
use crate::error::Result;
use crate::geometry::Vector;
use crate::limits::{NEAR_PAIRS, PIECES};

/// Angles below this are rounding noise.
const STRAIGHT: f64 = 1e-7;

/// The shortest line across a narrow opening.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub(crate) ends: [LatticePoint; 2],
    /// Whether a wall or a door stops at it, and does not just turn a corner.
    pub(crate) has_loose_end: bool,
}

impl Opening {
    pub(crate) fn width(self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }
}

/// Every opening that is narrower than `reach`.
pub(crate) fn openings(network: &Network, reach: f64) -> Result<Vec<Opening>> {
    let (stars, tree) = (Stars::new(network), network.tree());
    let (mut found, mut near, mut corner_pairs, mut work) =
        (Vec::new(), Vec::new(), HashSet::new(), 0);
    for (vertex, &from) in VertexId::all(network.vertices.len())
        .zip(&network.vertices)
        .filter(|&(vertex, _)| stars.sticks_out(vertex))
    {
        near.clear();
        near.extend(tree.near(from, reach - NOISE).map(|edge| network.edges[edge]));
        near.retain(|edge| !edge.ends.contains(&vertex));
        for &edge in &near {
            let to = from.nearest_on(network.line(edge));
            let corner = edge.ends.into_iter().find(|&end| network.vertices[end] == to);
            // Finding a neighbour takes about as long as looking at ten pairs.
            work += 10;
            if !stars.leads_away(vertex, to)
                || corner.is_some_and(|corner| !stars.leads_away(corner, from))
            {
                continue;
            }
            let mut others =
                near.iter().filter(|other| other.ends != edge.ends).inspect(|_| work += 1);
            if others.any(|&other| blocks(network.line(other), [from, to])) {
                continue;
            }
            // An opening between two corners is met from both, and once for each of their edges.
            if corner
                .is_none_or(|corner| corner_pairs.insert([vertex.min(corner), vertex.max(corner)]))
            {
                let has_loose_end =
                    stars.is_loose(vertex) || corner.is_some_and(|corner| stars.is_loose(corner));
                found.push(Opening { ends: [from, to], has_loose_end });
            }
        }
        NEAR_PAIRS.check(work)?;
        PIECES.check(found.len())?;
    }
    Ok(found)
}

/// Whether a wall comes between the ends of a line.
fn blocks([a, b]: [LatticePoint; 2], [from, to]: [LatticePoint; 2]) -> bool {
    from.side_of(a, b) * to.side_of(a, b) < 0.0
        && a.side_of(from, to) * b.side_of(from, to) <= 0.0
        && to.distance_to([a, b]) > NOISE
}

/// The neighbours of each vertex.
struct Stars<'a> {
    vertices: &'a [LatticePoint],
    starts: Vec<u32>,
    neighbours: Vec<VertexId>,
}

impl<'a> Stars<'a> {
    fn new(network: &'a Network) -> Self {
        let ends = || network.edges.iter().map(|edge| edge.ends);
        let mut starts = vec![0; network.vertices.len() + 1];
        ends().flatten().for_each(|end| starts[end] += 1);
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut neighbours = vec![VertexId(0); starts[network.vertices.len()] as usize];
        for (from, to) in ends().flat_map(|[a, b]| [(a, b), (b, a)]) {
            starts[from] -= 1;
            neighbours[starts[from] as usize] = to;
        }
        Self { vertices: &network.vertices, starts, neighbours }
    }

    /// The edges at a vertex, as vectors from it.
    fn rays(&self, vertex: VertexId) -> impl ExactSizeIterator<Item = LatticePoint> {
        let (vertex, starts) = (vertex.0 as usize, &self.starts);
        let neighbours = &self.neighbours[starts[vertex] as usize..starts[vertex + 1] as usize];
        neighbours.iter().map(move |&other| self.vertices[other] - self.vertices[vertex])
    }

    fn is_loose(&self, vertex: VertexId) -> bool {
        self.rays(vertex).len() == 1
    }

    /// Whether more than half a turn around the vertex is free: a loose end or an outer corner.
    fn sticks_out(&self, vertex: VertexId) -> bool {
        let mut angles: Vec<f64> = self.rays(vertex).map(|ray| ray.y.atan2(ray.x)).collect();
        angles.sort_unstable_by(f64::total_cmp);
        angles.extend(angles.first().map(|first| first + TAU));
        angles.windows(2).any(|pair| pair[1] - pair[0] > PI + STRAIGHT)
    }

    /// Whether no edge at the vertex comes nearer to `other`.
    fn leads_away(&self, vertex: VertexId, other: LatticePoint) -> bool {
        let across = other - self.vertices[vertex];
        let slack = (STRAIGHT + 2.0 / across.length()).min(0.5);
        self.rays(vertex).all(|ray| ray.unit().dot(across.unit()) <= slack)
    }
}
