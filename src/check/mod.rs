//! Faults in a map that its maker would want to know of.

mod artefacts;
mod blocked;
mod building_doors;
mod bypassed;
mod finding;
mod frame;
mod leaks;
mod names;
mod omissions;
mod reach;
mod run;
mod shapes;
mod slits;
mod teleports;
#[cfg(test)]
mod tests;

pub(crate) use blocked::ON_ITS_WALL;
pub(crate) use finding::{BaselineTally, Doubt};
pub use finding::{Finding, FindingKind, Report, Severity};
