//! Splits a stream into words, through a small buffer.

use std::io::{self, Read};
use std::ops::Range;

use super::boundary::{Boundaries, is_plain};
use crate::base::error::Position;
use crate::base::limits::WORD_BYTES;
use crate::base::text::{Decoder, EXCERPT_BYTES, LineCounter, SNIFFED_BYTES, is_line_end};

/// The size of each read. It is more than a pipe holds by default, so a read that returns this much
/// most likely comes from a file.
const READ_BYTES: usize = 96 << 10;

/// A case of more bytes than this is not split off as a chunk, but parsed as it streams by.
const LONGEST_CHUNK: usize = 2 << 20;

/// What the buffer holds next.
pub(super) enum Next {
    Word(Word),
    /// No complete word. Call [`Words::refill`], which waits for more input.
    NeedsInput,
    End,
}

pub(super) struct Word {
    range: Range<usize>,
    pub(super) starts_line: bool,
}

/// How much the last read returned.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastRead {
    /// Nothing: the input has ended.
    Empty,
    Partial,
    /// All that was asked for, so the next read is unlikely to block.
    Full,
}

pub(super) struct Words<R> {
    input: Decoder<R>,
    buffer: Vec<u8>,
    /// `buffer[at..filled]` is yet to be read.
    at: usize,
    filled: usize,
    last_read: LastRead,
    /// The lines and columns of the text that has left the buffer.
    passed: LineCounter,
    /// Where the last word ended: `Ok` with an offset in the buffer, or `Err` with a position that
    /// was saved before that text left the buffer.
    last_end: Result<usize, Position>,
    starts_line: bool,
    skipping_line: bool,
}

