//! What each fuzz target checks.

mod checks;
mod files;
mod floors;
mod judge;
mod segments;

pub use files::{fix, folder, map};
pub use floors::floors;
pub use judge::judge;
pub use segments::segments;
