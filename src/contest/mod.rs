//! Cases to test solutions with.

mod generate;
mod random;

pub use generate::Generator;
