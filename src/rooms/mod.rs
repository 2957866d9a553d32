//! Which room holds a point, and which two rooms a door joins.

mod bit_tree;
mod doors;
mod grid;
mod grid_rooms;
mod lines;
pub(crate) mod mesh;
mod open_doors;
mod place;
mod plan_rooms;
mod room;
mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod union_find;

pub use grid_rooms::GridRooms;
use grid_rooms::Location;
pub use open_doors::{Avoid, Door};
pub use place::Place;
pub(crate) use plan_rooms::Ground;
pub use plan_rooms::Rooms;
pub use room::{Room, RoomId};
