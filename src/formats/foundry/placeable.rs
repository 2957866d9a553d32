//! Notes, drawings, tiles and tokens.

use serde::Deserialize;
use serde_json::Value;

use super::heights::Heights;
use super::shape::{ellipse, turned};
use crate::formats::json::{List, Number, Text, one_or_many};
use crate::geometry::{Bounds, Point, Vector};
use crate::plan::Outline;

/// Anything with a place in a scene, except a wall or a region.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a note, a drawing or a tile")]
pub(super) struct Placeable {
    #[serde(default, rename = "_id")]
    pub(super) id: Text,
    x: Option<Number>,
    y: Option<Number>,
    width: Option<Number>,
    height: Option<Number>,
    #[serde(default)]
    rotation: Value,
    /// Where a drawing has had its size, type and points since version 10.
    shape: Option<DrawingShape>,
    #[serde(default, rename = "type")]
    kind: Text,
    #[serde(default)]
    points: Value,
    #[serde(default)]
    texture: Value,
    #[serde(default)]
    text: Text,
    #[serde(default)]
    pub(super) entry_id: Text,
    #[serde(default)]
    pub(super) page_id: Text,
    pub(super) levels: List<Text>,
    #[serde(default)]
    elevation: Heights,
    #[serde(default)]
    pub(super) flags: Value,
}

#[derive(Deserialize)]
#[serde(expecting = "a shape")]
struct DrawingShape {
    width: Option<Number>,
    height: Option<Number>,
    #[serde(default, rename = "type")]
    kind: Text,
    #[serde(default)]
    points: Value,
}

/// A number within the limit on coordinates, perhaps in a string.
pub(super) fn number(value: &Value) -> Option<f64> {
    Number::try_from(value.clone()).ok().map(|number| number.0)
}

impl Placeable {
    /// The point that its `x` and `y` give.
    pub(super) fn origin(&self) -> Option<Point> {
        Some(Point::new(self.x?.0, self.y?.0))
    }

    pub(super) fn size(&self) -> Point {
        let shape = self.shape.as_ref().map_or([None; 2], |shape| [shape.width, shape.height]);
        let [width, height] = [shape[0].or(self.width), shape[1].or(self.height)]
            .map(|side| side.map_or(0.0, |side| side.0));
        Point::new(width, height)
    }

    /// Its axis-aligned box, before any rotation. A note's box is a single point.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        Some(Bounds::around([self.origin()?, self.origin()? + self.size()]))
    }

    /// A drawing is a rectangle, an ellipse or a polygon, turned about the middle of its box.
    pub(super) fn drawing_outline(&self) -> Option<Outline> {
        let bounds = self.bounds()?;
        let (kind, points) = match &self.shape {
            Some(shape) => (&shape.kind, &shape.points),
            None => (&self.kind, &self.points),
        };
        let corners = corners(points, self.origin()?);
        let ring = match kind.0.as_deref() {
            Some("e") => ellipse(bounds.centre(), bounds.size() * 0.5),
            Some("p" | "f") if corners.len() > 2 => corners,
            _ => bounds.corners().to_vec(),
        };
        turned(vec![ring], bounds.centre(), number(&self.rotation))
    }

    /// A tile's `x` and `y` are its corner, or its anchor if it `is_anchored`, as in version 14.
    pub(super) fn tile_outline(&self, is_anchored: bool) -> Option<Outline> {
        let origin = self.origin()?;
        let size = Point::new(self.size().x.abs(), self.size().y.abs());
        let (low, pivot) = if is_anchored {
            let [x, y] =
                ["anchorX", "anchorY"].map(|key| number(&self.texture[key]).unwrap_or(0.5));
            (origin - size.scaled(Point::new(x, y)), origin)
        } else {
            (origin, origin + size * 0.5)
        };
        let ring = Bounds { low, high: low + size }.corners().to_vec();
        turned(vec![ring], pivot, number(&self.rotation))
    }

    /// The text, joined into one line.
    pub(super) fn text(&self) -> Option<String> {
        let lines = self.text.0.as_ref()?.lines().map(str::trim);
        Some(lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" "))
    }

    /// The range of heights that the Levels module gives the thing. If the range has no bottom, the
    /// thing's own elevation is used.
    pub(super) fn heights(&self) -> Heights {
        let range = Heights::of_levels_flags(&self.flags);
        Heights { bottom: range.bottom.or(self.elevation.bottom), ..range }
    }
}

/// A polygon's `points` are offsets from the drawing's origin: `[x, y, x, y]`, or
/// `[[x, y], [x, y]]` before version 10.
fn corners(points: &Value, origin: Point) -> Vec<Point> {
    let mut numbers = Vec::new();
    for item in points.as_array().into_iter().flatten() {
        numbers.extend(one_or_many(item).iter().filter_map(number));
    }
    numbers.as_chunks().0.iter().map(|&[x, y]| origin + Point::new(x, y)).collect()
}
