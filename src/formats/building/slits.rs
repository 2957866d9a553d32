//! Closes the ends of slits.
//!
//! Where rooms are drawn by their inner outlines, the wall between two rooms is only a narrow strip
//! of empty ground: a *slit*. A fence across each end keeps a route from walking along it.
//!
//! ```text
//! +-------+===+-------+    === a fence
//! | room  |   | room  |
//! +-------+===+-------+
//! ```

use super::storey::{Storey, Wall};
use crate::base::error::Result;
use crate::geometry::{Point, Vector, crossing};
use crate::plan::Role;

impl Storey {
    /// The fences across the ends of all slits. A slit ends at a convex corner of one of its two
    /// rooms, so only those corners are tried.
    pub(super) fn slit_fences(&self) -> Result<Vec<Wall>> {
        let slit = self.sizes.slit();
        let mut fences = Vec::new();
        let mut met = Vec::new();
        for (room, own) in self.rooms.iter().enumerate() {
            for [before, corner, after] in own.outline.corners() {
                if (corner - before).cross(after - corner) <= 0.0 {
                    continue;
                }
                let near = self.nearest_walls(corner, 2.0 * slit)?;
                met.clear();
                for &(width, wall) in near.iter().take_while(|near| near.0 < slit) {
                    let Some(other) =
                        wall.backing.room().filter(|other| *other != room && !met.contains(other))
                    else {
                        continue;
                    };
                    met.push(other);
                    self.work.spend(near.len())?;
                    let line = [corner, corner.nearest_on(wall.ends)];
                    if width > self.sizes.noise()
                        && is_mouth(line, &near, slit)
                        && self.room_at(corner.towards(line[1], 0.5))?.is_none()
                    {
                        fences.push(Wall::line(line, Role::Fence));
                    }
                }
            }
        }
        Ok(fences)
    }
}

/// Whether a line is the end of a slit: it is clear of the rooms' outlines, and the ground widens
/// on one side of it.
fn is_mouth([from, to]: [Point; 2], near: &[(f64, Wall)], slit: f64) -> bool {
    let middle = from.towards(to, 0.5);
    let width = from.distance(to);
    let outlines =
        || near.iter().filter(|near| near.1.backing.room().is_some()).map(|near| near.1.ends);
    let is_clear =
        |point: Point, share: f64| outlines().all(|edge| point.distance_to(edge) > share * width);
    let widens = |probe: Point| {
        is_clear(probe, 0.55) && outlines().all(|edge| crossing([middle, probe], edge).is_none())
    };
    let aside = (to - from).unit().left() * slit;
    (widens(middle + aside) || widens(middle - aside)) && is_clear(middle, 0.25)
}
