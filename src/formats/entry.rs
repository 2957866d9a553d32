//! The maps of an input, found but not yet parsed.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::format::Format;
use super::in_module::InModule;
use super::json::Document;
use super::options::ReadOptions;
use super::parsed::ParsedPlan;
use super::parsed_building::ParsedBuilding;
use crate::base::error::{Error, Result};
use crate::base::note::Note;

/// One map, as its format keeps it until it is asked for.
pub(super) trait Unparsed: Send + Sync {
    fn parse(&self, options: &ReadOptions) -> Result<Parsed>;

    /// The smallest input that holds just this map.
    fn excerpt(&self) -> Result<Excerpt>;

    /// The map's JSON, if its format can be fixed.
    fn draft(&self) -> Result<Option<Draft>> {
        Ok(None)
    }

    /// Whether the map's JSON has any of these words.
    fn mentions(&self, _words: &[&str]) -> bool {
        false
    }

    /// The map's JSON, if it is a Foundry scene and is not damaged. Unless it is asked for
    /// `with_walls`, its list of walls is empty.
    fn scene(&self, _with_walls: bool) -> Option<Document> {
        None
    }
}

/// What a reader makes of one map.
pub(super) enum Parsed {
    Plan(Box<ParsedPlan>),
    Building(Box<ParsedBuilding>),
}

impl From<ParsedPlan> for Parsed {
    fn from(plan: ParsedPlan) -> Self {
        Self::Plan(Box::new(plan))
    }
}

impl From<ParsedBuilding> for Parsed {
    fn from(building: ParsedBuilding) -> Self {
        Self::Building(Box::new(building))
    }
}

/// One map by itself, in its own format.
#[derive(Deserialize, Serialize)]
pub(super) enum Excerpt {
    File(String),
    /// The name and the text of each file.
    Folder(Vec<(String, String)>),
}

/// One map that was found in an input.
pub(super) struct Entry {
    pub(super) name: Option<String>,
    pub(super) id: Option<String>,
    pub(super) format: Format,
    /// The path of the map's file or database in a folder or a zip. Empty if the input is one file.
    pub(super) path: String,
    /// The id of the document that holds the map, as an Adventure holds its scenes.
    pub(super) holder: Option<String>,
    /// Whether the document has a map's keys but may well be something else, such as a file of
    /// translations with the key `walls`.
    pub(super) is_doubtful: bool,
    pub(super) module: InModule,
    pub(super) map: Box<dyn Unparsed>,
}

impl Entry {
    pub(super) fn new(format: Format, map: impl Unparsed + 'static) -> Self {
        let map = Box::new(map);
        Self {
            name: None,
            id: None,
            format,
            path: String::new(),
            holder: None,
            is_doubtful: false,
            module: InModule::default(),
            map,
        }
    }
}

/// What a file or a folder holds.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) entries: Vec<Entry>,
    pub(super) notes: Vec<Note>,
    /// The parts that could not be read, and might have been maps.
    pub(super) faults: Vec<Error>,
    /// How many lines of judge input were skipped as titles.
    pub(super) title_lines: u64,
    /// The keys and names of the [journal](super::in_module::Journal).
    pub(super) journal: Vec<(String, String)>,
    /// Whether the input has a `module.json`.
    pub(super) has_manifest: bool,
    /// Whether scenes may be missing without any fault, because a pack is absent or cut short.
    pub(super) is_incomplete: bool,
}

impl From<Entry> for Contents {
    fn from(entry: Entry) -> Self {
        Self { entries: vec![entry], ..Self::default() }
    }
}

impl Contents {
    pub(super) fn of_fault(fault: Error) -> Self {
        Self { faults: vec![fault], ..Self::default() }
    }

    /// Marks each map, note and fault as coming from the file `path` of a folder.
    pub(super) fn in_file(mut self, path: &str) -> Self {
        if path.is_empty() {
            return self;
        }
        for entry in &mut self.entries {
            path.clone_into(&mut entry.path);
        }
        self.notes = self.notes.into_iter().map(|note| note.in_file(path)).collect();
        self.faults = self.faults.into_iter().map(|fault| fault.in_file(path)).collect();
        self
    }

    pub(super) fn append(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.notes.extend(other.notes);
        self.faults.extend(other.faults);
        self.journal.extend(other.journal);
        self.is_incomplete |= other.is_incomplete;
    }
}
