//! Exact shortest walks over some floors, through only the doors and links that the caller allows.
//!
//! `search` finds the row of triangles that a shortest walk passes, and its length. For the path
//! that is printed, `funnel` pulls a path taut in that row, and `clearance` moves it off the
//! corners.

mod attempts;
mod beam;
mod clearance;
mod farthest;
mod follow;
mod funnel;
mod labels;
mod open_ground;
mod pads;
mod path;
mod pruning;
mod queue;
mod search;
mod start;
mod terrain;
mod trail;
mod turn;

#[cfg(test)]
pub(crate) use attempts::tests::IS_THINNED;
pub(crate) use clearance::{Clearance, ROOMY, TAUT};
pub(crate) use farthest::Farthest;
pub(crate) use path::Walk;
pub(crate) use terrain::{Crossing, Jump, Layer, Spot, Terminal, Terrain};
