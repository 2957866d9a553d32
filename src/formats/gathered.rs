//! A building while its files are read.

use std::collections::{BTreeMap, BTreeSet};

use super::properties::Properties;
use super::reading::{Reading, Unused};
use crate::building::{Building, Purpose};
use crate::error::Result;
use crate::words::{clipped, listed};

#[derive(Default)]
pub(super) struct Gathered {
    pub(super) building: Building,
    pub(super) seen: Seen,
    pub(super) unused: Unused,
}

impl Gathered {
    pub(super) fn into_reading(self) -> Result<Reading> {
        let mut purposes = self.building.parts.iter().map(|part| part.purpose);
        let has_door =
            purposes.any(|purpose| matches!(purpose, Purpose::Way(way) if way.door.is_some()));
        let (plan, mut notes) = self.building.into_plan()?;
        notes.extend(self.unused.notes());
        notes.extend((!has_door).then(|| self.seen.note()));
        Ok(Reading { plan, notes })
    }
}

/// The keys of a file, each with a few of its values, for one who must say what a door is.
#[derive(Default)]
pub(super) struct Seen(BTreeMap<String, BTreeSet<String>>);

impl Seen {
    const KEYS: usize = 12;
    const VALUES: usize = 8;

    pub(super) fn add(&mut self, properties: &Properties) {
        for (key, value) in &properties.0 {
            if self.0.len() < Self::KEYS && !self.0.contains_key(key) {
                self.0.insert(key.clone(), BTreeSet::new());
            }
            if let (Some(values), Some(value)) = (self.0.get_mut(key), value.as_str())
                && values.len() <= Self::VALUES
                && !values.contains(value)
            {
                values.insert(value.to_owned());
            }
        }
    }

    fn note(&self) -> String {
        let key = |(key, values): (&String, &BTreeSet<String>)| {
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
        let keys: Vec<_> = self.0.iter().map(key).collect();
        let seen = if keys.is_empty() {
            "no feature has properties".to_owned()
        } else {
            format!("the properties are {}", listed(&keys, ", "))
        };
        format!(
            "no door was found; {seen}; --doors KEY=VALUE says what a door is, and --add FILE adds a layer of them"
        )
    }
}
