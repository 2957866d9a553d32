//! OpenStreetMap, by Simple Indoor Tagging: as XML, or as Overpass JSON.

mod elements;
mod overpass;
mod tags;
mod xml;

use std::io::Read;

pub(super) use tags::part;

use super::entry::{Contents, Entry, Excerpt, Parsed, Unparsed};
use super::format::Format;
use super::json_map::JsonReader;
use super::options::ReadOptions;
use super::source::Source;
use super::{json, sniff};
use crate::base::error::Result;
use crate::base::text::Decoder;

pub(super) static OVERPASS_READER: JsonReader = JsonReader {
    maps: json::one_by_one,
    parse: |map, options| elements::read(overpass::elements(&map[0])?, options).map(Parsed::from),
    editor: None,
};

pub(super) fn is_xml(head: &[u8]) -> bool {
    let mut text = Vec::new();
    Decoder::new(head).read_to_end(&mut text).is_ok()
        && sniff::starts_as_xml(&String::from_utf8_lossy(&text))
}

pub(super) fn find_in_xml(input: &mut dyn Read, options: &ReadOptions) -> Result<Contents> {
    let source = Source::load(input, options.keep)?;
    let notes = Vec::from_iter(source.note.clone());
    Ok(Contents { notes, ..Entry::new(Format::Osm, Xml(source)).into() })
}

struct Xml(Source);

impl Unparsed for Xml {
    fn parse(&self, options: &ReadOptions) -> Result<Parsed> {
        elements::read(xml::elements(&self.0)?, options).map(Parsed::from)
    }

    fn excerpt(&self) -> Result<Excerpt> {
        Ok(Excerpt::File(self.0.text.clone()))
    }
}
