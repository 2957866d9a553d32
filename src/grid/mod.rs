//! The rooms of a grid plan: two engines, and the choice between them.

mod bit_tree;
mod grid_rooms;
mod lines;
mod runs;
mod sweep;

pub use grid_rooms::GridRooms;
