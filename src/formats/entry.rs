//! The maps of an input, found but not yet read.

use std::sync::Arc;

use super::Format;
use super::buildings::{self, Options};
use super::draft::Draft;
use super::foundry::{self, Store};
use super::imdf::Venue;
use super::json::Document;
use super::load::Source;
use super::reading::Reading;
use super::text_grid::{self, Characters, Page};
use crate::error::{Error, Result};
use crate::judge::Case;
use crate::plan::Plan;
use crate::words::counted;

pub(super) struct Entry {
    pub(super) name: Option<String>,
    pub(super) id: Option<String>,
    pub(super) format: Format,
    /// Its file or its database, in a folder or a zip. Empty where that is the input itself.
    pub(super) path: String,
    pub(super) content: Content,
}

pub(super) type ReadJson = fn(&[Document], &Options) -> Result<Reading>;

pub(super) enum Content {
    Json(Vec<Document>, ReadJson),
    Xml(Source),
    Venue(Venue),
    /// The scene with the entry's id.
    Record(Arc<Store>),
    Grid(Source, Characters),
    Case(Case),
}

impl Entry {
    pub(super) fn new(format: Format, content: Content) -> Self {
        Self { name: None, id: None, format, path: String::new(), content }
    }

    pub(super) fn read(&self, options: &Options) -> Result<Reading> {
        if options.are_given()
            && !matches!(self.format, Format::GeoJson | Format::Osm | Format::Imdf)
        {
            return Err(Error::Invalid(format!(
                "--doors, --add and --touching are for buildings, and this map is in the format {}",
                self.format.name()
            )));
        }
        let mut reading = self.read_content(options).map_err(|error| error.in_file(&self.path))?;
        reading.plan.title.clone_from(&self.name);
        Ok(reading)
    }

    /// Its JSON, if it is a tabletop map.
    pub(super) fn draft(&self) -> Result<Option<Draft>> {
        let document = match &self.content {
            Content::Json(documents, _)
                if matches!(self.format, Format::Foundry | Format::Uvtt) =>
            {
                documents[0].clone()
            }
            Content::Record(store) => store.scene(self.id.as_deref().unwrap_or_default())?.document,
            _ => return Ok(None),
        };
        if document.source.lacks_pictures() {
            return Err(Error::Invalid(
                "the input was not read with `MapReader::whole_files`".into(),
            ));
        }
        Ok(Some(Draft { document, format: self.format }))
    }

    fn read_content(&self, options: &Options) -> Result<Reading> {
        match &self.content {
            Content::Json(documents, _) if !documents[0].head.has_keys_of(self.format) => {
                Err(Error::NoMap("it lacks the keys of the format that was expected"))
            }
            Content::Json(documents, read) => read(documents, options),
            Content::Xml(source) => buildings::read_osm_xml(source, options),
            Content::Venue(venue) => buildings::read_venue(venue, options),
            Content::Record(records) => {
                let scene = records.scene(self.id.as_deref().unwrap_or_default())?;
                let mut reading = foundry::read(&scene.document)?;
                if scene.missing > 0 {
                    let items = counted(scene.missing, "item");
                    reading.notes.push(format!("the scene lists {items} that its pack lacks"));
                }
                Ok(reading)
            }
            Content::Grid(source, characters) => {
                text_grid::read(Page::new(&source.text, characters))
            }
            Content::Case(case) => Ok(Plan::try_from(case)?.into()),
        }
    }
}

/// What a file or a folder holds.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) entries: Vec<Entry>,
    pub(super) notes: Vec<String>,
    /// The parts that could not be read, and might have been maps.
    pub(super) faults: Vec<Error>,
    pub(super) title_lines: u64,
}

impl Contents {
    pub(super) fn of_fault(fault: Error) -> Self {
        Self { faults: vec![fault], ..Self::default() }
    }

    /// As part of a folder.
    pub(super) fn in_file(mut self, path: &str) -> Self {
        if !path.is_empty() {
            self.entries.iter_mut().for_each(|entry| path.clone_into(&mut entry.path));
            self.notes.iter_mut().for_each(|note| *note = format!("{path}: {note}"));
            self.faults = self.faults.into_iter().map(|fault| fault.in_file(path)).collect();
        }
        self
    }

    pub(super) fn append(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.notes.extend(other.notes);
        self.faults.extend(other.faults);
    }
}
