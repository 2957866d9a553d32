//! The keys that tell a JSON document's format and name.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::Text;
use crate::formats::Format;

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

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a JSON object")]
pub(crate) struct Head<'a> {
    #[serde(borrow)]
    name: Option<&'a RawValue>,
    title: Option<&'a RawValue>,
    #[serde(rename = "type")]
    kind: Option<&'a RawValue>,
    #[serde(rename = "_id")]
    id: Option<&'a RawValue>,
    #[serde(rename = "$$deleted")]
    deleted: Present,
    walls: Present,
    grid: Present,
    padding: Present,
    line_of_sight: Present,
    portals: Present,
    resolution: Present,
    format: Present,
    rects: Present,
}

fn text(value: Option<&RawValue>) -> Option<String> {
    serde_json::from_str::<Text>(value?.get()).ok()?.0
}

impl Head<'_> {
    pub(crate) fn has_keys_of(&self, format: Format) -> bool {
        match format {
            Format::GeoJson => self.kind().is_some_and(|kind| GEOJSON_TYPES.contains(&&*kind)),
            Format::Uvtt => {
                self.line_of_sight.0 || self.portals.0 || (self.resolution.0 && self.format.0)
            }
            Format::Watabou => self.rects.0,
            Format::Foundry => self.walls.0 || (self.grid.0 && self.padding.0),
            Format::Text | Format::Judge => false,
        }
    }

    pub(crate) fn kind(&self) -> Option<String> {
        text(self.kind)
    }

    pub(crate) fn is_feature(&self) -> bool {
        self.kind().as_deref() == Some("Feature")
    }

    pub(crate) fn name(&self) -> Option<String> {
        text(self.name).or_else(|| text(self.title))
    }

    pub(crate) fn id(&self) -> Option<String> {
        text(self.id)
    }

    pub(crate) fn is_deleted(&self) -> bool {
        self.deleted.0
    }
}
