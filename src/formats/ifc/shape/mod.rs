//! The shapes of a model's elements, as faces in space.
//!
//! There is no geometry kernel. A body is only the flat faces of its items, and nothing is cut out
//! of it. That is enough for its footprint, its heights and its box.

mod bodies;
mod body;
mod curves;
mod faces;
mod footprint;
mod placements;
mod profiles;
mod units;

pub(super) use bodies::Bodies;
pub(super) use body::{Body, Face, flat};
pub(super) use units::Units;
