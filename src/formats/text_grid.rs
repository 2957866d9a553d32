//! Maps drawn with one character per cell.

use std::collections::HashMap;

use super::cells::{Cells, Tile, centre};
use crate::error::{Error, Result};
use crate::limits::SEGMENTS;
use crate::plan::Plan;

/// The characters that are not floor.
pub(super) struct Characters {
    walls: String,
    doors: String,
}

impl Characters {
    /// A character that is given for one purpose loses its default purpose.
    pub(super) fn new(walls: Option<&str>, doors: Option<&str>) -> Result<Self> {
        let (given_walls, given_doors) = (walls.unwrap_or_default(), doors.unwrap_or_default());
        if let Some(both) = given_walls.chars().find(|&wall| given_doors.contains(wall)) {
            return Err(Error::Invalid(format!(
                "`{both}` cannot be both a wall character and a door character"
            )));
        }
        Ok(Self {
            walls: walls.unwrap_or("#").replace(|wall| given_doors.contains(wall), ""),
            doors: doors.unwrap_or("+|-").replace(|door| given_walls.contains(door), ""),
        })
    }

    fn tile(&self, character: char) -> Tile {
        if self.walls.contains(character) {
            Tile::Solid
        } else if self.doors.contains(character) {
            Tile::Door
        } else {
            Tile::Floor
        }
    }

    /// Whether walls stand on several lines, and are a quarter of all that is not plain floor.
    /// The commonest other character is taken for that.
    pub(super) fn draw(&self, text: &str) -> bool {
        let (mut walls, mut others) = (0, HashMap::<char, usize>::new());
        for character in text.chars().filter(|&character| character != '.') {
            match self.tile(character) {
                Tile::Solid => walls += 1,
                Tile::Floor if !character.is_whitespace() => {
                    *others.entry(character).or_default() += 1;
                }
                _ => {}
            }
        }
        let clutter = others.values().sum::<usize>() - others.values().max().unwrap_or(&0);
        let has_wall =
            |line: &&str| line.chars().any(|character| self.tile(character) == Tile::Solid);
        3 * walls >= clutter && lines(text).filter(has_wall).nth(1).is_some()
    }
}

/// A line ends at LF, CRLF or CR.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

pub(super) fn read(text: &str, characters: &Characters) -> Result<Plan> {
    let width = lines(text).map(|line| line.chars().count()).max().unwrap_or(0);
    let size = [width as i64, lines(text).count() as i64];
    let mut cells = Cells::new([0, 0], size, Tile::Floor)?;
    let (mut doors, mut hints, mut letters) = (Vec::new(), Vec::new(), HashMap::new());
    for (y, line) in (0..).zip(lines(text)) {
        for (x, character) in (0..).zip(line.chars()) {
            let tile = characters.tile(character);
            cells.fill([x, y], 1, tile);
            if tile == Tile::Door {
                doors.push([x, y]);
                hints.push(if character == '|' { [0, 1] } else { [1, 0] });
                SEGMENTS.check(doors.len())?;
            } else if tile == Tile::Floor && character.is_alphabetic() {
                letters.entry(character).and_modify(|only| *only = None).or_insert(Some([y, x]));
            }
        }
    }

    let mut plan = cells.plan()?;
    for lines in cells.door_lines(&doors, |door| hints[door]) {
        let role = plan.add_leaf([], None);
        lines.iter().try_for_each(|line| plan.add_line(line, role))?;
    }
    let mut names: Vec<_> =
        letters.into_iter().filter_map(|(letter, only)| Some((only?, letter))).collect();
    names.sort_unstable();
    for ([y, x], letter) in names {
        plan.add_name(&letter.to_string(), centre([x, y]))?;
    }
    Ok(plan)
}
