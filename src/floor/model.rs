//! A floor: its faces, and the doors and links between them.

use smallvec::SmallVec;

use super::boundary_links::{self, BoundaryLink};
use super::covered_doors::{self, BlockedLeaf, Judged};
use super::doors::{self, Doorway, Piece};
use super::finder::Finder;
use super::map_edge;
use super::mesh::{FaceId, HalfEdge, Lattice, LatticePoint, NOISE, Subdivision, UNBOUNDED};
use crate::base::error::Result;
use crate::base::parallel;
use crate::base::sort::{CompactSort, grouped_by_key};
use crate::geometry::{Bounds, Point, Vector, significant};
use crate::plan::{FloorId, Footprint, Plan, Segment};

/// With fewer segments than this, a second thread is not worth its overhead.
const MANY_SEGMENTS: usize = 10_000;

/// The bounds and the [detail](Plan::detail) of a whole plan, which all its floors share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) bounds: Bounds,
    pub(crate) detail: f64,
}

impl Extent {
    pub(crate) fn of(plan: &Plan) -> Self {
        Self { bounds: plan.bounds(), detail: plan.detail() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Floor {
    pub(super) plane: Subdivision,
    pub(super) map_edge: Option<Bounds<LatticePoint>>,
    /// The plan's lowest x and y.
    pub(super) origin: LatticePoint,
    /// A point of the unbounded face.
    open_point: Point,
    pub(crate) doorways: Vec<Doorway>,
    /// The leaves that a wall keeps from being passed in the map's own program.
    pub(crate) blocked_leaves: Vec<BlockedLeaf>,
    pub(crate) boundary_links: Vec<BoundaryLink>,
    /// See [`boundary_links::wrong_ways`].
    pub(super) wrong_ways: Vec<HalfEdge>,
    /// The faces, other than the unbounded one, that are open ground. See [`map_edge::pockets`].
    pub(crate) pockets: Vec<FaceId>,
}

impl Floor {
    pub(crate) fn new(plan: &Plan, floor: FloorId, extent: Extent) -> Result<Self> {
        let drawn = &plan.geometry.floors[floor.index()].segments;
        let mut bounds = extent.bounds;
        let lattice = Lattice::new(plan, bounds, extent.detail)?;
        let Judged { segments, blocked } = covered_doors::judge(plan, drawn, lattice)?;
        let segments = &segments[..];
        let mut plane = Subdivision::new(segments.iter(), lattice)?;
        let mut pockets = Vec::new();
        if let Some(map_edge) =
            plan.ground.edge.filter(|&map_edge| map_edge::is_reached(map_edge, segments, plan.gap))
        {
            let lattice = Lattice::new(plan, bounds.with(map_edge), extent.detail)?;
            let fences = map_edge::fences(map_edge, segments, &plane, lattice)?;
            if !fences.is_empty() {
                plane = Subdivision::new(segments.iter().chain(&fences), lattice)?;
                pockets = map_edge::pockets(map_edge, &plane);
                bounds = bounds.with(map_edge);
            }
        }
        let lattice @ Lattice { detail, .. } = plane.lattice;
        let (doorways, boundary_links) = parallel::both(
            segments.len() > MANY_SEGMENTS,
            || doors::find(&plane, &plan.geometry.floors[floor.index()].one_way_doors),
            || boundary_links::find(&plane),
        );
        let doorways = doorways?;
        Ok(Self {
            map_edge: plan.ground.edge.map(|map_edge| Bounds {
                low: lattice.steps(map_edge.low),
                high: lattice.steps(map_edge.high),
            }),
            origin: lattice.snap(extent.bounds.low),
            open_point: lattice.point(
                lattice.steps(bounds.low) - LatticePoint::of(detail, detail),
                detail / 100.0,
            ),
            wrong_ways: boundary_links::wrong_ways(&plane, &boundary_links, &doorways),
            doorways,
            blocked_leaves: blocked,
            boundary_links,
            pockets,
            plane,
        })
    }

    /// Indexes `segments` on this floor's lattice. O(n log n).
    pub(crate) fn finder<'a>(&self, segments: &'a [Segment]) -> Finder<'a> {
        Finder::new(self.plane.lattice, segments)
    }

    pub(crate) fn faces(&self) -> impl ExactSizeIterator<Item = FaceId> + use<> {
        FaceId::all(self.plane.faces.all.len())
    }

    /// How many edges its walls and doors are cut into.
    pub(crate) fn edges(&self) -> usize {
        self.plane.faces.mesh.graph.edges.len()
    }

    pub(crate) fn face_at(&self, point: Point) -> FaceId {
        self.plane.face_at(point)
    }

    pub(crate) fn faces_at(&self, points: impl Iterator<Item = Point>) -> Vec<FaceId> {
        self.plane.faces_at(points)
    }

    /// The face that holds the largest part of a shape, and a point near the middle of that part. A
    /// sliver is chosen only if the shape lies in no other face.
    pub(crate) fn face_under(&self, shape: &Footprint) -> (FaceId, Point) {
        let samples: Vec<_> = shape.samples().collect();
        let faces = self.faces_at(samples.iter().map(|&(at, _)| at));
        let by_face = grouped_by_key(faces.into_iter().zip(samples).collect());
        let weight = |share: &[(Point, f64)]| share.iter().map(|&(_, weight)| weight).sum::<f64>();
        let largest = by_face.into_iter().max_by(|(a, a_share), (b, b_share)| {
            self.is_sliver(*b)
                .cmp(&self.is_sliver(*a))
                .then(weight(a_share).total_cmp(&weight(b_share)))
        });
        let (face, most) = largest.unwrap_or((UNBOUNDED, Vec::new()));
        let points = || most.iter().map(|&(at, _)| at);
        let middle = Bounds::around(points()).centre();
        let nearest = points().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        (face, nearest.unwrap_or(self.open_point))
    }

    pub(crate) fn is_sliver(&self, face: FaceId) -> bool {
        self.plane.is_sliver(face)
    }

    /// About how wide a bounded face is at its widest: the diameter of a circle that fits in it.
    /// O(its walls).
    pub(crate) fn width(&self, face: FaceId) -> f64 {
        2.0 * self.plane.faces.centre(face).clearance * self.plane.lattice.step
    }

    /// The places where two parallel doors were merged into one, though they are far enough apart
    /// that the map may mean a narrow space between them.
    pub(crate) fn merged_doors(&self) -> impl Iterator<Item = Point> {
        let lattice = self.plane.lattice;
        self.plane.merged_doors.iter().map(move |&at| lattice.point(at, lattice.gap / 100.0))
    }

    /// The area of a face, or `None` for the unbounded face.
    pub(crate) fn area(&self, face: FaceId) -> Option<f64> {
        let Subdivision { faces, lattice, .. } = &self.plane;
        (face != UNBOUNDED).then(|| significant(faces.all[face].area * lattice.step.powi(2), 9))
    }

    /// A point well inside a face. O(its walls).
    pub(crate) fn point_in(&self, face: FaceId) -> Point {
        if face == UNBOUNDED {
            return self.open_point;
        }
        let centre = self.plane.faces.centre(face);
        self.plane.lattice.point(centre.at, centre.clearance / 100.0)
    }

    /// A face's outer ring, and then its holes.
    pub(crate) fn outline(&self, face: FaceId) -> Vec<Vec<Point>> {
        self.rings(face, |corner| self.plane.lattice.point(corner, NOISE))
    }

    pub(super) fn rings(
        &self,
        face: FaceId,
        convert: impl Fn(LatticePoint) -> Point,
    ) -> Vec<Vec<Point>> {
        let rings = self.plane.faces.outline(face);
        rings.into_iter().map(|ring| ring.into_iter().map(&convert).collect()).collect()
    }

    /// The width of the door that these pieces make: their length, but no more than the distance
    /// from one end of the door to the other, as for a door that is bent.
    pub(crate) fn span(&self, pieces: &[Piece]) -> f64 {
        let mesh = &self.plane.faces.mesh;
        let mut half_edges: SmallVec<[_; 4]> = pieces.iter().map(|piece| piece.half_edge).collect();
        half_edges.compact_sort();
        half_edges.dedup();
        let ends = || half_edges.iter().flat_map(|&half_edge| mesh.line(half_edge));
        let farthest = |from: LatticePoint| {
            ends().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
        };
        let end = farthest(ends().next().unwrap_or_default());
        let length: f64 = half_edges.iter().map(|&half_edge| mesh.length(half_edge)).sum();
        length.min(end.distance(farthest(end))) * self.plane.lattice.step
    }

    /// The middle of the door that these pieces make.
    pub(crate) fn middle(&self, pieces: &[Piece]) -> Point {
        self.plane.middle(pieces.iter().map(|piece| piece.half_edge))
    }
}
