//! A wall, or a door.

use serde::Deserialize;
use serde_json::Value;

use super::heights::Heights;
use super::placeable::number;
use crate::formats::json::{Code, List, Number, Text};
use crate::geometry::Point;
use crate::plan::{DoorKind, Record, Sight};

#[derive(Deserialize)]
#[serde(expecting = "a wall")]
pub(super) struct Wall {
    #[serde(default, rename = "_id")]
    id: Text,
    c: Ends,
    #[serde(rename = "move")]
    movement: Option<Code>,
    door: Option<DoorType>,
    /// The door's state. 2 is locked.
    ds: Option<Code>,
    sight: Option<Code>,
    /// The name of `sight` in old scenes.
    sense: Option<Code>,
    #[serde(default)]
    threshold: Threshold,
    /// The direction of a one-way wall, 1 or 2. With 0, the wall blocks from both sides.
    dir: Option<Code>,
    pub(super) levels: List<Text>,
    #[serde(default, rename = "flags")]
    pub(super) heights: WallHeights,
}

impl Wall {
    pub(super) fn blocks_movement(&self) -> bool {
        self.movement != Some(Code(0))
    }

    pub(super) fn record(&self) -> Record {
        let sight = match self.sight.or(self.sense) {
            Some(Code(0)) => Sight::Invisible,
            Some(Code(2 | 10)) => Sight::Terrain,
            Some(Code(30 | 40)) if self.threshold.has_sight => Sight::Window,
            _ => Sight::Opaque,
        };
        Record { id: self.id.0.clone(), sight }
    }

    /// The kinds of door that this wall is, or `None` if it is no door.
    pub(super) fn door(&self) -> Option<impl Iterator<Item = DoorKind>> {
        let kind = self.door.as_ref()?.0?;
        let locked = (self.ds == Some(Code(2))).then_some(DoorKind::Locked);
        let clear = matches!(self.sight.or(self.sense), Some(Code(0 | 30 | 40)))
            .then_some(DoorKind::SeeThrough);
        Some([Some(kind), locked, clear].into_iter().flatten())
    }

    /// A door can be passed both ways, whatever its `dir`.
    pub(super) fn is_one_way(&self) -> bool {
        matches!(self.dir, Some(Code(1 | 2))) && self.door().is_none()
    }

    pub(super) fn ends_as_written(&self) -> [Point; 2] {
        self.c.0
    }

    /// The wall's ends. Those of a one-way wall are ordered so that it can be crossed from its
    /// left.
    pub(super) fn ends(&self) -> [Point; 2] {
        let [a, b] = self.c.0;
        if self.is_one_way() && self.dir == Some(Code(2)) { [b, a] } else { [a, b] }
    }
}

/// A wall's `threshold`. Its `sight` is how near one must be to see through a window; we keep only
/// whether that distance is above 0.
#[derive(Default, Deserialize)]
#[serde(from = "Value")]
struct Threshold {
    has_sight: bool,
}

impl From<Value> for Threshold {
    fn from(threshold: Value) -> Self {
        let reach = Some(&threshold["sight"]).filter(|reach| !reach.is_null());
        Self { has_sight: reach.and_then(number).is_some_and(|reach| reach > 0.0) }
    }
}

/// The flags of the Wall Height module, under its present names or its old ones.
#[derive(Default, Deserialize)]
#[serde(from = "Value")]
pub(super) struct WallHeights(pub(super) Heights);

impl From<Value> for WallHeights {
    fn from(flags: Value) -> Self {
        let (new, old) = (&flags["wall-height"], &flags["wallHeight"]);
        Self(if new.get("bottom").or(new.get("top")).is_some() {
            Heights::of(&new["bottom"], &new["top"])
        } else {
            Heights::of(&old["wallHeightBottom"], &old["wallHeightTop"])
        })
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<Number>")]
struct Ends([Point; 2]);

impl TryFrom<Vec<Number>> for Ends {
    type Error = String;

    fn try_from(numbers: Vec<Number>) -> Result<Self, String> {
        match numbers[..] {
            [x0, y0, x1, y1] => Ok(Self([Point::new(x0.0, y0.0), Point::new(x1.0, y1.0)])),
            _ => Err(format!("expected the 4 numbers of a wall's ends, found {}", numbers.len())),
        }
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Code")]
struct DoorType(Option<DoorKind>);

impl TryFrom<Code> for DoorType {
    type Error = String;

    fn try_from(Code(code): Code) -> Result<Self, String> {
        match code {
            0 => Ok(Self(None)),
            1 => Ok(Self(Some(DoorKind::Plain))),
            2 => Ok(Self(Some(DoorKind::Secret))),
            _ => Err(format!("expected 0 (a wall), 1 (a door) or 2 (a secret door), found {code}")),
        }
    }
}
