//! What a map is: a grid plan (whole numbers, along the axes), or a plan (any segments).

mod case;
mod door;
mod drawn;
mod grid;
mod point;

pub use case::Case;
pub(crate) use door::Kinds;
pub use door::{DoorId, DoorKind};
pub use drawn::Plan;
pub(crate) use drawn::{Role, Segment};
pub use grid::{Axis, Cell, GridPlan};
pub(crate) use grid::{CellBox, Stroke};
pub use point::Point;
pub(crate) use point::{Bounds, checked_coordinate, median, rounded, significant};
