//! Detection, and a reader for each format. `docs/formats.md` gives their rules.

mod atlas;
mod buildings;
mod cells;
mod detect;
mod draft;
mod edit;
mod entry;
mod folder;
mod foreign;
mod format;
mod foundry;
mod gathered;
mod geojson;
mod imdf;
mod json;
mod leveldb;
mod load;
mod osm;
mod properties;
mod reader;
mod reading;
mod signs;
mod survey;
#[cfg(test)]
mod tests;
mod text_grid;
mod uvtt;
mod watabou;

pub use atlas::{Atlas, Map};
pub(crate) use draft::Draft;
pub(crate) use edit::{Addition, Cut, Edits};
pub use folder::Folder;
pub use format::Format;
pub use reader::MapReader;
