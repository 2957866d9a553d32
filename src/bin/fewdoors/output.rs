//! Standard output.

use std::io::{self, BufWriter, Write};

use fewdoors::report::Layout;

use crate::progress::{self, Aside};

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
    let mut output = BufWriter::with_capacity(1 << 16, Aside(io::stdout().lock()));
    write(&mut output)?;
    Ok(output.flush()?)
}

/// The layout that a `--json` flag asks for.
pub(crate) fn layout(json: bool) -> Layout {
    if json { Layout::Json } else { Layout::Text }
}
