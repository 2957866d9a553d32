//! Maps made of square cells, and their walls.

use std::collections::{HashMap, HashSet};

use crate::error::Result;
use crate::geometry::Point;
use crate::limits::{MAP_CELLS, SEGMENTS};
use crate::plan::Plan;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tile {
    Floor,
    Solid,
    Door,
}

/// A column and a row, or a step between two cells.
pub(super) type Square = [i64; 2];

/// The steps to a cell's eight neighbours, in order round it.
const AROUND: [Square; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

fn step([x, y]: Square, [dx, dy]: Square) -> Square {
    [x + dx, y + dy]
}

pub(super) fn centre([x, y]: Square) -> Point {
    Point::new(x as f64 + 0.5, y as f64 + 0.5)
}

/// The point where a cell's side or corner lies towards a neighbour.
fn rim(square: Square, [dx, dy]: Square) -> Point {
    centre(square) + Point::new(dx as f64, dy as f64) * 0.5
}

/// The line across the middle of a cell, along the step `along`.
pub(super) fn across(square: Square, along: Square) -> [Point; 2] {
    [rim(square, along.map(|step| -step)), rim(square, along)]
}

pub(super) struct Cells {
    corner: Square,
    size: Square,
    tiles: Vec<Tile>,
    /// What lies all around.
    beyond: Tile,
}

impl Cells {
    /// A rectangle of cells, all like those around it.
    pub(super) fn new(corner: Square, size: Square, beyond: Tile) -> Result<Self> {
        let count = size[0].max(1).saturating_mul(size[1].max(1));
        MAP_CELLS.check(count)?;
        Ok(Self { corner, size, tiles: vec![beyond; count as usize], beyond })
    }

    fn index(&self, [x, y]: Square) -> Option<usize> {
        let (column, row) = (x - self.corner[0], y - self.corner[1]);
        ((0..self.size[0]).contains(&column) && (0..self.size[1]).contains(&row))
            .then(|| (row * self.size[0] + column) as usize)
    }

    fn get(&self, square: Square) -> Tile {
        self.index(square).map_or(self.beyond, |index| self.tiles[index])
    }

    /// Sets a run of cells in one row.
    pub(super) fn fill(&mut self, first: Square, count: i64, tile: Tile) {
        if let Some(index) = self.index(first) {
            self.tiles[index..index + count as usize].fill(tile);
        }
    }

    fn is_solid(&self, square: Square) -> bool {
        self.get(square) == Tile::Solid
    }

    pub(super) fn is_between_solids(&self, square: Square, along: Square) -> bool {
        self.is_solid(step(square, along)) && self.is_solid(step(square, along.map(|step| -step)))
    }

    /// A plan with a wall wherever solid meets floor, and a point in each mass of rock.
    pub(super) fn plan(&self) -> Result<Plan> {
        let mut plan =
            Plan { unit: "cells", y_down: true, buried: self.beyond == Tile::Solid, ..Plan::new() };
        let point = |x: i64, y: i64| Point::new(x as f64, y as f64);
        let ([left, top], [right, bottom]) = (self.corner, step(self.corner, self.size));
        // Where the wall began that is being followed along this row, and down each column.
        let mut tops = HashMap::new();
        for y in top..=bottom {
            let mut from = None;
            for x in left..=right {
                let [here, west, north, corner] =
                    [[0, 0], [-1, 0], [0, -1], [-1, -1]].map(|by| self.is_solid(step([x, y], by)));
                match (corner != west, north != here) {
                    (false, true) => from = Some(x),
                    (true, false) => {
                        plan.add_wall(point(from.unwrap_or(x), y), point(x, y))?;
                    }
                    _ => {}
                }
                match (corner != north, west != here) {
                    (false, true) => _ = tops.insert(x, y),
                    (true, false) => {
                        plan.add_wall(point(x, tops.remove(&x).unwrap_or(y)), point(x, y))?;
                    }
                    _ => {}
                }
                if here && !west && !north {
                    plan.rock.push(centre([x, y]));
                    SEGMENTS.check(plan.rock.len())?;
                }
            }
        }
        Ok(plan)
    }

    /// The lines of each door in `squares`, which must come row by row. `hint` gives the step
    /// along a door where its surroundings do not.
    pub(super) fn door_lines(
        &self,
        squares: &[Square],
        hint: impl Fn(usize) -> Square,
    ) -> Vec<Vec<[Point; 2]>> {
        let [in_row, in_column] = [[1, 0], [0, 1]].map(|along| self.spans_passage(squares, along));
        let is_settled = |square: Square| {
            let index = squares.binary_search_by_key(&[square[1], square[0]], |&[x, y]| [y, x]);
            index.is_ok_and(|index| in_row[index] || in_column[index])
        };
        let lines = |(index, &square): (usize, &Square)| match (in_row[index], in_column[index]) {
            (true, false) => vec![across(square, [1, 0])],
            (false, true) => vec![across(square, [0, 1])],
            (true, true) => vec![across(square, hint(index))],
            (false, false) => match self.anchors(square, is_settled)[..] {
                [] => vec![across(square, hint(index))],
                [only] => vec![across(square, only)],
                ref several => {
                    several.iter().map(|&anchor| [centre(square), rim(square, anchor)]).collect()
                }
            },
        };
        squares.iter().enumerate().map(lines).collect()
    }

    /// For each door, whether it is in a run of doors that has solid at both ends.
    fn spans_passage(&self, squares: &[Square], along: Square) -> Vec<bool> {
        let mut spanning = HashSet::new();
        for &first in
            squares.iter().filter(|&&square| self.is_solid(step(square, along.map(|step| -step))))
        {
            let onward = std::iter::successors(Some(first), |&square| Some(step(square, along)));
            let run: Vec<_> = onward.take_while(|&square| self.get(square) == Tile::Door).collect();
            if run.last().is_some_and(|&last| self.is_solid(step(last, along))) {
                spanning.extend(run);
            }
        }
        squares.iter().map(|square| spanning.contains(square)).collect()
    }

    /// The steps from a door to what it must reach to bar the way, as at a corner or in a slanted
    /// wall: one for each stretch of solid around it, and one for each other such door.
    fn anchors(&self, square: Square, is_settled: impl Fn(Square) -> bool) -> Vec<Square> {
        let holds = |turn: usize| {
            let neighbour = step(square, AROUND[turn % 8]);
            self.is_solid(neighbour)
                || (self.get(neighbour) == Tile::Door && !is_settled(neighbour))
        };
        let solid = |turn: usize| self.is_solid(step(square, AROUND[turn % 8]));
        let is_anchor = |&turn: &usize| match turn % 2 {
            // Two solid sides that meet at a corner are one stretch, which the earlier one anchors.
            0 => holds(turn) && !(solid(turn) && solid(turn + 6)),
            _ => holds(turn) && !holds(turn + 1) && !holds(turn + 7),
        };
        (0..8).filter(is_anchor).map(|turn| AROUND[turn]).collect()
    }
}
