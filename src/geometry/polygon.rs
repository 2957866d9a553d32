//! Polygons with holes.

use std::sync::Arc;

use super::{Bounds, BoxTree, Point, Vector, crossings, ring_edges};

/// A polygon with more rings than this keeps them in a tree.
const FEW_RINGS: usize = 8;

/// A polygon with holes. Its rings are directed so that its inside is on the left of every edge.
#[derive(Clone, Debug)]
pub(crate) struct Polygon {
    /// The outer ring, and then the holes. A ring does not repeat its first corner at its end.
    pub(crate) rings: Vec<Vec<Point>>,
    pub(crate) bounds: Bounds,
    pub(crate) area: f64,
    ring_tree: Option<Arc<BoxTree>>,
}

impl PartialEq for Polygon {
    fn eq(&self, other: &Self) -> bool {
        self.rings == other.rings
    }
}

impl Polygon {
    /// From an outer ring and its holes, which may run either way. `None` if it has no area.
    pub(crate) fn new(mut rings: Vec<Vec<Point>>) -> Option<Self> {
        let mut area = 0.0;
        for (index, ring) in rings.iter_mut().enumerate() {
            ring.dedup();
            if ring.len() > 1 && ring.first() == ring.last() {
                ring.pop();
            }
            let signed = signed_area(ring);
            let wanted = if index == 0 { 1.0 } else { -1.0 };
            if signed * wanted < 0.0 {
                ring.reverse();
            }
            area += signed.abs() * wanted;
        }
        let bounds = Bounds::around(rings.first()?.iter().copied());
        let boxes = rings.iter().map(|ring| Bounds::around(ring.iter().copied()));
        let ring_tree = (rings.len() > FEW_RINGS).then(|| Arc::new(BoxTree::new(boxes)));
        (area > 0.0).then_some(Self { rings, bounds, area, ring_tree })
    }

    /// The rings that meet a box, and perhaps some others.
    fn rings_near(&self, bounds: Bounds) -> impl Iterator<Item = &[Point]> {
        let (all, some) = match &self.ring_tree {
            Some(tree) => (0..0, tree.meeting(bounds)),
            None => (0..self.rings.len(), Vec::new()),
        };
        all.chain(some).map(|ring| &self.rings[ring][..])
    }

    /// How many [edges are near](Self::edges_near) a box.
    pub(crate) fn corners_near(&self, bounds: Bounds) -> usize {
        self.rings_near(bounds).map(<[Point]>::len).sum()
    }

    /// The edges of the rings that meet a box, and perhaps of some others.
    pub(crate) fn edges_near(&self, bounds: Bounds) -> impl Iterator<Item = [Point; 2]> {
        self.rings_near(bounds).flat_map(ring_edges)
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = [Point; 2]> + Clone {
        self.corners().map(|[_, from, to]| [from, to])
    }

    /// Each corner, between the one before it and the one after.
    pub(crate) fn corners(&self) -> impl Iterator<Item = [Point; 3]> + Clone {
        self.rings.iter().flat_map(|ring| {
            let count = ring.len();
            (0..count).map(move |at| [count - 1, 0, 1].map(|step| ring[(at + step) % count]))
        })
    }

    /// Whether a point is inside, by the even-odd rule. O(the corners near it).
    pub(crate) fn holds(&self, point: Point) -> bool {
        self.bounds.depth_of(point) >= 0.0
            && self.crossings(Bounds::around([point])).filter(|&x| x < point.x).count() % 2 == 1
    }

    /// Whether a point is inside, or in a hole.
    pub(crate) fn surrounds(&self, point: Point) -> bool {
        crossings(&self.rings[0], point.y).filter(|&x| x < point.x).count() % 2 == 1
    }

    /// The x of each point where the line through a box of no height crosses a ring that is near
    /// it.
    pub(crate) fn crossings(&self, row: Bounds) -> impl Iterator<Item = f64> {
        self.rings_near(row).flat_map(move |ring| crossings(ring, row.low.y))
    }

    /// The shorter side of the rectangle that has its area and its perimeter.
    pub(crate) fn thickness(&self) -> f64 {
        let half_sum = self.edges().map(|[a, b]| a.distance(b)).sum::<f64>() / 4.0;
        half_sum - (half_sum * half_sum - self.area).max(0.0).sqrt()
    }

    /// Its centre of mass.
    pub(crate) fn centroid(&self) -> Point {
        let origin = self.bounds.low;
        let edges = self.edges().map(|edge| edge.map(|end| end - origin));
        let moment = edges.fold(Point::default(), |sum, [a, b]| sum + (a + b) * a.cross(b));
        origin + moment * (6.0 * self.area).recip()
    }

    /// The area that it shares with another. O(the product of their corners near each other).
    ///
    /// A polygon is the sum of the trapezoids under its edges, signed by their direction. So this
    /// is the signed sum of what each pair of trapezoids shares.
    pub(crate) fn overlap(&self, other: &Self) -> f64 {
        let origin = self.bounds.with(other.bounds).low;
        let mut sum = 0.0;
        let shifted = |edge: [Point; 2]| edge.map(|end| end - origin);
        let others: Vec<_> = other.edges_near(self.bounds).map(shifted).collect();
        for first in self.edges_near(other.bounds).map(shifted) {
            sum += others.iter().map(|&second| area_under_both(first, second)).sum::<f64>();
        }
        sum
    }

    /// The steps that [`overlap`](Self::overlap) or [`shared_length`](Self::shared_length) takes.
    pub(crate) fn pairs_of_edges(&self, other: &Self) -> usize {
        self.corners_near(other.bounds).saturating_mul(other.corners_near(self.bounds))
    }

    /// How much of its outline is within `tolerance` of another's, with the two on opposite sides.
    pub(crate) fn shared_length(&self, other: &Self, tolerance: f64) -> f64 {
        let others: Vec<_> = other.edges_near(self.bounds.grown(tolerance)).collect();
        let mut sum = 0.0;
        for edge in self.edges_near(other.bounds.grown(tolerance)) {
            for &facing in &others {
                let [to, from] = facing.map(|end| end.nearest_on(edge));
                if [from, to].iter().all(|end| end.distance_to(facing) <= tolerance) {
                    sum += (to - from).dot((edge[1] - edge[0]).unit()).max(0.0);
                }
            }
        }
        sum
    }
}

fn signed_area(ring: &[Point]) -> f64 {
    ring.windows(2).map(|pair| (pair[0] - ring[0]).cross(pair[1] - ring[0])).sum::<f64>() / 2.0
}

/// The area between the x axis and the lower of two edges, over the range of x that they share.
/// Negative if the edges run in opposite directions along x.
fn area_under_both(first @ [a, b]: [Point; 2], second @ [c, d]: [Point; 2]) -> f64 {
    let (from, to) = (a.x.min(b.x).max(c.x.min(d.x)), a.x.max(b.x).min(c.x.max(d.x)));
    if from >= to {
        return 0.0;
    }
    let heights =
        |[p, q]: [Point; 2]| [from, to].map(|x| p.y + (q.y - p.y) * (x - p.x) / (q.x - p.x));
    let ([first_from, first_to], [second_from, second_to]) = (heights(first), heights(second));
    let (start, end) = (first_from - second_from, first_to - second_to);
    let mean_distance = if start * end >= 0.0 {
        (start + end).abs() / 2.0
    } else {
        (start * start + end * end) / (2.0 * (start - end).abs())
    };
    let mean_height = (first_from + first_to + second_from + second_to) / 4.0;
    (mean_height - mean_distance / 2.0) * (to - from) * ((b.x - a.x) * (d.x - c.x)).signum()
}
