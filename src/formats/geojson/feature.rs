//! The features of a document.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::geometry::Geometry;
use crate::base::error::Result;
use crate::formats::building::Shape;
use crate::formats::json::{Document, List};
use crate::formats::properties::Properties;

#[derive(Deserialize)]
struct Collection<'a> {
    #[serde(borrow)]
    features: List<Feature<'a>>,
}

/// A feature. Its properties stay as text until they are needed, since they take far more memory
/// once they are parsed.
#[derive(Deserialize)]
#[serde(expecting = "a feature")]
pub(in crate::formats) struct Feature<'a> {
    #[serde(deserialize_with = "Option::deserialize")]
    geometry: Option<Geometry>,
    #[serde(borrow)]
    properties: Option<&'a RawValue>,
    #[serde(borrow)]
    id: Option<&'a RawValue>,
}

impl<'a> Feature<'a> {
    /// The text of its properties, unless it has an id of its own.
    pub(super) fn anonymous_properties(&self) -> Option<&'a str> {
        self.id.is_none().then(|| self.properties.map_or("null", RawValue::get))
    }

    pub(super) fn into_shapes(self) -> Vec<Shape> {
        self.geometry.map_or_else(Vec::new, |geometry| geometry.0)
    }

    /// The feature's id, shapes and properties.
    pub(in crate::formats) fn parse(
        self,
        document: &Document,
    ) -> Result<(Option<Value>, Vec<Shape>, Properties)> {
        let id = self.id.map(|id| document.parse_part(id.get())).transpose()?;
        let properties = self.properties.map(|text| document.parse_part(text.get())).transpose()?;
        Ok((id, self.into_shapes(), properties.unwrap_or_default()))
    }
}

pub(in crate::formats) fn features(document: &Document) -> Result<Vec<Feature<'_>>> {
    Ok(match document.head.kind() {
        Some("FeatureCollection") => document.parse::<Collection<'_>>()?.features.0,
        Some("Feature") => vec![document.parse()?],
        _ => vec![Feature { geometry: Some(document.parse()?), properties: None, id: None }],
    })
}
