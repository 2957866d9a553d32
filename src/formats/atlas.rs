//! The maps of one input.

use std::fmt;

use super::buildings::Options;
use super::draft::Draft;
use super::entry::{Contents, Entry};
use super::folder::Folder;
use super::reading::Reading;
use super::{Format, foundry, uvtt};
use crate::error::{Error, Result};
use crate::plan::{Art, Plan};
use crate::select;

/// A plan, and what was learnt about the file that it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// The map that was selected.
    pub plan: Plan,
    /// The file's format.
    pub format: Format,
    /// How many maps the file holds.
    pub count: usize,
    /// How many title lines were skipped at the top of judge input.
    pub title_lines: u64,
    /// What the file has that could change an answer, and is not used. Each is a sentence with no
    /// full stop, and may quote the file.
    pub notes: Vec<String>,
}

/// The maps of a file, a folder or a zip, of which there is at least one. They are known by their
/// index from 0, and each is read only when it is asked for.
///
/// ```
/// use fewdoors::MapReader;
///
/// let pack = br#"[{"name": "Inn", "walls": []}, {"name": "Crypt", "walls": []}]"#;
/// let atlas = MapReader::new().open(&pack[..])?;
/// let crypt = atlas.find("crypt")?;
/// assert_eq!((atlas.count(), atlas.name(crypt)), (2, Some("Crypt")));
/// assert_eq!(atlas.read(crypt)?.plan.gap(), 15.0);
/// # Ok::<(), fewdoors::Error>(())
/// ```
pub struct Atlas {
    contents: Contents,
    /// Where its pictures are.
    folder: Option<Folder>,
    options: Options,
}

impl Atlas {
    /// With no map, it fails with the first fault, or else gives the `reason`.
    pub(super) fn new(
        mut contents: Contents,
        options: &Options,
        reason: &'static str,
    ) -> Result<Self> {
        if !contents.entries.is_empty() {
            return Ok(Self { contents, folder: None, options: options.clone() });
        }
        Err(match (contents.faults.drain(..).next(), contents.notes.first()) {
            (Some(fault), _) => fault,
            (None, Some(note)) => Error::malformed(format!("{reason}: {note}")),
            (None, None) => Error::NoMap(reason),
        })
    }

    pub(super) fn with_folder(self, folder: Folder) -> Self {
        Self { folder: Some(folder), ..self }
    }

    fn entry(&self, index: usize) -> Option<&Entry> {
        self.contents.entries.get(index)
    }

    fn known_entry(&self, index: usize) -> Result<&Entry> {
        self.entry(index).ok_or_else(|| Error::Invalid(format!("there is no map of index {index}")))
    }

    pub(crate) fn draft(&self, index: usize) -> Result<Option<Draft>> {
        self.known_entry(index)?.draft()
    }

    /// How many maps it has.
    #[must_use]
    pub fn count(&self) -> usize {
        self.contents.entries.len()
    }

    /// A map's name. One that has none, in a folder, is named after its file.
    #[must_use]
    pub fn name(&self, index: usize) -> Option<&str> {
        self.entry(index)?.name.as_deref()
    }

    /// A map's format.
    #[must_use]
    pub fn format(&self, index: usize) -> Option<Format> {
        self.entry(index).map(|entry| entry.format)
    }

    /// The file or the pack that holds a map, from the top of its folder or zip. `None` where that
    /// is the input itself.
    #[must_use]
    pub fn path(&self, index: usize) -> Option<&str> {
        Some(self.entry(index)?.path.as_str()).filter(|path| !path.is_empty())
    }

    /// The index of the map with this number from 1, or with this name, as a user types them.
    ///
    /// # Errors
    /// [`Error::Invalid`], which lists the choices.
    pub fn find(&self, which: &str) -> Result<usize> {
        let names: Vec<_> = (0..self.count()).map(|index| self.name(index)).collect();
        select::pick(Some(which), self.count(), &names)
    }

    /// Reads one map. A fault in it has no bearing on the others.
    ///
    /// # Errors
    /// [`Error::Malformed`] or [`Error::Limit`], inside an [`Error::File`] where the map has a
    /// [`path`](Self::path); [`Error::Invalid`] if there is no such map.
    pub fn read(&self, index: usize) -> Result<Map> {
        let entry = self.known_entry(index)?;
        let Reading { plan, notes } = entry.read(&self.options)?;
        let title_lines = self.contents.title_lines;
        Ok(Map { plan, format: entry.format, count: self.count(), title_lines, notes })
    }

    /// Loads a map's own picture: that of a Universal VTT file, or a scene's backgrounds from the
    /// files of its module. It needs [`whole_files`](crate::MapReader::whole_files).
    ///
    /// # Errors
    /// [`Error::Invalid`] if the map has none, or that is not to be found; [`Error::Malformed`] or
    /// [`Error::Limit`] for the picture itself, perhaps inside an [`Error::File`].
    pub fn art(&self, index: usize) -> Result<Art> {
        let backdrops = match self.draft(index)? {
            Some(Draft { document, format: Format::Foundry }) => {
                foundry::art(&document, self.folder.as_ref())?
            }
            Some(Draft { document, .. }) => uvtt::art(&document)?,
            None => Vec::new(),
        };
        if backdrops.is_empty() {
            Err(Error::Invalid("the map has no picture of its own".into()))
        } else {
            Ok(Art(backdrops))
        }
    }

    /// What there is to say of the input as a whole, in the manner of [`Map::notes`].
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.contents.notes
    }

    /// The files, packs and lines that are too damaged to tell what maps they hold.
    #[must_use]
    pub fn faults(&self) -> &[Error] {
        &self.contents.faults
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..self.count()).map(|index| self.name(index))).finish()
    }
}
