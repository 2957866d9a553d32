//! What the cell searches have in common.

use super::board::Board;
use crate::error::Result;
use crate::limits::SEARCH_VISITS;

/// Told each cell that a search enters, and its label. An error stops the search.
pub(super) trait Visit: FnMut(u32, u32) -> Result<()> {}

impl<F: FnMut(u32, u32) -> Result<()>> Visit for F {}

/// Finds the fewest doors on a board from a source cell to a goal cell.
pub(super) type CellSearch<V> = fn(&Board, u32, u32, V) -> Result<Option<u32>>;

/// Wraps a visitor so that it stops the search at the limit on visits.
pub(super) fn limited(mut visit: impl FnMut(u32, u32)) -> impl Visit {
    let mut visits = 0_u64;
    move |cell, doors| {
        visits += 1;
        visit(cell, doors);
        SEARCH_VISITS.check(visits)
    }
}
