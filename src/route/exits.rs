//! The walk out of every room.

use serde::Serialize;

use super::across::Across;
use super::found::NoRoute;
use super::network::{Network, Scales};
use super::ways_out::ways_out;
use crate::base::error::{Error, Result};
use crate::base::parallel;
use crate::floor::Farthest;
use crate::geometry::{Point, significant};
use crate::graph::{AreaId, ConnectionId, Direction};
use crate::plan::{DoorId, FloorId, Place};
use crate::rooms::{Landing, RoomId, Rooms, RouteBy};

/// So many areas are measured as one job.
const AREAS_AT_ONCE: usize = 256;

/// How a room is left for the outside: what [`Rooms::ways_out`] gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WayOut {
    /// The shortest walk to the outside from the room's `farthest` point, in the map's
    /// [unit](Rooms::unit) and to five digits. `None` if there is no way out, and for open ground.
    pub distance: Option<f64>,
    /// The point of the room that has the longest walk, moved a little off the walls, and its
    /// floor.
    pub farthest: Option<(Point, FloorId)>,
    /// The door through which that walk comes to the outside. `None` if it does so by a link.
    pub door: Option<DoorId>,
    /// 0; 1; or 2, if there are two or more ways out that share no door and no stairs. `None` for
    /// the outside itself.
    pub count: Option<u32>,
    /// Whether the plan was too hard for an exact search, so that `distance` may be a little too
    /// great.
    pub is_approximate: bool,
}

impl Rooms {
    /// The way out of every room, indexed by room id. About O(n log n) in the segments of the plan.
    ///
    /// One-way doors and links count only in their direction, and what is avoided is not used.
    ///
    /// # Errors
    /// [`Error::Internal`] if the search fails, which is a bug.
    ///
    /// ```
    /// use fewdoors::{DoorKind, Plan, Rooms};
    ///
    /// let mut plan = Plan::new();
    /// plan.add_wall([0., 0.], [4., 0.])?.add_wall([4., 0.], [4., 4.])?.add_wall([4., 4.], [0., 0.])?;
    /// let door = plan.add_door([0., 0.], [1., 0.], DoorKind::Plain)?;
    /// let way_out = Rooms::new(&plan)?.ways_out()?[1];
    /// assert_eq!((way_out.distance, way_out.door, way_out.count), (Some(5.0), Some(door), Some(1)));
    /// # Ok::<(), fewdoors::Error>(())
    /// ```
    pub fn ways_out(&self) -> Result<Vec<WayOut>> {
        let areas = self.areas();
        let rooms =
            areas.iter().filter_map(|area| area.id).max().map_or(1, |last| last.0 as usize + 1);
        let mut all = vec![WayOut::default(); rooms];
        let outside = self.landing(Place::OUTSIDE).ok();
        let (counts, farthest) = parallel::both(
            areas.count() > AREAS_AT_ONCE,
            || ways_out(self, outside),
            || outside.map_or(Some(Vec::new()), |outside| self.farthest_points(outside)),
        );
        let farthest = farthest.ok_or(Error::Internal(NoRoute::FAILURE))?;
        let of_room =
            |area: AreaId| areas[area].id.filter(|&id| id != RoomId(0)).map(|id| id.0 as usize);
        for (area, count) in AreaId::all(areas.count()).zip(counts) {
            if let Some(room) = of_room(area) {
                all[room].count = Some(all[room].count.map_or(count, |other| other.min(count)));
            }
        }
        for (area, Farthest { distance, is_exact, point, first }) in farthest {
            let distance = Some(significant(distance, 5));
            if let Some(way_out) = of_room(area).map(|room| &mut all[room])
                && way_out.count > Some(0)
                && distance > way_out.distance
            {
                way_out.distance = distance;
                way_out.is_approximate = !is_exact;
                way_out.farthest = Some((point, areas[area].floor));
                way_out.door = first.and_then(|connection| self.exit_door(connection));
            }
        }
        Ok(all)
    }

    /// One search backward from all the exits gives the distance of every point. `None` if it
    /// fails.
    fn farthest_points(&self, outside: Landing) -> Option<Vec<(AreaId, Farthest)>> {
        let areas = self.areas();
        let mut search = Across::backward(self, outside, RouteBy::Distance);
        search.run(&[]);
        let scales = Scales::of_first_map(&search);
        let network = Network::new(&search, &scales);
        let is_measured = |&area: &AreaId| {
            search.cost((0, area)).is_some()
                && areas[area].id.is_some()
                && !areas.is_open_ground(area)
        };
        let measured: Vec<_> = AreaId::all(areas.count()).filter(is_measured).collect();
        let faces: Vec<_> =
            measured.iter().map(|&area| network.face_of(0, area)).collect::<Option<_>>()?;
        let start = network.terminal(0, outside)?;
        let field = network.with_terrain(|terrain| terrain.distances(&start, &faces))?;
        let farthest = parallel::map_in_batches(&faces, AREAS_AT_ONCE, |&(layer, face)| {
            field.farthest(layer, face)
        });
        measured.into_iter().zip(farthest).map(|(area, farthest)| Some((area, farthest?))).collect()
    }

    /// The door that a connection to the outside is. A text grid's door cell may be left by a link
    /// that is a part of its door.
    fn exit_door(&self, connection: ConnectionId) -> Option<DoorId> {
        let Some(link) = self.link_of(connection) else {
            return Some(self.door_of(connection)?.id);
        };
        let ways_in = self.graph().steps(link.ends[0].area, Direction::Backward);
        let doors = ways_in.filter_map(|step| Some(self.door_of(step.connection)?.id));
        doors.min().filter(|_| link.kind.is_none())
    }
}
