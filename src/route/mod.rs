//! A path that can be walked, through the fewest doors.

#[cfg(test)]
mod floor_tests;
mod found;
mod itinerary;
mod search;
#[cfg(test)]
mod tests;

pub use found::{Leg, NoRoute, Route, RouteLink};
