//! A map's rooms, and the questions that they answer.

use std::sync::{Mutex, PoisonError};

use fewdoors::report::{self, Layout, Listing};
use fewdoors::{Analysis, Avoid, Error, Picture, Place, Result, Rooms};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::work;

/// Places are as the command takes them. With no start, it is the map's own.
#[derive(FromPyObject)]
pub(crate) struct Question {
    start: Option<String>,
    avoid: Vec<String>,
}

/// Whether choice is taken, the radius, and whether the outside is left out.
type Measures = Option<(bool, Option<u32>, bool)>;

struct State {
    rooms: Rooms,
    avoided: Vec<Avoid>,
}

#[pyclass(frozen, module = "fewdoors._native")]
pub(crate) struct Map {
    /// The input's.
    name: String,
    #[pyo3(get)]
    title: Option<String>,
    #[pyo3(get)]
    crs: Option<String>,
    #[pyo3(get)]
    gap: f64,
    #[pyo3(get)]
    floors: Vec<String>,
    /// How many rooms and doors it has.
    #[pyo3(get)]
    size: (usize, usize),
    state: Mutex<State>,
}

impl Map {
    pub(crate) fn new(
        name: &str,
        title: Option<String>,
        crs: Option<String>,
        gap: f64,
        rooms: Rooms,
    ) -> Self {
        Self {
            name: name.to_owned(),
            title,
            crs,
            gap,
            floors: rooms
                .floors()
                .filter_map(|floor| rooms.floor_name(floor))
                .map(str::to_owned)
                .collect(),
            size: (rooms.iter().filter(|room| !room.is_bare()).count(), rooms.doors().len()),
            state: Mutex::new(State { rooms, avoided: Vec::new() }),
        }
    }

    /// Gives a job the rooms, with what the question avoids, and its start.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: Question,
        job: impl FnOnce(&Rooms, Place) -> Result<T> + Send,
    ) -> PyResult<T> {
        work::detached(py, &self.name, || {
            let avoided: Vec<_> =
                question.avoid.into_iter().map(|word| word.parse()).collect::<Result<_>>()?;
            let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
            if state.avoided != avoided {
                state.rooms.avoid(&avoided)?;
                state.avoided = avoided;
            }
            let rooms = &state.rooms;
            job(
                rooms,
                question.start.map_or_else(|| Ok(rooms.start()), |start| rooms.place(&start))?,
            )
        })
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| bytes)
}

fn listing(rooms: &Rooms, from: Place, measures: Measures) -> Result<Listing<'_>> {
    let (listing, mut analysis) = (Listing::new(rooms, from), Analysis::default());
    let Some(measures) = measures else { return Ok(listing) };
    (analysis.choice, analysis.radius, analysis.no_outside) = measures;
    if analysis.radius == Some(0) {
        return Err(Error::Invalid("the radius is at least 1".into()));
    }
    listing.with_analysis(analysis, |_| ())
}

#[pymethods]
impl Map {
    fn fewest_doors(&self, py: Python<'_>, question: Question, to: &str) -> PyResult<Option<u32>> {
        self.ask(py, question, |rooms, from| Ok(rooms.fewest_doors(from, rooms.place(to)?)))
    }

    fn route(&self, py: Python<'_>, question: Question, to: &str) -> PyResult<Vec<u8>> {
        self.ask(py, question, |rooms, from| {
            let route = rooms.route(from, rooms.place(to)?);
            written(|json| report::route(json, Layout::Json, rooms, &route))
        })
    }

    fn rooms(
        &self,
        py: Python<'_>,
        question: Question,
        measures: Measures,
        outlines: bool,
    ) -> PyResult<Vec<u8>> {
        let layout = if outlines { Layout::GeoJson } else { Layout::Json };
        self.ask(py, question, |rooms, from| {
            written(|json| report::rooms(json, layout, &listing(rooms, from, measures)?))
        })
    }

    fn doors(&self, py: Python<'_>, question: Question) -> PyResult<Vec<u8>> {
        self.ask(py, question, |rooms, from| {
            written(|json| report::doors(json, Layout::Json, rooms, from))
        })
    }

    fn check(&self, py: Python<'_>, question: Question) -> PyResult<(Vec<u8>, Vec<String>)> {
        self.ask(py, question, |rooms, from| {
            let report = rooms.check(from)?;
            Ok((written(|json| report::check(json, Layout::Json, rooms, &report))?, report.notes))
        })
    }

    /// A square of `f64`, row by row.
    fn door_counts<'py>(
        &self,
        py: Python<'py>,
        question: Question,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let side = self.ask(py, Question { start: None, avoid: Vec::new() }, |rooms, _| {
            Ok(rooms.door_counts()?.len())
        })?;
        PyByteArray::new_with(py, side * side * size_of::<f64>(), |bytes| {
            self.ask(py, question, |rooms, _| {
                for (cell, doors) in
                    bytes.as_chunks_mut().0.iter_mut().zip(rooms.door_counts()?.flatten())
                {
                    *cell = doors.map_or(f64::INFINITY, f64::from).to_ne_bytes();
                }
                Ok(())
            })
        })
    }

    fn svg(
        &self,
        py: Python<'_>,
        question: Question,
        to: Option<&str>,
        shade: Option<&str>,
        findings: bool,
    ) -> PyResult<String> {
        self.ask(py, question, |rooms, from| {
            let mut picture = Picture::new(rooms, from)?;
            if let Some(to) = to {
                picture = picture.with_route_to(rooms.place(to)?);
            }
            if let Some(column) = shade {
                let unknown = || {
                    Error::Invalid(format!(
                        "`shade` is one of {}",
                        Listing::column_names().collect::<Vec<_>>().join(", ")
                    ))
                };
                let values =
                    listing(rooms, from, Some((column == "choice", None, false)))?.column(column);
                picture =
                    picture.with_shading(&column.replace('_', " "), &values.ok_or_else(unknown)?);
            }
            if findings {
                picture = picture.with_findings(&rooms.check(from)?.findings).with_room_ids();
            }
            Ok(picture.svg())
        })
    }
}
