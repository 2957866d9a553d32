//! Graphs of rooms or areas, with one algorithm in each file.

mod bfs;
mod bridges;
mod digraph;
mod dominators;
mod multigraph;
#[cfg(test)]
mod tests;

pub(crate) use bfs::Bfs;
pub(crate) use bridges::bridges;
pub(crate) use digraph::{AreaId, Connection, ConnectionId, Digraph, Direction, Step};
pub(crate) use dominators::dominators;
pub(crate) use multigraph::{Multigraph, NONE};
