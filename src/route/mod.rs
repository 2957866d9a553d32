//! Routes: the best walk from one place to another, and the walk out of every room.
//!
//! A route is found in two steps. `across` searches the graph of areas for the steps that a best
//! route may take. `network` hands just those to the search for the shortest walk.
//!
//! `exits` measures the walk out of every room, and `ways_out` counts each room's separate ways.

mod across;
mod cost;
mod exits;
mod found;
mod journey;
mod network;
mod search;
mod stages;
#[cfg(test)]
mod tests;
mod ways_out;

pub(crate) use across::{Across, Maps};
pub use exits::WayOut;
pub use found::{Leg, NoRoute, Route, RouteLink, Stage};
pub use journey::Journey;
pub(crate) use journey::Visited;
