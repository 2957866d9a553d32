//! The steps from a drawing to its faces.

use super::faces::{FaceId, Faces};
use super::half_edge::{HalfEdge, TriangleId};
use super::heal::{Opening, openings};
use super::lattice::{Lattice, LatticePoint, NOISE};
use super::narrow_doors::NarrowDoors;
use super::offset_doors::{self, OffsetDoors};
use super::planar_graph::{EdgeId, PlanarGraph};
use super::snap::Welds;
use super::triangles::Mesh;
use crate::base::error::Result;
use crate::geometry::{Point, Vector};
use crate::plan::{PatchId, Role, Segment};

/// A planar subdivision: the faces that some segments cut the plane into.
#[derive(Clone, Debug)]
pub(crate) struct Subdivision {
    pub(crate) lattice: Lattice,
    pub(crate) faces: Faces,
    /// The openings that were patched for being narrower than the gap, indexed by [`PatchId`].
    pub(crate) patched: Vec<Opening>,
    /// The places where two parallel doors were merged into one, though they are far enough apart
    /// that the map may mean a narrow space between them.
    pub(crate) merged_doors: Vec<LatticePoint>,
}

impl Subdivision {
    pub(crate) fn new<'a>(
        segments: impl Iterator<Item = &'a Segment>,
        lattice: Lattice,
    ) -> Result<Self> {
        let snapped =
            |&Segment { ends, role }| Segment { ends: ends.map(|end| lattice.snap(end)), role };
        let segments: Vec<Segment<LatticePoint>> = segments.map(snapped).collect();
        let gap = lattice.gap;
        let mut merged_doors = Vec::new();
        let heals = gap > NOISE;
        let narrow_doors = NarrowDoors::new(&segments, gap);
        let (graph, tree) = PlanarGraph::of(segments.into_iter()).merge_overlaps();
        let roles: Vec<_> = EdgeId::all(graph.edges.len()).map(|edge| graph.role(edge)).collect();
        // Most plans have no offset door. So one search finds both those, and the welds that are
        // right if there is none.
        let start = || (OffsetDoors::new(gap, &narrow_doors, &roles), Welds::first(&graph));
        let parts = tree.pairs_in_parts(gap.max(NOISE), start, |(offset_doors, welds), i, j| {
            if heals {
                offset_doors.visit(&graph, i, j)?;
            }
            welds.visit(&graph, i, j)
        })?;
        drop(tree);
        let (offset_doors, welds): (_, Vec<_>) = parts.into_iter().unzip();
        let opened = offset_doors::open(&graph, offset_doors)?;
        drop(roles);
        let graph = if let Some(opened) = opened {
            drop(welds);
            merged_doors = opened.merged_doors;
            let (graph, tree) = PlanarGraph::of_lines(opened.lines, graph.forest).merge_overlaps();
            graph.snapped(tree)?
        } else {
            graph.snapped_with(welds)?
        };
        let mut narrow = if heals { openings(&graph, gap)? } else { Vec::new() };
        if narrow.is_empty() {
            let faces = Faces::new(Mesh::new(graph)?);
            return Ok(Self { lattice, faces, patched: narrow, merged_doors });
        }
        let mut faces = patched(&graph, &narrow, PatchId(0))?;
        let spared = narrow_doors.shut_by(&faces, &narrow, gap);
        if !spared.is_empty() {
            let mut patches = (0..).map(PatchId);
            narrow.retain(|_| patches.next().is_some_and(|patch| !spared.contains(&patch)));
            faces = patched(&graph, &narrow, PatchId(0))?;
        }
        Ok(Self { lattice, faces, patched: narrow, merged_doors })
    }

    /// The face that holds a point of the plan.
    pub(crate) fn face_at(&self, point: Point) -> FaceId {
        self.faces.of(self.faces.mesh.locate(self.lattice.snap(point), TriangleId(0)))
    }

    /// The face of each point. This is faster than [`face_at`](Self::face_at) for each.
    pub(crate) fn faces_at(&self, points: impl Iterator<Item = Point>) -> Vec<FaceId> {
        self.faces.of_points(points.map(|point| self.lattice.snap(point)))
    }

    /// The point on some half-edges that is nearest to their centre of mass.
    pub(crate) fn middle(&self, half_edges: impl Iterator<Item = HalfEdge> + Clone) -> Point {
        let lines = half_edges.map(|half_edge| self.faces.mesh.line(half_edge));
        let [origin, _] = lines.clone().next().unwrap_or_default();
        let mut sum = LatticePoint::default();
        let mut length = 0.0;
        for [a, b] in lines.clone() {
            sum = sum + (a.towards(b, 0.5) - origin) * a.distance(b);
            length += a.distance(b);
        }
        let centre = origin + sum * length.recip();
        let nearest = lines
            .map(|line| centre.nearest_on(line))
            .min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
        self.lattice.point(nearest.unwrap_or(origin), (length * 1e-7).max(2.0))
    }

    /// Whether a face is too thin to stand in.
    pub(crate) fn is_sliver(&self, face: FaceId) -> bool {
        self.faces.all[face].breadth() < self.lattice.gap.max(NOISE)
    }

    /// Whether a door or a link of this width can be passed. Anything narrower is taken for the end
    /// of a line that overshoots a wall.
    pub(crate) fn is_wide(&self, width: f64) -> bool {
        width > (self.lattice.gap - NOISE).max(2.0 * NOISE)
    }
}

/// The faces of a graph with a patch added across each opening. Patches are numbered from `first`.
pub(crate) fn patched(graph: &PlanarGraph, openings: &[Opening], first: PatchId) -> Result<Faces> {
    let patches = (first.0..)
        .zip(openings)
        .map(|(index, opening)| Segment { ends: opening.ends, role: Role::Patch(PatchId(index)) });
    let graph = graph.with(patches);
    let tree = graph.tree();
    Ok(Faces::new(Mesh::new(graph.snapped(tree)?)?))
}
