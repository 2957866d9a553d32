//! A file or a folder, and the maps in it.

use std::io::Read;

use fewdoors::judge::{Case, Method, Reader};
use fewdoors::{Atlas, Error, Folder, Format, MapReader, Result, Rooms, Severity, report};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::picked::Picked;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Source {
    pub(crate) name: String,
    files: Vec<Picked>,
    is_folder: bool,
    options: Options,
}

/// The command's options of the same names. An empty one is not given.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    format: String,
    wall_chars: String,
    door_chars: String,
    doors: String,
    touching: bool,
    layers: Vec<Picked>,
}

impl Options {
    fn reader(&self) -> Result<MapReader> {
        let mut reader = MapReader::new().whole_files();
        if let Some(&format) = Format::ALL.iter().find(|format| format.name() == self.format) {
            reader = reader.format(format);
        }
        if !self.wall_chars.is_empty() {
            reader = reader.wall_chars(&self.wall_chars);
        }
        if !self.door_chars.is_empty() {
            reader = reader.door_chars(&self.door_chars);
        }
        for rule in self.doors.split(';').filter(|rule| !rule.trim().is_empty()) {
            let slip =
                || Error::Invalid("doors are told by KEY=VALUE, such as Layer=A-DOOR".into());
            let (key, value) = rule.split_once('=').ok_or_else(slip)?;
            reader = reader.doors_where(key, value);
        }
        if self.touching {
            reader = reader.open_where_touching();
        }
        self.layers.iter().try_fold(reader, |reader, layer| {
            reader
                .add_layer(&layer.path, layer.open())
                .map_err(|error| Error::Invalid(report::failure(Some(&layer.path), &error)))
        })
    }
}

pub(crate) struct Input {
    pub(crate) source: Source,
    pub(crate) atlas: Atlas,
}

impl Source {
    fn file(&self) -> Result<&Picked> {
        self.files.first().ok_or(Error::Internal("no file was picked"))
    }

    fn atlas(&self) -> Result<Atlas> {
        let reader = self.options.reader()?;
        if self.is_folder {
            let mut folder = Folder::new();
            for file in &self.files {
                let own = file.clone();
                folder.add(&file.path, file.size, move || Ok(own.open()))?;
            }
            return reader.open_folder(folder);
        }
        let (file, mut start) = (self.file()?, [0; 4]);
        if file.open().read_exact(&mut start).is_ok() && &start == b"PK\x03\x04" {
            return reader.open_folder(Folder::from_zip(file.open())?);
        }
        reader.open(file.open())
    }
}

impl Input {
    pub(crate) fn open(source: Source) -> Result<Self> {
        source.atlas().map(|atlas| Self { source, atlas })
    }

    pub(crate) fn contents(&self) -> Value {
        let atlas = &self.atlas;
        let map = |index| json!({"name": atlas.name(index), "format": atlas.format(index).map(Format::name), "path": atlas.path(index)});
        let faults =
            atlas.faults().iter().map(|fault| format!("a damaged part is left out: {fault}"));
        json!({
            "maps": (0..atlas.count()).map(map).collect::<Value>(),
            "notes": atlas.notes().iter().cloned().chain(faults).collect::<Value>(),
        })
    }

    /// How many errors a map has.
    pub(crate) fn tally(&self, index: usize) -> Result<Value> {
        let rooms = Rooms::new(&self.atlas.read(index)?.plan)?;
        let findings = rooms.check(rooms.start())?.findings;
        Ok(json!(findings.iter().filter(|finding| finding.severity == Severity::Error).count()))
    }

    pub(crate) fn answers(&self) -> Result<Value> {
        Reader::new(self.source.file()?.open())
            .map(|case| Ok(json!(Method::Rooms.solve(&case?)?)))
            .collect()
    }

    pub(crate) fn case(&self, index: usize) -> Result<Case> {
        Reader::new(self.source.file()?.open())
            .nth(index)
            .unwrap_or(Err(Error::Internal("a case has gone")))
    }
}
