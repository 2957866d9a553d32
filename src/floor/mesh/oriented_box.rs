//! An oriented bounding box: a rectangle at any angle.

use super::lattice::LatticePoint;
use crate::geometry::{Bounds, Vector};

#[derive(Clone, Copy)]
pub(super) struct OrientedBox {
    pub(super) centre: LatticePoint,
    /// A unit vector along one of its sides.
    pub(super) axis: LatticePoint,
    /// Half its size along the axis, and across it.
    pub(super) half: LatticePoint,
}

impl OrientedBox {
    /// A vector in the frame of `axis`: x is along the axis, and y is across it.
    pub(super) fn in_frame(axis: LatticePoint, vector: LatticePoint) -> LatticePoint {
        LatticePoint::of(axis.dot(vector), axis.cross(vector))
    }

    /// This box in the frame of its own axis, where it is axis-aligned.
    pub(super) fn local_bounds(self) -> Bounds<LatticePoint> {
        let centre = Self::in_frame(self.axis, self.centre);
        Bounds { low: centre - self.half, high: centre + self.half }
    }

    pub(super) fn is_near(self, point: LatticePoint, reach: f64) -> bool {
        let LatticePoint { x, y } = Self::in_frame(self.axis, point - self.centre);
        x.abs() <= self.half.x + reach && y.abs() <= self.half.y + reach
    }

    pub(super) fn distance_to(self, point: LatticePoint) -> f64 {
        let LatticePoint { x, y } = Self::in_frame(self.axis, point - self.centre);
        LatticePoint::of((x.abs() - self.half.x).max(0.0), (y.abs() - self.half.y).max(0.0))
            .length()
    }

    /// The separating axis test. True only if the boxes are more than `reach` apart.
    pub(super) fn is_apart(self, other: Self, reach: f64) -> bool {
        self.has_separating_axis(other, reach) || other.has_separating_axis(self, reach)
    }

    /// Whether the boxes are more than `reach` apart along one of this box's two axes.
    fn has_separating_axis(self, other: Self, reach: f64) -> bool {
        let offset = Self::in_frame(self.axis, other.centre - self.centre);
        let slant = Self::in_frame(self.axis, other.axis);
        let (cos, sin) = (slant.x.abs(), slant.y.abs());
        let along = offset.x.abs() > reach + self.half.x + cos * other.half.x + sin * other.half.y;
        let across = offset.y.abs() > reach + self.half.y + sin * other.half.x + cos * other.half.y;
        along | across
    }
}
