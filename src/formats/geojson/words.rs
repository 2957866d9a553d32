//! What a feature is, by the words that people give it.

use crate::formats::building::{Enclosure, Entrance, Part, Passage, Purpose, Shaft, Shape};
use crate::formats::properties::Properties;
use crate::plan::DoorKind;

/// The properties that say what a feature is, the surest first.
const KEYS: [&str; 6] = ["kind", "type", "category", "class", "layer", "feature_type"];

const FLOOR_KEYS: [&str; 4] = ["level", "floor", "storey", "level_id"];

/// The part of a building that a feature is. `layer` is the name of the feature's collection, and
/// `is_door` says that the user's options mark the feature as a door.
pub(super) fn part(
    shapes: Vec<Shape>,
    properties: &Properties,
    layer: Option<&str>,
    is_door: bool,
) -> Part {
    let names = Vec::from_iter(properties.text("name"));
    let words = KEYS.into_iter().filter_map(|key| properties.get(key)?.as_str());
    let width = properties.width();
    let purpose = match words.chain(layer).find_map(meaning) {
        Some(Purpose::Passage(passage)) if passage.door.is_some() || !is_door => {
            Purpose::Passage(Passage { width, ..passage })
        }
        _ if is_door => Purpose::Passage(Passage { width, ..Passage::DOOR }),
        Some(purpose) => purpose,
        None if !names.is_empty()
            && shapes.iter().any(|shape| matches!(shape, Shape::Polygon(_))) =>
        {
            Purpose::Room(Enclosure::Guessed, None)
        }
        None => Purpose::Unknown,
    };
    let level = FLOOR_KEYS.into_iter().find_map(|key| properties.level(key));
    Part { purpose, shapes, names, level, ..Part::default() }
}

/// What a property's value says that a feature is. The whole value must match, but it may be in any
/// letter case, and plural.
fn meaning(value: &str) -> Option<Purpose> {
    let value = value.trim().to_lowercase();
    let word = value.strip_suffix('s').unwrap_or(&value);
    let shaft = |shaft| Some(Purpose::Room(Enclosure::OpenIfShut, Some(shaft)));
    match word {
        "wall" => Some(Purpose::Wall),
        "open" | "passage" => Some(Purpose::Passage(Passage::OPEN)),
        "room" | "space" | "unit" | "corridor" => Some(Purpose::Room(Enclosure::Walled, None)),
        "outline" | "footprint" | "building_outline" | "building outline" | "floor_outline"
        | "floor outline" => Some(Purpose::Footprint),
        "stair" | "escalator" => shaft(Shaft::STAIRS),
        "lift" | "elevator" => shaft(Shaft::LIFT),
        _ => door(word).map(Purpose::Passage),
    }
}

/// Parses a word for a door (`gate`), a kind of door (`secret`), or both (`secret door`).
fn door(words: &str) -> Option<Passage> {
    let mut kinds = DoorKind::ALL.iter().filter(|&&kind| kind != DoorKind::Plain);
    let marked = kinds.find_map(|&kind| Some((kind, words.strip_prefix(kind.name())?)));
    let (kind, noun) = marked.unwrap_or((DoorKind::Plain, words));
    let noun = noun.trim_start_matches([' ', '_', '-']);
    let is_door = matches!(noun, "door" | "entrance" | "gate" | "opening")
        || (marked.is_some() && noun.is_empty());
    let entrance = if noun == "entrance" { Entrance::BothWays } else { Entrance::No };
    is_door.then_some(Passage { door: Some(kind), entrance, width: None, thickness: None })
}
