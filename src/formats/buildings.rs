//! What the formats of buildings share: their options, their layers, and the way to a plan.

use serde_json::Value;

use super::gathered::Gathered;
use super::json::Document;
use super::load::Source;
use super::reading::Reading;
use super::{geojson, imdf, osm};
use crate::error::{Error, Result};

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    /// The keys and values that mark a door.
    pub(super) doors: Vec<(String, String)>,
    pub(super) layers: Vec<Layer>,
    pub(super) opens_touching: bool,
}

impl Options {
    pub(super) fn are_given(&self) -> bool {
        !self.doors.is_empty() || !self.layers.is_empty() || self.opens_touching
    }
}

/// GeoJSON that is added to a building.
#[derive(Clone)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) documents: Vec<Document>,
}

impl std::fmt::Debug for Layer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.name.fmt(f)
    }
}

pub(super) fn read_geojson(documents: &[Document], options: &Options) -> Result<Reading> {
    let mut gathered = Gathered::default();
    gathered.building.crs = documents[0].head.crs();
    geojson::add(documents, &mut gathered, &options.doors)?;
    finish(gathered, options)
}

pub(super) fn read_overpass(documents: &[Document], options: &Options) -> Result<Reading> {
    finish(osm::read_overpass(&documents[0], &options.doors)?, options)
}

pub(super) fn read_osm_xml(source: &Source, options: &Options) -> Result<Reading> {
    finish(osm::read_xml(source, &options.doors)?, options)
}

pub(super) fn read_venue(venue: &imdf::Venue, options: &Options) -> Result<Reading> {
    finish(venue.read()?, options)
}

/// Adds the layers, and makes the plan.
fn finish(mut gathered: Gathered, options: &Options) -> Result<Reading> {
    for Layer { name, documents } in &options.layers {
        let (first, crs) = (gathered.building.parts.len(), documents[0].head.crs());
        if gathered
            .building
            .crs
            .as_ref()
            .zip(crs)
            .is_some_and(|(own, crs)| code_of(own) != code_of(&crs))
        {
            return Err(Error::malformed(
                "its `crs` is not the plan's; `ogr2ogr -t_srs` converts it",
            )
            .in_file(name));
        }
        geojson::add(documents, &mut gathered, &options.doors)
            .map_err(|error| error.in_file(name))?;
        for (index, part) in gathered.building.parts[first..].iter_mut().enumerate() {
            let place = || Value::String(format!("{name}: features[{index}]"));
            part.feature.get_or_insert_default().id.get_or_insert_with(place);
        }
    }
    gathered.building.opens_touching = options.opens_touching;
    gathered.into_reading()
}

/// `EPSG:32633` and `urn:ogc:def:crs:EPSG::32633` name the same system.
fn code_of(crs: &serde_json::Value) -> Option<&str> {
    let code = crs["properties"]["name"].as_str()?.rsplit(':').next()?;
    Some(if code == "CRS84" { "4326" } else { code })
}
