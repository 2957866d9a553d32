//! Foundry VTT scenes, and `.db` packs of them.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

use super::Format;
use super::json::{Code, Document, List, Number, Text};
use super::reading::{Reading, TABLETOP_GAP};
use crate::error::Result;
use crate::geometry::Point;
use crate::plan::{DoorKind, Plan, RecordId, Role};

/// Foundry's own default, in pixels.
const CELL: f64 = 100.0;

#[derive(Deserialize)]
struct Scene {
    grid: Option<Grid>,
    walls: List<Wall>,
    notes: List<Note>,
}

/// Pixels per cell: a number in old scenes, and an object's `size` in new ones.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Grid(f64);

impl TryFrom<Value> for Grid {
    type Error = String;

    fn try_from(mut grid: Value) -> Result<Self, String> {
        let size = if grid.is_object() { grid["size"].take() } else { grid };
        match if size.is_null() { CELL } else { Number::try_from(size)?.0 } {
            size if size > 0.0 => Ok(Self(size)),
            size => Err(format!("expected a cell size above 0, found {size:?}")),
        }
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a wall")]
struct Wall {
    c: Ends,
    #[serde(rename = "move")]
    movement: Option<Code>,
    door: Option<DoorType>,
    ds: Option<Code>,
    sight: Option<Code>,
    sense: Option<Code>,
    dir: Option<Code>,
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

#[derive(Deserialize)]
#[serde(expecting = "a note")]
struct Note {
    x: Option<Number>,
    y: Option<Number>,
    #[serde(default)]
    text: Text,
}

/// The scenes of a pack. A later line replaces or deletes an earlier one with the same `_id`.
pub(super) fn scenes<'a, 'b>(documents: &'a [Document<'b>]) -> Vec<Vec<&'a Document<'b>>> {
    let (mut scenes, mut slots) = (Vec::new(), HashMap::new());
    for document in documents {
        let slot =
            document.head.id().map_or(scenes.len(), |id| *slots.entry(id).or_insert(scenes.len()));
        if slot == scenes.len() {
            scenes.push(document);
        }
        scenes[slot] = document;
    }
    scenes.retain(|scene| !scene.head.is_deleted() && scene.head.has_keys_of(Format::Foundry));
    scenes.into_iter().map(|scene| vec![scene]).collect()
}

pub(super) fn read(document: &Document<'_>) -> Result<Reading> {
    let scene: Scene = document.parse()?;
    let gap = TABLETOP_GAP * scene.grid.map_or(CELL, |grid| grid.0);
    let mut plan = Plan { gap, unit: "pixels", y_down: true, ..Plan::new() };
    for (wall, record) in
        scene.walls.0.into_iter().zip(0..).filter(|(wall, _)| wall.movement != Some(Code(0)))
    {
        let role = wall.door.and_then(|door| door.0).map_or(Role::Wall(RecordId(record)), |kind| {
            let locked = (wall.ds == Some(Code(2))).then_some(DoorKind::Locked);
            let clear = matches!(wall.sight.or(wall.sense), Some(Code(0 | 30 | 40)))
                .then_some(DoorKind::SeeThrough);
            plan.add_leaf([Some(kind), locked, clear].into_iter().flatten(), None)
        });
        plan.one_way_walls += usize::from(matches!(wall.dir, Some(Code(1 | 2))));
        plan.add_line(&wall.c.0, role)?;
    }
    for note in scene.notes.0 {
        if let (Some(name), Some(x), Some(y)) = (note.text.0, note.x, note.y) {
            plan.add_name(&name, [x.0, y.0])?;
        }
    }
    Ok(plan.into())
}
