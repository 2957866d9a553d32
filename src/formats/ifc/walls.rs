//! What bars the way on each floor.
//!
//! Rooms come from the spaces, and not from the walls. But two spaces may touch through a glass partition,
//! or in the middle of a wall, and stairs must not lead into the room behind a wall.

use super::doors::Door;
use super::model::{Class, Model};
use super::storeys::Storeys;
use crate::base::error::Result;
use crate::base::limits::SEGMENTS;
use crate::geometry::{Bounds, BoxTree, Point, Vector, crossing};

/// Walls are cut so far above the floor, in metres: above any threshold, and below most windows.
const KNEE: f64 = 0.47;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Barrier {
    /// Its openings may or may not be cut out of it.
    Wall,
    /// A curtain wall, or a window that fills no opening.
    Glazing,
    Door,
}

pub(super) struct Walls {
    /// For each floor, the lines along which it is cut.
    pub(super) lines: Vec<Vec<([Point; 2], Barrier)>>,
    trees: Vec<BoxTree>,
}

impl Walls {
    pub(super) fn read(model: &Model<'_>, storeys: &Storeys, doors: &[Door<'_>]) -> Result<Self> {
        let mut lines = vec![Vec::new(); storeys.count()];
        let mut count = 0;
        for class in [Class::Wall, Class::CurtainWall, Class::Window] {
            let barrier = if class == Class::Wall { Barrier::Wall } else { Barrier::Glazing };
            for element in model.all(class)? {
                if model.relations.openings.contains_key(&element.id()) && class == Class::Window {
                    continue;
                }
                let body = model.body_with_parts(&element, |kind| !kind.starts_with("IFCDOOR"));
                let Some(body) = model.or_pass_over(body) else { continue };
                let [bottom, top] = body.heights();
                for (height, lines) in storeys.heights().zip(&mut lines) {
                    if (bottom..top).contains(&(height + KNEE)) {
                        model.spend(10 * body.corners().len())?;
                        let section = body.section(height + KNEE);
                        count += section.len();
                        SEGMENTS.check(count)?;
                        lines.extend(section.into_iter().map(|line| (line, barrier)));
                    }
                }
            }
        }
        for Door { threshold, .. } in doors {
            lines[threshold.floor].push((threshold.line, Barrier::Door));
        }
        let tree = |lines: &Vec<([Point; 2], _)>| {
            BoxTree::new(lines.iter().map(|&(line, _)| Bounds::around(line)))
        };
        Ok(Self { trees: lines.iter().map(tree).collect(), lines })
    }

    /// The lines of a floor that may be within `reach` of a line.
    pub(super) fn near(
        &self,
        model: &Model<'_>,
        floor: usize,
        line: [Point; 2],
        reach: f64,
    ) -> Result<Vec<([Point; 2], Barrier)>> {
        let found = self.trees[floor].meeting(Bounds::around(line).grown(reach));
        model.spend(20 * found.len())?;
        Ok(found.into_iter().map(|index| self.lines[floor][index]).collect())
    }

    /// Whether anything crosses a line.
    pub(super) fn bar(&self, model: &Model<'_>, floor: usize, line: [Point; 2]) -> Result<bool> {
        let near = self.near(model, floor, line, 0.0)?;
        let has_length = line[0].distance(line[1]) > 0.0;
        Ok(has_length && near.into_iter().any(|(wall, _)| crossing(line, wall).is_some()))
    }
}
