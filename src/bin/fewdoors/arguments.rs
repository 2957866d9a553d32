//! What the commands' arguments share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use fewdoors::report::Layout;

/// Parses one of a few named values.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |word| {
        all.iter().copied().find(|&value| name(value) == word).ok_or("unknown value")
    })
}

pub(crate) fn layout_name(layout: Layout) -> &'static str {
    match layout {
        Layout::Csv => "csv",
        Layout::Json => "json",
        Layout::GeoJson => "geojson",
        Layout::Dot => "dot",
        Layout::GraphMl => "graphml",
        _ => "table",
    }
}
