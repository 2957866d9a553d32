//! A map, and the questions that it answers.

use std::sync::Arc;

use fewdoors::internal::Snapshot;
use fewdoors::report::{self, Layout};
use fewdoors::{
    Analysis, Error, Format, Journey, Note, NoteKind, OpenedMap, PictureOptions, Place, PlaceRef,
    Project, Result, RouteBy, View,
};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::work::{self, Noted};

/// So many rows of door counts are filled between two looks for Ctrl-C.
const ROWS_AT_ONCE: usize = 64;

/// Places are as the command takes them. With no start, it is the map's own.
#[derive(FromPyObject)]
pub(crate) struct Question {
    start: Option<String>,
    avoid: Vec<String>,
    by_distance: bool,
    stair_length: Option<f64>,
    min_width: Option<f64>,
}

impl Question {
    /// The note on the map's own start is left out here. `Map.start_notes` gives it.
    fn view(self, map: &OpenedMap, notes: &mut Vec<Note>) -> Result<View> {
        let mut question = fewdoors::Question::default();
        question.start = self.start.map(PlaceRef::from);
        question.avoid = self.avoid.iter().map(|word| word.parse()).collect::<Result<_>>()?;
        if self.by_distance {
            question.walking.by = RouteBy::Distance;
        }
        question.walking.stair_length = self.stair_length;
        question.walking.min_width = self.min_width;
        let view = map.view(&question, notes);
        notes.retain(|note| note.kind != NoteKind::Start);
        view
    }
}

/// Where a route goes: a place, and the map that it is in if the route may leave its own.
#[derive(FromPyObject)]
pub(crate) struct Destination {
    place: String,
    map: Option<String>,
}

impl Destination {
    /// The place in the view's own map.
    fn within(&self, view: &View) -> Result<Place> {
        let place = view.destination(Some(&self.place.as_str().into()))?;
        place.ok_or(Error::Internal("a destination was lost"))
    }

    /// `None` unless a map is given.
    fn journey(&self, view: &View, notes: &mut Vec<Note>) -> Result<Option<Journey>> {
        let journey = |map: &str| view.journey(map, &self.place.as_str().into(), notes);
        self.map.as_deref().map(journey).transpose()
    }

    fn fewest_doors(&self, view: &View, notes: &mut Vec<Note>) -> Result<Option<usize>> {
        Ok(match self.journey(view, notes)? {
            Some(journey) => journey.doors(),
            None => view.fewest_doors(self.within(view)?, notes).map(|doors| doors as usize),
        })
    }
}

/// Which measures are taken.
#[derive(FromPyObject)]
pub(crate) struct Measures {
    choice: bool,
    radius: Option<u32>,
    no_outside: bool,
}

impl From<Measures> for Analysis {
    fn from(measures: Measures) -> Self {
        let mut analysis = Self::default();
        analysis.choice = measures.choice;
        analysis.radius = measures.radius;
        analysis.no_outside = measures.no_outside;
        analysis
    }
}

#[pyclass(frozen, module = "fewdoors._native")]
pub(crate) struct Map {
    /// What messages call the input.
    #[pyo3(get)]
    name: String,
    project: Project,
    /// The map's index in the project.
    index: usize,
    opened: Arc<OpenedMap>,
}

impl Map {
    pub(crate) fn new(name: String, project: Project, index: usize, opened: OpenedMap) -> Self {
        Self { name, project, index, opened: opened.into() }
    }

    /// Runs a job on the question's view, as [`work::interruptible`] does.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        question: Question,
        job: impl FnOnce(&View, &(dyn Fn(f64) + Sync), &mut Vec<Note>) -> Result<T> + Send + 'static,
    ) -> PyResult<Noted<T>> {
        let opened = Arc::clone(&self.opened);
        work::interruptible(py, &self.name, move |progress, notes| {
            job(&question.view(&opened, notes)?, progress, notes)
        })
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(bytes)
}

#[pymethods]
impl Map {
    #[getter]
    fn title(&self) -> Option<&str> {
        self.opened.name()
    }

    #[getter]
    fn format(&self) -> Option<&str> {
        self.project.atlas().format(self.index).map(Format::name)
    }

    #[getter]
    fn crs(&self) -> Option<&str> {
        self.opened.plan().crs()
    }

    #[getter]
    fn gap(&self) -> f64 {
        self.opened.plan().gap()
    }

    #[getter]
    fn unit(&self) -> Option<String> {
        self.opened.rooms().unit()
    }

    #[getter]
    fn floors(&self) -> Vec<&str> {
        let rooms = self.opened.rooms();
        rooms.floors().filter_map(|floor| rooms.floor_name(floor)).collect()
    }

