//! GeoJSON: its features, as the parts of a building.

mod feature;
mod geometry;
mod plain;
mod words;

pub(super) use feature::features;

use super::building::Purpose;
use super::entry::Parsed;
use super::json::{self, Document};
use super::json_map::JsonReader;
use super::options::ReadOptions;
use super::osm;
use super::parsed_building::ParsedBuilding;
use crate::base::error::{Error, Result};

pub(super) static READER: JsonReader = JsonReader { maps, parse, editor: None };

fn parse(documents: &[Document], options: &ReadOptions) -> Result<Parsed> {
    let mut parsed = ParsedBuilding::new(options.spelling);
    parsed.building.crs = documents[0].head.crs();
    add(documents, None, &mut parsed, &options.doors)?;
    if options.format.is_none() && is_one_file_of_a_venue(&documents[0], &parsed) {
        return Err(Error::malformed(
            "this is one file of an IMDF venue; give its folder or its zip, or set the input format to GeoJSON to read it alone",
        ));
    }
    Ok(parsed.into())
}

/// Whether a document has IMDF's keys, and is no whole plan: it lacks doors, or has nothing else.
fn is_one_file_of_a_venue(document: &Document, parsed: &ParsedBuilding) -> bool {
    let parts = &parsed.building.parts;
    let passages = parts.iter().filter(|part| matches!(part.purpose, Purpose::Passage(_))).count();
    (passages == 0 || passages == parts.len())
        && ["\"feature_type\"", "\"level_id\""].iter().all(|key| document.mentions(key))
}

/// Features that come one after another, with no collection around them, are one map.
fn maps(documents: Vec<Document>) -> Vec<Vec<Document>> {
    if !documents.is_empty() && documents.iter().all(|document| document.head.is_feature()) {
        return vec![documents];
    }
    json::one_by_one(documents)
}

/// Adds a part to the building for each feature in `documents`. `layer` serves for a collection
/// that has no name, and `doors` lists the keys and values that the user says mark a door.
pub(super) fn add(
    documents: &[Document],
    layer: Option<&str>,
    parsed: &mut ParsedBuilding,
    doors: &[(String, String)],
) -> Result<()> {
    let ParsedBuilding { building, seen, unused, skipped, .. } = parsed;
    let is_osm = is_osm(documents)?;
    building.is_osm |= is_osm;
    for document in documents {
        let layer = document.head.name().filter(|_| !document.head.is_feature()).or(layer);
        if is_osm {
            for feature in features(document)? {
                let (id, shapes, properties) = feature.parse(document)?;
                seen.add(&properties);
                let tags = properties.or_tags();
                let is_polygon = shapes.iter().any(|shape| shape.rings().is_some());
                let part = osm::part(shapes, &tags, properties.has_any(doors), unused);
                if is_polygon && part.shapes.is_empty() {
                    skipped.add(&tags);
                }
                building.parts.push(properties.attach_to(part, id));
            }
            continue;
        }
        let batches = plain::parts(document, layer, doors)?;
        building.parts.reserve(batches.iter().map(|batch| batch.parts.len()).sum());
        for batch in batches {
            building.parts.extend(batch.parts);
            seen.merge(batch.seen);
        }
    }
    Ok(())
}

/// Whether some feature has OpenStreetMap's key `indoor`.
fn is_osm(documents: &[Document]) -> Result<bool> {
    for document in documents.iter().filter(|document| document.mentions("\"indoor\"")) {
        for feature in features(document)? {
            let (_, _, properties) = feature.parse(document)?;
            if properties.or_tags().0.get("indoor").is_some_and(serde_json::Value::is_string) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
