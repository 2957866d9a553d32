//! Maps drawn with one character per cell.

mod characters;
mod doors;
mod page;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub(super) use characters::Characters;
use doors::DoorCell;
pub(super) use page::Page;

use super::cells::{Cells, Tile, centre};
use super::reading::Reading;
use crate::error::Result;
use crate::limits::SEGMENTS;

pub(super) fn read(mut page: Page<'_>) -> Result<Reading> {
    page.tidy()?;
    let Page { rows, characters, notes, .. } = page;
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let mut cells = Cells::new([0, 0], [width as i64, rows.len() as i64], Tile::Floor)?;
    let (mut doors, mut symbols) = (Vec::new(), HashMap::new());
    for (y, row) in (0..).zip(&rows) {
        for (x, character) in (0..).zip(row.chars()) {
            let tile = characters.tile(character);
            cells.fill([x, y], 1, tile);
            if tile == Tile::Door {
                doors.push(DoorCell { square: [x, y], is_upright: character == '|' });
                SEGMENTS.check(doors.len())?;
            } else if tile == Tile::Floor && !character.is_whitespace() {
                symbols.entry(character).and_modify(|only| *only = None).or_insert(Some([y, x]));
            }
        }
    }

    let mut plan = cells.plan()?;
    doors::add(&mut plan, &cells, &doors)?;
    let mut lone: Vec<_> =
        symbols.into_iter().filter_map(|(symbol, only)| Some((only?, symbol))).collect();
    lone.sort_unstable();
    for ([y, x], symbol) in lone {
        if symbol.is_alphabetic() {
            plan.add_name(&symbol.to_string(), centre([x, y]))?;
        } else {
            plan.marks.push((symbol, centre([x, y])));
        }
    }
    Ok(Reading { plan, notes })
}
