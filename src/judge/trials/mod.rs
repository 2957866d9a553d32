//! Cases to test solutions with, and the shrinker.

mod generate;
mod random;
mod shrink;
mod suites;
#[cfg(test)]
mod tests;
mod traps;
mod trial;

pub use generate::Generator;
pub use trial::Trial;
