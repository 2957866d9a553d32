//! From an input and its options to a map's rooms.

use std::path::PathBuf;

use fewdoors::{Error, Format, MapReader, Result, Rooms, report};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::map::Map;
use crate::{disk, work};

#[derive(FromPyObject)]
pub(crate) enum Source {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

/// The command's options of the same names.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    select: Option<String>,
    gap: Option<f64>,
    input_format: Option<String>,
    wall_chars: Option<String>,
    door_chars: Option<String>,
    doors: Vec<(String, String)>,
    /// Each layer's name and bytes.
    add: Vec<(String, PyBackedBytes)>,
    touching: String,
    link: Vec<(String, String)>,
}

impl Options {
    fn reader(&self) -> Result<MapReader> {
        let mut reader = match self.touching.as_str() {
            "wall" => MapReader::new(),
            "open" => MapReader::new().open_where_touching(),
            _ => return Err(Error::Invalid("`touching` is either \"wall\" or \"open\"".into())),
        };
        if let Some(name) = &self.input_format {
            let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
            let unknown =
                || Error::Invalid(format!("`input_format` is one of {}", names.join(", ")));
            reader = reader.format(
                *Format::ALL.iter().find(|format| format.name() == name).ok_or_else(unknown)?,
            );
        }
        reader = self.wall_chars.iter().fold(reader, |reader, chars| reader.wall_chars(chars));
        reader = self.door_chars.iter().fold(reader, |reader, chars| reader.door_chars(chars));
        reader =
            self.doors.iter().fold(reader, |reader, (key, value)| reader.doors_where(key, value));
        self.add.iter().try_fold(reader, |reader, (name, bytes)| {
            reader
                .add_layer(name, &bytes[..])
                .map_err(|error| Error::Invalid(report::failure(Some(name), &error)))
        })
    }
}

/// Reads one map and finds its rooms. Also gives the notes on it.
#[pyfunction]
#[allow(clippy::needless_pass_by_value, reason = "PyO3 extracts its arguments by value")]
pub(crate) fn open(
    py: Python<'_>,
    source: Source,
    name: &str,
    options: Options,
) -> PyResult<(Map, Vec<String>)> {
    work::detached(py, name, || {
        let (reader, mut notes) = (options.reader()?, Vec::new());
        let atlas = match &source {
            Source::Bytes(bytes) => reader.open(&bytes[..])?,
            Source::Path(path) => disk::atlas(path, &reader, &mut notes)?,
        };
        notes.extend_from_slice(atlas.notes());
        notes.extend(
            atlas.faults().iter().map(|fault| format!("a damaged part is left out: {fault}")),
        );
        if options.select.is_none() && atlas.count() > 1 {
            notes
                .push(format!("taking the first of {} maps; select= picks another", atlas.count()));
        }
        let index = options.select.as_deref().map_or(Ok(0), |which| atlas.find(which))?;
        let (title, mut map) = (atlas.name(index).map(str::to_owned), atlas.read(index)?);
        drop(atlas);
        if let Some(gap) = options.gap {
            map.plan.set_gap(gap)?;
        }
        let (crs, gap) = (map.plan.crs().map(str::to_owned), map.plan.gap());
        let mut rooms = Rooms::try_from(map.plan)?;
        for (a, b) in &options.link {
            rooms.link(rooms.place(a)?, rooms.place(b)?)?;
        }
        notes.extend(map.notes.drain(..).chain(rooms.notes()));
        Ok((Map::new(name, title, crs, gap, rooms), notes))
    })
}
