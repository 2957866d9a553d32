//! Finds the narrow openings between the edges of a planar graph, each at its narrowest.
//!
//! The shortest line across an opening starts at a *tip*: a loose end or an outer corner. It ends
//! at the nearest point of another edge.
//!
//! ```text
//! --------o  tip
//!         :  the opening
//! --------+--------
//! ```
//!
//! Such a line counts only if every edge at its two ends leads away from it. Without that test,
//! each vertex on a curve of many short segments would make an opening with the segments near it.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::lattice::{LatticePoint, NOISE};
use super::obb_tree::ObbTree;
use super::planar_graph::{Edge, PlanarGraph, VertexId};
use super::stars::Stars;
use crate::base::error::Result;
use crate::base::limits::{NEAR_PAIRS, PIECES};
use crate::base::parallel;
use crate::geometry::{Bounds, Vector};

/// Putting an edge in a tree costs about as much as measuring its distance from this many tips.
const FEW_TIPS: usize = 24;

/// Fewer tips than this are not worth a second thread.
const TIPS_PER_BATCH: usize = 2000;
const VERTICES_PER_BATCH: usize = 20_000;

/// The shortest line across a narrow opening.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub(crate) ends: [LatticePoint; 2],
    /// Whether a wall or a door ends at the opening, and does not just turn a corner there.
    pub(crate) has_loose_end: bool,
}

impl Opening {
    pub(crate) fn width(self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }
}

/// Every opening that is narrower than `reach`.
pub(crate) fn openings(graph: &PlanarGraph, reach: f64) -> Result<Vec<Opening>> {
    let stars = Stars::new(graph);
    let vertices: Vec<_> = VertexId::all(graph.vertices.len()).collect();
    let tip = |&vertex: &VertexId| stars.is_tip(vertex).then_some(vertex);
    let tips: Vec<_> =
        parallel::map_in_batches(&vertices, VERTICES_PER_BATCH, tip).flatten().collect();
    let edges = edges_near(graph, &tips, reach);
    let tree = ObbTree::new(edges.iter().map(|&edge| graph.line(edge)));
    let work = AtomicUsize::new(0);
    let pieces = AtomicUsize::new(graph.edges.len());
    let found = parallel::map(tips.chunks(TIPS_PER_BATCH), |batch| {
        let mut found = Vec::new();
        let mut near = Vec::new();
        for &tip in batch {
            // Check the shared counts before each tip, so that all batches stop once one of them
            // has passed a limit.
            NEAR_PAIRS.check(work.load(Ordering::Relaxed))?;
            PIECES.check(pieces.load(Ordering::Relaxed))?;
            near.clear();
            near.extend(tree.near(graph.vertices[tip], reach - NOISE).map(|edge| edges[edge]));
            near.retain(|edge| !edge.ends.contains(&tip));
            if !near.is_empty() {
                let before = found.len();
                let pairs = add_openings_at(tip, &near, graph, &stars, &mut found);
                work.fetch_add(pairs, Ordering::Relaxed);
                let patches = found[before..].iter().filter(|found| found.is_first()).count();
                pieces.fetch_add(patches, Ordering::Relaxed);
            }
        }
        Ok(found)
    });
    let found = found.into_iter().collect::<Result<Vec<_>>>()?.concat();
    NEAR_PAIRS.check(work.into_inner())?;
    // An opening between two corners is usually found from both. Keep it only once.
    let is_new = |this: &&Found| {
        let met_from = |corner| {
            found[found.partition_point(|other| other.tip < corner)..]
                .iter()
                .take_while(move |other| other.tip == corner)
        };
        this.is_first()
            || this
                .corner
                .is_none_or(|corner| met_from(corner).all(|other| other.corner != Some(this.tip)))
    };
    Ok(found.iter().filter(is_new).map(|found| found.opening).collect())
}

/// An opening from a tip to an edge.
#[derive(Clone, Copy)]
struct Found {
    opening: Opening,
    tip: VertexId,
    /// The vertex at the far end, if the opening meets the edge at one of its ends.
    corner: Option<VertexId>,
}

impl Found {
    /// Whether this cannot be a repeat of an opening found from a tip with a lower number.
    fn is_first(&self) -> bool {
        self.corner.is_none_or(|corner| corner > self.tip)
    }
}

/// Adds to `found` the openings from a tip to the edges `near` it. Returns the work done, in the
/// unit of [`NEAR_PAIRS`]: pairs of edges compared.
fn add_openings_at(
    tip: VertexId,
    near: &[Edge],
    graph: &PlanarGraph,
    stars: &Stars<'_>,
    found: &mut Vec<Found>,
) -> usize {
    let from = graph.vertices[tip];
    let first = found.len();
    // Finding an edge in the tree takes about as long as comparing ten pairs.
    let mut work = 10 * near.len();
    for &edge in near {
        let to = from.nearest_on(graph.line(edge));
        let corner = edge.ends.into_iter().find(|&end| graph.vertices[end] == to);
        if !stars.leads_away(tip, to)
            || corner.is_some_and(|corner| !stars.leads_away(corner, from))
        {
            continue;
        }
        let mut others = near.iter().filter(|other| other.ends != edge.ends).inspect(|_| work += 1);
        let is_blocked = others.any(|&other| blocks(graph.line(other), [from, to]));
        // A corner is met once for each of its edges.
        if !is_blocked
            && (corner.is_none() || found[first..].iter().all(|known| known.corner != corner))
        {
            let stops_short = |end| stars.stops_short(end, from.distance(to));
            let has_loose_end = stops_short(tip) || corner.is_some_and(stops_short);
            found.push(Found { opening: Opening { ends: [from, to], has_loose_end }, tip, corner });
        }
    }
    work
}

/// A superset of the edges within `reach` of any tip. With few tips it pays to filter the edges
/// before building a tree of them; with many, all the edges are returned.
fn edges_near<'a>(graph: &'a PlanarGraph, tips: &[VertexId], reach: f64) -> Cow<'a, [Edge]> {
    if tips.len() > FEW_TIPS {
        return graph.edges[..].into();
    }
    let tips: Vec<_> = tips.iter().map(|&tip| graph.vertices[tip]).collect();
    let is_near = |&edge: &Edge| {
        let bounds = Bounds::around(graph.line(edge)).grown(reach);
        let is_near = |tip: LatticePoint| tip.distance_to(graph.line(edge)) <= reach;
        tips.iter().any(|&tip| bounds.meets(Bounds::around([tip])) && is_near(tip))
    };
    graph.edges.iter().copied().filter(is_near).collect()
}

/// Whether a wall comes between the ends of a line: it crosses the line, or lies along a part of
/// it.
fn blocks([a, b]: [LatticePoint; 2], line @ [from, to]: [LatticePoint; 2]) -> bool {
    let crosses = from.side_of(a, b) * to.side_of(a, b) < 0.0
        && a.side_of(from, to) * b.side_of(from, to) <= 0.0;
    let lies_along = || a.distance_to(line) <= NOISE && b.distance_to(line) <= NOISE;
    (crosses || lies_along()) && to.distance_to([a, b]) > NOISE
}
