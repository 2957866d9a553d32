//! Finds a file's documents, and parses them with errors that say where.

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Deserializer, error::Category};

use super::head::Head;
use crate::error::{Error, Malformed, Result};
use crate::formats::load::Source;
use crate::limits::{JSON_DEPTH, JSON_VALUES, MAPS};
use crate::words::clipped;

/// One object at the top of a file: the file itself, a line of it, or an element of its array.
pub(crate) struct Document<'a> {
    source: &'a Source,
    text: &'a str,
    pub(crate) head: Head<'a>,
}

pub(crate) fn documents(source: &Source) -> Result<Vec<Document<'_>>> {
    check_size(source.text.as_bytes())?;
    let mut documents = Vec::new();
    let mut rest = source.text.trim_start();
    if rest.starts_with('[') {
        let elements: Vec<&RawValue> = parse(source, rest)?;
        MAPS.check(elements.len())?;
        for text in elements.into_iter().map(RawValue::get).filter(|text| text.starts_with('{')) {
            documents.push(Document { source, text, head: parse(source, text)? });
        }
        return Ok(documents);
    }
    while !rest.is_empty() {
        let mut values = Deserializer::from_str(rest).into_iter();
        let Some(head) = values.next() else { break };
        let head = head.map_err(|error| malformed(source, rest, &error, None))?;
        let (text, after) = rest.split_at(values.byte_offset());
        documents.push(Document { source, text, head });
        MAPS.check(documents.len())?;
        rest = after.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    }
    Ok(documents)
}

/// Each document as a map of its own.
pub(crate) fn one_by_one<'a, 'b>(documents: &'a [Document<'b>]) -> Vec<Vec<&'a Document<'b>>> {
    documents.iter().map(|document| vec![document]).collect()
}

impl<'a> Document<'a> {
    pub(crate) fn parse<T: Deserialize<'a>>(&self) -> Result<T> {
        parse(self.source, self.text)
    }
}

/// Parses a part of the source's text. Tracking the path is slow, so that waits for an error.
fn parse<'a, T: Deserialize<'a>>(source: &Source, text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let again = serde_path_to_error::deserialize::<_, T>(&mut Deserializer::from_str(text));
        let path = again.err().filter(|error| error.path().iter().next().is_some());
        malformed(source, text, &error, path.map(|error| clipped(&error.path().to_string(), 120)))
    })
}

fn malformed(
    source: &Source,
    text: &str,
    error: &serde_json::Error,
    path: Option<String>,
) -> Error {
    let lines_before: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset = text.as_ptr().addr() - source.text.as_ptr().addr() + lines_before + error.column();
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let hint = match error.classify() {
        Category::Eof => Some("the file ends too soon; it may have been cut short"),
        Category::Syntax if message.starts_with("number out") => {
            Some("the limit on a coordinate is ±1e15")
        }
        Category::Syntax => Some("this is not valid JSON"),
        _ => None,
    };
    Error::from(Malformed {
        // The part before `expected` may quote a value of any length.
        message: match message.rsplit_once(", expected ") {
            Some((found, expected)) => {
                format!("{}, expected {}", clipped(found, 70), clipped(expected, 130))
            }
            None => clipped(message, 200),
        },
        hint: hint.map(str::to_owned),
        position: Some(source.position(offset.saturating_sub(1))),
        path,
    })
}

/// Refuses JSON that is too deep or has too many values, before any memory goes into it.
fn check_size(text: &[u8]) -> Result<()> {
    let (mut depth, mut deepest, mut values) = (0_i64, 0, 0_u64);
    let mut bytes = text.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'[' | b'{' => {
                (depth, deepest, values) = (depth + 1, deepest.max(depth + 1), values + 1);
            }
            b']' | b'}' => depth -= 1,
            b',' => values += 1,
            b'"' => {
                while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(&b'\\') {
                    bytes.next();
                }
            }
            _ => {}
        }
    }
    JSON_DEPTH.check(deepest)?;
    JSON_VALUES.check(values)
}
