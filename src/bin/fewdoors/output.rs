//! Standard output.

use std::io::{self, BufWriter, Write};

use fewdoors::Point;
use serde::Serialize;

/// Runs `write` on buffered standard output.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut output)?;
    output.flush()
}

/// Writes a value as one line of JSON.
pub(crate) fn json(output: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *output, Tidy))?;
    writeln!(output)
}

/// Writes whole numbers without `.0`, and escapes every character that could steer a terminal.
struct Tidy;

impl serde_json::ser::Formatter for Tidy {
    fn write_f64<W: ?Sized + Write>(&mut self, output: &mut W, value: f64) -> io::Result<()> {
        write!(output, "{value}")
    }

    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        output: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.chars().try_for_each(|character| match character {
            _ if steers_terminal(character) => write!(output, "\\u{:04x}", u32::from(character)),
            _ => output.write_all(character.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}

/// Control characters, the line separators, and the marks that reorder text.
fn steers_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text that cannot steer a terminal: such characters are written as escapes.
pub(crate) fn plain(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if steers_terminal(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

pub(crate) fn pair(point: Point) -> [f64; 2] {
    [point.x, point.y]
}

/// `1 door`, or `2 doors`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number for a person: two decimals, or three significant digits if it is small.
pub(crate) fn short(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(2.0, 20.0) as usize;
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}
