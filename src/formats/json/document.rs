//! One JSON document of a file, parsed with errors that say where.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::head::Head;
use super::path::{bytes_read, path_to_fault};
use crate::base::error::{Error, Malformed, Result};
use crate::base::sort::CompactSort;
use crate::base::words::clipped;
use crate::formats::source::Source;

/// An object in a file: the file itself, a line of it, or an element of a list in it.
#[derive(Clone)]
pub(crate) struct Document {
    pub(in crate::formats) source: Arc<Source>,
    span: Range<usize>,
    pub(crate) head: Head,
    /// Where the batches of its features are in its text. It has none unless it is a
    /// [large collection](Self::of_collection).
    batches: Vec<Range<usize>>,
    /// The id of the document that lists this one.
    pub(crate) holder: Option<String>,
}

impl Document {
    /// `text` must be a slice of the source's text.
    pub(super) fn with_head(source: &Arc<Source>, text: &str, head: Head) -> Self {
        let start = text.as_ptr().addr() - source.text.as_ptr().addr();
        let span = start..start + text.len();
        Self { source: Arc::clone(source), span, head, batches: Vec::new(), holder: None }
    }

    /// The document that `text` is, if that is just one collection with several `batches` of
    /// features. They are passed over, so a fault in them is not found until they are parsed.
    pub(super) fn of_collection(
        source: &Arc<Source>,
        text: &str,
        batches: Vec<Range<usize>>,
    ) -> Option<Self> {
        let [first, .., last] = &batches[..] else { return None };
        let rest = [&text[..first.start], &text[last.end..]].concat();
        let head = serde_json::from_str(&rest).ok().filter(Head::is_plain_collection)?;
        Some(Self { batches, ..Self::with_head(source, text.trim_ascii_end(), head) })
    }

    pub(crate) fn new(source: &Arc<Source>, text: &str) -> Result<Self> {
        Ok(Self::with_head(source, text, parse(source, text)?))
    }

    /// A document that stands in no file. Errors name it by its `key`.
    pub(crate) fn of_record(key: &str, text: String) -> Result<Self> {
        let source = Arc::new(Source::of_record(key, text));
        Self::new(&source, &source.text)
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    pub(crate) fn mentions(&self, word: &str) -> bool {
        memchr::memmem::find(self.text().as_bytes(), word.as_bytes()).is_some()
    }

    /// A copy whose list of `walls` is empty. It takes no time to pass over the walls.
    pub(crate) fn without_walls(&self) -> Result<Self> {
        let text = self.text();
        let Some(walls) = self.head.span_of_walls(text) else { return Ok(self.clone()) };
        Self::of_record("", [&text[..walls.start], "[]", &text[walls.end..]].concat())
    }

    /// The text of each batch of features, if it is a [large collection](Self::of_collection).
    pub(crate) fn batches(&self) -> impl ExactSizeIterator<Item = &str> {
        self.batches.iter().map(|batch| &self.text()[batch.clone()])
    }

    /// The text of a file that holds just these documents, one after another.
    pub(crate) fn joined(documents: &[Self]) -> String {
        documents.iter().map(Self::text).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        parse(&self.source, self.text())
    }

    /// Parses a slice of the document's text.
    pub(crate) fn parse_part<'a, T: Deserialize<'a>>(&self, text: &'a str) -> Result<T> {
        parse(&self.source, text)
    }

    /// The objects in the document's top-level lists, in the order of the file.
    pub(crate) fn listed_objects(&self) -> Result<Vec<Self>> {
        let fields: BTreeMap<String, &RawValue> = self.parse()?;
        let mut objects = Vec::new();
        for list in fields.values().map(|value| value.get()).filter(|text| text.starts_with('[')) {
            let items: Vec<&RawValue> = parse(&self.source, list)?;
            objects.extend(
                items
                    .iter()
                    .map(|item| item.get())
                    .filter(|text| text.starts_with('{'))
                    .filter_map(|text| Self::new(&self.source, text).ok()),
            );
        }
        objects.compact_sort_by_key(|object| object.span.start);
        for object in &mut objects {
            object.holder = self.head.id().map(str::to_owned);
        }
        Ok(objects)
    }
}

/// Parses a slice of the source's text.
pub(super) fn parse<'a, T: Deserialize<'a>>(source: &Source, text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let path = path_to_fault(text, &error, |text| serde_json::from_str::<T>(text).err());
        malformed(source, text, &error, path.map(|path| clipped(&path, 120)))
    })
}

/// Turns an error from parsing `text`, a slice of the source's text, into one that has its position
/// in the file.
pub(super) fn malformed(
    source: &Source,
    text: &str,
    error: &serde_json::Error,
    path: Option<String>,
) -> Error {
    let offset = text.as_ptr().addr() - source.text.as_ptr().addr() + bytes_read(text, error);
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
        position: source.key.is_none().then(|| source.position(offset.saturating_sub(1))),
        path: source.key.iter().cloned().chain(path).reduce(|key, path| format!("{key}: {path}")),
    })
}
