//! Standard output.

use std::io::{self, BufWriter, Write};

use fewdoors::{Point, printable};
use serde::Serialize;

use crate::progress::{self, Aside};
use crate::words::clipped;

/// Runs `write` on buffered standard output, when the work is done.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    progress::finish();
    stream(write)
}

/// The same, while the work goes on.
pub(crate) fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, Aside(io::stdout().lock()));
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
        if printable(text) == text {
            return output.write_all(text.as_bytes());
        }
        text.encode_utf16().try_for_each(|unit| match u8::try_from(unit) {
            Ok(byte @ b' '..=b'~') => output.write_all(&[byte]),
            _ => write!(output, "\\u{unit:04x}"),
        })
    }
}

pub(crate) fn pair(point: Point) -> [f64; 2] {
    [point.x, point.y]
}

/// A number for a person: two decimals, or three significant digits if it is small.
pub(crate) fn short(value: f64) -> String {
    let decimals = (2.0 - value.abs().log10().floor()).clamp(2.0, 20.0) as usize;
    format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Someone else's text, safe to print and too short to swamp a line.
pub(crate) fn excerpt(text: &str) -> String {
    printable(&clipped(text, 80)).into_owned()
}
