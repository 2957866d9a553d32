//! Which map a request is about, and what the user has changed in it.

use std::collections::BTreeMap;

use fewdoors::internal::{self, Spot};
use fewdoors::{Project, Result};
use serde::Deserialize;

#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Settings {
    /// The app's index of the map.
    pub(crate) index: usize,
    pub(crate) trial: Trial,
    /// For a case that was edited, its new judge input.
    pub(crate) text: Option<String>,
    /// Those of other maps count too, since a route may pass through them.
    pub(crate) mends: Mends,
}

/// What is tried on a map, and is never written to its file.
#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Trial {
    gap: Option<f64>,
    stairs: Vec<[Spot; 2]>,
}

/// The mends of each map in the order in which they were made, by the app's index.
pub(crate) type Mends = BTreeMap<usize, Vec<Mend>>;

/// Some findings that were mended at once. Their numbers are those of a check with its `trial`.
#[derive(Clone, PartialEq, Deserialize)]
pub(crate) struct Mend {
    pub(crate) trial: Trial,
    pub(crate) numbers: Vec<usize>,
}

impl Trial {
    /// The project with this trial, and with the map of its own `index` selected.
    pub(crate) fn apply_to(&self, project: &Project, index: usize) -> Result<Project> {
        let mut links = Vec::new();
        for [a, b] in &self.stairs {
            links.push([a.place()?.into(), b.place()?.into()]);
        }
        Ok(internal::with_options(project, |options| {
            options.select = Some((index + 1).to_string());
            options.gap = self.gap;
            options.link = links;
        }))
    }
}