    /// How many rooms and doors it has.
    #[getter]
    fn size(&self) -> (usize, usize) {
        let rooms = self.opened.rooms();
        (rooms.iter().filter(|room| !room.is_bare()).count(), rooms.doors().len())
    }

    /// What `restore` takes.
    fn snapshot(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let snapshot = work::brief(py, &self.name, || Snapshot::new(&self.project, self.index))?;
        serde_json::to_vec(&snapshot).map_err(|error| PyRuntimeError::new_err(error.to_string()))
    }

    /// Where the map's own start is, if that had to be guessed.
    fn start_notes(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        work::brief(py, &self.name, || {
            let mut notes = Vec::new();
            self.opened.view(&fewdoors::Question::default(), &mut notes)?;
            Ok(work::messages(notes))
        })
    }

    fn fewest_doors(
        &self,
        py: Python<'_>,
        question: Question,
        to: Destination,
    ) -> PyResult<Noted<Option<usize>>> {
        // Shutting doors and looking into other maps may each use all the cores.
        let shuts_doors = !question.avoid.is_empty() || question.min_width.is_some();
        if shuts_doors || to.map.is_some() || self.project.atlas().count() > 1 {
            return self.ask(py, question, move |view, _, notes| to.fewest_doors(view, notes));
        }
        work::brief(py, &self.name, || {
            let mut notes = Vec::new();
            let view = question.view(&self.opened, &mut notes)?;
            let doors = to.fewest_doors(&view, &mut notes)?;
            Ok((doors, work::messages(notes)))
        })
    }

    fn route(
        &self,
        py: Python<'_>,
        question: Question,
        to: Destination,
    ) -> PyResult<Noted<Vec<u8>>> {
        self.ask(py, question, move |view, _, notes| {
            if let Some(journey) = to.journey(view, notes)? {
                return written(|json| report::journey(json, Layout::Json, &journey));
            }
            let route = view.route(to.within(view)?, notes);
            written(|json| report::route(json, Layout::Json, view.rooms(), &route))
        })
    }

    fn rooms(
        &self,
        py: Python<'_>,
        question: Question,
        measures: Option<Measures>,
        exits: bool,
        outlines: bool,
    ) -> PyResult<Noted<Vec<u8>>> {
        let layout = if outlines { Layout::GeoJson } else { Layout::Json };
        self.ask(py, question, move |view, progress, notes| {
            let list = if exits { View::listing_with_exits } else { View::listing };
            let listing = list(view, measures.map(Analysis::from), progress, notes)?;
            written(|json| report::rooms(json, layout, &listing))
        })
    }

    fn doors(&self, py: Python<'_>, question: Question) -> PyResult<Noted<Vec<u8>>> {
        self.ask(py, question, |view, _, notes| {
            written(|json| view.write_doors(json, Layout::Json, notes))
        })
    }

    fn check(&self, py: Python<'_>, question: Question) -> PyResult<Noted<Vec<u8>>> {
        self.ask(py, question, |view, _, notes| {
            let report = view.check(notes)?;
            written(|json| report::check(json, Layout::Json, view.rooms(), &report))
        })
    }

    /// A square of `f64`, row by row.
    fn door_counts<'py>(
        &self,
        py: Python<'py>,
        question: Question,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let (view, _) = self.ask(py, question, |view, _, _| Ok(view.clone()))?;
        let mut rows = work::brief(py, &self.name, || view.rooms().door_counts())?;
        let side = rows.len();
        PyByteArray::new_with(py, side * side * size_of::<f64>(), |bytes| {
            for cells in bytes.as_chunks_mut().0.chunks_mut(ROWS_AT_ONCE * side.max(1)) {
                work::brief(py, &self.name, || {
                    let counts = rows.by_ref().take(ROWS_AT_ONCE).flatten();
                    for (cell, doors) in cells.iter_mut().zip(counts) {
                        *cell = doors.map_or(f64::INFINITY, f64::from).to_ne_bytes();
                    }
                    Ok(())
                })?;
                py.check_signals()?;
            }
            Ok(())
        })
    }

    fn svg(
        &self,
        py: Python<'_>,
        question: Question,
        to: Option<Destination>,
        shade: Option<String>,
        findings: bool,
    ) -> PyResult<Noted<String>> {
        self.ask(py, question, move |view, progress, notes| {
            if let Some(journey) = to.as_ref().map_or(Ok(None), |to| to.journey(view, notes))? {
                return Ok(view.journey_picture(&journey, notes)?.svg());
            }
            let mut options = PictureOptions::default();
            options.to = to.map(|to| to.within(view)).transpose()?;
            options.shade = shade;
            options.findings = findings;
            Ok(view.picture(&options, progress, notes)?.picture.svg())
        })
    }
}
