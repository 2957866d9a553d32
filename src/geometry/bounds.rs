//! Axis-aligned bounding boxes.

use super::{Point, Vector};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bounds<V = Point> {
    pub(crate) low: V,
    pub(crate) high: V,
}

impl<V: Vector> Bounds<V> {
    /// The smallest box that holds the points; just the origin if there are none.
    pub(crate) fn around(points: impl IntoIterator<Item = V>) -> Self {
        let alone = points.into_iter().map(|point| Self { low: point, high: point });
        alone.reduce(Self::with).unwrap_or_default()
    }

    /// The smallest box that holds both boxes.
    pub(crate) fn with(self, other: Self) -> Self {
        // A plain comparison is one instruction, which `f64::min` is not.
        let (min, max) =
            (|a: f64, b| if a < b { a } else { b }, |a: f64, b| if a > b { a } else { b });
        Self {
            low: V::of(min(self.low.x(), other.low.x()), min(self.low.y(), other.low.y())),
            high: V::of(max(self.high.x(), other.high.x()), max(self.high.y(), other.high.y())),
        }
    }

    pub(crate) fn size(self) -> V {
        self.high - self.low
    }

    pub(crate) fn longer_side(self) -> f64 {
        self.size().x().max(self.size().y())
    }

    pub(crate) fn centre(self) -> V {
        self.low.towards(self.high, 0.5)
    }

    /// The corners in order round the box, starting at `low`.
    pub(crate) fn corners(self) -> [V; 4] {
        let Self { low, high } = self;
        [low, V::of(high.x(), low.y()), high, V::of(low.x(), high.y())]
    }

    pub(crate) fn grown(self, margin: f64) -> Self {
        let margin = V::of(margin, margin);
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// How far inside the box a point is. Negative if the point is outside.
    pub(crate) fn depth_of(self, point: V) -> f64 {
        let (near, far) = (point - self.low, self.high - point);
        near.x().min(near.y()).min(far.x()).min(far.y())
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        // With `&&`, each comparison would be a branch, and a search cannot predict any of them.
        (self.low.x() <= other.high.x())
            & (other.low.x() <= self.high.x())
            & (self.low.y() <= other.high.y())
            & (other.low.y() <= self.high.y())
    }

    /// Whether any part of a segment lies in the box. The test is exact.
    pub(crate) fn meets_line(self, [a, b]: [V; 2]) -> bool {
        let sides = self.corners().map(|corner| corner.side_of(a, b));
        self.meets(Self::around([a, b]))
            && sides.iter().any(|&side| side >= 0.0)
            && sides.iter().any(|&side| side <= 0.0)
    }
}
