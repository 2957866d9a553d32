//! The one layer under the command, the app and Python: from an input and its options to answers.
//!
//! ```text
//! Input + Options -> Project -> OpenedMap + Question -> View -> route, journey, listing, check, picture
//!                       \-> list, check, fix and graph, for all its maps
//! ```

mod baseline;
mod batch;
mod check;
mod context;
#[cfg(feature = "fs")]
pub(crate) mod disk;
mod fix;
#[cfg(feature = "fs")]
mod in_place;
mod input;
mod journey;
#[cfg(test)]
mod journey_tests;
mod map_graph;
mod maps;
mod opened_map;
mod options;
mod other_maps;
#[cfg(feature = "fs")]
pub(crate) mod output_file;
mod picture;
mod question;
pub(crate) mod reopen;
pub(crate) mod repaired;
#[cfg(test)]
mod tests;
mod view;
pub(crate) mod viewer;
mod walk_notes;

pub use baseline::Baseline;
pub use batch::Event;
pub use check::is_batch;
pub use fix::WriteMode;
pub use input::Input;
pub use map_graph::selects_all;
pub use maps::Project;
pub use opened_map::OpenedMap;
pub use options::{Options, Touching};
pub use picture::{Drawn, PictureOptions};
pub use question::{PlaceRef, Question};
pub use view::View;
