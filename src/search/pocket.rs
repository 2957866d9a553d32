//! A plan so small that one integer holds a bit for each of its cells.
//!
//! Setting up a room graph would cost more than such a plan's whole search. Here a few shifts
//! move every reached cell one step each way, which fills whole rooms before any door is opened.

use crate::plan::{Axis, Cell, CellBox, GridPlan};

pub(super) const MOST_CELLS: u64 = u128::BITS as u64 - 1;

/// The fewest doors between two cells of a plan whose box has at most [`MOST_CELLS`].
pub(super) fn search(plan: &GridPlan, bounds: CellBox, from: Cell, to: Cell) -> Option<u32> {
    let width = bounds.width;
    let lowest = |bits: usize| (1_u128 << bits) - 1;
    let number = |(column, row)| row * width + column;
    let first_column = (0..bounds.height).fold(0, |column, _| column << width | 1);
    let first_row = lowest(width);
    let margin = first_column
        | first_column << (width - 1)
        | first_row
        | first_row << (width * (bounds.height - 1));

    // For each axis, the cells whose lower or left side is a wall, and those where it is a door.
    let (mut walls, mut doors) = ([0_u128; 2], [0_u128; 2]);
    for &wall in &plan.walls {
        let (line, stride) =
            if wall.axis == Axis::X { (first_row, 1) } else { (first_column, width) };
        walls[wall.axis as usize] |=
            (line & lowest(wall.length as usize * stride)) << number(bounds.place(wall));
    }
    for &door in &plan.doors {
        doors[door.axis as usize] |= 1 << number(bounds.place(door));
    }
    let open = [0, 1].map(|axis| lowest(bounds.area() as usize) & !(walls[axis] | doors[axis]));
    // A step off the end of a row lands in the margin, which is all one room.
    let step = |cells: u128, [lower, left]: [u128; 2]| {
        let all_round = if cells & margin == 0 { 0 } else { margin };
        cells
            | all_round
            | (cells << 1) & left
            | (cells & left) >> 1
            | (cells << width) & lower
            | (cells & lower) >> width
    };

    let [mut reached, goal] = [from, to].map(|cell| 1_u128 << number(bounds.nearest(cell)));
    let mut count = 0;
    while reached & goal == 0 {
        let mut next = step(reached, open);
        if next == reached {
            (next, count) = (step(reached, doors), count + 1);
        }
        if std::mem::replace(&mut reached, next) == next {
            return None;
        }
    }
    Some(count)
}
