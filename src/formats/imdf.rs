//! IMDF, the Indoor Mapping Data Format: a folder with a GeoJSON file for each type of feature.

use std::collections::HashMap;

use serde_json::Value;

use super::entry::{Contents, Entry, Excerpt, Parsed, Unparsed};
use super::folder::{Folder, joined, split};
use super::format::Format;
use super::geojson::features;
use super::json::{Document, Documents, Text, one_or_many};
use super::options::ReadOptions;
use super::parsed_building::ParsedBuilding;
use super::properties::Properties;
use super::source::{Keep, Source};
use crate::base::error::{Error, Result};
use crate::base::sort::CompactSort;
use crate::base::words::clipped;
use crate::formats::building::{
    Enclosure, Entrance, Part, Passage, Purpose, Relation, Shaft, Shape,
};
use crate::plan::LinkKind;

/// The types of feature that are read.
const TYPES: [&str; 6] = ["level", "unit", "opening", "anchor", "occupant", "relationship"];

const STAIRS: [&str; 4] = ["stairs", "steps", "escalator", "ramp"];
const SOLID: [&str; 9] = [
    "nonpublic",
    "opentobelow",
    "column",
    "structure",
    "glass",
    "brick",
    "concrete",
    "drywall",
    "wood",
];

/// The path of the file that holds one type of feature, in a venue's folder.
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

/// The files of a venue that are read, each as its type of feature and its path.
fn typed_files(folder: &Folder, venue: &str) -> impl Iterator<Item = (&'static str, String)> {
    TYPES.into_iter().filter_map(move |kind| Some((kind, file_of(folder, venue, kind)?)))
}

pub(super) fn files(folder: &Folder, venue: &str) -> Vec<String> {
    typed_files(folder, venue).map(|(_, path)| path).collect()
}

pub(super) fn find(folder: &Folder, venue: &str) -> Result<Contents> {
    let entry = Entry {
        name: Some(split(venue).1.to_owned()).filter(|name| !name.is_empty()),
        ..Entry::new(Format::Imdf, Venue::load(folder, venue)?)
    };
    Ok(Contents::from(entry).in_file(venue))
}

struct File {
    kind: &'static str,
    name: String,
    documents: Vec<Document>,
}

struct Venue(Vec<File>);

impl Unparsed for Venue {
    fn parse(&self, options: &ReadOptions) -> Result<Parsed> {
        self.read(options).map(Parsed::from)
    }

    fn excerpt(&self) -> Result<Excerpt> {
        let file = |file: &File| (file.name.clone(), Document::joined(&file.documents));
        Ok(Excerpt::Folder(self.0.iter().map(file).collect()))
    }
}

type FeatureParts = (Option<Value>, Vec<Shape>, Properties);

impl Venue {
    fn load(folder: &Folder, venue: &str) -> Result<Self> {
        let file = |(kind, path): (&'static str, String)| {
            let load = || {
                Documents::of(&Source::load(&mut folder.open(&path)?, Keep::AllButPictures)?.into())
            };
            let documents = load().map_err(|error| error.in_file(&path))?.whole;
            Ok(File { kind, name: split(&path).1.to_owned(), documents })
        };
        typed_files(folder, venue).map(file).collect::<Result<_>>().map(Self)
    }

    /// Calls `take` on each feature of one type. An error from `take` is labelled with the file and
    /// the feature's index.
    fn for_each_feature(
        &self,
        kind: &str,
        mut take: impl FnMut(FeatureParts) -> Result<(), String>,
    ) -> Result<()> {
        let Some(File { name, documents, .. }) = self.0.iter().find(|file| file.kind == kind)
        else {
            return Ok(());
        };
        let mut read = |document: &Document| {
            features(document)?.into_iter().enumerate().try_for_each(|(index, feature)| {
                take(feature.parse(document)?)
                    .map_err(|cause| Error::malformed(format!("features[{index}]: {cause}")))
            })
        };
        documents
            .iter()
            .try_for_each(|document| read(document).map_err(|error| error.in_file(name)))
    }

