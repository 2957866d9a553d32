//! The way in for every input, with its options.

use std::io::{Cursor, Read};

use super::atlas::{Atlas, Map};
use super::folder::{Folder, ending};
use super::load::{Keep, Source};
use super::text_grid::Characters;
use super::{Format, detect, signs, survey};
use crate::error::Result;
use crate::limits::PIPED_ZIP_BYTES;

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
    format: Option<Format>,
    select: Option<String>,
    wall_chars: Option<String>,
    door_chars: Option<String>,
    keep: Keep,
}

impl MapReader {
    /// A reader that detects the format, and takes a file's first map.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, whatever the content looks like.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Picks one of a file's maps, by its number from 1 or by its name.
    pub fn select(self, which: &str) -> Self {
        Self { select: Some(which.to_owned()), ..self }
    }

    /// The characters that are solid in a text grid, instead of `#`.
    pub fn wall_chars(self, chars: &str) -> Self {
        Self { wall_chars: Some(chars.to_owned()), ..self }
    }

    /// The characters that are doors in a text grid, instead of `+`, `|` and `-`.
    pub fn door_chars(self, chars: &str) -> Self {
        Self { door_chars: Some(chars.to_owned()), ..self }
    }

    /// Keeps every byte of each file, its picture too, as [`Atlas::art`] and [`Atlas::mend`] need.
    pub fn whole_files(self) -> Self {
        Self { keep: Keep::Everything, ..self }
    }

    /// Reads the input to its end, and gives the map that is selected. A byte slice is a `Read` too.
    ///
    /// # Errors
    /// As [`open`](Self::open), [`Atlas::find`] and [`Atlas::read`].
    pub fn read(&self, input: impl Read) -> Result<Map> {
        let atlas = self.open(input)?;
        let mut map =
            atlas.read(self.select.as_deref().map_or(Ok(0), |which| atlas.find(which))?)?;
        let faults =
            atlas.faults().iter().map(|fault| format!("a damaged part is left out: {fault}"));
        map.notes.splice(..0, atlas.notes().iter().cloned().chain(faults));
        Ok(map)
    }

    /// Reads a file or a zip to its end, and finds all its maps. For a zip on disk,
    /// [`Folder::from_zip`] reads far less.
    ///
    /// # Errors
    /// [`Error::NoMap`], [`Error::Malformed`], [`Error::Limit`] or [`Error::Io`] for the input;
    /// [`Error::Invalid`] if a character is to be both a wall and a door.
    ///
    /// [`Error::NoMap`]: crate::Error::NoMap
    /// [`Error::Malformed`]: crate::Error::Malformed
    /// [`Error::Limit`]: crate::Error::Limit
    /// [`Error::Io`]: crate::Error::Io
    /// [`Error::Invalid`]: crate::Error::Invalid
    pub fn open(&self, mut input: impl Read) -> Result<Atlas> {
        let characters = Characters::new(self.wall_chars.as_deref(), self.door_chars.as_deref())?;
        let mut bytes = Vec::new();
        input.by_ref().take(4).read_to_end(&mut bytes)?;
        if signs::starts_as_zip(&bytes) {
            input.take(PIPED_ZIP_BYTES.most).read_to_end(&mut bytes)?;
            PIPED_ZIP_BYTES.check(bytes.len())?;
            return self.open_folder(Folder::from_zip(Cursor::new(bytes))?);
        }
        let source = Source::load(bytes.as_slice().chain(input), self.keep)?;
        Atlas::new(detect::contents(source, self.format, characters)?, "it holds no case or scene")
    }

    /// Finds the maps of a Foundry module or pack, or of any folder of JSON maps. A
    /// [`format`](Self::format) leaves out those in other formats.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) past 1 GB of maps and packs. If it finds no map, the
    /// first fault that it met, or else [`Error::NoMap`](crate::Error::NoMap).
    pub fn open_folder(&self, folder: Folder) -> Result<Atlas> {
        let mut contents = survey::contents(&folder, self.keep)?;
        contents.entries.retain(|entry| self.format.is_none_or(|format| format == entry.format));
        let is_yaml = |path| matches!(ending(path).as_str(), "yml" | "yaml");
        let none = if folder.under("").any(is_yaml) {
            "it holds no scene or other map in JSON, and YAML is not read"
        } else {
            "it holds no scene or other map in JSON"
        };
        Atlas::new(contents, none).map(|atlas| atlas.with_folder(folder))
    }
}
