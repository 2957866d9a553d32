//! The depths from one place, and the route to another.

use serde::Serialize;

use super::spot::Spot;
use super::words::{door_words, floor_ahead, link_words};
use crate::base::printable::printable;
use crate::base::sort::CompactSort;
use crate::base::words::with_unit;
use crate::geometry::Point;
use crate::plan::{DoorId, FloorId, Place};
use crate::rooms::{Link, Rooms, RouteBy};
use crate::route::{Journey, NoRoute, Route};

/// The `Answer` of `web/viewer/types.d.ts`. In it, `map` is set only for what lies in another map
/// than the one that is shown.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    from: Located,
    to: Option<Located>,
    shut: Vec<DoorId>,
    depths: Vec<Option<u32>>,
    route: Option<ShownRoute>,
    obstacle: Option<String>,
    is_by_distance: bool,
}

/// A spot that may be in another map. The viewer cannot look up its room's name there.
#[derive(Debug, Serialize)]
pub(crate) struct Located {
    #[serde(flatten)]
    spot: Spot,
    map: Option<usize>,
    name: Option<String>,
}

#[derive(Debug, Default, Serialize)]
struct ShownRoute {
    steps: Vec<Step>,
    legs: Vec<Leg>,
    length: String,
}

/// A door, or else a link.
#[derive(Debug, Serialize)]
struct Step {
    door: Option<DoorId>,
    words: String,
    map: Option<usize>,
    floor: FloorId,
    point: Point,
}

#[derive(Debug, Serialize)]
struct Leg {
    map: Option<usize>,
    floor: FloorId,
    path: Vec<Point>,
}

impl Located {
    pub(crate) fn new(rooms: &Rooms, place: Place, map: Option<usize>) -> Self {
        let name =
            map.and_then(|_| rooms.room_at(place)?.name()).map(|name| printable(name).into());
        Self { spot: Spot::of(rooms, place), map, name }
    }
}

impl Answer {
    /// One with no destination. `depths` are indexed by the areas of the `shown` map.
    pub(crate) fn of_depths(shown: &Rooms, from: Located, depths: Vec<Option<u32>>) -> Self {
        Self {
            from,
            to: None,
            shut: shown.avoided_doors().iter().map(|door| door.id).collect(),
            depths,
            route: None,
            obstacle: None,
            is_by_distance: shown.walking().by == RouteBy::Distance,
        }
    }

    /// One that stays in its map. `route` is any destination, with what the search for it gave.
    pub(crate) fn within(
        rooms: &Rooms,
        from: Place,
        route: Option<(Place, Result<Route, NoRoute>)>,
    ) -> Self {
        let answer =
            Self::of_depths(rooms, Located::new(rooms, from, None), rooms.area_depths(from));
        let Some((to, route)) = route else { return answer };
        let route = route.map(|route| {
            let length = with_unit(route.distance, route.unit.as_deref());
            let mut shown = ShownRoute { length, ..ShownRoute::default() };
            shown.add(rooms, &route, None);
            shown
        });
        answer.with_outcome(Located::new(rooms, to, None), route)
    }

    /// `shown` is the index of the map that is shown.
    pub(crate) fn with_journey(self, journey: &Journey, shown: usize) -> Self {
        let (goal, to) = journey.to;
        let rooms = &journey.maps[journey.position_of(goal)].rooms;
        let to = Located::new(rooms, to, (goal != shown).then_some(goal));
        self.with_outcome(to, ShownRoute::of_journey(journey, shown))
    }

    fn with_outcome(self, to: Located, route: Result<ShownRoute, NoRoute>) -> Self {
        let obstacle = route.as_ref().err().map(NoRoute::to_string);
        Self { to: Some(to), route: route.ok(), obstacle, ..self }
    }
}

impl ShownRoute {
    fn of_journey(journey: &Journey, shown: usize) -> Result<Self, NoRoute> {
        let stages = journey.stages()?;
        let distance = stages.iter().map(|stage| stage.route.distance).sum();
        let length = with_unit(distance, stages[0].route.unit.as_deref());
        let mut whole = Self { length, ..Self::default() };
        for (index, (stage, (_, route))) in stages.iter().zip(journey.roomy_routes()?).enumerate() {
            let map = (stage.map != shown).then_some(stage.map);
            whole.add(&journey.map_of(stage).rooms, &route, map);
            if let Some(link) = &stage.onward {
                let words = link_words(
                    link.kind,
                    link.name.as_deref(),
                    Some(&journey.map_of(&stages[index + 1]).name),
                );
                whole.steps.push(Step::of_link(link, words, map));
            }
        }
        Ok(whole)
    }

    fn add(&mut self, rooms: &Rooms, route: &Route, map: Option<usize>) {
        let links = route.links.iter().map(|taken| {
            let link = &taken.link;
            let words =
                link_words(link.kind, link.name.as_deref(), floor_ahead(rooms, link.floors));
            (taken.doors_before, Step::of_link(link, words, map))
        });
        let doors = route.via.iter().map(|door| Step {
            door: Some(door.id),
            words: door_words(door),
            map,
            floor: door.floor,
            point: door.at,
        });
        let mut steps: Vec<_> = links.chain(doors.enumerate()).collect();
        steps.compact_sort_by_key(|&(doors_before, _)| doors_before);
        self.steps.extend(steps.into_iter().map(|(_, step)| step));
        for leg in &route.legs {
            self.legs.push(Leg { map, floor: leg.floor, path: leg.path.clone() });
        }
    }
}

impl Step {
    fn of_link(link: &Link, words: String, map: Option<usize>) -> Self {
        Self { door: None, words, map, floor: link.floors[0], point: link.ends[0] }
    }
}
