//! The points at which a wall may end, in the file that is being fixed.

use crate::base::sort::CompactSort;
use crate::formats::Cut;
use crate::geometry::{Point, Vector};
use crate::plan::{Plan, Segment};

/// The farthest that an end is moved, in pixels. A new wall of this length would be too small to
/// select by hand.
pub(super) const FEW_PIXELS: f64 = 5.0;

/// Points that are within so many pixels of each other are the same.
pub(super) const SAME: f64 = 1e-3;

/// Rounds to six decimals, as exporters of Universal VTT do.
const DECIMAL_SCALE: f64 = 1e6;

/// Works out remedies for the findings of one plan.
pub(in crate::fix) struct Remedies<'a> {
    pub(super) plan: &'a Plan,
    pub(super) pixel: f64,
    /// Foundry rounds every corner to a whole pixel.
    pub(super) has_whole_pixels: bool,
}

/// A point where a wall may end, and the existing wall, if any, that must be split there.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) at: Point,
    pub(super) splits: Option<Segment>,
}

impl<'a> Remedies<'a> {
    pub(in crate::fix) fn new(plan: &'a Plan, has_whole_pixels: bool) -> Self {
        Self { plan, pixel: plan.gauge().pixel, has_whole_pixels }
    }

    /// The corners at which a new wall could end, the best first, for one `end` of the line across
    /// a leak. `opposite` is that line's other end.
    pub(super) fn corners(
        &self,
        end: Point,
        opposite: Point,
        touching: &[Segment],
    ) -> Option<Vec<Corner>> {
        let unsplit = |at| Corner { at, splits: None };
        let own_end = nearest(end, touching.iter().flat_map(|segment| segment.ends))?;
        if own_end.distance(end) <= SAME * self.pixel {
            return Some(vec![unsplit(own_end)]);
        }
        let under = nearest_segment(end, touching)?;
        let own_end = nearest(end, under.ends)?;
        // A door is never split, so the new wall may reach further to get to a door's end.
        let reach = if under.role.is_leaf() { self.plan.gap } else { FEW_PIXELS * self.pixel };
        let mut corners = Vec::new();
        if own_end.distance(end) <= reach {
            corners.push(unsplit(own_end));
        }
        if under.role.is_leaf() {
            corners.push(unsplit(self.writable_near(end)[0]));
        } else {
            corners.extend(
                self.writable_near(end).into_iter().map(|at| Corner { at, splits: Some(under) }),
            );
        }
        // The last resort, for when every split would tilt the wall away from something else that
        // it touches: the new wall pokes through it by a pixel.
        corners.push(unsplit(self.writable_near(end + (end - opposite).unit() * self.pixel)[0]));
        Some(corners)
    }

    /// The points near `point` that the file can hold, the best first: the whole pixels around it
    /// by distance, or else the point rounded to six decimals and then the exact point.
    pub(super) fn writable_near(&self, point: Point) -> Vec<Point> {
        if !self.has_whole_pixels {
            let rounded = |value: f64| (value * DECIMAL_SCALE).round() / DECIMAL_SCALE;
            return vec![Point::new(rounded(point.x), rounded(point.y)), point];
        }
        let [xs, ys] = [point.x, point.y].map(|value| [value.floor(), value.ceil()]);
        let mut points: Vec<_> =
            xs.into_iter().flat_map(|x| ys.map(|y| Point::new(x, y))).collect();
        points.compact_sort_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        points.dedup();
        points
    }

    pub(super) fn split(&self, Corner { at, splits }: Corner) -> Option<Cut> {
        self.cut(splits?, [at; 2], None)
    }

    pub(super) fn cut(
        &self,
        wall: Segment,
        ends: [Point; 2],
        door: Option<Segment>,
    ) -> Option<Cut> {
        let door = door.and_then(|door| self.plan.record_of(door.role));
        Some(Cut { wall: self.plan.record_of(wall.role)?, line: wall.ends, ends, door })
    }
}

pub(super) fn nearest_segment(to: Point, segments: &[Segment]) -> Option<Segment> {
    let distance = |segment: &Segment| to.distance_to(segment.ends);
    segments.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

pub(super) fn nearest(to: Point, points: impl IntoIterator<Item = Point>) -> Option<Point> {
    points.into_iter().min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)))
}
