//! The fields of a scene that are read.

use serde::Deserialize;
use serde_json::Value;

use super::grid::{Canvas, Grid, Tiling};
use super::heights::height;
use super::placeable::{Placeable, number};
use super::region::Region;
use super::wall::Wall;
use crate::base::words::clipped;
use crate::formats::json::{Code, List, Number, Text};
use crate::geometry::Point;
use crate::plan::Ruler;

/// Foundry's own defaults: pixels to a cell, and the share of the picture that is added all round.
const CELL: f64 = 100.0;
const PADDING: f64 = 0.25;

/// How many units a pixel may stand for. Anything else is a mistake, such as a distance of 0.
const RULER_SCALES: std::ops::Range<f64> = 1e-15..1e15;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Scene {
    #[serde(default, rename = "_id")]
    pub(super) id: Text,
    grid: Option<Grid>,
    grid_type: Option<Code>,
    #[serde(default)]
    grid_distance: Value,
    #[serde(default)]
    grid_units: Text,
    width: Option<Number>,
    height: Option<Number>,
    padding: Option<Number>,
    pub(super) levels: List<Level>,
    #[serde(default)]
    pub(super) initial_level: Text,
    #[serde(default)]
    pub(super) flags: Value,
    #[serde(default, rename = "_stats")]
    stats: Value,
    pub(super) walls: List<Wall>,
    pub(super) notes: List<Placeable>,
    pub(super) drawings: List<Placeable>,
    pub(super) tiles: List<Placeable>,
    pub(super) regions: List<Region>,
}

/// Where Foundry stops all movement.
pub(super) enum Edge {
    /// From (0, 0) to this corner.
    To(Point),
    None,
    /// The scene has an edge, but we do not know how Foundry padded a hex grid before version 10.
    Unknown,
}

impl Scene {
    pub(super) fn cell(&self) -> f64 {
        self.stated_cell().unwrap_or(CELL)
    }

    pub(super) fn stated_cell(&self) -> Option<f64> {
        self.grid.as_ref()?.cell
    }

    /// The scene's own unit, if it says both how large a cell is and what a cell stands for.
    pub(super) fn ruler(&self) -> Option<Ruler> {
        let grid = self.grid.as_ref()?;
        let (distance, units) = if grid.is_object {
            (&grid.distance, &grid.units)
        } else {
            (&self.grid_distance, &self.grid_units)
        };
        let scale = number(distance)? / grid.cell?;
        let units = clipped(units.0.as_ref()?, 30);
        RULER_SCALES.contains(&scale).then(|| Ruler::new(&units, scale))
    }

    /// The size of the scene's picture, in pixels.
    pub(super) fn size(&self) -> Option<Point> {
        Some(Point::new(self.width?.0, self.height?.0))
    }

    pub(super) fn tiling(&self) -> Tiling {
        Tiling::of(self.grid.as_ref().and_then(|grid| grid.kind).or(self.grid_type))
    }

    fn padding(&self) -> f64 {
        self.padding.map_or(PADDING, |padding| padding.0)
    }

    /// A picture of this size, with the scene's padding.
    pub(super) fn canvas(&self, picture: Point) -> Canvas {
        Canvas::new(picture, self.padding(), self.cell(), self.tiling())
    }

    pub(super) fn edge(&self) -> Edge {
        let Some(size) = self.size() else { return Edge::None };
        let is_old = !self.grid.as_ref().is_some_and(|grid| grid.is_object);
        if is_old && self.padding() != 0.0 && self.tiling() != Tiling::Squares {
            return Edge::Unknown;
        }
        match self.canvas(size).size.checked() {
            Ok(corner) if corner.x > 0.0 && corner.y > 0.0 => Edge::To(corner),
            _ => Edge::None,
        }
    }

    /// Whether the scene is from version 14 or later.
    pub(super) fn anchors_its_tiles(&self) -> bool {
        let major = self.stats["coreVersion"].as_str().and_then(|text| text.split('.').next());
        !self.levels.0.is_empty() || major.and_then(|major| major.parse().ok()) >= Some(14_u32)
    }

    /// The id that the scene had in the world that it was exported from.
    pub(super) fn exported_id(&self) -> Option<&str> {
        self.stats["exportSource"]["uuid"].as_str()?.rsplit('.').next()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a level")]
pub(super) struct Level {
    #[serde(rename = "_id")]
    pub(super) id: Text,
    pub(super) name: Text,
    elevation: Value,
}

impl Level {
    /// A bottom that is missing is 0, and one that is `null` is no bound.
    pub(super) fn bottom(&self) -> f64 {
        match self.elevation.get("bottom") {
            Some(Value::Null) => f64::NEG_INFINITY,
            bottom => height(bottom.unwrap_or(&self.elevation)).unwrap_or(0.0),
        }
    }

    pub(super) fn top(&self) -> Option<f64> {
        height(&self.elevation["top"])
    }
}
