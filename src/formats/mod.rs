//! Text decoding, detection, and a reader for each format. `docs/formats.md` gives their rules.

mod cells;
mod foundry;
mod geojson;
mod json;
mod load;
#[cfg(test)]
mod tests;
mod text_grid;
mod uvtt;
mod watabou;

use std::io::Read;

use load::Source;
use text_grid::Characters;

use crate::error::{Error, Result};
use crate::judge::read as judge;
use crate::plan::Plan;
use crate::select;

/// A format of map file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A Foundry VTT scene, or a `.db` pack of them.
    Foundry,
    /// Universal VTT: `.dd2vtt`, `.df2vtt` or `.uvtt`.
    Uvtt,
    /// A dungeon from Watabou's One Page Dungeon.
    Watabou,
    /// Lines and polygons, with doors marked by the property `kind`.
    GeoJson,
    /// One character per cell.
    Text,
    /// The input of the contest problem POJ 2049.
    Judge,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Foundry, Self::Uvtt, Self::Watabou, Self::GeoJson, Self::Text, Self::Judge];

    /// Its name on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Foundry => "foundry",
            Self::Uvtt => "uvtt",
            Self::Watabou => "watabou",
            Self::GeoJson => "geojson",
            Self::Text => "text",
            Self::Judge => "judge",
        }
    }
}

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
        Ok(Map { plan: text_grid::read(text, &characters)?, format, count: 1, title_lines: 0 })
    }

    fn read_json(&self, source: &Source) -> Result<Map> {
        let documents = json::documents(source)?;
        let format =
            self.format.or_else(|| documents.iter().find_map(|document| document.head.format()));
        let format = format.ok_or(Error::NoMap("it is JSON, but has none of the keys of a map"))?;
        let mut maps = match format {
            Format::Foundry => foundry::scenes(&documents),
            _ => documents.iter().collect(),
        };
        // Features that come one after another, with no collection around them, are one map.
        let features =
            maps.iter().all(|map| map.head.is_feature()).then(|| maps.split_off(maps.len().min(1)));
        let names: Vec<_> = maps.iter().map(|map| map.head.name()).collect();
        let index = select::pick(self.select.as_deref(), maps.len(), &names)?;
        let document = maps[index];
        if !document.head.has_keys_of(format) {
            return Err(Error::NoMap("it lacks the keys of the format that was expected"));
        }
        let mut plan = match format {
            Format::Foundry => foundry::read(document)?,
            Format::Uvtt => uvtt::read(document)?,
            Format::Watabou => watabou::read(document)?,
            _ => geojson::read(std::iter::once(document).chain(features.into_iter().flatten()))?,
        };
        plan.title.clone_from(&names[index]);
        Ok(Map { plan, format, count: maps.len(), title_lines: 0 })
    }

    fn read_judge(&self, text: &str) -> Result<Map> {
        let mut reader = judge::Reader::new(text.as_bytes());
        let (case, count) = reader.select(self.select.as_deref())?;
        Ok(Map {
            plan: Plan::try_from(&case)?,
            format: Format::Judge,
            count,
            title_lines: reader.title_lines(),
        })
    }
}
