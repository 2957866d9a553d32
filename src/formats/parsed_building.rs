//! A building as a reader gives it, before it is turned into a plan.

use std::collections::{BTreeMap, BTreeSet};

use super::parsed::{ParsedPlan, Unused};
use super::properties::Properties;
use super::skipped::SkippedPolygons;
use crate::base::error::Result;
use crate::base::note::{Note, NoteKind};
use crate::base::sort::CompactSort;
use crate::base::spelling::{OptionName, Spelling};
use crate::base::words::{clipped, listed};
use crate::formats::building::{Building, Purpose};

pub(super) struct ParsedBuilding {
    pub(super) building: Building,
    pub(super) seen: SeenProperties,
    pub(super) unused: Unused,
    pub(super) skipped: SkippedPolygons,
    /// The reader's other notes, besides those that the fields above lead to.
    pub(super) notes: Vec<Note>,
}

impl ParsedBuilding {
    pub(super) fn new(spelling: Spelling) -> Self {
        let unused = Unused::new(spelling);
        Self {
            building: Building::default(),
            seen: SeenProperties::default(),
            unused,
            skipped: SkippedPolygons::default(),
            notes: Vec::new(),
        }
    }

    pub(super) fn into_plan(self) -> Result<ParsedPlan> {
        let mut purposes = self.building.parts.iter().map(|part| part.purpose);
        let has_door = purposes
            .any(|purpose| matches!(purpose, Purpose::Passage(passage) if passage.door.is_some()));
        let parts = || self.building.parts.iter();
        self.skipped.check_scheme(parts().any(|part| matches!(part.purpose, Purpose::Room(..))))?;
        let polygons =
            parts().filter(|part| part.shapes.iter().any(|shape| shape.rings().is_some()));
        let skipped = self.skipped.note(polygons.count());
        let has_properties = self.building.modelled.is_none();
        let (plan, mut notes) = self.building.into_plan()?;
        notes.extend(self.notes);
        notes.extend(skipped);
        notes.extend(self.unused.notes());
        if !has_door && has_properties {
            notes.push(self.seen.note(self.unused.spelling));
        }
        Ok(ParsedPlan { plan, notes })
    }
}

/// The keys of a file's properties, each with a few of its values. Where no door is found, they
/// help the user to say which property marks one.
#[derive(Default)]
pub(super) struct SeenProperties(BTreeMap<String, SeenKey>);

struct SeenKey {
    /// How many other keys were seen before it.
    rank: usize,
    values: BTreeSet<String>,
}

impl SeenProperties {
    /// A note shows the first few keys of the file. More are kept, since those need not be the
    /// first of each batch.
    const KEYS: usize = 12;
    const KEPT_KEYS: usize = 1000;
    const VALUES: usize = 8;

    pub(super) fn add(&mut self, properties: &Properties) {
        for (key, value) in &properties.0 {
            self.insert(key, value.as_str());
        }
    }

    pub(super) fn merge(&mut self, later: Self) {
        let mut keys = Vec::from_iter(later.0);
        keys.compact_sort_by_key(|(_, seen)| seen.rank);
        for (key, SeenKey { values, .. }) in keys {
            self.insert(&key, values.iter().map(String::as_str));
        }
    }

    /// It keeps one value more than a note shows, which tells that there are others.
    fn insert<'a>(&mut self, key: &str, more: impl IntoIterator<Item = &'a str>) {
        if self.0.len() < Self::KEPT_KEYS && !self.0.contains_key(key) {
            self.0.insert(key.to_owned(), SeenKey { rank: self.0.len(), values: BTreeSet::new() });
        }
        let Some(SeenKey { values, .. }) = self.0.get_mut(key) else { return };
        for value in more {
            if values.len() <= Self::VALUES && !values.contains(value) {
                values.insert(value.to_owned());
            }
        }
    }

    fn note(&self, spelling: Spelling) -> Note {
        let key = |(key, SeenKey { values, .. }): (&String, &SeenKey)| {
            let shown: Vec<_> =
                values.iter().take(Self::VALUES).map(|value| clipped(value, 24)).collect();
            let more = if values.len() > Self::VALUES { ", …" } else { "" };
            let key = clipped(key, 24);
            if shown.is_empty() {
                format!("`{key}`")
            } else {
                format!("`{key}` ({}{more})", shown.join(", "))
            }
        };
        let keys: Vec<_> =
            self.0.iter().filter(|(_, seen)| seen.rank < Self::KEYS).map(key).collect();
        let seen = if keys.is_empty() {
            "no feature has properties".to_owned()
        } else {
            format!("the properties are {}", listed(&keys, ", "))
        };
        NoteKind::Summary.note(format!(
            "no door was found; {seen}; {} says what a door is, and {} adds a layer of them",
            spelling.with_values(OptionName::Doors, &["KEY", "VALUE"]),
            spelling.with_values(OptionName::Add, &["FILE"])
        ))
    }
}
