//! Finds a *drawn opening*: a break that the file has already left in a wall, for a door.
//!
//! ```text
//! ---x-+         +-x---     Rays just beyond the two stops find the wall's faces,
//!      |<-door-->|          and the threshold is put midway between those.
//! ---x-+         +-x---
//! ```

use super::door_box::{DoorBox, Form};
use super::surroundings::{Section, Surroundings};
use super::wall_opening::WallOpening;
use crate::base::error::Result;
use crate::base::sort::CompactSort;
use crate::geometry::Point;

pub(super) struct DrawnOpening {
    pub(super) openings: Vec<WallOpening>,
    /// At how many of the two ends the wall carries on. With none, the door spans a corridor.
    pub(super) jambs: usize,
    /// How far the door is from the opening's wall, or 0 if it is within that wall.
    pub(super) offset: f64,
    /// How much wider the opening is than the door.
    pub(super) slack: f64,
}

impl Surroundings<'_> {
    /// The openings that the door may stand in, with both of its ends within `beyond` of a wall.
    /// The stops are sought right in line with the door, and then as far aside as it may be off its
    /// wall.
    pub(super) fn drawn_openings(&self, beyond: f64) -> Result<Vec<DrawnOpening>> {
        let sizes = self.storey.sizes;
        let half = self.door_box.width / 2.0;
        let within = |margin: f64| {
            let aside = self.door_box.depth / 2.0 + margin;
            let is_near = |stop: &f64| (half / 3.0..=half + beyond).contains(&stop.abs());
            self.stops([-aside, aside]).filter(|stops| stops.iter().all(is_near))
        };
        let mut stops: Vec<_> =
            [sizes.gap(), sizes.reach()].into_iter().filter_map(within).collect();
        stops.dedup_by(|a, b| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < sizes.touch());
        let mut found = Vec::new();
        if !stops.is_empty() && !self.is_in_a_solid()? {
            for stops in stops {
                found.extend(self.opening_between(stops)?);
            }
        }
        Ok(found)
    }

    fn opening_between(&self, [from, to]: [f64; 2]) -> Result<Option<DrawnOpening>> {
        let sizes = self.storey.sizes;
        let half = self.door_box.width / 2.0;
        let slack = (-from - half).max(0.0) + (to - half).max(0.0);
        let step = 1.5 * sizes.touch();
        let ends = [self.section(from - step)?, self.section(to + step)?];
        let is_broken = |wall: &Section| wall.is_drawn && self.stops(wall.faces).is_some();
        let mut walls: Vec<_> = ends.into_iter().flatten().filter(is_broken).collect();
        // Take the thinner wall. The other may be a pier, or be thickened by a corner.
        let thickness = |wall: &Section| wall.faces[1] - wall.faces[0];
        walls.compact_sort_by(|a, b| thickness(a).total_cmp(&thickness(b)));
        let Some(wall) = walls.first() else {
            if self.section(0.0)?.is_some() {
                return Ok(None);
            }
            let openings = vec![self.between([from, to], 0.0)?];
            return Ok(Some(DrawnOpening { openings, jambs: 0, offset: 0.0, slack }));
        };
        let middle = f64::midpoint(wall.faces[0], wall.faces[1]);
        let range = self.stops([middle - sizes.touch(), middle + sizes.touch()]);
        let range = range.filter(|[start, end]| end - start < to - from + sizes.reach());
        let line = self.between(range.unwrap_or([from, to]), middle)?;
        let openings = self.through_outlines(line, thickness(wall))?;
        Ok(Some(DrawnOpening { openings, jambs: walls.len(), offset: wall.offset, slack }))
    }

    /// The x of the first wall to each side of the door's middle, within a band of y. It is
    /// infinite on a side with no wall, and `None` if a wall is in the middle itself. The outlines
    /// of rooms may run across a drawn opening, so those that run along the door do not count.
    fn stops(&self, band: [f64; 2]) -> Option<[f64; 2]> {
        let [mut from, mut to] = [f64::NEG_INFINITY, f64::INFINITY];
        let noise = self.storey.sizes.noise();
        for wall in &self.walls {
            let shares = wall.within([band[0] - noise, band[1] + noise]);
            let counts = wall.backing.room().is_none() || !wall.runs_along();
            let Some(shares) = shares.filter(|_| counts) else { continue };
            let [a, b] = shares.map(|share| wall.at(share).x);
            match (a > 0.0, b > 0.0) {
                (true, true) => to = to.min(a).min(b),
                (false, false) => from = from.max(a).max(b),
                _ => return None,
            }
        }
        Some([from, to])
    }

    /// A threshold at `y`, with its ends exactly on the walls.
    fn between(&self, [from, to]: [f64; 2], y: f64) -> Result<WallOpening> {
        let on_a_wall = |x: f64| -> Result<Point> {
            let end = self.door_box.world(x, y);
            Ok(self.storey.nearest_point(end)?.unwrap_or(end))
        };
        Ok(WallOpening::of_line([on_a_wall(from)?, on_a_wall(to)?]))
    }

    /// The openings through the outlines of rooms that run across a drawn opening, in a wall of
    /// this thickness; or else just its own `line`.
    fn through_outlines(&self, line: WallOpening, depth: f64) -> Result<Vec<WallOpening>> {
        let door_box = DoorBox { depth, ..DoorBox::of_line(line.threshold, Form::Outline) };
        let mut openings = Vec::new();
        if self.walls.iter().any(|wall| wall.backing.room().is_some()) {
            openings = Surroundings::new(self.storey, door_box, 0.0)?.openings()?;
        }
        openings.retain(|opening| opening.outlines > 0 && opening.width() > door_box.width / 3.0);
        Ok(if openings.is_empty() { vec![line] } else { openings })
    }
}
