//! Stairs and lifts that are outlines: which stand over each other, and which stand open in a room.

use std::collections::HashSet;

use super::floors::Floors;
use super::model::Enclosure;
use super::storey::{Backing, Room, Storey, Wall};
use crate::base::error::Result;
use crate::geometry::{Point, Vector};
use crate::plan::LinkKind;

/// Two shafts must overlap by this fraction of the smaller: a quarter, less a little for rounding.
const OVERLAP: f64 = 0.25 - 1e-6;

/// The index of a floor, and of one of its rooms.
pub(super) type RoomOnFloor = (usize, usize);

/// The pairs of shafts that overlap, each with the lower shaft first. A pair is listed once,
/// however many floors the two shafts share.
pub(super) fn inferred(
    storeys: &[&Storey],
    floors: &Floors,
) -> Result<Vec<(LinkKind, [RoomOnFloor; 2])>> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    for (floor, storey) in storeys.iter().enumerate() {
        for (index, room) in storey.rooms.iter().enumerate() {
            let Some(shaft) = room.shaft else { continue };
            for above in floors.next_above(floor) {
                for over in storeys[above].rooms_near(room.outline.bounds)? {
                    let other = &storeys[above].rooms[over];
                    if other.shaft != room.shaft || other.identity == room.identity {
                        continue;
                    }
                    let (own, theirs) = (&room.outline, &other.outline);
                    storey.work.spend(own.pairs_of_edges(theirs))?;
                    let pair =
                        [room.identity.min(other.identity), room.identity.max(other.identity)];
                    if own.overlap(theirs) >= OVERLAP * own.area.min(theirs.area)
                        && seen.insert(pair)
                    {
                        found.push((shaft.kind, [(floor, index), (above, over)]));
                    }
                }
            }
        }
    }
    Ok(found)
}

impl Storey {
    /// Opens the outlines of stairs and lifts to the room that they stand in. `shut_at` gives a
    /// point in each room that has no passage. Any other wall along such an outline still stands.
    pub(super) fn open_shut_stairs(
        &mut self,
        shut_at: impl Fn(usize) -> Option<Point>,
    ) -> Result<()> {
        // Ground that has no outline is indoors only where the walls are drawn, and not just a few
        // columns among rooms.
        let length = |is_outline: bool| -> f64 {
            let walls =
                self.walls.iter().filter(|wall| wall.backing.room().is_some() == is_outline);
            walls.map(|wall| wall.ends[0].distance(wall.ends[1])).sum()
        };
        let draws_walls = !self.outlines_every_room && length(false) >= length(true) / 2.0;
        for index in 0..self.walls.len() {
            let Wall { ends: [from, to], role, backing } = self.walls[index];
            let Some((room, inside)) = backing.room().and_then(|room| Some((room, shut_at(room)?)))
            else {
                continue;
            };
            let Room { shaft, enclosure, .. } = self.rooms[room];
            if shaft.is_none() || enclosure == Enclosure::Walled {
                continue;
            }
            let beyond = from.towards(to, 0.5) - (to - from).unit().left() * self.sizes.gap();
            let stands_there = match self.room_at(beyond)? {
                Some(host) => self.rooms[host].outline.holds(inside),
                None => draws_walls && !self.is_in_a_wall(beyond, room)?,
            };
            if stands_there {
                self.walls[index].role = role.opened();
            }
        }
        Ok(())
    }

    /// Whether a point beside a room is in a thick wall, or in a slit between it and another room.
    fn is_in_a_wall(&self, point: Point, room: usize) -> Result<bool> {
        let near = self.nearest_walls(point, self.sizes.slit() - self.sizes.gap())?;
        let nearest = near.into_iter().find(|(_, wall)| wall.backing != Backing::Room(room as u32));
        Ok(nearest.is_some_and(|(_, Wall { ends: [from, to], backing, .. })| match backing {
            Backing::Solid(_) => point.side_of(from, to) > 0.0,
            Backing::Room(_) => true,
            Backing::Nothing => false,
        }))
    }
}
