//! Which room holds a point, and which two rooms a door joins.

mod doors;
pub(crate) mod mesh;
mod open_doors;
mod place;
mod plan_rooms;
mod room;
#[cfg(test)]
mod tests;

pub use open_doors::{Avoid, Door};
pub use place::Place;
pub(crate) use plan_rooms::Ground;
pub use plan_rooms::Rooms;
pub use room::{Room, RoomId};
