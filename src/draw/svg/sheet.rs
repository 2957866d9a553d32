//! A floor, laid out in pixels.

use super::xy::path;
use crate::draw::scene::Scene;
use crate::geometry::{Bounds, Point};

/// A door is drawn about this many pixels wide, as far as the range of a map's longer side allows.
const DOOR_PIXELS: f64 = 18.0;
const SHORTEST_SIDE: f64 = 860.0;
const LONGEST_SIDE: f64 = 2000.0;
const SMALLEST_PANEL: f64 = 700.0;
/// A plan only a few doors wide is drawn smaller than that.
const MOST_DOOR_PIXELS: f64 = 90.0;

const PADDING: f64 = 26.0;

pub(super) struct Sheet<'a> {
    pub(super) scene: &'a Scene<'a>,
    /// Pixels per unit.
    pub(super) scale: f64,
    pub(super) size: Point,
    /// The radius of a door's shape.
    pub(super) mark: f64,
}

impl<'a> Sheet<'a> {
    /// A sheet that shares the picture's longer side with others: so many `across` in all.
    pub(super) fn new(across: usize, scene: &'a Scene<'a>) -> Self {
        let longest = (LONGEST_SIDE / across as f64).max(SMALLEST_PANEL);
        let is_close_up = scene.wall_ends.is_some();
        let extent = scene.bounds.longer_side().max(if is_close_up { 0.0 } else { scene.detail });
        let doors_across = extent / scene.detail;
        let longer = (DOOR_PIXELS * doors_across).clamp(SHORTEST_SIDE.min(longest), longest);
        let longer =
            if is_close_up { SMALLEST_PANEL } else { longer.min(MOST_DOOR_PIXELS * doors_across) };
        let size = scene.bounds.size() * (longer / extent);
        // However wide the map, a few doors are still drawn large enough to be seen.
        let visible = (60.0 / (scene.doors.len() as f64).sqrt()).min(4.0);
        let mark = (0.32 * longer / doors_across).clamp(visible, 9.0);
        let size = Point::new((size.x + 2.0 * PADDING).ceil(), (size.y + 2.0 * PADDING).ceil());
        Self { scene, scale: longer / extent, size, mark }
    }

    pub(super) fn pixel(&self, point: Point) -> Point {
        (point - self.scene.bounds.low) * self.scale + Point::new(PADDING, PADDING)
    }

    pub(super) fn path<'p>(
        &self,
        lines: impl Iterator<Item = &'p [Point]>,
        ending: &str,
    ) -> String {
        path(lines, ending, |point| self.pixel(point), self.mark / 150.0)
    }

    /// The part of the map's plane in which the route and its marks fit on the sheet.
    pub(super) fn view(&self) -> Bounds {
        self.scene.bounds.grown((PADDING - 6.0) / self.scale)
    }
}
