//! Reads any input: a file, a zip or a folder.

use std::io::{Cursor, Read};

use super::atlas::{Atlas, Map};
use super::excerpts::Excerpts;
use super::folder::{Folder, Seekable, ending};
use super::format::Format;
use super::options::ReadOptions;
use super::source::Keep;
use super::{detect, foreign, layers, scan, sniff, text_grid};
use crate::base::error::{Error, Result};
use crate::base::limits::PIPED_ZIP_BYTES;
use crate::base::note;

/// Reads a map in any [`Format`], which it tells by the content.
///
/// ```
/// use fewdoors::{Format, MapReader};
///
/// let map = MapReader::new().wall_chars("X").read(&b"XXXXX\nX + X\nXXXXX"[..])?;
/// assert_eq!((map.format, map.count), (Format::Text, 1));
/// # Ok::<(), fewdoors::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MapReader {
    select: Option<String>,
    options: ReadOptions,
}

impl MapReader {
    /// A reader that detects the format, and takes a file's first map.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn with_options(options: ReadOptions) -> Self {
        Self { select: None, options }
    }

    /// Reads this format, whatever the content looks like.
    pub fn format(mut self, format: Format) -> Self {
        self.options.format = Some(format);
        self
    }

    /// Picks one of a file's maps, by its number from 1 or by its name.
    pub fn select(self, which: &str) -> Self {
        Self { select: Some(which.to_owned()), ..self }
    }

    /// The characters that are solid in a text grid, instead of `#`.
    pub fn wall_chars(mut self, chars: &str) -> Self {
        self.options.wall_chars = Some(chars.to_owned());
        self
    }

    /// The characters that are doors in a text grid, instead of `+`, `|` and `-`.
    pub fn door_chars(mut self, chars: &str) -> Self {
        self.options.door_chars = Some(chars.to_owned());
        self
    }

    /// Takes the features of a building that have this property for doors too. The key and the
    /// value may be in any letter case.
    pub fn doors_where(mut self, key: &str, value: &str) -> Self {
        self.options.doors.push((key.trim().to_owned(), value.trim().to_owned()));
        self
    }

    /// Puts no wall between the rooms of a building whose outlines touch. Without this, the spaces
    /// of an IFC model are open to each other only where the model has no wall.
    pub fn open_where_touching(mut self) -> Self {
        self.options.opens_touching = true;
        self
    }

    /// Adds a layer in GeoJSON to the building that is read. Findings call it by its `name`.
    ///
    /// # Errors
    /// As [`open`](Self::open), or [`Error::Malformed`] if it is not GeoJSON.
    pub fn add_layer(mut self, name: &str, input: impl Read) -> Result<Self> {
        self.options.layers.push(layers::read(name, input, self.options.spelling)?);
        Ok(self)
    }

    /// Keeps every byte of each file, its picture too, as [`Atlas::art`] and [`Atlas::mend`] need.
    pub fn whole_files(mut self) -> Self {
        self.options.keep = Keep::Everything;
        self
    }

    /// Reads the input to its end, and gives the map that is selected. A byte slice is a `Read`
    /// too.
    ///
    /// # Errors
    /// As [`open`](Self::open), [`Atlas::find`] and [`Atlas::read`].
    pub fn read(&self, input: impl Read) -> Result<Map> {
        let atlas = self.open(input)?;
        let mut map =
            atlas.read(self.select.as_deref().map_or(Ok(0), |which| atlas.find(which))?)?;
        let of_the_input = atlas.typed_notes().iter().cloned().chain(atlas.notes_on_faults());
        map.notes.splice(..0, note::messages(of_the_input));
        Ok(map)
    }

    /// Reads a file or a zip to its end, and finds all its maps. For a zip on disk,
    /// [`Folder::from_zip`] reads far less.
    ///
    /// # Errors
    /// [`Error::NoMap`], [`Error::Malformed`], [`Error::Limit`] or [`Error::Io`] for the input;
    /// [`Error::Invalid`] if a character is to be both a wall and a door.
    pub fn open(&self, mut input: impl Read) -> Result<Atlas> {
        self.open_stream(&mut input)
    }

    pub(crate) fn open_stream(&self, input: &mut dyn Read) -> Result<Atlas> {
        text_grid::characters(&self.options)?;
        let mut bytes = sniff::head(input)?;
        if sniff::starts_as_zip(&bytes) {
            input.take(PIPED_ZIP_BYTES.most).read_to_end(&mut bytes)?;
            PIPED_ZIP_BYTES.check(bytes.len())?;
            return self.open_zip(Box::new(Cursor::new(bytes)));
        }
        let contents = detect::contents(&bytes, input, &self.options)?;
        Atlas::new(contents, &self.options, "it holds no case or scene")
    }

    /// Like [`open`](Self::open), but reads only the files of a zip that are needed.
    pub(crate) fn open_seekable(&self, mut file: Box<dyn Seekable>) -> Result<Atlas> {
        let head = sniff::head(&mut file)?;
        if sniff::starts_as_zip(&head) {
            return self.open_zip(file);
        }
        self.open_stream(&mut head.as_slice().chain(file))
    }

    /// A zip of just one IFC model is an `.ifczip`, which counts as one file.
    fn open_zip(&self, zip: Box<dyn Seekable>) -> Result<Atlas> {
        let atlas = self.open_folder(Folder::unzip(zip)?)?;
        let is_one_model = atlas.count() == 1 && atlas.format(0) == Some(Format::Ifc);
        Ok(if is_one_model { atlas.into_one_file() } else { atlas })
    }

    pub(crate) fn open_excerpts(&self, maps: Excerpts) -> Result<Atlas> {
        Atlas::new(maps.into_contents(&self.options), &self.options, "it holds no map")
    }

    /// Finds the maps of a Foundry module or pack, an IMDF venue, or any folder of maps. A
    /// [`format`](Self::format) leaves out those in other formats.
    ///
    /// # Errors
    /// [`Error::Limit`] past 1 GB of maps and packs. If it finds no map, the
    /// first fault that it met, or else [`Error::NoMap`].
    pub fn open_folder(&self, folder: Folder) -> Result<Atlas> {
        let mut contents = scan::contents(&folder, &self.options)?;
        contents
            .entries
            .retain(|entry| self.options.format.is_none_or(|format| format == entry.format));
        let holds = |wanted| folder.under("").any(|path| ending(path) == wanted);
        for (unread, advice) in [("shp", foreign::SHAPEFILE), ("ifcxml", foreign::IFC_XML)] {
            if contents.entries.is_empty() && holds(unread) {
                return Err(Error::malformed(advice));
            }
        }
        let none = if holds("yml") || holds("yaml") {
            "it holds no scene or other map in JSON, and YAML is not read"
        } else {
            "it holds no scene or other map in JSON"
        };
        Atlas::new(contents, &self.options, none).map(|atlas| atlas.with_folder(folder))
    }
}
