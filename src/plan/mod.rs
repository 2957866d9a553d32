//! What a map is.

mod case;
mod grid;

pub use case::Case;
pub use grid::{Axis, Cell, GridPlan};
pub(crate) use grid::{CellBox, Stroke};
