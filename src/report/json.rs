//! JSON as every report writes it.

use std::io::{self, Write};

use serde::Serialize;

use crate::base::printable::printable;

/// Writes a value as one line of JSON.
pub(super) fn write(output: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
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
