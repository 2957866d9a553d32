//! From bytes to plans: a reader for each format, and the `table` that holds them all.
//! `docs/formats.md` gives their rules.

mod atlas;
mod building;
mod cells;
mod detect;
mod draft;
mod edit;
mod entry;
mod excerpts;
mod folder;
mod foreign;
mod format;
mod foundry;
mod geojson;
mod ifc;
mod imdf;
mod in_module;
mod json;
mod json_map;
mod judge_input;
pub(crate) mod layers;
mod leveldb;
mod options;
mod osm;
mod parsed;
mod parsed_building;
mod properties;
mod reader;
mod scan;
mod skipped;
mod sniff;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod text_grid;
mod uvtt;
mod watabou;

pub use atlas::{Atlas, Map};
pub(crate) use draft::Draft;
pub(crate) use edit::{Addition, Cut, Edits, Move};
pub(crate) use excerpts::Excerpts;
pub use folder::Folder;
pub(crate) use folder::Seekable;
pub use format::Format;
pub(crate) use options::{Layer, ReadOptions};
pub(crate) use parsed::ParsedPlan;
pub use reader::MapReader;
pub(crate) use source::Keep;
