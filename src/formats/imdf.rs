//! IMDF, the Indoor Mapping Data Format: a folder with a GeoJSON file for each type of feature.

use std::collections::HashMap;

use serde_json::Value;

use super::folder::{Folder, joined, split};
use super::gathered::Gathered;
use super::geojson::features;
use super::json::{Document, Documents, Text};
use super::load::{Keep, Source};
use super::properties::Properties;
use crate::building::{Enclosure, Part, Purpose, Shaft, Shape, Way};
use crate::error::{Error, Result};
use crate::plan::LinkKind;
use crate::words::clipped;

/// The types of feature that are read.
const TYPES: [&str; 5] = ["level", "unit", "opening", "anchor", "occupant"];

const STAIRS: [&str; 4] = ["stairs", "steps", "escalator", "ramp"];
const SOLID: [&str; 4] = ["nonpublic", "opentobelow", "column", "structure"];

/// The file of a type in a venue's folder.
fn file_of(folder: &Folder, venue: &str, kind: &str) -> Option<String> {
    let paths = ["geojson", "json"].map(|ending| joined(venue, &format!("{kind}.{ending}")));
    paths.into_iter().find(|path| folder.has(path))
}

/// The folders that have a file of levels and one of units.
pub(super) fn venues(folder: &Folder) -> Vec<&str> {
    let files = folder
        .under("")
        .map(split)
        .filter(|(_, name)| matches!(*name, "unit.geojson" | "unit.json"));
    let mut venues: Vec<_> = files
        .map(|(venue, _)| venue)
        .filter(|venue| file_of(folder, venue, "level").is_some())
        .collect();
    venues.dedup();
    venues
}

pub(super) fn files(folder: &Folder, venue: &str) -> impl Iterator<Item = (&'static str, String)> {
    TYPES.into_iter().filter_map(move |kind| Some((kind, file_of(folder, venue, kind)?)))
}

struct File {
    kind: &'static str,
    name: String,
    documents: Vec<Document>,
}

pub(super) struct Venue(Vec<File>);

type Opened = (Option<Value>, Vec<Shape>, Properties);

impl Venue {
    pub(super) fn load(folder: &Folder, venue: &str) -> Result<Self> {
        let file = |(kind, path): (&'static str, String)| {
            let load =
                || Documents::of(&Source::load(folder.open(&path)?, Keep::AllButPictures)?.into());
            let documents = load().map_err(|error| error.in_file(&path))?.whole;
            Ok(File { kind, name: split(&path).1.to_owned(), documents })
        };
        files(folder, venue).map(file).collect::<Result<_>>().map(Self)
    }

    /// Gives each feature of a type to `take`, and its faults their file and their place.
    fn each(&self, kind: &str, mut take: impl FnMut(Opened) -> Result<(), String>) -> Result<()> {
        let Some(File { name, documents, .. }) = self.0.iter().find(|file| file.kind == kind)
        else {
            return Ok(());
        };
        let mut read = |document: &Document| {
            features(document)?.into_iter().enumerate().try_for_each(|(index, feature)| {
                take(feature.open(document)?)
                    .map_err(|cause| Error::malformed(format!("features[{index}]: {cause}")))
            })
        };
        documents
            .iter()
            .try_for_each(|document| read(document).map_err(|error| error.in_file(name)))
    }

    pub(super) fn read(&self) -> Result<Gathered> {
        let (mut gathered, mut ordinals) = (Gathered::default(), HashMap::new());
        self.each("level", |(id, _, level)| {
            let ordinal = level.text("ordinal").ok_or("a level needs its `ordinal`")?;
            gathered.building.floors.push(ordinal.clone());
            ordinals.insert(text_of(id), ordinal);
            Ok(())
        })?;
        let mut occupants = self.occupants()?;
        for kind in ["unit", "opening"] {
            self.each(kind, |(id, shapes, properties)| {
                let level = properties.text("level_id").unwrap_or_default();
                let ordinal = ordinals
                    .get(&level)
                    .ok_or_else(|| format!("no level has the id `{}`", clipped(&level, 40)))?;
                let mut names = names(&properties);
                names.extend(occupants.remove(&text_of(id.clone())).unwrap_or_default());
                let category = properties.text("category").unwrap_or_default();
                let purpose = if kind == "unit" {
                    unit(&category)
                } else {
                    Purpose::Way(Way {
                        is_entrance: category == "pedestrian.principal",
                        ..Way::DOOR
                    })
                };
                let part = Part {
                    purpose,
                    shapes,
                    names,
                    level: Some(ordinal.as_str().into()),
                    ..Part::default()
                };
                gathered.seen.add(&properties);
                gathered.building.parts.push(properties.finish(part, id));
                Ok(())
            })?;
        }
        Ok(gathered)
    }

    /// The names of the occupants of each unit.
    fn occupants(&self) -> Result<HashMap<String, Vec<String>>> {
        let (mut units, mut found) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        self.each("anchor", |(id, _, anchor)| {
            units.extend(anchor.text("unit_id").map(|unit| (text_of(id), unit)));
            Ok(())
        })?;
        self.each("occupant", |(_, _, occupant)| {
            if let Some(unit) = occupant.text("anchor_id").and_then(|anchor| units.get(&anchor)) {
                found.entry(unit.clone()).or_default().extend(names(&occupant));
            }
            Ok(())
        })?;
        Ok(found)
    }
}

fn text_of(id: Option<Value>) -> String {
    id.and_then(|id| Text::from(id).0).unwrap_or_default()
}

/// In every language, English first.
fn names(properties: &Properties) -> Vec<String> {
    let mut names = Vec::new();
    for name in ["name", "alt_name"].into_iter().filter_map(|key| properties.get(key)) {
        match name {
            Value::Object(by_language) => {
                let mut all: Vec<_> = by_language.iter().collect();
                all.sort_by_key(|(language, _)| !language.starts_with("en"));
                names.extend(all.into_iter().map(|(_, name)| name.clone()));
            }
            plain => names.push(plain.clone()),
        }
    }
    names.into_iter().filter_map(|name| Text::from(name).0).collect()
}

fn unit(category: &str) -> Purpose {
    let stairs = STAIRS
        .into_iter()
        .find(|&family| family == category)
        .map(|family| Shaft { kind: LinkKind::Stairs, family });
    let enclosure =
        if SOLID.contains(&category) { Enclosure::SolidIfShut } else { Enclosure::Walled };
    Purpose::Room(enclosure, stairs.or((category == "elevator").then_some(Shaft::LIFT)))
}
