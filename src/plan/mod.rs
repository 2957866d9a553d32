//! What a map is: a grid plan (whole numbers, along the axes), or a plan (any segments).

mod door;
mod drawn;
mod grid;
mod point;

pub(crate) use door::Kinds;
pub use door::{DoorId, DoorKind};
pub use drawn::Plan;
pub(crate) use drawn::{Role, Segment};
pub use grid::{Axis, Cell, GridPlan};
pub(crate) use grid::{CellBox, Stroke};
pub use point::Point;
pub(crate) use point::{Bounds, checked_coordinate, median, rounded, significant};
