//! The maps of one input.

use std::fmt;
use std::ops::Range;

use super::draft::Draft;
use super::entry::{Contents, Entry, Parsed};
use super::excerpts::Excerpts;
use super::folder::Folder;
use super::format::Format;
use super::options::ReadOptions;
use super::parsed::ParsedPlan;
use super::{foundry, layers, table};
use crate::base::error::{Error, Result};
use crate::base::limits::MODULE_LINKS;
use crate::base::note::{self, Note, NoteKind};
use crate::base::select;
use crate::base::spelling::OptionName;
use crate::plan::{Art, Departure, Plan};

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
    /// The files of a folder or a zip, among which are the pictures of its scenes.
    folder: Option<Folder>,
    options: ReadOptions,
    /// The notes of the contents, as text.
    messages: Vec<String>,
}

impl Atlas {
    /// With no map, it fails with the first fault, or else gives the `reason`.
    pub(super) fn new(
        mut contents: Contents,
        options: &ReadOptions,
        reason: &'static str,
    ) -> Result<Self> {
        if !contents.entries.is_empty() {
            foundry::join(&mut contents);
            let messages = note::messages(contents.notes.clone());
            return Ok(Self { contents, folder: None, options: options.clone(), messages });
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

    /// The same maps, as though their zip were their own file.
    pub(super) fn into_one_file(mut self) -> Self {
        for entry in &mut self.contents.entries {
            entry.path.clear();
        }
        Self { folder: None, ..self }
    }

    fn entry(&self, index: usize) -> Option<&Entry> {
        self.contents.entries.get(index)
    }

    fn known_entry(&self, index: usize) -> Result<&Entry> {
        self.entry(index).ok_or_else(|| Error::Invalid(format!("there is no map of index {index}")))
    }

    pub(crate) fn draft(&self, index: usize) -> Result<Option<Draft>> {
        let entry = self.known_entry(index)?;
        let mut draft = entry.map.draft()?;
        if let Some(draft) = &mut draft {
            draft.module = entry.module.clone();
        }
        Ok(draft)
    }

    /// Whether a map is in a format that can be fixed.
    pub(crate) fn is_fixable(&self, index: usize) -> bool {
        self.format(index).is_some_and(table::has_editor)
    }

    /// The links from a map to the others, which are known without reading it. `None` for a map
    /// that is damaged, or if no map of the input leads to another.
    pub(crate) fn departures(&self, index: usize) -> Option<&[Departure]> {
        Some(&self.entry(index)?.module.links.as_ref()?.links.departures)
    }

    /// Fails if the maps have too many links in all, so that some maps cannot be read.
    pub(crate) fn check_link_count(&self) -> Result<()> {
        let links = self.contents.entries.iter().filter_map(|entry| entry.module.links.as_ref());
        let excess = links.filter_map(|links| links.excess).find(|&limit| limit == MODULE_LINKS);
        excess.map_or(Ok(()), |limit| Err(limit.exceeded()))
    }

    /// Whether the input is a folder or a zip.
    pub(crate) fn has_many_files(&self) -> bool {
        self.folder.is_some()
    }

    /// Copies some of the maps, with what they need of the input.
    pub(crate) fn excerpts(&self, indices: Range<usize>) -> Result<Excerpts> {
        let entries = indices.map(|index| self.known_entry(index));
        Ok(Excerpts::new(&self.contents, &entries.collect::<Result<Vec<_>>>()?))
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

    pub(crate) fn id(&self, index: usize) -> Option<&str> {
        self.entry(index)?.id.as_deref()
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
        let ParsedPlan { plan, notes } = self.parse(index)?;
        Ok(Map {
            plan,
            format: self.known_entry(index)?.format,
            count: self.count(),
            title_lines: self.title_lines(),
            notes: note::messages(notes),
        })
    }

    pub(crate) fn parse(&self, index: usize) -> Result<ParsedPlan> {
        let entry = self.known_entry(index)?;
        let in_file = |error: Error| error.in_file(&entry.path);
        let options = ReadOptions { module: entry.module.clone(), ..self.options.clone() };
        let mut parsed = match entry.map.parse(&options).map_err(in_file)? {
            Parsed::Plan(_) if self.options.has_building_options() => {
                let [doors, add, touching] =
                    [OptionName::Doors, OptionName::Add, OptionName::Touching]
                        .map(|option| self.options.spelling.of(option));
                return Err(Error::Invalid(format!(
                    "{doors}, {add} and {touching} are for buildings, and this map is in the format {}",
                    entry.format.name()
                )));
            }
            Parsed::Plan(plan) => *plan,
            Parsed::Building(mut parsed) => {
                layers::add(&mut parsed, &self.options).map_err(in_file)?;
                parsed.building.opens_touching = self.options.opens_touching;
                parsed.into_plan().map_err(in_file)?
            }
        };
        parsed.plan.source.title.clone_from(&entry.name);
        Ok(parsed)
    }

    /// Loads a map's own picture: that of a Universal VTT file, or a scene's backgrounds from the
    /// files of its module. It needs [`whole_files`](crate::MapReader::whole_files).
    ///
    /// # Errors
    /// [`Error::Invalid`] if the map has none, or that is not to be found; [`Error::Malformed`] or
    /// [`Error::Limit`] for the picture itself, perhaps inside an [`Error::File`].
    pub fn art(&self, index: usize) -> Result<Art> {
        let missing = || Error::Invalid("the map has no picture of its own".into());
        self.art_if_any(index)?.ok_or_else(missing)
    }

    /// `None` if the map has no picture. A picture that cannot be loaded is an error.
    pub(crate) fn art_if_any(&self, index: usize) -> Result<Option<Art>> {
        let Some(draft) = self.draft(index)? else { return Ok(None) };
        let backdrops = draft.art(self.folder.as_ref())?;
        Ok((!backdrops.is_empty()).then_some(Art(backdrops)))
    }

    /// What there is to say of the input as a whole, in the manner of [`Map::notes`].
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.messages
    }

    pub(crate) fn typed_notes(&self) -> &[Note] {
        &self.contents.notes
    }

    /// A note for each of its [faults](Self::faults), for one who reads just one of its maps.
    pub(crate) fn notes_on_faults(&self) -> impl Iterator<Item = Note> {
        let note = |fault| NoteKind::Damaged.note(format!("a damaged part is left out: {fault}"));
        self.faults().iter().map(note)
    }

    pub(crate) fn title_lines(&self) -> u64 {
        self.contents.title_lines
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
