//! Finds the documents at the top of a file.

use std::cell::LazyCell;
use std::sync::Arc;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::document::{Document, malformed, parse};
use super::head::Head;
use super::outline;
use crate::base::error::{Error, Result};
use crate::base::limits::{DAMAGED_LINES, MAPS};
use crate::formats::sniff::RECORD_SEPARATOR;
use crate::formats::source::Source;

#[derive(Default)]
pub(crate) struct Documents {
    pub(crate) whole: Vec<Document>,
    /// The lines of a pack that are not JSON.
    pub(crate) damaged: Vec<Error>,
    /// The number of a pack's last line, if that line is cut short. Foundry skips such a line too.
    pub(crate) torn_line: Option<u64>,
}

impl Documents {
    /// The file itself, the elements of its array, or the documents that follow each other in it.
    pub(crate) fn of(source: &Arc<Source>) -> Result<Self> {
        let text = skip_space(&source.text);
        if let Some(collection) = Document::of_collection(source, text, outline::scan(text)?) {
            return Ok(Self { whole: vec![collection], ..Self::default() });
        }
        if !text.starts_with('[') {
            return Self::in_sequence(source, text);
        }
        let elements: Vec<&RawValue> = parse(source, text)?;
        MAPS.check(elements.len())?;
        let objects = elements.into_iter().map(RawValue::get).filter(|text| text.starts_with('{'));
        let whole = objects.map(|text| Document::new(source, text)).collect::<Result<_>>()?;
        Ok(Self { whole, ..Self::default() })
    }

    fn in_sequence(source: &Arc<Source>, mut rest: &str) -> Result<Self> {
        let mut found = Self::default();
        let is_pack = LazyCell::new(|| is_pack(&source.text));
        while !rest.is_empty() {
            let mut values = Deserializer::from_str(rest).into_iter();
            let length = match values.next() {
                None => break,
                Some(Ok(head)) => {
                    let text = &rest[..values.byte_offset()];
                    found.whole.push(Document::with_head(source, text, head));
                    text.len()
                }
                Some(Err(error)) if !*is_pack => return Err(malformed(source, rest, &error, None)),
                Some(Err(error)) => {
                    let line = rest.lines().next().unwrap_or(rest);
                    if error.is_eof() && line == rest.trim_end() {
                        found.torn_line =
                            Some(source.position(source.text.len() - rest.len()).line);
                    } else {
                        found.damaged.extend(parse::<Head>(source, line).err());
                    }
                    line.len()
                }
            };
            MAPS.check(found.whole.len())?;
            DAMAGED_LINES.check(found.damaged.len())?;
            rest = skip_space(&rest[length..]);
        }
        Ok(found)
    }
}

/// Each document as a map of its own.
pub(crate) fn one_by_one(documents: Vec<Document>) -> Vec<Vec<Document>> {
    documents.into_iter().map(|document| vec![document]).collect()
}

fn skip_space(text: &str) -> &str {
    text.trim_start_matches(|c: char| {
        c.is_whitespace() || c == '\u{FEFF}' || c == RECORD_SEPARATOR.into()
    })
}

/// Whether the text is a Foundry pack, which has one document on each line. It is taken for one if
/// any of its first lines is a whole document with an id and a name. A fault in one line of a pack
/// is no reason to doubt the others.
fn is_pack(text: &str) -> bool {
    let heads = text.lines().take(8).filter(|line| line.starts_with('{'));
    let mut heads = heads.filter_map(|line| serde_json::from_str::<Head>(line).ok());
    heads.any(|head| head.id().is_some() && head.name().is_some())
}
