//! IFC, the models that architects hand over. `docs/ifc.md` gives the rules.
//!
//! `step` reads the file's entities, and `model` sorts out those that matter. `shape` gives each
//! its body. `translation` then turns the `spaces`, `doors`, `openings` and `stairs` into the parts
//! of a building, on the floors that `storeys` finds.

mod aperture;
mod doors;
mod model;
mod omission;
mod openings;
mod shape;
mod spaces;
mod stairs;
mod step;
mod storeys;
mod tall_spaces;
#[cfg(test)]
mod tests;
mod threshold;
mod translation;
mod treads;
mod walls;

use std::io::{Cursor, Read};

use super::entry::{Contents, Entry, Excerpt, Parsed, Unparsed};
use super::folder::{Folder, ending};
use super::format::Format;
use super::options::ReadOptions;
use super::source::Source;
use crate::base::error::{Error, Result};
use crate::base::limits::IFC_BYTES;
use crate::base::text::Decoder;

pub(super) fn is_step(head: &[u8]) -> bool {
    let mut text = Vec::new();
    Decoder::new(head).read_to_end(&mut text).is_ok() && step::starts_as_step(&text)
}

pub(super) fn find(input: &mut dyn Read, _: &ReadOptions) -> Result<Contents> {
    let source = Source::up_to(IFC_BYTES, input)?;
    let notes = Vec::from_iter(source.note.clone());
    Ok(Contents { notes, ..Entry::new(Format::Ifc, Text(source)).into() })
}

/// For an `.ifczip` among the files of a folder. It stays packed until it is asked for.
pub(super) fn find_packed(input: &mut dyn Read, _: &ReadOptions) -> Result<Contents> {
    let mut bytes = Vec::new();
    IFC_BYTES.check(input.take(IFC_BYTES.most + 1).read_to_end(&mut bytes)?)?;
    Ok(Entry::new(Format::Ifc, Packed(Folder::from_zip(Cursor::new(bytes))?)).into())
}

struct Text(Source);

impl Unparsed for Text {
    fn parse(&self, options: &ReadOptions) -> Result<Parsed> {
        translation::read(&self.0.text, options).map(Parsed::from)
    }

    fn excerpt(&self) -> Result<Excerpt> {
        Ok(Excerpt::File(self.0.text.clone()))
    }
}

struct Packed(Folder);

impl Packed {
    fn unpacked(&self) -> Result<Source> {
        let models: Vec<_> = self.0.under("").filter(|path| ending(path) == "ifc").collect();
        let [path] = models[..] else {
            return Err(Error::malformed("an `.ifczip` must hold exactly one `.ifc` file"));
        };
        IFC_BYTES.check(self.0.size(path).unwrap_or(0))?;
        Source::up_to(IFC_BYTES, &mut self.0.open(path)?)
    }
}

impl Unparsed for Packed {
    fn parse(&self, options: &ReadOptions) -> Result<Parsed> {
        let source = self.unpacked()?;
        let mut parsed = translation::read(&source.text, options)?;
        parsed.notes.extend(source.note);
        Ok(parsed.into())
    }

    fn excerpt(&self) -> Result<Excerpt> {
        Ok(Excerpt::File(self.unpacked()?.text))
    }
}
