//! The things of a scene that a link can start or end at.

use serde::Deserialize;
use serde_json::Value;

use crate::base::words::clipped;
use crate::formats::foundry::floors::Floors;
use crate::formats::foundry::heights::Heights;
use crate::formats::foundry::placeable::{Placeable, number};
use crate::formats::foundry::region::Region;
use crate::formats::foundry::scene::Scene;
use crate::formats::json::{Document, List, Text, one_or_many};
use crate::geometry::Point;
use crate::plan::FloorId;

/// One map of the input.
pub(in crate::formats::foundry) struct Member<'a> {
    pub(in crate::formats::foundry) id: Option<&'a str>,
    pub(in crate::formats::foundry) name: Option<&'a str>,
    /// The path of its file or pack.
    pub(in crate::formats::foundry) path: &'a str,
    /// The id of the Adventure that holds it.
    pub(in crate::formats::foundry) holder: Option<&'a str>,
    /// `None` if the map is no scene, or is damaged.
    pub(in crate::formats::foundry) pads: Option<Pads<'a>>,
}

impl<'a> Member<'a> {
    /// Its id, or else the one that it had before it was exported.
    pub(super) fn known_id(&self) -> Option<&'a str> {
        self.id.or_else(|| self.pads?.scene.exported_id())
    }
}

/// The parts of a scene that hold its pads.
#[derive(Clone, Copy)]
pub(in crate::formats::foundry) struct Pads<'a> {
    pub(in crate::formats::foundry) scene: &'a Scene,
    pub(in crate::formats::foundry) floors: &'a Floors,
    pub(in crate::formats::foundry) tagged: &'a Tagged,
}

/// The things that matter only as the destinations of teleports by tag.
#[derive(Default)]
pub(in crate::formats::foundry) struct Tagged {
    tokens: Vec<Placeable>,
    markers: Vec<Placeable>,
}

#[derive(Default, Deserialize)]
struct TaggedLists {
    tokens: List<Value>,
    lights: List<Value>,
    sounds: List<Value>,
    templates: List<Value>,
}

impl Tagged {
    /// A fault in one of these things is no reason to refuse the scene, so it only leaves that out.
    pub(in crate::formats::foundry) fn of(scene: &Document) -> Self {
        if !scene.mentions("\"tagger\"") {
            return Self::default();
        }
        let TaggedLists { tokens, lights, sounds, templates } = scene.parse().unwrap_or_default();
        let with_tags = |lists: &[List<Value>]| {
            let items = lists.iter().flat_map(|list| &list.0);
            let tagged = items.filter(|item| item["flags"]["tagger"].is_object());
            tagged.filter_map(without_shape).collect()
        };
        Self { tokens: with_tags(&[tokens]), markers: with_tags(&[lights, sounds, templates]) }
    }
}

/// Since version 13 a token has a `shape` too, which is a number, and would not parse as a
/// drawing's.
fn without_shape(item: &Value) -> Option<Placeable> {
    let mut fields = item.as_object()?.clone();
    fields.remove("shape");
    serde_json::from_value(Value::Object(fields)).ok()
}

