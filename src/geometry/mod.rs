//! Points, boxes, polygons and numbers.

mod bounds;
mod box_tree;
mod numbers;
mod point;
mod point_grid;
mod polygon;
#[cfg(test)]
mod tests;
mod vector;

pub(crate) use bounds::Bounds;
pub(crate) use box_tree::BoxTree;
pub(crate) use numbers::{median, rounded, significant};
pub use point::Point;
pub(crate) use point::checked_coordinate;
pub(crate) use point_grid::surely_near;
pub(crate) use polygon::Polygon;
pub(crate) use vector::{Vector, crossing, crossings, narrowed, ring_edges, vector_type};
