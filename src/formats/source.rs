//! The text of a file, read into memory with or without the picture that is embedded in it.

use std::io::Read;

use encoding_rs::WINDOWS_1252;
use memchr::{memchr2, memmem};

use super::sniff;
use crate::base::error::{Position, Result};
use crate::base::limits::{FILE_BYTES, Limit, WHOLE_FILE_BYTES};
use crate::base::note::{Note, NoteKind};
use crate::base::text::{Decoder, LineCounter};

const CHUNK_BYTES: u64 = 1 << 17;

/// The key of the base64 picture in Universal VTT, which is often most of the file.
const PICTURE_KEY: &[u8] = b"\"image\"";

/// A shorter string under that key is always kept. It may be a feature's link to a photograph.
const LEAST_PICTURE_BYTES: usize = 4096;

pub(crate) struct Source {
    pub(super) text: String,
    /// For each picture that was left out, its offset in `text` and its length.
    omitted: Vec<(usize, u64)>,
    /// A note on the encoding, if that had to be assumed.
    pub(super) note: Option<Note>,
    /// Set if the text is a database record, or was made by us. Such text is in no file, so an
    /// error names this key in place of a line and a column.
    pub(super) key: Option<String>,
    /// The file's own bytes, if it was read whole.
    original: Option<Vec<u8>>,
}

/// How much of a file is kept.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Keep {
    #[default]
    AllButPictures,
    Everything,
}

impl Source {
    pub(super) fn load(input: &mut dyn Read, keep: Keep) -> Result<Self> {
        match keep {
            Keep::AllButPictures => Self::without_pictures(input),
            Keep::Everything => Self::whole(input),
        }
    }

    /// For a format that has no picture, and is never mended.
    pub(super) fn up_to(limit: Limit, input: &mut dyn Read) -> Result<Self> {
        let mut bytes = Vec::new();
        limit.check(Decoder::new(input).take(limit.most + 1).read_to_end(&mut bytes)?)?;
        Ok(Self::of_bytes(bytes, Vec::new()))
    }

    fn whole(input: impl Read) -> Result<Self> {
        let mut original = Vec::new();
        let mut bytes = Vec::new();
        WHOLE_FILE_BYTES
            .check(input.take(WHOLE_FILE_BYTES.most + 1).read_to_end(&mut original)?)?;
        Decoder::new(&original[..]).read_to_end(&mut bytes)?;
        Ok(Self { original: Some(original), ..Self::of_bytes(bytes, Vec::new()) })
    }

    fn without_pictures(input: impl Read) -> Result<Self> {
        let mut input = Decoder::new(input);
        let mut read_chunk = |bytes: &mut Vec<u8>| {
            bytes.reserve(CHUNK_BYTES as usize + 64);
            input.by_ref().take(CHUNK_BYTES).read_to_end(bytes)
        };
        let mut bytes = Vec::new();
        let mut omitted = Vec::new();
        while let count @ 1.. = read_chunk(&mut bytes)? {
            FILE_BYTES.check(bytes.len())?;
            let Some(start) = picture_start(&bytes, count) else { continue };
            let mut skipped = 0;
            loop {
                let (length, is_closed) = string_body(&bytes[start..]);
                bytes.drain(start..start + length);
                skipped += length as u64;
                if is_closed || read_chunk(&mut bytes)? == 0 {
                    break;
                }
            }
            omitted.push((start, skipped));
        }
        Ok(Self::of_bytes(bytes, omitted))
    }

    /// Text that is not UTF-8 or UTF-16 is taken for Windows-1252.
    fn of_bytes(bytes: Vec<u8>, omitted: Vec<(usize, u64)>) -> Self {
        let (text, stray) = match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(error) => {
                let bytes = error.as_bytes();
                let at = error.utf8_error().valid_up_to();
                (
                    WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
                    Some((bytes[at], locate(bytes, at, &omitted))),
                )
            }
        };
        let note = stray.map(|(byte, Position { line, column, .. })| {
            NoteKind::Assumed.note(format!(
                "the byte 0x{byte:02X} at line {line}, column {column} is not UTF-8, so the whole file is read as Windows-1252"
            ))
        });
        Self { text, omitted, note, key: None, original: None }
    }

    pub(super) fn of_record(key: &str, text: String) -> Self {
        Self { text, omitted: Vec::new(), note: None, key: Some(key.to_owned()), original: None }
    }

    pub(super) fn lacks_pictures(&self) -> bool {
        self.original.is_none() && self.key.is_none()
    }

    /// Encodes `text` as this file is encoded, with the same byte-order mark. The file's encoding
    /// is found by trying which one reproduces its original bytes. `None` if none does.
    pub(super) fn encoded(&self, text: &str) -> Option<Vec<u8>> {
        const ENCODERS: [fn(&str) -> Vec<u8>; 4] = [
            |text| text.into(),
            |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            |text| WINDOWS_1252.encode(text).0.into_owned(),
        ];
        let original = self.original.as_ref()?;
        ENCODERS.into_iter().find_map(|encode| {
            // All that may come before the text is a byte-order mark.
            let mark =
                original.strip_suffix(&encode(&self.text)[..]).filter(|mark| mark.len() <= 3)?;
            Some([mark, &encode(text)].concat())
        })
    }

    /// The line and column in the file of the byte at `offset` in the text.
    pub(super) fn position(&self, offset: usize) -> Position {
        let bytes = self.text.as_bytes();
        let offset =
            (0..=offset.min(bytes.len())).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0);
        locate(bytes, offset, &self.omitted)
    }
}

/// The line and column of `offset`. The column counts the pictures that were left out of the line.
fn locate(bytes: &[u8], offset: usize, omitted: &[(usize, u64)]) -> Position {
    let mut position = LineCounter::default().position(bytes, offset);
    let line_start = memchr::memrchr2(b'\n', b'\r', &bytes[..offset]).unwrap_or(0);
    let on_line = omitted.iter().filter(|(at, _)| (line_start..=offset).contains(at));
    position.column += on_line.map(|(_, length)| length).sum::<u64>();
    position
}

/// The offset at which a picture's string starts, if the last `fresh` bytes show that it is long,
/// and it does not end in them.
fn picture_start(bytes: &[u8], fresh: usize) -> Option<usize> {
    // The end of the chunk before is searched again, in case it had too little of the picture.
    let from = (bytes.len() - fresh).saturating_sub(LEAST_PICTURE_BYTES + 64);
    let key = from
        + memmem::find_iter(&bytes[from..], PICTURE_KEY)
            .last()
            .filter(|_| sniff::starts_as_json(bytes))?;
    let after_colon = bytes[key + PICTURE_KEY.len()..].trim_ascii_start().strip_prefix(b":")?;
    let body = after_colon.trim_ascii_start().strip_prefix(b"\"")?;
    let is_picture = body.len() >= LEAST_PICTURE_BYTES && !string_body(body).1;
    is_picture.then_some(bytes.len() - body.len())
}

/// Scans `bytes`, which start inside a JSON string. Returns how many of them belong to the string,
/// and whether its closing quote follows. A backslash at the very end is not counted, so that it is
/// scanned again with the byte that it escapes.
fn string_body(bytes: &[u8]) -> (usize, bool) {
    let mut at = 0;
    while let Some(offset) = memchr2(b'"', b'\\', &bytes[at..]) {
        at += offset;
        if bytes[at] == b'"' || at + 1 == bytes.len() {
            return (at, bytes[at] == b'"');
        }
        at += 2;
    }
    (bytes.len(), false)
}
