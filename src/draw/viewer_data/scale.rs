//! The coordinates of the viewer's drawing.

use super::spot::pair;
use crate::draw::panel::Panel;
use crate::draw::svg::path;
use crate::geometry::{Bounds, Point, rounded, significant};

/// A browser draws in single precision. So the drawing is scaled to make a door at least
/// `DOOR_UNITS` wide, unless the map would then be far wider than `MOST_UNITS`. Points are rounded
/// to within `TOLERANCE` of a unit.
const DOOR_UNITS: f64 = 100.0;
const MOST_UNITS: f64 = 1e6;
const TOLERANCE: f64 = 0.005;

/// The factor from panel coordinates to the drawing's. It is a power of ten, so that numbers with
/// few digits keep few digits.
#[derive(Clone, Copy)]
pub(super) struct Scale(pub(super) f64);

impl Scale {
    pub(super) fn of(panel: &Panel<'_>) -> Self {
        let fitting = (DOOR_UNITS / panel.detail).min(MOST_UNITS / panel.bounds.longer_side());
        Self(10_f64.powf(fitting.log10().ceil()))
    }

    pub(super) fn length(self, length: f64) -> f64 {
        significant(length * self.0, 3)
    }

    pub(super) fn pair(self, point: Point) -> [f64; 2] {
        pair(point * self.0).map(|value| rounded(value, TOLERANCE))
    }

    pub(super) fn sides(self, Bounds { low, high }: Bounds) -> Vec<f64> {
        [self.pair(low), self.pair(high)].concat()
    }

    pub(super) fn path<'p>(self, lines: impl Iterator<Item = &'p [Point]>, ending: &str) -> String {
        path(lines, ending, |point| point * self.0, TOLERANCE)
    }

    pub(super) fn lines<'p>(self, lines: impl IntoIterator<Item = &'p [Point; 2]>) -> String {
        self.path(lines.into_iter().map(|line| &line[..]), "")
    }
}
