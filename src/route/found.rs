//! A route, or the reason why there is none.

use serde::Serialize;

use crate::base::error::Error;
use crate::geometry::Point;
use crate::plan::{FloorId, Place};
use crate::rooms::{Door, Ground, Landing, Link, Rooms};

/// The best route between two places, by the rule of a [`RouteBy`](crate::RouteBy).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Route {
    /// The doors, in the order in which they are passed.
    pub via: Vec<Door>,
    /// The links, in the order in which they are taken.
    pub links: Vec<RouteLink>,
    /// The parts that are walked. Stairs, a lift or a teleport start a new one.
    pub legs: Vec<Leg>,
    /// The paths of all the legs, end to end.
    pub path: Vec<Point>,
    /// The length of the legs' paths, in the plan's coordinates, or in metres on a geographic plan.
    pub length: f64,
    /// How far it is to walk, in `unit`. That is the length of the taut path, which touches the
    /// corners that it turns round, plus what stairs add. At the outside, it ends on the door.
    pub distance: f64,
    /// The map's [unit](crate::Rooms::unit). In a journey it is the same for every stage: the first
    /// map's, or else `pixels` if some map on the way has a unit that cannot be converted to that.
    pub unit: Option<String>,
    /// Whether the plan was too hard for an exact search, so that `distance` may be a little more
    /// than the least. The count of doors is exact even so.
    pub is_approximate: bool,
}

/// A part of a route that is walked on one floor.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Leg {
    /// The floor.
    pub floor: FloorId,
    /// A polyline that touches no wall, and crosses only the route's doors and one-way walls. If a
    /// place lies exactly on a wall, the path ends very slightly off it. If the place is the
    /// outside, the path ends a short way beyond the door.
    pub path: Vec<Point>,
}

/// A link, as a route takes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RouteLink {
    /// The link, directed as the route takes it, and with its ends where the route meets it.
    pub link: Link,
    /// How many of the route's doors come before it.
    pub doors_before: usize,
}

/// A part of a [`Journey`](crate::Journey) that lies in one map. A journey may come back to a map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// The index of the map in its [`Atlas`](crate::Atlas).
    pub map: usize,
    /// The way through that map. Its `distance` includes what the `onward` link adds.
    pub route: Route,
    /// The link to the next stage. Its first room, floor and end are in this map, and its second in
    /// the next. The last stage has none.
    pub onward: Option<Link>,
}

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NoRoute {
    /// One of the places is in rock.
    #[error("the point {0} is in solid ground")]
    InSolidGround(Point),
    /// Walls or solid ground separate the places, even if nothing is avoided.
    #[error("walls or solid ground cut the two places off, with no door between them")]
    Walls,
    /// There is a route through doors that are avoided.
    #[error("only avoided doors cut the two places off")]
    AvoidedDoors,
    /// There is a route, but it needs links that are avoided.
    #[error("every way between the two places needs a link that is avoided")]
    AvoidedLinks,
    /// There would be a route if every link could be taken in both directions.
    #[error("every way between the two places has a one-way stretch that leads the other way")]
    OneWay,
    /// The places are on different floors, and no stairs would get from one to the other.
    #[error(
        "no stairs, lift or teleport that can be reached leads from the one floor to the other"
    )]
    Floors,
    /// One of the places is on a floor that the plan lacks.
    #[error("the map has no floor {}", .0.0)]
    UnknownFloor(FloorId),
    /// An internal error: there is a route, but the search for its path failed.
    #[error("{}", Error::Internal(Self::FAILURE))]
    Failed,
    /// The places are in different maps, and no way through the input's maps joins them.
    #[error(
        "no way through the maps, by their stairs and teleports, leads from the one place to the other"
    )]
    Maps,
    /// There is a route through doors that are narrower than the least width.
    #[error("every way between the two places has a door that is too narrow")]
    NarrowDoors,
}

impl NoRoute {
    pub(crate) const FAILURE: &str = "there is a route, but the search for its path failed";
}

impl Rooms {
    /// A place as an end of a route, or the reason why it cannot be one.
    pub(crate) fn landing(&self, place: Place) -> Result<Landing, NoRoute> {
        let areas = self.areas();
        let point = areas.point_of(place);
        let area = areas.at(place).ok_or(NoRoute::UnknownFloor(areas.plan().floor_of(place)))?;
        if areas[area].ground == Ground::Rock {
            return Err(NoRoute::InSolidGround(point.unwrap_or_default()));
        }
        Ok(Landing { area, point })
    }
}
