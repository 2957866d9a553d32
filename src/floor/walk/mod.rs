//! A path across one floor, through the ways that it is allowed.

mod clearance;
mod funnel;
mod path;

pub(crate) use clearance::{Clearance, ROOMY, TAUT};
pub(crate) use path::Crossing;
