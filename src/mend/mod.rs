//! Mends what a check finds, in the file's own text.

mod remedies;
mod repair;
mod survey;
#[cfg(test)]
mod tests;
mod trials;

pub use repair::Repair;
