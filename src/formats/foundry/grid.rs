//! A scene's grid, and the padding that Foundry puts round its picture.

use serde::Deserialize;
use serde_json::Value;

use crate::formats::json::{Code, Number, Text};
use crate::geometry::Point;

/// A scene's `grid`: the pixels to a cell before version 10, and an object with `size` since.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Grid {
    pub(super) cell: Option<f64>,
    pub(super) kind: Option<Code>,
    pub(super) is_object: bool,
    /// What a cell stands for, such as 5 and `ft`.
    pub(super) distance: Value,
    pub(super) units: Text,
}

impl TryFrom<Value> for Grid {
    type Error = String;

    fn try_from(mut grid: Value) -> Result<Self, String> {
        let kind = Code::try_from(grid["type"].clone()).ok();
        let is_object = grid.is_object();
        let distance = grid["distance"].clone();
        let units = grid["units"].clone().into();
        let size = if is_object { grid["size"].take() } else { grid };
        if size.is_null() {
            return Ok(Self { cell: None, kind, is_object, distance, units });
        }
        match Number::try_from(size)?.0 {
            cell if cell > 0.0 => Ok(Self { cell: Some(cell), kind, is_object, distance, units }),
            cell => Err(format!("expected a cell size above 0, found {cell:?}")),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tiling {
    /// Squares, or no grid at all.
    Squares,
    HexRows,
    HexColumns,
}

impl Tiling {
    pub(super) fn of(kind: Option<Code>) -> Self {
        match kind {
            Some(Code(2 | 3)) => Self::HexRows,
            Some(Code(4 | 5)) => Self::HexColumns,
            _ => Self::Squares,
        }
    }
}

/// A scene's picture with its padding.
pub(super) struct Canvas {
    /// The top left corner of the picture.
    pub(super) margin: Point,
    pub(super) size: Point,
}

impl Canvas {
    /// `padding` is the share of the `picture`'s size that is added on each side.
    pub(super) fn new(picture: Point, padding: f64, cell: f64, tiling: Tiling) -> Self {
        if tiling == Tiling::Squares || padding == 0.0 {
            let [x, y] = [picture.x, picture.y].map(|side| strides(side * padding, cell) * cell);
            let margin = Point::new(x, y);
            return Self { margin, size: picture + margin * 2.0 };
        }
        if tiling == Tiling::HexRows {
            return Self::of_hex_rows(picture, padding, cell);
        }
        let transposed = |point: Point| Point::new(point.y, point.x);
        let Self { margin, size } = Self::of_hex_rows(transposed(picture), padding, cell);
        Self { margin: transposed(margin), size: transposed(size) }
    }

    /// Hexagons in rows are a cell wide, and each row reaches a quarter of their height into the
    /// next.
    fn of_hex_rows(picture: Point, padding: f64, cell: f64) -> Self {
        let height = 2.0 * cell / 3_f64.sqrt();
        let row = 0.75 * height;
        let columns = strides(picture.x * padding, cell);
        let rows = strides(picture.y * padding, row);
        // An odd number of rows would shift the picture against the grid by half a hexagon.
        let shift = rows % 2.0 * cell;
        let wide = picture.x + 2.0 * (columns * cell).round() + shift;
        let high = picture.y + 2.0 * (rows * row).round();
        Self {
            margin: Point::new(columns * cell + shift / 2.0, rows * row),
            size: Point::new(
                (wide / cell).round() * cell,
                (high / row).round() * row + height / 4.0,
            ),
        }
    }
}

/// How many strides cover a length. It multiplies by the reciprocal, as Foundry does, since that
/// rounding error may add a whole stride.
fn strides(length: f64, stride: f64) -> f64 {
    (length * stride.recip()).ceil()
}
