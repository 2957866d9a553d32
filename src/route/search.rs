//! The route between two places of one map.

use super::across::Across;
use super::found::{NoRoute, Route};
use crate::floor::{Clearance, ROOMY, TAUT};
use crate::graph::{AreaId, Bfs, Direction};
use crate::plan::Place;
use crate::rooms::{Rooms, Walking};

impl Rooms {
    /// The best route from one place to another: by doors, unless
    /// [`set_walking`](Self::set_walking) says otherwise. About O(n log n) in the segments of the
    /// rooms that are searched.
    ///
    /// # Errors
    /// What cuts the places off, if there is no route.
    ///
    /// ```
    /// use fewdoors::{MapReader, Rooms};
    ///
    /// let rooms = Rooms::new(&MapReader::new().read(&b"#######\n#A+.+B#\n#######"[..])?.plan)?;
    /// let route = rooms.route(rooms.place("A")?, rooms.place("B")?)?;
    /// assert_eq!((route.via.len(), route.distance), (2, 4.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route(&self, from: Place, to: Place) -> Result<Route, NoRoute> {
        search(self, [from, to], TAUT)
    }

    /// A route for a picture: as [`route`](Self::route), but with more clearance at the corners.
    pub(crate) fn roomy_route(&self, from: Place, to: Place) -> Result<Route, NoRoute> {
        search(self, [from, to], ROOMY)
    }
}

fn search(rooms: &Rooms, [from, to]: [Place; 2], clearance: Clearance) -> Result<Route, NoRoute> {
    let (start, goal) = (rooms.landing(from)?, rooms.landing(to)?);
    match Across::new(None, &[(0, rooms)], start, rooms.walking().by).stages_to(0, goal, clearance)
    {
        Ok(mut stages) => Ok(stages.pop().ok_or(NoRoute::Failed)?.route),
        Err(NoRoute::Maps) => Err(obstacle(rooms, [start.area, goal.area])),
        Err(cause) => Err(cause),
    }
}

/// Why there is no route. It lifts one restriction after another (the least width, avoided doors,
/// avoided links, the direction of links), and blames the first whose lifting connects the areas.
fn obstacle(rooms: &Rooms, [from, to]: [AreaId; 2]) -> NoRoute {
    let areas = rooms.areas();
    let any_width = rooms.with(rooms.avoided(), Walking::default());
    if any_width.is_ok_and(|rooms| rooms.graph().depths(&[from], Direction::Forward)[to].is_some())
    {
        return NoRoute::NarrowDoors;
    }
    if rooms.graph_with_every_door(rooms.avoided()).depths(&[from], Direction::Forward)[to]
        .is_some()
    {
        return NoRoute::AvoidedDoors;
    }
    let all = rooms.graph_with_every_door(&[]);
    if all.depths(&[from], Direction::Forward)[to].is_some() {
        return NoRoute::AvoidedLinks;
    }
    let mut ignoring_direction = Bfs::default();
    if ignoring_direction.run(&all.undirected, from.0, Some(to.0)).is_some() {
        return NoRoute::OneWay;
    }
    let floor = |area: u32| areas[AreaId(area)].floor;
    if ignoring_direction.order.iter().any(|&area| floor(area) == floor(to.0)) {
        NoRoute::Walls
    } else {
        NoRoute::Floors
    }
}
