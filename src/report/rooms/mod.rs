//! The rooms of a map, in every layout.

mod columns;
mod dot;
mod entry;
mod exits;
mod graphml;
mod json;
mod listing;
mod summary;
mod tabular;

use std::io::Write;

pub use listing::Listing;

use super::Layout;
use crate::base::error::Result;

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
        Layout::GraphMl => graphml::write,
    };
    Ok(write(output, listing)?)
}
