//! A map's JSON while it is being mended.

use std::sync::Arc;

use super::edit::Edits;
use super::json::{Document, splice};
use super::{Format, foundry, uvtt};
use crate::error::{Error, Result};
use crate::plan::Plan;

/// A Foundry scene or a Universal VTT map.
#[derive(Clone)]
pub(crate) struct Draft {
    pub(super) document: Document,
    pub(crate) format: Format,
}

impl Draft {
    pub(crate) fn text(&self) -> &str {
        self.document.text()
    }

    pub(crate) fn plan(&self) -> Result<Plan> {
        let read = if self.format == Format::Foundry { foundry::read } else { uvtt::read };
        Ok(read(&self.document)?.plan)
    }

    pub(crate) fn with(&self, edits: &Edits) -> Result<Self> {
        let write = if self.format == Format::Foundry { foundry::write } else { uvtt::write };
        let document = Document::of_record("the mended map", write(&self.document, edits)?)?;
        Ok(Self { document, format: self.format })
    }

    /// The bytes of the file that some maps are in, with new text in place of each.
    pub(crate) fn file_with(maps: &[(&Self, &str)]) -> Result<Vec<u8>> {
        let refusal = |cause: &str| Error::Invalid(cause.to_owned());
        let source = &maps.first().ok_or_else(|| refusal("no map was given"))?.0.document.source;
        if source.key.is_some() {
            return Err(refusal(
                "a LevelDB pack is never written; --select and -o give one scene as a file to import",
            ));
        }
        let mut parts: Vec<_> = maps.iter().map(|&(old, new)| (old.text(), new)).collect();
        parts.sort_by_key(|(old, _)| old.as_ptr());
        parts.dedup_by_key(|(old, _)| old.as_ptr());
        if parts.len() < maps.len()
            || !maps.iter().all(|(old, _)| Arc::ptr_eq(&old.document.source, source))
        {
            return Err(refusal("the repairs must be of different maps in one file"));
        }
        let bytes = source.encoded(&splice::replaced(&source.text, parts));
        bytes.ok_or_else(|| {
            refusal("its text is damaged, and could not be written back byte for byte")
        })
    }
}
