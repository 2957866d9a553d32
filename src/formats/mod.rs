//! Detection, and a reader for each format. `docs/formats.md` gives their rules.

mod cells;
mod format;
mod foundry;
mod geojson;
mod json;
mod load;
mod reader;
mod reading;
#[cfg(test)]
mod tests;
mod text_grid;
mod uvtt;
mod watabou;

pub use format::Format;
pub use reader::{Map, MapReader};