impl<R: Read> Words<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input: Decoder::new(input),
            buffer: Vec::new(),
            at: 0,
            filled: 0,
            last_read: LastRead::Partial,
            passed: LineCounter::default(),
            last_end: Ok(0),
            starts_line: true,
            skipping_line: false,
        }
    }

    /// Waits for more input. The last `EXCERPT_BYTES` that were consumed stay in the buffer, so
    /// that an error can quote them.
    pub(super) fn refill(&mut self) -> io::Result<()> {
        if self.filled > READ_BYTES / 2 {
            let dropped = self.at.saturating_sub(EXCERPT_BYTES);
            self.last_end = match self.last_end {
                Ok(end) if end >= dropped + EXCERPT_BYTES / 2 => Ok(end - dropped),
                _ => Err(self.end_of_last_word()),
            };
            self.passed.advance(&self.buffer[..dropped]);
            self.buffer.copy_within(dropped..self.filled, 0);
            (self.at, self.filled) = (self.at - dropped, self.filled - dropped);
        }
        self.read_more()
    }

    fn read_more(&mut self) -> io::Result<()> {
        let end = self.filled + READ_BYTES;
        if self.buffer.len() < end {
            // A new zeroed allocation costs nothing until it is used, whereas `resize` would write
            // every byte.
            let mut larger = vec![0; (2 * end).max(LONGEST_CHUNK / 2)];
            larger[..self.filled].copy_from_slice(&self.buffer[..self.filled]);
            self.buffer = larger;
        }
        let count = loop {
            match self.input.read(&mut self.buffer[self.filled..end]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.filled += count;
        self.last_read = match count {
            0 => LastRead::Empty,
            READ_BYTES => LastRead::Full,
            _ => LastRead::Partial,
        };
        Ok(())
    }

    /// Reads the start of the input, if that is not yet done, and returns what is unread.
    pub(super) fn peek_at_start(&mut self) -> io::Result<&[u8]> {
        // The first read may give only the bytes that show the encoding. No case is so short.
        while self.at == 0 && self.filled <= SNIFFED_BYTES && self.last_read != LastRead::Empty {
            self.read_more()?;
        }
        Ok(self.unread())
    }

    pub(super) fn was_last_read_full(&self) -> bool {
        self.last_read == LastRead::Full
    }

    /// Moves the text of some whole cases to `chunk`, and returns how many. It must be called
    /// between two cases. It moves none if the text is not [plain](is_plain), or if a read comes up
    /// short.
    pub(super) fn split_off(&mut self, chunk: &mut Words<io::Empty>) -> io::Result<u64> {
        self.skip_blanks();
        if !self.starts_line {
            return Ok(0);
        }
        // Read into the chunk's own buffer, so that the text is in the cache of the core that will
        // parse it.
        self.swap_buffers(self.at, &mut chunk.buffer);
        let mut found = Boundaries::default();
        let mut checked = 0;
        while self.was_last_read_full()
            && self.filled < LONGEST_CHUNK
            && is_plain(&self.buffer[checked..self.filled])
        {
            checked = self.filled;
            found.advance(&self.buffer[..self.filled]);
            if found.cases > 0 {
                chunk.passed = self.passed;
                (chunk.at, chunk.filled) = (0, found.length);
                chunk.last_read = LastRead::Empty;
                chunk.starts_line = true;
                self.swap_buffers(found.length, &mut chunk.buffer);
                return Ok(found.cases);
            }
            self.read_more()?;
        }
        Ok(0)
    }

    /// Swaps the buffer with `other`, and carries over all but the first `length` bytes. Those
    /// bytes count as read, and are left at the start of `other`.
    fn swap_buffers(&mut self, length: usize, other: &mut Vec<u8>) {
        let rest = &self.buffer[length..self.filled];
        other.resize(other.len().max(rest.len()), 0);
        other[..rest.len()].copy_from_slice(rest);
        self.passed.advance(&self.buffer[..length]);
        (self.at, self.filled) = (0, rest.len());
        self.last_end = Ok(0);
        std::mem::swap(&mut self.buffer, other);
    }

    /// Skips spaces, line ends and comments, as far as the buffer goes.
    fn skip_blanks(&mut self) {
        while let Some(&byte) = self.unread().first() {
            if is_line_end(byte) {
                (self.starts_line, self.skipping_line) = (true, false);
                self.at += 1;
            } else if byte == b' ' || self.skipping_line {
                self.at += 1;
            } else if byte.is_ascii_digit() {
                return;
            } else if starts_comment(self.unread()) {
                self.skipping_line = true;
            } else {
                let Some(length) = space_length(self.unread()) else { return };
                self.at += length;
            }
        }
    }

    fn unread(&self) -> &[u8] {
        &self.buffer[self.at..self.filled]
    }

    /// The next word. A word longer than `WORD_BYTES` is cut off a little past that limit.
    pub(super) fn next(&mut self) -> Next {
        self.skip_blanks();
        let text = self.unread();
        let ends_word = |at: usize| match text[at] {
            b'0'..=b'9' | b'.' => false,
            b' ' | b'\n' => true,
            _ => starts_comment(&text[at..]) || space_length(&text[at..]).is_some(),
        };
        let longest = WORD_BYTES + 4;
        let length = match (0..text.len().min(longest)).find(|&at| ends_word(at)) {
            Some(length) => length,
            None if text.len() >= longest => longest,
            None if self.last_read != LastRead::Empty => return Next::NeedsInput,
            None if text.is_empty() => return Next::End,
            None => text.len(),
        };
        let range = self.at..self.at + length;
        (self.at, self.last_end) = (range.end, Ok(range.end));
        Next::Word(Word { range, starts_line: std::mem::take(&mut self.starts_line) })
    }

    pub(super) fn text(&self, word: &Word) -> &[u8] {
        &self.buffer[word.range.clone()]
    }

    pub(super) fn skip_line(&mut self) {
        self.skipping_line = true;
    }

    /// At the start of a line, offers the unread text to `read`. That takes some whole lines, and
    /// returns their length in bytes.
    pub(super) fn take_lines(&mut self, read: impl FnOnce(&[u8]) -> usize) {
        self.skip_blanks();
        if self.starts_line {
            let lines = &self.unread()[..read(self.unread())];
            let length = lines.len();
            let words = lines.trim_ascii_end().len();
            if length > 0 {
                (self.at, self.last_end) = (self.at + length, Ok(self.at + words));
            }
        }
    }

    /// The position of the word just returned, for an error. This may read on, to quote the rest of
    /// the line, so no more words may be asked for afterwards.
    pub(super) fn position(&mut self, word: &Word) -> Position {
        let wanted = word.range.start + EXCERPT_BYTES;
        while self.last_read != LastRead::Empty
            && self.filled < wanted
            && !self.unread().iter().any(|&byte| is_line_end(byte))
            && self.read_more().is_ok()
        {}
        self.passed.position(&self.buffer[..self.filled], word.range.start)
    }

    pub(super) fn end_of_last_word(&self) -> Position {
        let in_buffer = |end| self.passed.position(&self.buffer[..self.filled], end);
        self.last_end.clone().map_or_else(|position| position, in_buffer)
    }
}

fn starts_comment(text: &[u8]) -> bool {
    matches!(text, [b'#', ..] | [b'/', b'/', ..])
}

/// The length of the white space character that starts `text`, if one does.
fn space_length(text: &[u8]) -> Option<usize> {
    match text {
        // A lone A0 is the no-break space of Windows-1252.
        [b'\t'..=b'\r' | b' ' | 0xA0, ..] => Some(1),
        [0xC2, 0xA0, ..] => Some(2),
        // U+2000 to U+200B, U+202F, the ideographic space, and a byte-order mark between joined
        // files.
        [0xE2, 0x80, 0x80..=0x8B | 0xAF, ..] | [0xE3, 0x80, 0x80, ..] | [0xEF, 0xBB, 0xBF, ..] => {
            Some(3)
        }
        _ => None,
    }
}
