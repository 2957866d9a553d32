//! What the user picked, as one project or several.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use fewdoors::{Error, Folder, Input, Note, NoteKind, Options, Project, Result, report};
use serde::Deserialize;

use crate::picked::Picked;
use crate::spelling::LABELS;

/// The files, and how they are to be read.
#[derive(Deserialize)]
pub(crate) struct Source {
    pub(crate) name: String,
    files: Vec<Picked>,
    kind: Kind,
    options: Options,
    layers: Vec<Picked>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    File,
    Folder,
    /// Several things that were picked together.
    Several,
}

/// A file or a folder that has maps. The app numbers the maps through all the parts.
pub(crate) struct Part {
    pub(crate) name: String,
    pub(crate) project: Project,
    /// The app's index of its first map.
    pub(crate) first: usize,
    /// `None` for a folder.
    pub(crate) file: Option<Picked>,
    pub(crate) notes: Vec<Note>,
}

impl Part {
    fn new(input: Input<'_>, file: Option<&Picked>, options: &Options) -> Result<Self> {
        let name = input.name().to_owned();
        let mut notes = Vec::new();
        let project = Project::new(input, options.clone(), &mut notes)?;
        project.selected(&mut notes)?;
        // The page lists all the maps.
        notes.retain(|note| note.kind != NoteKind::FirstMap);
        Ok(Self { name, project, first: 0, file: file.cloned(), notes })
    }

    fn of_file(file: &Picked, options: &Options) -> Result<Self> {
        Self::new(Input::seekable(&file.path, file.open()), Some(file), options)
    }

    pub(crate) fn count(&self) -> usize {
        self.project.atlas().count()
    }
}

impl Source {
    /// At least one part, and a message for each of several files in which no map was found.
    pub(crate) fn parts(&self) -> Result<(Vec<Part>, Vec<String>)> {
        let options = self.options()?;
        match (self.kind, &self.files[..]) {
            (Kind::File, [file]) => Ok((vec![Part::of_file(file, &options)?], Vec::new())),
            (Kind::Several, _) => self.several(&options),
            _ => Ok((vec![self.as_folder(&options)?.0], Vec::new())),
        }
    }

    /// The files are first taken as a folder, since the scenes of a module, or the files of a venue
    /// or a pack, belong together. That passes over zips, text grids and judge input, so the rest
    /// are then tried one by one.
    fn several(&self, options: &Options) -> Result<(Vec<Part>, Vec<String>)> {
        let mut parts = Vec::new();
        let mut failures = Vec::new();
        let mut taken = HashSet::new();
        match self.as_folder(options) {
            Ok((folder, used)) => {
                parts.push(folder);
                taken = used;
            }
            Err(error) if self.files.iter().any(Picked::is_in_a_folder) => {
                failures.push(report::failure(Some(&self.name), &error));
            }
            Err(_) => {}
        }
        // Of two files with one name, the folder has only the last.
        let loose = self.files.iter().rev().filter(|file| !file.is_in_a_folder());
        let rest: Vec<_> = loose.filter(|file| !taken.remove(&file.path)).collect();
        for file in rest.into_iter().rev() {
            match Part::of_file(file, options) {
                Ok(part) => {
                    let first = parts.last().map_or(0, |last| last.first + last.count());
                    parts.push(Part { first, ..part });
                }
                Err(error) => failures.push(report::failure(Some(&file.path), &error)),
            }
        }
        if parts.is_empty() {
            return Err(Error::Invalid(format!("no map was found; {}", failures.join("; "))));
        }
        Ok((parts, failures))
    }

    /// Also gives the paths of the files that its maps are in.
    fn as_folder(&self, options: &Options) -> Result<(Part, HashSet<String>)> {
        let read = Arc::new(Mutex::new(HashSet::new()));
        let mut folder = Folder::new();
        for file in &self.files {
            let (own, read) = (file.clone(), Arc::clone(&read));
            folder.add(&file.path, file.size, move || {
                read.lock().unwrap_or_else(PoisonError::into_inner).insert(own.path.clone());
                Ok(own.open())
            })?;
        }
        let part = Part::new(Input::folder(&self.name, folder), None, options)?;
        let paths =
            (0..part.count()).map(|index| part.project.atlas().path(index).map(str::to_owned));
        // A map with no path is the folder itself, and is in all the files that were read.
        let used = paths.collect::<Option<_>>();
        let used =
            used.unwrap_or_else(|| read.lock().unwrap_or_else(PoisonError::into_inner).clone());
        Ok((part, used))
    }

    fn options(&self) -> Result<Options> {
        let mut options = self.options.clone();
        options.spelling = LABELS;
        options.whole_files = true;
        for layer in &self.layers {
            options
                .add_layer(&layer.path, layer.open())
                .map_err(|error| Error::Invalid(report::failure(Some(&layer.path), &error)))?;
        }
        Ok(options)
    }
}
