//! Maps made of square cells, and their walls.

use std::collections::HashMap;

use crate::base::error::Result;
use crate::base::limits::{MAP_CELLS, SEGMENTS};
use crate::geometry::Point;
use crate::plan::{Plan, Units};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tile {
    Floor,
    Solid,
    Door,
}

/// A column and a row, or a step between two cells.
pub(super) type Square = [i64; 2];

pub(super) fn step([x, y]: Square, [dx, dy]: Square) -> Square {
    [x + dx, y + dy]
}

pub(super) fn centre([x, y]: Square) -> Point {
    Point::new(x as f64 + 0.5, y as f64 + 0.5)
}

/// The point that is `share` of a step from a cell's centre. At 0.5 it is on the cell's border.
pub(super) fn towards(square: Square, [dx, dy]: Square, share: f64) -> Point {
    centre(square) + Point::new(dx as f64, dy as f64) * share
}

/// The line across the middle of a cell, along the step `along`.
pub(super) fn across(square: Square, along: Square) -> [Point; 2] {
    [towards(square, along, -0.5), towards(square, along, 0.5)]
}

pub(super) struct Cells {
    corner: Square,
    size: Square,
    tiles: Vec<Tile>,
    /// The tile of every cell outside the rectangle.
    beyond: Tile,
}

impl Cells {
    /// A rectangle of cells, each filled with the tile `beyond` at first.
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

    pub(super) fn get(&self, square: Square) -> Tile {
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
        let mut plan = Plan::new();
        plan.units = Units { y_down: true, ..Units::whole_cells() };
        plan.ground.is_buried = self.beyond == Tile::Solid;
        let point = |x: i64, y: i64| Point::new(x as f64, y as f64);
        let ([left, top], [right, bottom]) = (self.corner, step(self.corner, self.size));
        // A wall is followed from corner to corner, and added where it ends. `tops` has the start
        // of the current wall down each column, and `from` that of the one along the row.
        let mut tops = HashMap::new();
        for y in top..=bottom {
            let mut from = None;
            for x in left..=right {
                let [here, west, north, corner] =
                    [[0, 0], [-1, 0], [0, -1], [-1, -1]].map(|by| self.is_solid(step([x, y], by)));
                // Whether a horizontal wall arrives at this grid point, and whether one leaves it.
                match (corner != west, north != here) {
                    (false, true) => from = Some(x),
                    (true, false) => {
                        plan.add_wall(point(from.unwrap_or(x), y), point(x, y))?;
                    }
                    _ => {}
                }
                // The same for a vertical wall.
                match (corner != north, west != here) {
                    (false, true) => _ = tops.insert(x, y),
                    (true, false) => {
                        plan.add_wall(point(x, tops.remove(&x).unwrap_or(y)), point(x, y))?;
                    }
                    _ => {}
                }
                if here && !west && !north {
                    plan.ground.rock.push(centre([x, y]));
                    SEGMENTS.check(plan.ground.rock.len())?;
                }
            }
        }
        Ok(plan)
    }
}
