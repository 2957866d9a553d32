//! Text as people save it: encodings, line endings, and the line and column of an error.

use std::io::{self, Chain, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::base::error::Position;
use crate::base::words::clipped;

/// How many characters of a line are shown on each side of a fault.
const EXCERPT_CHARS: usize = 50;

/// Enough bytes of UTF-8 for [`EXCERPT_CHARS`] characters, and to tell whether more follow.
pub(crate) const EXCERPT_BYTES: usize = 4 * (EXCERPT_CHARS + 2);

/// How many bytes at the start of a text show its encoding.
pub(crate) const SNIFFED_BYTES: usize = 4;

/// An input with the first bytes, which were read to sniff its encoding, put back in front.
type Sniffed<R> = Chain<Cursor<Vec<u8>>, R>;

/// Turns UTF-16 into UTF-8 and drops a byte-order mark. Other bytes pass through unchecked.
pub(crate) struct Decoder<R> {
    /// The input, until the first read shows its encoding.
    unread: Option<R>,
    decoding: Option<DecodeReaderBytes<Sniffed<R>, Vec<u8>>>,
}

impl<R: Read> Decoder<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { unread: Some(input), decoding: None }
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(mut input) = self.unread.take() {
            let mut head = Vec::new();
            input.by_ref().take(SNIFFED_BYTES as u64).read_to_end(&mut head)?;
            // UTF-16 with no byte-order mark shows itself by the zero byte of an ASCII character.
            let unmarked = match head[..] {
                [0xFF, 0xFE, 0, 0] | [0, 0, 0xFE, 0xFF] => {
                    let advice = "the text is in UTF-32; save it as UTF-8 or UTF-16";
                    return Err(io::Error::new(io::ErrorKind::InvalidData, advice));
                }
                [1..=127, 0, ..] => Some(UTF_16LE),
                [0, 1..=127, ..] => Some(UTF_16BE),
                _ => None,
            };
            let mut builder = DecodeReaderBytesBuilder::new();
            builder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
            self.decoding = Some(builder.build(Cursor::new(head).chain(input)));
        }
        self.decoding.as_mut().map_or(Ok(0), |decoding| decoding.read(buffer))
    }
}

pub(crate) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Counts the lines and columns of a text that is read in chunks. A line ends at LF, CRLF or CR.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineCounter {
    lines: u64,
    columns: u64,
    /// Whether the last chunk ended in CR. An LF that starts the next chunk is then no new line.
    after_cr: bool,
}

impl LineCounter {
    pub(crate) fn advance(&mut self, text: &[u8]) {
        let Some(&last) = text.last() else { return };
        let mut lines = memchr::memchr_iter(b'\n', text).count();
        if memchr::memchr(b'\r', text).is_some() {
            let pairs = text.iter().zip(&text[1..]);
            lines += pairs.map(|(&a, &b)| usize::from(a == b'\r' && b != b'\n')).sum::<usize>();
            lines += usize::from(last == b'\r');
        }
        self.lines += (lines - usize::from(self.after_cr && text[0] == b'\n')) as u64;
        self.after_cr = last == b'\r';
        let tail = last_line(text);
        if tail.len() < text.len() {
            self.columns = 0;
        }
        // Each character has exactly one byte that is not a UTF-8 continuation byte.
        self.columns += tail.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u64;
    }

    /// The position of `text[at]`, where `text` is what follows the text counted so far.
    pub(crate) fn position(mut self, text: &[u8], at: usize) -> Position {
        let (before, after) = text.split_at(at);
        self.advance(before);
        let before = last_line(&before[at.saturating_sub(EXCERPT_BYTES)..]);
        let before: String = String::from_utf8_lossy(before).chars().rev().collect();
        let after = &after[..after.len().min(EXCERPT_BYTES)];
        let after = after.split(|&byte| is_line_end(byte)).next().unwrap_or_default();
        Position {
            line: self.lines + 1,
            column: self.columns + 1,
            before: clipped(&before, EXCERPT_CHARS).chars().rev().collect(),
            after: clipped(&String::from_utf8_lossy(after), EXCERPT_CHARS),
        }
    }
}

fn last_line(text: &[u8]) -> &[u8] {
    memchr::memrchr2(b'\n', b'\r', text).map_or(text, |end| &text[end + 1..])
}
