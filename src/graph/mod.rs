//! Graphs of rooms, and an algorithm to a file.

mod bfs;
mod bridges;
mod digraph;
mod measures;
mod multigraph;
#[cfg(test)]
mod tests;

pub(crate) use bfs::Bfs;
pub(crate) use bridges::bridges;
pub(crate) use digraph::{AreaId, Digraph, Direction, Step, Way, WayId};
pub use measures::Measures;
pub(crate) use measures::measures;
pub(crate) use multigraph::{Multigraph, NONE};
