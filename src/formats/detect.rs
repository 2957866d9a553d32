//! Picks the reader of a file from the table, and finds the maps in it.

use std::io::Read;
use std::sync::Arc;

use super::entry::Contents;
use super::format::Format;
use super::json::Documents;
use super::options::ReadOptions;
use super::source::Source;
use super::table::{READERS, Reader, Takes};
use super::{foreign, foundry, sniff};
use crate::base::error::{Error, Result, no_map};
use crate::base::note::NoteKind;
use crate::base::spelling::{OptionName, Spelling};

/// The maps of a file that is `head` and then `rest`. It is read in the format that the options
/// give, or else in the one that its content shows.
pub(super) fn contents(
    head: &[u8],
    rest: &mut dyn Read,
    options: &ReadOptions,
) -> Result<Contents> {
    foreign::refuse(head, options.spelling)?;
    let mut input = head.chain(rest);
    if let Some(find) = readers(options.format).find_map(|reader| reader.claim(head)) {
        return find(&mut input, options);
    }
    if options.format == Some(Format::Ifc) {
        return Err(Error::NoMap("it does not start with `ISO-10303-21`, as an IFC model does"));
    }
    let source = Arc::new(Source::load(&mut input, options.keep)?);
    let mut contents = text_contents(&source, options)?;
    contents.notes.splice(..0, source.note.clone());
    Ok(contents)
}

/// The readers of one format, or else all of them.
fn readers(format: Option<Format>) -> impl Iterator<Item = &'static Reader> {
    READERS.iter().filter(move |reader| format.is_none_or(|format| format == reader.format))
}

fn text_contents(source: &Arc<Source>, options: &ReadOptions) -> Result<Contents> {
    let text = source.text.as_str();
    if text.trim().is_empty() {
        return Err(Error::NoMap("it is empty"));
    }
    if options.format.is_none() {
        if sniff::looks_like_json(text) {
            let contents = json_contents(source, None)?;
            if contents.entries.is_empty() && contents.faults.is_empty() {
                return Err(Error::NoMap("it is JSON, but has none of the keys of a map"));
            }
            return Ok(contents);
        }
        if text.bytes().take(1024).any(|byte| byte == 0) {
            return Err(Error::NoMap("it is not text"));
        }
    }
    let is_format_given = options.format.is_some();
    for reader in readers(options.format) {
        match &reader.takes {
            Takes::Text(find) => {
                if let Some(contents) = find(source, options)? {
                    return Ok(contents);
                }
            }
            Takes::Json(_) if is_format_given => return json_contents(source, options.format),
            Takes::Folder(folder) if is_format_given => return Err(Error::NoMap(folder.refusal)),
            _ => {}
        }
    }
    Err(unknown_text(options.spelling))
}

/// The error for text in no known format. Its advice names the option for a grid's walls.
fn unknown_text(spelling: Spelling) -> Error {
    macro_rules! cause {
        ($option:literal) => {
            concat!(
                "it is not JSON, no line holds only numbers, and it has few `#`s; ",
                $option,
                " names a grid's walls"
            )
        };
    }
    // `Error::NoMap` holds only fixed text, so it serves only for the command's own flag.
    match spelling.of(OptionName::WallChars).as_str() {
        "--wall-chars" => Error::NoMap(cause!("--wall-chars")),
        option => Error::malformed(no_map(&format!(cause!("{}"), option))),
    }
}

/// The maps in JSON, if it has any. Unless a format is given, the first document that has the keys
/// of a format decides.
pub(super) fn json_contents(source: &Arc<Source>, given: Option<Format>) -> Result<Contents> {
    let Documents { whole, damaged, torn_line } = Documents::of(source)?;
    let json_readers = || readers(given).filter_map(|reader| Some((reader.format, reader.json()?)));
    let chosen = if given.is_some() {
        json_readers().next()
    } else {
        whole.iter().find_map(|document| {
            json_readers().find(|&(format, _)| document.head.has_keys_of(format))
        })
    };
    // A document with no keys of a map may still hold scenes, as an Adventure does.
    let (format, reader) = chosen.unwrap_or((Format::Foundry, &foundry::READER));
    let torn = torn_line.map(|line| {
        NoteKind::Damaged
            .note(format!("line {line} was cut short, and is skipped, as Foundry skips it"))
    });
    let journal =
        if format == Format::Foundry { foundry::journal_names(&whole) } else { Vec::new() };
    Ok(Contents {
        journal,
        is_incomplete: torn.is_some(),
        entries: reader.entries(format, whole),
        notes: Vec::from_iter(torn),
        faults: damaged,
        ..Contents::default()
    })
}
