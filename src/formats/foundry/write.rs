//! Writes edits into a scene. A new wall is a copy of its neighbour's text, with a few fields set.

use std::collections::HashSet;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use super::floors::Floors;
use super::scene::Scene;
use crate::base::error::Result;
use crate::base::sort::CompactSort;
use crate::formats::edit::{Addition, Edits};
use crate::formats::json::Document;
use crate::formats::json::splice::{self, Items};
use crate::geometry::{Point, Vector};

const ID_LENGTH: usize = 16;
const ID_CHARACTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// New walls go at the end of the list, so that the others keep their places.
pub(crate) fn write(document: &Document, edits: &Edits) -> Result<String> {
    let scene: Scene = document.parse()?;
    let text = document.text();
    let list = splice::known_field(text, "walls")?;
    let mut writer = Writer {
        floors: Floors::of(&scene)?,
        walls: Items::of(list)?,
        ids: scene.walls.0.iter().filter_map(|wall| wall.record().id).collect(),
        random: Pcg64::seed_from_u64(crc32c::crc32c(list.as_bytes()).into()),
        has_keys: splice::field(text, "_key")?.is_some(),
        scene: &scene,
    };
    edits.by_wall().iter().try_for_each(|(&wall, edits)| writer.reshape(wall, edits))?;
    edits.additions.iter().try_for_each(|addition| writer.add(addition))?;
    Ok(splice::replaced(text, vec![(list, &writer.walls.finish())]))
}

struct Writer<'a> {
    scene: &'a Scene,
    floors: Floors,
    walls: Items<'a>,
    ids: HashSet<String>,
    /// Seeded by the walls, so that the same input gets the same ids.
    random: Pcg64,
    /// Whether the scene is a source file of a pack, in which each wall has its record's `_key`.
    has_keys: bool,
}

