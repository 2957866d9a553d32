//! What a building's file says beyond its walls and doors: the outlines of rooms, and their ids and
//! properties.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{FloorId, LinkKind, Place, RecordId};
use crate::geometry::{Point, Polygon};

/// The feature of a file that a room or a door came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Feature {
    /// Text or a number, as the file has it.
    pub(crate) id: Option<Value>,
    /// An object of JSON, or nothing. As text it takes far less memory.
    pub(crate) properties: Box<str>,
}

impl Feature {
    pub(crate) fn properties(&self) -> Map<String, Value> {
        serde_json::from_str(&self.properties).unwrap_or_default()
    }

    pub(crate) fn id_text(&self) -> Option<String> {
        self.id.as_ref().map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned))
    }
}

/// The outline of a room as its file draws it: one polygon of a feature, on one floor.
#[derive(Debug, PartialEq)]
pub(crate) struct Space {
    pub(crate) floor: FloorId,
    /// The polygon in units of length (metres, for a plan in degrees). Each corner is a point of
    /// the plan multiplied by `Units::scale`.
    pub(crate) outline: Polygon,
    /// A point inside this space and inside no smaller one, in the plan's coordinates.
    pub(crate) at: Point,
    pub(crate) record: RecordId,
}

/// Two places that count as one room, though the mesh may not join them. Examples are two floors of
/// one stairwell, and the ground before an entrance and the outside.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SameRoom {
    pub(crate) ends: [Place; 2],
    /// The kind of link that a route shows between the two places. With `None`, it shows no link.
    pub(crate) kind: Option<LinkKind>,
    /// The real length of those stairs, if the file gives that.
    pub(crate) length: Option<f64>,
    /// If true, the two places are joined only if the mesh puts `ends[0]` on open ground.
    pub(crate) needs_open_ground: bool,
}

/// A door or an open boundary that lies on no wall, and so joins nothing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stray {
    pub(crate) record: RecordId,
    pub(crate) floor: FloorId,
    pub(crate) at: Point,
}

/// An element of a model that is left out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Omission {
    pub(crate) record: RecordId,
    pub(crate) subject: Subject,
    pub(crate) name: Option<String>,
    /// It follows the element in a sentence, as `has no body` does.
    pub(crate) cause: String,
    pub(crate) floor: FloorId,
    pub(crate) at: Point,
}

/// What an [`Omission`] is of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    /// The words follow a count of such spaces, as `with no body` does.
    Space(String),
    Door,
    Stair,
}

/// Another way to read a door's shape, which fits the walls nearly as well as the one taken.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rival {
    pub(crate) record: RecordId,
    pub(crate) floor: FloorId,
    pub(crate) at: Point,
    /// A point on each side of the door as it was read, and as the rival reads it.
    pub(crate) sides: [[Point; 2]; 2],
}

/// What the reader of a building found out, for the notes on its rooms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Survey {
    /// How many links join stairs or lifts only because they overlap.
    pub(crate) inferred_links: usize,
    /// Outlines that are within this of each other touch.
    pub(crate) touch: f64,
    /// The width of the median door.
    pub(crate) door: f64,
}

/// What the plan of a building has beyond its segments.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct BuildingFacts {
    /// Sorted by floor.
    pub(crate) spaces: Vec<Space>,
    /// The features that the spaces and the doors came from, sorted by record.
    pub(crate) features: Vec<(RecordId, Arc<Feature>)>,
    pub(crate) same_rooms: Vec<SameRoom>,
    pub(crate) strays: Vec<Stray>,
    pub(crate) omissions: Vec<Omission>,
    /// Sorted by floor.
    pub(crate) rivals: Vec<Rival>,
    /// A place in each piece of open ground that a fence keeps to one building.
    pub(crate) yards: Vec<Place>,
    /// `None` unless the plan was read as a building.
    pub(crate) survey: Option<Survey>,
}

impl BuildingFacts {
    pub(crate) fn feature(&self, record: RecordId) -> Option<&Feature> {
        let index = self.features.binary_search_by_key(&record, |each| each.0);
        Some(&self.features[index.ok()?].1)
    }
}
