//! The rooms of all the floors, and the doors and links between them.

mod analysis;
mod areas;
mod avoid;
mod links;
mod open;
mod place;
mod plan_rooms;
mod room;
mod spaces;
mod swallowed;
#[cfg(test)]
mod tests;

pub(crate) use areas::Ground;
pub use areas::RoomId;
pub use avoid::Avoid;
pub(crate) use links::Landing;
pub use links::Link;
pub use open::Door;
pub(crate) use open::Through;
pub use plan_rooms::Rooms;
pub use room::Room;
