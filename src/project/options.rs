//! The options of a project, which every front end fills in.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;

use super::baseline::Baseline;
use super::question::PlaceRef;
use crate::base::error::Result;
use crate::base::note::Note;
use crate::base::spelling::Spelling;
use crate::check::{FindingKind, Severity};
use crate::fix::Repair;
use crate::formats::{Atlas, Format, Keep, Layer, MapReader, ParsedPlan, ReadOptions, layers};
use crate::rooms::Rooms;

/// How the maps of a [`Project`](crate::Project) are read and checked. Most are the command's
/// options of the same names. Any of them may be left out when they are deserialised.
///
/// ```
/// let options: fewdoors::Options = serde_json::from_str(r#"{"gap": 0.5, "select": "Crypt"}"#)?;
/// assert_eq!(options.gap, Some(0.5));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// One of several maps, by its number from 1 or by its name. To check or fix, it may be `all`.
    pub select: Option<String>,
    /// Forces a format. By default, the format is detected from the content.
    pub input_format: Option<Format>,
    /// The solid characters of a text grid, instead of `#`.
    pub wall_chars: Option<String>,
    /// The door characters of a text grid, instead of `+`, `|` and `-`.
    pub door_chars: Option<String>,
    /// Keys and values of properties. A feature of a building that has one is a door too.
    pub doors: Vec<(String, String)>,
    /// What is between the rooms of a building whose outlines touch. The default is a wall.
    pub touching: Option<Touching>,
    /// Openings narrower than this count as closed. The default depends on the format.
    pub gap: Option<f64>,
    /// Pairs of places to join both ways, as stairs that the map does not mark.
    pub link: Vec<[PlaceRef; 2]>,
    /// Whether a map's own picture is loaded, and is drawn under its rooms.
    pub art: bool,
    /// Whether every byte of each file is kept, as [`Project::fix`](crate::Project::fix) needs.
    /// `art` implies it.
    pub whole_files: bool,
    /// With [`Severity::Error`], warnings are left out.
    pub severity: Option<Severity>,
    /// Findings of these kinds are left out.
    pub ignore: Vec<FindingKind>,
    /// The findings of an earlier check, which are left out.
    #[serde(skip)]
    pub baseline: Baseline,
    /// How messages name these options.
    #[serde(skip)]
    #[doc(hidden)]
    pub spelling: Spelling,
    #[serde(skip)]
    pub(super) layers: Vec<Layer>,
    /// The maps of these indices are read as their repairs have left them.
    #[serde(skip)]
    pub(super) repairs: BTreeMap<usize, Repair>,
}

/// What is between two rooms of a building whose outlines touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Touching {
    /// A wall, which only a door leads through.
    Wall,
    /// Nothing, so no door is needed.
    Open,
}

impl Options {
    /// Reads a layer in GeoJSON, which will be added to a building. Findings call it by its `name`.
    ///
    /// # Errors
    /// As [`MapReader::add_layer`].
    pub fn add_layer(&mut self, name: &str, input: impl Read) -> Result<()> {
        self.layers.push(layers::read(name, input, self.spelling)?);
        Ok(())
    }

    pub(super) fn parse(&self, atlas: &Atlas, index: usize) -> Result<ParsedPlan> {
        let Some(repair) = self.repairs.get(&index) else { return atlas.parse(index) };
        let mut parsed = repair.after.parse(self.spelling)?;
        parsed.plan.source.title = atlas.name(index).map(str::to_owned);
        Ok(parsed)
    }

    /// Finds the rooms of a map, with the `gap` if one is given.
    pub(super) fn rooms_of(&self, parsed: ParsedPlan, notes: &mut Vec<Note>) -> Result<Rooms> {
        let mut plan = parsed.plan;
        notes.extend(parsed.notes);
        if let Some(gap) = self.gap {
            plan.set_gap(gap)?;
        }
        let rooms = Rooms::try_from(plan)?;
        notes.extend(rooms.typed_notes(self.spelling));
        Ok(rooms)
    }

    pub(super) fn keeps_whole_files(&self) -> bool {
        self.whole_files || self.art
    }

    pub(super) fn reader(&self) -> MapReader {
        let mut reader = MapReader::with_options(ReadOptions {
            format: self.input_format,
            keep: if self.keeps_whole_files() { Keep::Everything } else { Keep::AllButPictures },
            wall_chars: self.wall_chars.clone(),
            door_chars: self.door_chars.clone(),
            layers: self.layers.clone(),
            opens_touching: self.touching == Some(Touching::Open),
            spelling: self.spelling,
            ..ReadOptions::default()
        });
        for (key, value) in &self.doors {
            reader = reader.doors_where(key, value);
        }
        reader
    }
}
