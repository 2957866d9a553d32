//! A project, and the way to one of its maps.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::context::{Artwork, Context};
use super::input::Input;
use super::opened_map::OpenedMap;
use super::options::Options;
use crate::base::error::Result;
use crate::base::note::Note;
use crate::base::select::note_on_first;
use crate::base::title::Title;
use crate::formats::{Atlas, Format, ParsedPlan};
use crate::judge::read::note_on_titles;
use crate::report::Inventory;

/// One input with its options. It lists its maps, opens one, and checks or fixes them all.
///
/// A method that may have something to tell the user adds that to `notes`, even if it then fails.
/// An error does not name the input; [`report::failure`](crate::report::failure()) adds the name.
///
/// ```
/// use fewdoors::{Input, Options, Project, Question};
///
/// let mut notes = Vec::new();
/// let input = Input::stream("hut", &b"#######\n#A+.+B#\n#######"[..]);
/// let map = Project::new(input, Options::default(), &mut notes)?.into_selected(&mut notes)?;
///
/// let mut question = Question::default();
/// question.start = Some("A".into());
/// let view = map.view(&question, &mut notes)?;
/// let route = view.route(view.rooms().place("B")?, &mut notes);
/// assert_eq!(route.map(|route| route.via.len()), Ok(2));
/// # Ok::<(), fewdoors::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Project {
    pub(super) name: String,
    /// The path that was given, if the input is on disk.
    pub(super) path: Option<PathBuf>,
    pub(super) atlas: Arc<Atlas>,
    pub(super) options: Arc<Options>,
}

impl Project {
    /// Reads the input far enough to find its maps, of which there is at least one.
    ///
    /// # Errors
    /// As [`MapReader::open`](crate::MapReader::open) and
    /// [`MapReader::open_folder`](crate::MapReader::open_folder).
    pub fn new(input: Input<'_>, options: Options, notes: &mut Vec<Note>) -> Result<Self> {
        let name = input.name.clone();
        let path = input.on_disk().map(Path::to_owned);
        let atlas = input.into_atlas(&options.reader(), notes)?;
        Ok(Self { name, path, atlas: atlas.into(), options: options.into() })
    }

    /// The names and formats of its maps, and the parts that are too damaged to read.
    #[must_use]
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// Reads every map for its size, on all cores.
    #[must_use]
    pub fn list(&self) -> Inventory<'_> {
        Inventory::new(&self.atlas)
    }

    /// The index of the map that [`Options::select`] names, or else of the first.
    ///
    /// # Errors
    /// As [`Atlas::find`].
    pub fn selected(&self, notes: &mut Vec<Note>) -> Result<usize> {
        notes.extend(self.atlas.notes_on_faults());
        if let Some(which) = &self.options.select {
            return self.atlas.find(which);
        }
        let things = if self.atlas.format(0) == Some(Format::Judge) { "cases" } else { "maps" };
        notes.extend(note_on_first(self.atlas.count(), things, self.options.spelling));
        Ok(0)
    }

    /// Reads the map of this index from 0, and finds its rooms.
    ///
    /// # Errors
    /// As [`Atlas::read`] and [`Rooms::new`](crate::Rooms::new), or
    /// [`Error::Invalid`](crate::Error::Invalid) for a gap or a link that cannot be used.
    pub fn open(&self, index: usize, notes: &mut Vec<Note>) -> Result<OpenedMap> {
        OpenedMap::new(self.parse(index, notes)?, self.context(index), notes)
    }

    /// Opens the [selected](Self::selected) map. If it is the only one, the input's text is freed
    /// before the rooms are found, so this takes less memory than [`open`](Self::open).
    ///
    /// # Errors
    /// As [`selected`](Self::selected) and [`open`](Self::open).
    pub fn into_selected(self, notes: &mut Vec<Note>) -> Result<OpenedMap> {
        let index = self.selected(notes)?;
        let parsed = self.parse(index, notes)?;
        let context = self.context(index);
        drop(self);
        OpenedMap::new(parsed, context, notes)
    }

    pub(super) fn parse(&self, index: usize, notes: &mut Vec<Note>) -> Result<ParsedPlan> {
        let parsed = self.options.parse(&self.atlas, index)?;
        notes.extend(note_on_titles(self.atlas.title_lines()));
        Ok(parsed)
    }

    /// The last part of the input's path.
    pub(super) fn file_name(&self) -> Option<String> {
        Some(self.path.as_deref()?.file_name()?.to_string_lossy().into_owned())
    }

    pub(super) fn context(&self, index: usize) -> Context {
        Context {
            title: self.title(index),
            index,
            atlas: (self.atlas.count() > 1).then(|| Arc::clone(&self.atlas)),
            other_maps: Mutex::default(),
            file_name: self.file_name(),
            artwork: Artwork::of(&self.atlas, index, &self.options),
            options: Arc::clone(&self.options),
        }
    }

    pub(super) fn title(&self, index: usize) -> Title {
        let name = self.atlas.name(index).map(str::to_owned);
        let id = self.atlas.id(index).map(str::to_owned);
        Title { file: file_within(&self.name, self.atlas.path(index)), name, id }
    }

    /// Whether a check or a fix takes every map. A map whose name is `all` is still picked by that.
    pub(super) fn takes_all(&self) -> bool {
        self.options.select.as_deref().is_none_or(|which| {
            which.trim().eq_ignore_ascii_case("all") && self.atlas.find(which).is_err()
        })
    }
}

/// What a report calls a file of a folder or a zip; or, with no `path`, the input itself.
pub(super) fn file_within(input: &str, path: Option<&str>) -> String {
    match path {
        Some(path) => format!("{}/{path}", input.trim_end_matches('/')),
        None => input.to_owned(),
    }
}
