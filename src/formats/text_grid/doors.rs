//! Turns door cells into lines, such that a path crosses one door for each door cell that it steps
//! on.
//!
//! A door cell in a straight wall is one line across the cell. In general, the open sides of a door
//! cell fall into *approaches*: floor that is joined round a corner of the cell is one approach,
//! and each neighbouring door cell is another. Lines from the cell's centre, called *spokes*,
//! divide the approaches, so that it costs 1 to go from any approach to any other.
//!
//! That fails for four approaches, since opposite ones would be two spokes apart. There the spokes
//! end at a small square, the *landing*, which costs 1 to enter and nothing to leave.
//!
//! ```text
//! #.#     \   /
//! .+.      [ ]     four approaches, four spokes and a landing
//! #.#     /   \
//! ```

use std::collections::{HashMap, HashSet};

use crate::base::error::Result;
use crate::formats::cells::{Cells, Square, Tile, across, centre, step, towards};
use crate::geometry::Vector;
use crate::plan::{LeafWidth, Plan, RecordId, Role};

const ALONG_ROW: Square = [1, 0];
const ALONG_COLUMN: Square = [0, 1];

/// The steps to a cell's eight neighbours, in order round it. Even indices are sides, and odd ones
/// are corners.
const AROUND: [Square; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

pub(super) struct DoorCell {
    pub(super) square: Square,
    /// Whether the cell is a `|`. That decides the door's direction where its neighbours do not.
    pub(super) is_vertical: bool,
}

/// Adds a leaf for each door cell, in the order given.
pub(super) fn add(plan: &mut Plan, cells: &Cells, doors: &[DoorCell]) -> Result<()> {
    let straight = straight_doors(cells, doors);
    for &DoorCell { square, is_vertical } in doors {
        let leaf = plan.add_leaf([], None);
        plan.set_leaf_width(LeafWidth::Stated(1.0));
        let as_typed = if is_vertical { ALONG_COLUMN } else { ALONG_ROW };
        let mut spans = [as_typed, ALONG_ROW, ALONG_COLUMN].into_iter();
        let spanned = spans.find(|&along| cells.is_between_solids(square, along));
        match (straight.get(&square).copied().or(spanned), &spokes(cells, square)[..]) {
            (Some(along), _) | (None, &[along]) => plan.add_line(&across(square, along), leaf)?,
            (None, []) => plan.add_line(&across(square, as_typed), leaf)?,
            (None, corners @ [_, _, _, _]) => add_landing(plan, square, corners, leaf)?,
            (None, several) => {
                for &spoke in several {
                    plan.add_line(&[centre(square), towards(square, spoke, 0.5)], leaf)?;
                }
            }
        }
    }
    Ok(())
}

/// The directions of a cell's spokes. A spoke points at whatever divides two approaches: a stretch
/// of solid sides, or a corner.
fn spokes(cells: &Cells, square: Square) -> Vec<Square> {
    let tile = |turn: usize| cells.get(step(square, AROUND[turn % 8]));
    let is_divider = |&turn: &usize| {
        let [before, here, after] = [turn + 7, turn, turn + 1].map(tile);
        if turn % 2 == 0 {
            // Solid sides that meet at a corner are one stretch, and only the first gets a spoke.
            here == Tile::Solid && tile(turn + 6) != Tile::Solid
        } else {
            before != Tile::Solid
                && after != Tile::Solid
                && [before, here, after] != [Tile::Floor; 3]
        }
    };
    (0..8).filter(is_divider).map(|turn| AROUND[turn]).collect()
}

/// Adds four spokes and a landing. Half of each side of the landing is the door, and the other half
/// is a one-way wall that leads out for free.
fn add_landing(plan: &mut Plan, square: Square, corners: &[Square], leaf: Role) -> Result<()> {
    for (&corner, &next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [from, to] = [corner, next].map(|corner| towards(square, corner, 0.25));
        let middle = from.towards(to, 0.5);
        plan.add_line(&[towards(square, corner, 0.5), from, middle], leaf)?;
        plan.add_line(&[middle, to], Role::OneWay(RecordId::DOOR_CELL_EXIT))?;
    }
    Ok(())
}

/// The door cells in blocks that need only straight lines, each with the direction of its line. The
/// lines of neighbouring cells then join up, so that a wide door stays one door.
fn straight_doors(cells: &Cells, doors: &[DoorCell]) -> HashMap<Square, Square> {
    let mut straight = HashMap::new();
    let mut seen = HashSet::new();
    for door in doors {
        if !seen.insert(door.square) {
            continue;
        }
        let mut group = vec![door.square];
        let mut done = 0;
        while let Some(&square) = group.get(done) {
            let beside = AROUND.into_iter().step_by(2).map(|side| step(square, side));
            group.extend(beside.filter(|&next| cells.get(next) == Tile::Door && seen.insert(next)));
            done += 1;
        }
        if let Some(along) = Block::of(cells, &group).and_then(|block| block.straight_along()) {
            straight.extend(group.into_iter().map(|square| (square, along)));
        }
    }
    straight
}

/// A rectangle of two or more door cells, with no other door cell beside it.
struct Block<'a> {
    cells: &'a Cells,
    low: Square,
    high: Square,
}

