//! The cells of a best way, for a picture.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Board;

/// From the goal back to the source, by the fewest doors and then the fewest steps. Empty if there
/// is no way. O(n log n) for n cells.
pub(crate) fn best_way(board: &Board, source: u32, goal: u32) -> Vec<u32> {
    let mut came_from = vec![None; board.cells()];
    let mut waiting = BinaryHeap::from([Reverse(([0, 0], source, source))]);
    while let Some(Reverse(([doors, steps], cell, previous))) = waiting.pop() {
        if came_from[cell as usize].is_none() {
            came_from[cell as usize] = Some(previous);
            waiting.extend(
                board
                    .neighbours(cell)
                    .map(|(next, price)| Reverse(([doors + price, steps + 1], next, cell))),
            );
        }
    }
    let back = |&cell: &u32| came_from[cell as usize].filter(|&previous| previous != cell);
    std::iter::successors(came_from[goal as usize].map(|_| goal), back).collect()
}
