//! Where a door may stand, and the local coordinates that go with it.

use crate::geometry::{Point, Vector};

/// What a door is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Its direction and its width are guesses.
    Point,
    Line,
    Outline,
}

/// The oriented box of a shut door. In its local coordinates, x is along the door and y across it.
#[derive(Clone, Copy, Debug)]
pub(super) struct DoorBox {
    pub(super) centre: Point,
    /// The unit vector of the local x axis.
    pub(super) along: Point,
    pub(super) width: f64,
    /// The size across the door. Only a rectangle has any.
    pub(super) depth: f64,
    pub(super) form: Form,
    /// The thickness of its wall, if that is known.
    pub(super) thickness: Option<f64>,
}

impl DoorBox {
    pub(super) fn of_line([from, to]: [Point; 2], form: Form) -> Self {
        let centre = from.towards(to, 0.5);
        let along = (to - from).unit();
        Self { centre, along, width: from.distance(to), depth: 0.0, form, thickness: None }
    }

    /// Converts a point of the floor to local coordinates.
    pub(super) fn local(&self, point: Point) -> Point {
        Point::new(self.along.dot(point - self.centre), self.along.cross(point - self.centre))
    }

    /// Converts local coordinates to a point of the floor.
    pub(super) fn world(&self, x: f64, y: f64) -> Point {
        self.centre + self.along * x + self.along.left() * y
    }

    pub(super) fn ends(&self) -> [Point; 2] {
        [-0.5, 0.5].map(|share| self.world(share * self.width, 0.0))
    }
}
