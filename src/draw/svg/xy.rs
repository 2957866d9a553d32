//! Numbers in SVG.

use crate::geometry::{Point, rounded};

/// A point in as few digits as keep it within a tolerance.
#[derive(Clone, Copy)]
pub(super) struct Xy(pub(super) Point, pub(super) f64);

impl std::fmt::Display for Xy {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", rounded(self.0.x, self.1), rounded(self.0.y, self.1))
    }
}
