//! Points, boxes and numbers.

mod bounds;
mod numbers;
mod point;
mod vector;

pub(crate) use bounds::Bounds;
pub(crate) use numbers::{median, rounded, significant};
pub use point::Point;
pub(crate) use point::checked_coordinate;
pub(crate) use vector::{Vector, crossings, vector_type};