impl Writer<'_> {
    /// Cuts stretches out of a wall, and moves its ends. The first piece that is left keeps the
    /// wall's id and position in the list, and the others are appended. All pieces keep the wall's
    /// direction.
    fn reshape(&mut self, wall: usize, edits: &Edits) -> Result<()> {
        let mut cuts = edits.cuts.clone();
        let old = self.walls.get(wall)?;
        let [start, end] = self.scene.walls.0[wall].ends_as_written();
        let along = |point: Point| (point - start).dot(end - start);
        for cut in &mut cuts {
            cut.ends.compact_sort_by(|&a, &b| along(a).total_cmp(&along(b)));
        }
        cuts.compact_sort_by(|a, b| along(a.ends[0]).total_cmp(&along(b.ends[0])));
        let mut pieces = Vec::new();
        let mut done = start;
        for [from, to] in cuts.iter().map(|cut| cut.ends).chain([[end; 2]]) {
            if along(done) < along(from) {
                pieces.push(with_ends(old, [done, from].map(|end| edits.moved(end)))?);
            }
            if along(done) < along(to) {
                done = to;
            }
        }
        for cut in &cuts {
            let Some(door) = cut.door else { continue };
            for (key, value) in self.rest_of_floors(wall, door.0 as usize)? {
                pieces.push(splice::with_field(
                    &with_ends(old, cut.ends)?,
                    key,
                    &value.to_string(),
                )?);
            }
        }
        let mut pieces = pieces.into_iter();
        self.walls.replace(wall, pieces.next().into_iter().collect());
        pieces.try_for_each(|piece| self.append(&piece))
    }

    /// A wall may be on more floors than the door that is cut into it. On those other floors,
    /// copies of the wall must fill the cut. Returns, for each copy, the field that puts it on its
    /// floors.
    fn rest_of_floors(&self, wall: usize, door: usize) -> Result<Vec<(&'static str, Value)>> {
        let [mut rest, taken] =
            [wall, door].map(|index| self.floors.of_wall(&self.scene.walls.0[index]));
        rest.retain(|floor| !taken.contains(floor));
        let levels: Vec<_> = rest.iter().filter_map(|&floor| self.floors.level_id(floor)).collect();
        if !levels.is_empty() {
            return Ok(vec![("levels", json!(levels))]);
        }
        let [own, doors] = [wall, door].map(|index| self.scene.walls.0[index].heights.0);
        let (below, above): (Vec<_>, Vec<_>) =
            rest.iter().partition(|&floor| taken.first() > Some(floor));
        let ranges = [
            below.first().map(|_| (own.bottom, doors.bottom)),
            above.first().map(|&floor| (Some(self.floors.z(floor)), own.top)),
        ];
        let text = self.walls.get(wall)?;
        ranges
            .into_iter()
            .flatten()
            .map(|range| Ok(("flags", flags_with_heights(text, range)?)))
            .collect()
    }

    fn add(&mut self, Addition { ends, like, floors }: &Addition) -> Result<()> {
        let model = &self.scene.walls.0[like.0 as usize];
        let mut wall = with_ends(self.walls.get(like.0 as usize)?, *ends)?;
        for key in ["door", "ds", "dir"] {
            if splice::field(&wall, key)?.is_some_and(|value| value != "null") {
                wall = splice::with_field(&wall, key, "0")?;
            }
        }
        for key in ["doorSound", "animation"] {
            wall = splice::without_field(&wall, key)?;
        }
        if model.door().is_some() {
            wall = with_only_height_flags(&wall)?;
        }
        let Some(floors) = floors else { return self.append(&wall) };
        let levels: Vec<_> =
            floors.iter().filter_map(|&floor| self.floors.level_id(floor)).collect();
        if !levels.is_empty() {
            return self.append(&splice::with_field(&wall, "levels", &json!(levels).to_string())?);
        }
        // With Wall Height, each floor gets its own wall, which reaches up to the model's next
        // floor.
        let of_model = self.floors.of_wall(model);
        for &floor in floors {
            let above = of_model.iter().find(|&&other| other > floor);
            let top = above.map(|&above| self.floors.z(above)).or(model.heights.0.top);
            let flags = flags_with_heights(&wall, (Some(self.floors.z(floor)), top))?;
            self.append(&splice::with_field(&wall, "flags", &flags.to_string())?)?;
        }
        Ok(())
    }

    fn append(&mut self, wall: &str) -> Result<()> {
        let id = self.fresh_id();
        let mut wall = splice::with_field(wall, "_id", &json!(id).to_string())?;
        if let Some(scene) = &self.scene.id.0
            && (self.has_keys || splice::field(&wall, "_key")?.is_some())
        {
            wall = splice::with_field(
                &wall,
                "_key",
                &json!(format!("!scenes.walls!{scene}.{id}")).to_string(),
            )?;
        }
        self.walls.append(wall);
        Ok(())
    }

    fn fresh_id(&mut self) -> String {
        loop {
            let character = |_| {
                char::from(ID_CHARACTERS[self.random.next_u32() as usize % ID_CHARACTERS.len()])
            };
            let id: String = (0..ID_LENGTH).map(character).collect();
            if self.ids.insert(id.clone()) {
                return id;
            }
        }
    }
}

fn flags_of(wall: &str) -> Result<serde_json::Map<String, Value>> {
    let flags = splice::field(wall, "flags")?.and_then(|flags| serde_json::from_str(flags).ok());
    Ok(flags.unwrap_or_default())
}

/// A wall's `flags`, with the bottom and the top that the Wall Height module reads.
fn flags_with_heights(wall: &str, (bottom, top): (Option<f64>, Option<f64>)) -> Result<Value> {
    let mut flags = flags_of(wall)?;
    flags.insert("wall-height".into(), json!({"top": top, "bottom": bottom}));
    Ok(flags.into())
}

/// In a door's `flags`, add-ons keep its sounds, its locks and what it sets off. A wall that is
/// copied from the door must have none of that.
fn with_only_height_flags(door: &str) -> Result<String> {
    let mut flags = flags_of(door)?;
    let count = flags.len();
    flags.retain(|module, _| matches!(module.as_str(), "wall-height" | "wallHeight"));
    if flags.len() == count {
        return Ok(door.to_owned());
    }
    splice::with_field(door, "flags", &Value::from(flags).to_string())
}

fn with_ends(wall: &str, [a, b]: [Point; 2]) -> Result<String> {
    let mut numbers = Items::of(splice::known_field(wall, "c")?)?;
    for (index, value) in [a.x, a.y, b.x, b.y].into_iter().enumerate() {
        numbers.replace(index, vec![splice::number(numbers.get(index)?, value).into_owned()]);
    }
    splice::with_field(wall, "c", &numbers.finish())
}
