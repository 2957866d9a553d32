//! OpenStreetMap, by Simple Indoor Tagging: as XML, or as Overpass JSON.

mod elements;
mod overpass;
mod tags;
mod xml;

pub(super) use tags::part;

use super::gathered::Gathered;
use super::json::Document;
use super::load::Source;
use crate::error::Result;

/// `doors` are the keys and values that mark a door, beyond the usual tags.
pub(super) fn read_xml(source: &Source, doors: &[(String, String)]) -> Result<Gathered> {
    elements::read(xml::elements(source)?, doors)
}

pub(super) fn read_overpass(document: &Document, doors: &[(String, String)]) -> Result<Gathered> {
    elements::read(overpass::elements(document)?, doors)
}
