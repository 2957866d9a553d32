//! The rooms of all the floors, and the doors and links between them.

mod analysis;
mod area;
mod areas;
mod avoid;
mod building;
mod classify;
mod door;
mod graph;
mod links;
mod place;
mod plan_rooms;
mod queries;
mod room;
mod spaces;
mod swallowed;
#[cfg(test)]
mod tests;
mod walking;

pub(crate) use area::Ground;
pub use area::RoomId;
pub use avoid::Avoid;
pub(crate) use building::DoubtfulDoor;
pub use door::Door;
pub(crate) use links::Landing;
pub use links::Link;
pub use plan_rooms::Rooms;
pub use room::Room;
pub use walking::{RouteBy, Walking};
