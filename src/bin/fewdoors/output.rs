//! Standard output.

use std::io::{self, BufWriter, Write};

use fewdoors::report::Layout;

use crate::{failure, progress};

/// It may share the terminal with the spinner, and its errors name it.
pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::aside(|| io::stdout().write_all(bytes)).map(|()| bytes.len()).map_err(blamed)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().map_err(blamed)
    }
}

pub(crate) fn blamed(error: io::Error) -> io::Error {
    failure::blame("<stdout>", error)
}

/// Runs `write` on buffered standard output, when the work is done.
pub(crate) fn print<E: From<io::Error>>(
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    progress::finish();
    stream(write)
}

/// The same, while the work goes on.
pub(crate) fn stream<E: From<io::Error>>(
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let mut output = BufWriter::with_capacity(1 << 16, Stdout);
    write(&mut output)?;
    Ok(output.flush()?)
}

/// The layout that a `--json` flag asks for.
pub(crate) fn layout(json: bool) -> Layout {
    if json { Layout::Json } else { Layout::Text }
}
