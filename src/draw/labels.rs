//! Keeps labels off each other.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use crate::plan::{Bounds, Point};

/// The side, in pixels, of the squares that taken boxes are filed under.
const TILE: f64 = 64.0;

/// About how wide a text is, in units of its font size.
pub(super) fn width(text: &str) -> f64 {
    let narrow = text.chars().filter(|&character| " iljtfr.,:;'!I".contains(character)).count();
    let wide = text
        .chars()
        .filter(|&character| character.is_uppercase() || "mw".contains(character))
        .count();
    0.63 * text.width() as f64 - 0.27 * narrow as f64 + 0.15 * wide as f64
}

/// The parts of a picture that labels have taken.
#[derive(Default)]
pub(super) struct Taken(HashMap<(i64, i64), Vec<Bounds>>);

impl Taken {
    /// Takes the box of this size around a point, if it is still free.
    pub(super) fn claim(&mut self, centre: Point, size: Point) -> bool {
        let wanted = Bounds { low: centre - size * 0.5, high: centre + size * 0.5 };
        let span = |low: f64, high: f64| (low / TILE).floor() as i64..=(high / TILE).floor() as i64;
        let tiles = || {
            span(wanted.low.x, wanted.high.x)
                .flat_map(|x| span(wanted.low.y, wanted.high.y).map(move |y| (x, y)))
        };
        let is_free = !tiles()
            .filter_map(|tile| self.0.get(&tile))
            .flatten()
            .any(|taken| taken.meets(wanted));
        if is_free {
            tiles().for_each(|tile| self.0.entry(tile).or_default().push(wanted));
        }
        is_free
    }

    /// Takes a box at `centre`, or else the first free one that lies `reach` away from it.
    pub(super) fn claim_near(&mut self, centre: Point, size: Point, reach: f64) -> Option<Point> {
        const WAYS: [[f64; 2]; 9] = [
            [0., 0.],
            [0., -1.],
            [0., 1.],
            [1., 0.],
            [-1., 0.],
            [0.8, -0.8],
            [-0.8, -0.8],
            [0.8, 0.8],
            [-0.8, 0.8],
        ];
        WAYS.into_iter()
            .map(|way| centre + Point::from(way) * reach)
            .find(|&spot| self.claim(spot, size))
    }
}
