//! Tells a file's format, and finds the maps in it.

use std::sync::Arc;

use super::entry::{Content, Contents, Entry, ReadJson};
use super::json::{self, Document, Documents};
use super::load::Source;
use super::text_grid::{Characters, Page};
use super::{Format, buildings, foundry, geojson, signs, uvtt, watabou};
use crate::error::{Error, Result};
use crate::judge::read as judge;
use crate::limits::MAPS;

/// How one JSON format is read. A map may be several documents.
struct JsonReader {
    format: Format,
    maps: fn(Vec<Document>) -> Vec<Vec<Document>>,
    read: ReadJson,
}

const FOUNDRY: JsonReader = JsonReader {
    format: Format::Foundry,
    maps: foundry::scenes,
    read: |map, _| foundry::read(&map[0]),
};

/// Where a document has the keys of several formats, the first of these reads it.
const JSON_READERS: &[JsonReader] = &[
    JsonReader { format: Format::GeoJson, maps: geojson::maps, read: buildings::read_geojson },
    JsonReader { format: Format::Uvtt, maps: json::one_by_one, read: |map, _| uvtt::read(&map[0]) },
    JsonReader {
        format: Format::Watabou,
        maps: json::one_by_one,
        read: |map, _| watabou::read(&map[0]),
    },
    FOUNDRY,
    JsonReader { format: Format::Osm, maps: json::one_by_one, read: buildings::read_overpass },
];

impl JsonReader {
    fn entries(&self, documents: Vec<Document>) -> Vec<Entry> {
        let entry = |map: Vec<Document>| {
            let [name, id] =
                [map[0].head.name(), map[0].head.id()].map(|text| text.map(str::to_owned));
            Entry { name, id, ..Entry::new(self.format, Content::Json(map, self.read)) }
        };
        (self.maps)(documents).into_iter().map(entry).collect()
    }
}

/// The maps of a file, in the `given` format or else in the one that its content shows.
pub(super) fn contents(
    mut source: Source,
    given: Option<Format>,
    characters: Characters,
) -> Result<Contents> {
    let (note, text) = (source.note.take(), source.text.as_str());
    let grid = |source, characters| Contents {
        entries: vec![Entry::new(Format::Text, Content::Grid(source, characters))],
        ..Contents::default()
    };
    let mut contents = match given {
        _ if text.trim().is_empty() => return Err(Error::NoMap("it is empty")),
        Some(Format::Text) => grid(source, characters),
        Some(Format::Judge) => cases(text)?,
        Some(Format::Imdf) => return Err(Error::NoMap("an IMDF venue is a folder or a zip")),
        None | Some(Format::Osm) if signs::starts_as_xml(text) => osm_xml(source),
        Some(_) => json_file(source, given)?,
        None if signs::starts_as_json(text.as_bytes()) || signs::starts_late_as_json(text) => {
            json_file(source, None)?
        }
        None if text.bytes().take(1024).any(|byte| byte == 0) => {
            return Err(Error::NoMap("it is not text"));
        }
        None if characters.has_given_walls => grid(source, characters),
        None => match cases(text) {
            Ok(cases) if !cases.entries.is_empty() => cases,
            _ if Page::new(text, &characters).looks_like_a_grid() => grid(source, characters),
            failed if judge::has_numbers_line(text) || judge::starts_with_numbers(text) => {
                failed.map_err(|error| with_hint_of_grid(error, text))?
            }
            _ => {
                return Err(Error::NoMap(
                    "it is not JSON, no line holds only numbers, and it has few `#`s; --wall-chars names a grid's walls",
                ));
            }
        },
    };
    contents.notes.splice(..0, note);
    Ok(contents)
}

pub(super) fn osm_xml(source: Source) -> Contents {
    Contents { entries: vec![Entry::new(Format::Osm, Content::Xml(source))], ..Contents::default() }
}

fn cases(text: &str) -> Result<Contents> {
    let (mut reader, mut entries) = (judge::Reader::new(text.as_bytes()), Vec::new());
    for case in &mut reader {
        entries.push(Entry::new(Format::Judge, Content::Case(case?)));
        MAPS.check(entries.len())?;
    }
    Ok(Contents {
        entries,
        notes: reader.notes(),
        faults: Vec::new(),
        title_lines: reader.title_lines(),
    })
}

/// A grid with other walls passes for judge input if it has a size above it, or is of 0s and 1s.
fn with_hint_of_grid(mut error: Error, text: &str) -> Error {
    let rows = || text.lines().filter(|line| !line.trim().is_empty()).skip(1);
    let is_binary = rows().all(|row| row.chars().all(|c| "01,; \t".contains(c)));
    if let Error::Malformed(fault) = &mut error
        && rows().count() > 1
        && (is_binary || !rows().any(judge::starts_with_numbers))
    {
        let hint = "if this is a text grid, --wall-chars names its walls";
        fault.hint =
            Some(fault.hint.take().map_or(hint.into(), |other| format!("{other}; {hint}")));
    }
    error
}

fn json_file(source: Source, given: Option<Format>) -> Result<Contents> {
    let contents = json_maps(source, given)?;
    if contents.entries.is_empty() && contents.faults.is_empty() && given.is_none() {
        return Err(Error::NoMap("it is JSON, but has none of the keys of a map"));
    }
    Ok(contents)
}

/// The maps in JSON, if it has any. A document with no keys of a map may still hold scenes.
pub(super) fn json_maps(source: Source, given: Option<Format>) -> Result<Contents> {
    let Documents { whole, damaged, torn_line } = Documents::of(&Arc::new(source))?;
    let reader_of = |document: &Document| {
        JSON_READERS.iter().find(|reader| document.head.has_keys_of(reader.format))
    };
    let reader = match given {
        Some(format) => JSON_READERS.iter().find(|reader| reader.format == format),
        None => whole.iter().find_map(reader_of),
    };
    let torn = torn_line
        .map(|line| format!("line {line} was cut short, and is skipped, as Foundry skips it"));
    Ok(Contents {
        entries: reader.unwrap_or(&FOUNDRY).entries(whole),
        notes: torn.into_iter().collect(),
        faults: damaged,
        title_lines: 0,
    })
}

pub(super) fn scenes_in(document: Document) -> Vec<Entry> {
    FOUNDRY.entries(vec![document])
}
