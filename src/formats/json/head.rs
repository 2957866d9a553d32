//! The keys that tell a JSON document's format and name.

use std::ops::Range;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::lenient::Text;
use crate::formats::format::Format;

const GEOJSON_TYPES: [&str; 9] = [
    "FeatureCollection",
    "Feature",
    "GeometryCollection",
    "Point",
    "MultiPoint",
    "LineString",
    "MultiLineString",
    "Polygon",
    "MultiPolygon",
];

/// Whether a key is there, even with the value `null`.
#[derive(Clone, Copy, Default)]
struct Present(bool);

impl<'de> Deserialize<'de> for Present {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer).map(|_| Self(true))
    }
}

/// Whether a key is absent, holds a list, or holds something else.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ValueType {
    #[default]
    Absent,
    /// Where the list's text is in memory: somewhere within the text of its document.
    List {
        address: usize,
        length: usize,
    },
    Other,
}

impl<'de> Deserialize<'de> for ValueType {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?.get();
        let list = Self::List { address: text.as_ptr().addr(), length: text.len() };
        Ok(if text.starts_with('[') { list } else { Self::Other })
    }
}

impl ValueType {
    fn is_list(self) -> bool {
        matches!(self, Self::List { .. })
    }
}

/// The few top-level keys that are read from every document, before its format is known.
#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "a JSON object")]
pub(crate) struct Head {
    name: Text,
    title: Text,
    #[serde(rename = "type")]
    kind: Text,
    #[serde(rename = "_id")]
    id: Text,
    crs: Option<Box<Value>>,
    #[serde(rename = "$$deleted")]
    deleted: Present,
    walls: ValueType,
    grid: Present,
    padding: Present,
    line_of_sight: Present,
    portals: Present,
    resolution: Present,
    format: Present,
    rects: Present,
    elements: ValueType,
    features: Present,
}

impl Head {
    pub(crate) fn has_keys_of(&self, format: Format) -> bool {
        match format {
            Format::GeoJson => self.kind().is_some_and(|kind| GEOJSON_TYPES.contains(&kind)),
            Format::Uvtt => {
                self.line_of_sight.0 || self.portals.0 || (self.resolution.0 && self.format.0)
            }
            Format::Watabou => self.rects.0,
            Format::Foundry => self.walls != ValueType::Absent || (self.grid.0 && self.padding.0),
            Format::Osm => self.elements.is_list() && self.walls == ValueType::Absent,
            _ => false,
        }
    }

    /// A stricter test than `has_keys_of`, for a document among the others of a module. There the
    /// key `walls` is not enough, since a file of translations may have it too.
    pub(crate) fn is_scene(&self) -> bool {
        self.walls.is_list() || (self.grid.0 && self.padding.0)
    }

    /// Where the list of `walls` is in `text`, which this head was parsed from.
    pub(super) fn span_of_walls(&self, text: &str) -> Option<Range<usize>> {
        let ValueType::List { address, length } = self.walls else { return None };
        let start = address.checked_sub(text.as_ptr().addr())?;
        Some(start..start + length).filter(|span| span.end <= text.len())
    }

    pub(crate) fn kind(&self) -> Option<&str> {
        self.kind.0.as_deref()
    }

    /// Whether it is a collection of features, and could be nothing else.
    pub(super) fn is_plain_collection(&self) -> bool {
        self.kind() == Some("FeatureCollection")
            && self.features.0
            && self.walls == ValueType::Absent
    }

    pub(crate) fn is_feature(&self) -> bool {
        self.kind() == Some("Feature")
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.name.0.as_deref().or(self.title.0.as_deref())
    }

    pub(crate) fn id(&self) -> Option<&str> {
        self.id.0.as_deref()
    }

    pub(crate) fn crs(&self) -> Option<Value> {
        self.crs.as_deref().cloned()
    }

    pub(crate) fn is_deleted(&self) -> bool {
        self.deleted.0
    }
}
