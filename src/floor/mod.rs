//! One floor of a plan. It owns a mesh, which nothing outside this folder sees, and answers
//! questions about it in the plan's own coordinates.

mod boundary_links;
mod covered_doors;
mod doors;
mod drawing;
mod finder;
mod leaks;
mod map_edge;
mod mesh;
mod model;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use covered_doors::{BlockedLeaf, blocking_walls};
pub(crate) use doors::{Doorway, Piece};
pub(crate) use drawing::Line;
pub(crate) use finder::{Finder, Underlay};
pub(crate) use leaks::{Leak, Space};
pub(crate) use mesh::{EdgeId, FaceId, UNBOUNDED};
pub(crate) use model::{Extent, Floor};
#[cfg(test)]
pub(crate) use walk::IS_THINNED;
pub(crate) use walk::{
    Clearance, Crossing, Farthest, Jump, Layer, ROOMY, Spot, TAUT, Terminal, Terrain, Walk,
};
