//! GeoJSON as every report writes it.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::json;
use crate::geometry::Point;
use crate::rooms::Rooms;

#[derive(Serialize)]
#[serde(tag = "type")]
struct FeatureCollection<'a, P> {
    #[serde(skip_serializing_if = "Option::is_none")]
    crs: Option<&'a Value>,
    features: Vec<Feature<P>>,
}

#[derive(Serialize)]
#[serde(tag = "type")]
pub(super) struct Feature<P> {
    pub(super) properties: P,
    pub(super) geometry: Option<Geometry>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
pub(super) enum Geometry {
    Point(Point),
    Polygon(Vec<Vec<Point>>),
}

/// Writes a `FeatureCollection`, with the plan's coordinate reference system if it has one.
pub(super) fn write<P: Serialize>(
    output: &mut dyn Write,
    rooms: &Rooms,
    features: impl Iterator<Item = Feature<P>>,
) -> io::Result<()> {
    json::write(
        output,
        &FeatureCollection { crs: rooms.plan().units.crs.as_ref(), features: features.collect() },
    )
}
