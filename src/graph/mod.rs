//! Graphs of rooms, and an algorithm to a file.

mod bfs;
mod bridges;
mod digraph;
mod multigraph;
mod syntax;
#[cfg(test)]
mod tests;

pub(crate) use bfs::Bfs;
pub(crate) use bridges::bridges;
pub(crate) use digraph::{AreaId, Digraph, Direction, Step, Way, WayId};
pub(crate) use multigraph::{Multigraph, NONE};
pub use syntax::{Analysis, Measures};
pub(crate) use syntax::{Spaces, measures};
