//! The rooms of a map, in every layout.

mod dot;
mod json;
mod listing;
mod tabular;

use std::io::Write;

pub use listing::Listing;

use super::Layout;
use crate::error::Result;

/// Writes a list of rooms.
///
/// # Errors
/// [`Error::Io`](crate::Error::Io).
pub fn rooms(output: &mut dyn Write, layout: Layout, listing: &Listing<'_>) -> Result<()> {
    let write = match layout {
        Layout::Text => tabular::write_table,
        Layout::Csv => tabular::write_csv,
        Layout::Json => json::write_json,
        Layout::GeoJson => json::write_geojson,
        Layout::Dot => dot::write,
    };
    Ok(write(output, listing)?)
}
