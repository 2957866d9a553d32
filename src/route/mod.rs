//! A path that can be walked, through the fewest doors.

mod found;
mod itinerary;
mod search;
#[cfg(test)]
mod tests;

pub use found::{Leg, NoRoute, Route, RouteLink};
