//! Removes the parts of a room's outline that are inside a smaller room.

use super::model::Enclosure;
use super::storey::{Changes, Cut, Storey, Wall, share_along};
use crate::base::error::Result;
use crate::base::sort::CompactSort;
use crate::geometry::{Bounds, Vector, crossing};

/// A room contains another if it covers this fraction of the other's area.
const CONTAINED: f64 = 0.9;

/// About how many comparisons each overlap will cost in the later steps. They are counted as soon
/// as it is found, so that a stack of copies is refused before those steps begin.
const WORK_OF_AN_OVERLAP: usize = 1000;

impl Storey {
    /// The smaller rooms that `room` overlaps, each with the area of the overlap.
    fn overlaps(&self, room: usize) -> Result<Vec<(usize, f64)>> {
        let outline = &self.rooms[room].outline;
        let mut found = Vec::new();
        for other in self.rooms_near(outline.bounds.grown(-self.sizes.noise()))? {
            if self.is_smaller(other, room) {
                let theirs = &self.rooms[other].outline;
                self.work.spend(outline.pairs_of_edges(theirs))?;
                found.push((other, outline.overlap(theirs)));
            }
        }
        found.retain(|&(_, area)| area > self.sizes.gap().powi(2));
        self.work.spend(WORK_OF_AN_OVERLAP * found.len())?;
        Ok(found)
    }

    /// Where two rooms overlap, the ground belongs to the smaller, so the larger room's outline is
    /// cut away there. Returns whether each room is a wing: a guessed room that contains others.
    pub(super) fn trim_overlaps(&mut self) -> Result<Vec<bool>> {
        let overlaps: Vec<_> =
            (0..self.rooms.len()).map(|room| self.overlaps(room)).collect::<Result<_>>()?;
        let holds =
            |&(other, area): &(usize, f64)| area >= CONTAINED * self.rooms[other].outline.area;
        let are_wings = self.rooms.iter().zip(&overlaps).map(|(room, overlaps)| {
            let is_copy =
                |other: usize| self.rooms[other].outline.area >= CONTAINED * room.outline.area;
            room.enclosure == Enclosure::Guessed
                && overlaps.iter().any(|overlap| holds(overlap) && !is_copy(overlap.0))
        });
        let are_wings: Vec<_> = are_wings.collect();
        let mut changes = Changes::default();
        for (index, wall) in self.walls.iter().enumerate() {
            let Some(own) =
                wall.backing.room().map(|room| &overlaps[room]).filter(|own| !own.is_empty())
            else {
                continue;
            };
            for other in self.rooms_near(Bounds::around(wall.ends))? {
                if !are_wings[other]
                    && own.binary_search_by_key(&other, |overlap| overlap.0).is_ok()
                {
                    changes.cuts.extend(
                        self.stretches_inside(wall, other)?
                            .map(|shares| Cut { wall: index, shares }),
                    );
                }
            }
        }
        self.change(changes);
        Ok(are_wings)
    }

    /// The stretches of `wall` that are inside `room`, as fractions of the wall's length. One that
    /// touches the room's outline is left out, since the two rooms then merely share a boundary.
    fn stretches_inside(&self, wall: &Wall, room: usize) -> Result<impl Iterator<Item = [f64; 2]>> {
        let outline = &self.rooms[room].outline;
        let touch = self.sizes.touch();
        let near = Bounds::around(wall.ends).grown(touch);
        let mut shares = Vec::new();
        if outline.bounds.meets_line(wall.ends) {
            shares.extend([0.0, 1.0]);
            for edge in outline.edges_near(near) {
                if edge[0].distance_to(wall.ends) <= touch {
                    shares.push(share_along(wall.ends, edge[0]).clamp(0.0, 1.0));
                }
                shares.extend(crossing(wall.ends, edge));
            }
            shares.compact_sort_by(f64::total_cmp);
            self.work.spend(shares.len() * outline.corners_near(near))?;
        }
        let stretches = (1..shares.len()).map(move |end| [shares[end - 1], shares[end]]);
        Ok(stretches.filter(move |&[from, to]| {
            let middle = wall.at(f64::midpoint(from, to));
            outline.holds(middle)
                && outline.edges_near(near).all(|edge| middle.distance_to(edge) > touch)
        }))
    }
}
