//! Tells a file's format, and hands it to that format's reader.

use std::io::Read;

use super::json::{self, Document};
use super::load::Source;
use super::reading::Reading;
use super::text_grid::{self, Characters};
use super::{Format, foundry, geojson, uvtt, watabou};
use crate::error::{Error, Result};
use crate::judge::read as judge;
use crate::plan::Plan;
use crate::select;

/// How one JSON format is read. A map may be several documents.
struct JsonReader {
    format: Format,
    maps: for<'a, 'b> fn(&'a [Document<'b>]) -> Vec<Vec<&'a Document<'b>>>,
    read: fn(&[&Document<'_>]) -> Result<Reading>,
}

/// Where a document has the keys of several formats, the first of these reads it.
const JSON_READERS: &[JsonReader] = &[
    JsonReader { format: Format::GeoJson, maps: geojson::maps, read: geojson::read },
    JsonReader { format: Format::Uvtt, maps: json::one_by_one, read: |map| uvtt::read(map[0]) },
    JsonReader {
        format: Format::Watabou,
        maps: json::one_by_one,
        read: |map| watabou::read(map[0]),
    },
    JsonReader {
        format: Format::Foundry,
        maps: foundry::scenes,
        read: |map| foundry::read(map[0]),
    },
];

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

    /// Reads the input to its end. A byte slice is a `Read` too.
    ///
    /// # Errors
    /// [`Error::NoMap`], [`Error::Malformed`], [`Error::Limit`] or [`Error::Io`] for the input,
    /// and [`Error::Invalid`] if it has no such map as was selected.
    pub fn read(&self, input: impl Read) -> Result<Map> {
        let source = Source::load(input)?;
        let characters = Characters::new(self.wall_chars.as_deref(), self.door_chars.as_deref())?;
        let text = &source.text;
        let format = match self.format {
            _ if text.trim().is_empty() => return Err(Error::NoMap("it is empty")),
            Some(format @ (Format::Text | Format::Judge)) => format,
            Some(_) => return self.read_json(&source),
            None if json::starts(text.as_bytes()) || json::starts_late(text) => {
                return self.read_json(&source);
            }
            None if text.bytes().take(1024).any(|byte| byte == 0) => {
                return Err(Error::NoMap("it is not text"));
            }
            None if judge::has_numbers_line(text) => Format::Judge,
            None if characters.draw(text) => Format::Text,
            None if judge::starts_with_numbers(text) => Format::Judge,
            None => {
                return Err(Error::NoMap(
                    "it is not JSON, no line holds only numbers, and it has few wall characters",
                ));
            }
        };
        if format == Format::Judge {
            return self.read_judge(text);
        }
        select::pick(self.select.as_deref(), 1, &[])?;
        Ok(Map {
            plan: text_grid::read(text, &characters)?,
            format,
            count: 1,
            title_lines: 0,
            notes: Vec::new(),
        })
    }

    fn read_json(&self, source: &Source) -> Result<Map> {
        let documents = json::documents(source)?;
        let reader_of = |document: &Document<'_>| {
            JSON_READERS.iter().find(|reader| document.head.has_keys_of(reader.format))
        };
        let reader = match self.format {
            Some(format) => JSON_READERS.iter().find(|reader| reader.format == format),
            None => documents.iter().find_map(reader_of),
        };
        let reader = reader.ok_or(Error::NoMap("it is JSON, but has none of the keys of a map"))?;
        let maps = (reader.maps)(&documents);
        let names: Vec<_> = maps.iter().map(|map| map[0].head.name()).collect();
        let index = select::pick(self.select.as_deref(), maps.len(), &names)?;
        if !maps[index][0].head.has_keys_of(reader.format) {
            return Err(Error::NoMap("it lacks the keys of the format that was expected"));
        }
        let Reading { mut plan, notes } = (reader.read)(&maps[index])?;
        plan.title.clone_from(&names[index]);
        Ok(Map { plan, format: reader.format, count: maps.len(), title_lines: 0, notes })
    }

    fn read_judge(&self, text: &str) -> Result<Map> {
        let mut reader = judge::Reader::new(text.as_bytes());
        let (case, count) = reader.select(self.select.as_deref())?;
        Ok(Map {
            plan: Plan::try_from(&case)?,
            format: Format::Judge,
            count,
            title_lines: reader.title_lines(),
            notes: Vec::new(),
        })
    }
}