impl<'a> Block<'a> {
    fn of(cells: &'a Cells, group: &[Square]) -> Option<Self> {
        let values = |axis: usize| group.iter().map(move |square| square[axis]);
        let low = [values(0).min()?, values(1).min()?];
        let high = [values(0).max()?, values(1).max()?];
        let area = (high[0] - low[0] + 1) * (high[1] - low[1] + 1);
        (area > 1 && area == group.len() as i64).then_some(Self { cells, low, high })
    }

    fn straight_along(&self) -> Option<Square> {
        let axis = (0..2).find(|&axis| self.spans_passage(axis) || self.stands_free(axis))?;
        Some([ALONG_ROW, ALONG_COLUMN][axis])
    }

    /// Which cells are floor, in the line of cells just before the block along `axis`, and in the
    /// line just after it.
    fn floor_beside(&self, axis: usize) -> [Vec<bool>; 2] {
        [self.low[axis] - 1, self.high[axis] + 1].map(|depth| {
            let square = |along| if axis == 0 { [depth, along] } else { [along, depth] };
            let places = self.low[1 - axis]..=self.high[1 - axis];
            places.map(|along| self.cells.get(square(along)) == Tile::Floor).collect()
        })
    }

    /// Whether the block stands across a passage: it has solid at both ends along `axis`, and at
    /// most one run of floor on each of its other two sides. If both sides have a run, the two must
    /// face each other in at least one cell.
    fn spans_passage(&self, axis: usize) -> bool {
        let openings = |side: &[bool]| side.chunk_by(bool::eq).filter(|run| run[0]).count();
        let [front, back] = self.floor_beside(1 - axis);
        self.floor_beside(axis).iter().all(|end| openings(end) == 0)
            && match [openings(&front), openings(&back)] {
                [1, 1] => front.iter().zip(&back).any(|(a, b)| a & b),
                [a, b] => a + b < 2,
            }
    }

    /// Whether the block is one line of cells along `axis`, and the floor around it is one unbroken
    /// run.
    fn stands_free(&self, axis: usize) -> bool {
        if self.low[1 - axis] != self.high[1 - axis] {
            return false;
        }
        let ([left, top], [right, bottom]) = (step(self.low, [-1, -1]), step(self.high, [1, 1]));
        let ring = (left..right).map(|x| [x, top]).chain((top..bottom).map(|y| [right, y]));
        let ring = ring.chain((left + 1..=right).rev().map(|x| [x, bottom]));
        let ring = ring.chain((top + 1..=bottom).rev().map(|y| [left, y]));
        let floor: Vec<_> = ring.map(|square| self.cells.get(square) == Tile::Floor).collect();
        let after = floor.iter().cycle().skip(1);
        floor.iter().zip(after).filter(|&(here, next)| *here && !next).count() <= 1
    }
}