#[derive(Clone, Copy)]
pub(super) enum Pad<'a> {
    Region(&'a Region),
    Drawing(&'a Placeable),
    Tile(&'a Placeable),
    Token(&'a Placeable),
    /// A note, a light, a sound or a template.
    Marker(&'a Placeable),
    /// An entry of the Stairways module.
    Stairway(&'a Value),
    Point(Point),
}

impl<'a> Pads<'a> {
    pub(super) fn all(self) -> Vec<Pad<'a>> {
        let Self { scene, tagged, .. } = self;
        let mut pads: Vec<_> = scene.regions.0.iter().map(Pad::Region).collect();
        pads.extend(scene.drawings.0.iter().map(Pad::Drawing));
        pads.extend(scene.tiles.0.iter().map(Pad::Tile));
        pads.extend(tagged.tokens.iter().map(Pad::Token));
        pads.extend(scene.notes.0.iter().chain(&tagged.markers).map(Pad::Marker));
        let stairways = &scene.flags["stairways"];
        let stairways = stairways.as_array().or(stairways["data"].as_array());
        pads.extend(stairways.into_iter().flatten().map(Pad::Stairway));
        pads
    }
}

impl<'a> Pad<'a> {
    fn placeable(self) -> Option<&'a Placeable> {
        match self {
            Self::Drawing(thing) | Self::Tile(thing) | Self::Token(thing) | Self::Marker(thing) => {
                Some(thing)
            }
            _ => None,
        }
    }

    /// The id that a UUID can refer to it by.
    pub(super) fn id(self) -> Option<&'a str> {
        match self {
            Self::Region(region) => region.id.0.as_deref(),
            _ => self.placeable()?.id.0.as_deref(),
        }
    }

    pub(super) fn flags(self) -> &'a Value {
        match self {
            Self::Region(region) => &region.flags,
            Self::Stairway(entry) => &entry["flags"],
            _ => self.placeable().map_or(&Value::Null, |thing| &thing.flags),
        }
    }

    /// The tags of the Tagger module, which are a list, or a text with commas.
    pub(super) fn tags(self) -> Vec<&'a str> {
        let items = one_or_many(&self.flags()["tagger"]["tags"]);
        items.iter().filter_map(Value::as_str).flat_map(split_tags).collect()
    }

    /// What a link that starts here is called.
    pub(super) fn name(self) -> Option<String> {
        let text = |value: &Value| Text::from(value.clone()).0;
        match self {
            Self::Region(region) => region.name.0.clone(),
            Self::Drawing(drawing) => {
                text(&drawing.flags["multilevel-tokens"]["teleportId"]).or_else(|| drawing.text())
            }
            Self::Tile(tile) => text(&tile.flags["monks-active-tiles"]["name"]),
            Self::Stairway(entry) => text(&entry["label"]).or_else(|| text(&entry["name"])),
            _ => None,
        }
    }

    /// Such as `region "Cellar stairs" (Xy12)` or `tile Ab34`.
    pub(super) fn description(self) -> String {
        let (noun, name) = match self {
            Self::Region(_) => ("region", self.name()),
            Self::Drawing(_) => ("drawing", self.name()),
            Self::Tile(_) => ("tile", self.name()),
            Self::Token(_) => ("token", None),
            Self::Marker(_) => ("marker", None),
            Self::Stairway(entry) => ("stairway", Text::from(entry["name"].clone()).0),
            Self::Point(point) => return format!("point {point}"),
        };
        match (name.map(|name| clipped(&name, 40)), self.id().map(|id| clipped(id, 40))) {
            (Some(name), Some(id)) => format!("{noun} \"{name}\" ({id})"),
            (Some(name), None) => format!("{noun} \"{name}\""),
            (None, Some(id)) => format!("{noun} {id}"),
            (None, None) => noun.to_owned(),
        }
    }

    /// The pad's point, if it has no shape of its own.
    pub(super) fn point(self, cell: f64) -> Option<Point> {
        match self {
            Self::Region(_) => None,
            // A token's size is in cells.
            Self::Token(token) => (token.origin()? + token.size() * (cell / 2.0)).checked().ok(),
            Self::Stairway(entry) => Some(Point::new(number(&entry["x"])?, number(&entry["y"])?)),
            Self::Point(point) => Some(point),
            _ => self.placeable()?.bounds()?.centre().checked().ok(),
        }
    }

    pub(super) fn floors(self, floors: &Floors) -> Vec<FloorId> {
        match (self, self.placeable()) {
            (Self::Region(region), _) => floors.of_shape(&region.levels.0, region.heights()),
            (_, Some(thing)) => floors.of_shape(&thing.levels.0, thing.heights()),
            _ => floors.of_shape(&[], Heights::of_levels_flags(self.flags())),
        }
    }
}

pub(super) fn split_tags(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|tag| !tag.is_empty())
}