    fn read(&self, options: &ReadOptions) -> Result<ParsedBuilding> {
        let mut parsed = ParsedBuilding::new(options.spelling);
        let encoding =
            |file: &File| Some(file.documents.first()?.source.note.clone()?.in_file(&file.name));
        parsed.notes.extend(self.0.iter().filter_map(encoding));
        let mut ordinals = HashMap::new();
        self.for_each_feature("level", |(id, _, level)| {
            let ordinal = level.text("ordinal").ok_or("a level needs its `ordinal`")?;
            parsed.building.floors.push(ordinal.clone());
            ordinals.insert(text_of(id), ordinal);
            Ok(())
        })?;
        let mut occupants = self.occupants()?;
        // A venue that gives every door the type `open` means nothing by it.
        let mut mixes_types = false;
        self.for_each_feature("opening", |(_, _, opening)| {
            mixes_types |= !is_open(&opening);
            Ok(())
        })?;
        let mut parts_by_id = HashMap::new();
        for kind in ["unit", "opening"] {
            self.for_each_feature(kind, |(id, shapes, properties)| {
                let level = properties
                    .text("level_id")
                    .ok_or_else(|| format!("this {kind} has no `level_id`"))?;
                let ordinal = ordinals
                    .get(&level)
                    .ok_or_else(|| format!("no level has the id `{}`", clipped(&level, 40)))?;
                let mut names = names(&properties);
                names.extend(occupants.remove(&text_of(id.clone())).unwrap_or_default());
                let category = properties.text("category").unwrap_or_default();
                let purpose = if kind == "unit" {
                    unit(&category)
                } else {
                    let is_entrance = category == "pedestrian.principal";
                    Purpose::Passage(Passage {
                        entrance: if is_entrance { Entrance::BothWays } else { Entrance::No },
                        ..if mixes_types && is_open(&properties) {
                            Passage::OPEN
                        } else {
                            Passage::DOOR
                        }
                    })
                };
                let part = Part {
                    purpose,
                    shapes,
                    names,
                    level: Some(ordinal.as_str().into()),
                    ..Part::default()
                };
                parsed.seen.add(&properties);
                parts_by_id.insert(text_of(id.clone()), parsed.building.parts.len());
                parsed.building.parts.push(properties.attach_to(part, id));
                Ok(())
            })?;
        }
        self.for_each_feature("relationship", |(_, _, relationship)| {
            parsed.building.relations.extend(relation(&relationship, &parts_by_id));
            Ok(())
        })?;
        Ok(parsed)
    }

    /// The names of each unit's occupants, by the unit's id. An occupant refers to an anchor, and
    /// the anchor to a unit.
    fn occupants(&self) -> Result<HashMap<String, Vec<String>>> {
        let mut units = HashMap::new();
        let mut found = HashMap::<_, Vec<_>>::new();
        self.for_each_feature("anchor", |(id, _, anchor)| {
            if let Some(unit) = anchor.text("unit_id") {
                units.insert(text_of(id), unit);
            }
            Ok(())
        })?;
        self.for_each_feature("occupant", |(_, _, occupant)| {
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

fn is_open(opening: &Properties) -> bool {
    opening.get("door").is_some_and(|door| door["type"] == "open")
}

/// A relationship of stairs or a lift. It refers to features by their ids alone, since some venues
/// give a unit's category as its `feature_type`.
fn relation(relationship: &Properties, parts_by_id: &HashMap<String, usize>) -> Option<Relation> {
    let kind = shaft(&relationship.text("category")?)?.kind;
    let keys = ["origin", "intermediary", "destination"].into_iter();
    let references = keys.filter_map(|key| relationship.get(key)).flat_map(one_or_many);
    let part =
        |reference: &Value| parts_by_id.get(&Text::from(reference["id"].clone()).0?).copied();
    let is_one_way = relationship.is("direction", "directed");
    Some(Relation { kind, parts: references.filter_map(part).collect(), is_one_way })
}

/// A feature's names and then its alternative names, each in every language with English first.
fn names(properties: &Properties) -> Vec<String> {
    let mut names = Vec::new();
    for name in ["name", "alt_name"].into_iter().filter_map(|key| properties.get(key)) {
        match name {
            Value::Object(by_language) => {
                let mut all: Vec<_> = by_language.iter().collect();
                all.compact_sort_by_key(|(language, _)| !language.starts_with("en"));
                names.extend(all.into_iter().map(|(_, name)| name.clone()));
            }
            plain => names.push(plain.clone()),
        }
    }
    names.into_iter().filter_map(|name| Text::from(name).0).collect()
}

fn shaft(category: &str) -> Option<Shaft> {
    let family = STAIRS.into_iter().find(|&family| family == category);
    let stairs = family.map(|family| Shaft { kind: LinkKind::Stairs, family });
    stairs.or((category == "elevator").then_some(Shaft::LIFT))
}

fn unit(category: &str) -> Purpose {
    let enclosure =
        if SOLID.contains(&category) { Enclosure::SolidIfShut } else { Enclosure::Walled };
    Purpose::Room(enclosure, shaft(category))
}
