//! A map's JSON while it is being fixed.

use std::sync::Arc;

use super::edit::Edits;
use super::folder::Folder;
use super::in_module::InModule;
use super::json::{Document, splice};
use super::parsed::ParsedPlan;
use crate::base::error::{Error, Result};
use crate::base::sort::CompactSort;
use crate::base::spelling::{OptionName, Spelling};
use crate::plan::{Backdrop, Plan};

/// The functions that read a tabletop format, write edits into it, and load its pictures.
pub(super) struct Editor {
    pub(super) read: fn(&Document, Spelling, &InModule) -> Result<ParsedPlan>,
    /// Returns the map's text with the edits applied.
    pub(super) write: fn(&Document, &Edits) -> Result<String>,
    /// Loads the map's pictures, which may be among the files of its folder.
    pub(super) art: fn(&Document, Option<&Folder>) -> Result<Vec<Backdrop>>,
    /// Whether the format rounds every corner to a whole pixel.
    pub(super) has_whole_pixels: bool,
}

/// A map that can be edited: a Foundry scene or a Universal VTT map.
#[derive(Clone)]
pub(crate) struct Draft {
    document: Document,
    editor: &'static Editor,
    pub(super) module: InModule,
}

impl Draft {
    pub(super) fn new(document: Document, editor: &'static Editor) -> Result<Self> {
        if document.source.lacks_pictures() {
            let cause = "the input was not read with `MapReader::whole_files`";
            return Err(Error::Invalid(cause.into()));
        }
        Ok(Self { document, editor, module: InModule::default() })
    }

    pub(crate) fn text(&self) -> &str {
        self.document.text()
    }

    /// Whether the map is in a text file that holds more than this map.
    pub(crate) fn shares_its_file(&self) -> bool {
        let source = &self.document.source;
        source.key.is_none() && source.text.trim() != self.text().trim()
    }

    pub(crate) fn has_whole_pixels(&self) -> bool {
        self.editor.has_whole_pixels
    }

    pub(crate) fn parse(&self, spelling: Spelling) -> Result<ParsedPlan> {
        (self.editor.read)(&self.document, spelling, &self.module)
    }

    pub(crate) fn plan(&self) -> Result<Plan> {
        Ok(self.parse(Spelling::default())?.plan)
    }

    pub(super) fn art(&self, folder: Option<&Folder>) -> Result<Vec<Backdrop>> {
        (self.editor.art)(&self.document, folder)
    }

    /// A new draft with the edits applied.
    pub(crate) fn with(&self, edits: &Edits) -> Result<Self> {
        let text = (self.editor.write)(&self.document, edits)?;
        Ok(Self { document: Document::of_record("the mended map", text)?, ..self.clone() })
    }

    /// The bytes of a file in which each of these maps is replaced by the text that comes with it.
    /// The maps must be different ones, all from that file.
    pub(crate) fn file_with(maps: &[(&Self, &str)], spelling: Spelling) -> Result<Vec<u8>> {
        let refusal = |cause: &str| Error::Invalid(cause.to_owned());
        let source = &maps.first().ok_or_else(|| refusal("no map was given"))?.0.document.source;
        if source.key.is_some() {
            return Err(refusal(&format!(
                "a LevelDB pack is never written; {} and {} give one scene as a file to import",
                spelling.of(OptionName::Select),
                spelling.of(OptionName::Output)
            )));
        }
        let mut parts: Vec<_> = maps.iter().map(|&(old, new)| (old.text(), new)).collect();
        parts.compact_sort_by_key(|(old, _)| old.as_ptr());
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
