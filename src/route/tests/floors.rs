//! Routes over random floors, links and edges, against Dijkstra's search over cells.

use proptest::prelude::*;

use super::building::{FAR, buildings, edge, is_within};
use crate::geometry::Point;
use crate::plan::{FloorId, Place, Plan};
use crate::report::{self, Layout};
use crate::rooms::Rooms;
use crate::route::NoRoute;
use crate::testing::{Motion, seeded};

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn routes_agree_with_dijkstra_and_each_leg_is_walkable(
        (building, spots) in buildings(),
        motion in Motion::any(),
    ) {
        let outdoors: Option<Vec<_>> =
            (0..building.floors.len() as u32).map(|floor| building.outdoors(floor)).collect();
        let Some(outdoors) = outdoors else { return Ok(()) };
        // The map's edge is axis-aligned, so a plan that has one cannot be rotated.
        let motion =
            if building.has_edge { Motion { angle: 0.0, shift: Point::default() } } else { motion };
        let mut rooms = Rooms::new(&building.plan(motion)).unwrap();
        rooms.avoid(&building.avoided).unwrap();
        let places = spots
            .iter()
            .map(|&spot| (spot, building.place(spot, motion)))
            .chain([((0, FAR), Place::OUTSIDE)]);
        let places: Vec<_> = places.collect();
        for (&(from, start), &(to, goal)) in places.iter().zip(places.iter().cycle().skip(1)) {
            let expected = building.fewest_doors(&outdoors, from, to);
            let route = rooms.route(start, goal);
            prop_assert_eq!(rooms.fewest_doors(start, goal), expected);
            prop_assert_eq!(route.as_ref().ok().map(|route| route.via.len() as u32), expected);
            let Ok(route) = route else { continue };
            building.assert_walkable(&route, &outdoors, motion);

            let needs_no_way_out = building.links.is_empty()
                && [from.1, to.1].into_iter().all(is_within)
                && building.flood(from.0, from.1, is_within).contains(&to.1);
            if building.has_edge && needs_no_way_out {
                prop_assert!(route.path.iter().all(|&point| edge().depth_of(point) > 0.0));
            }
        }
    }
}

#[test]
fn a_failed_search_is_reported_as_an_error_and_an_unknown_floor_as_no_route() {
    let rooms = Rooms::new(&Plan::new()).unwrap();
    let mut output = Vec::new();
    for layout in [Layout::Text, Layout::Json] {
        let error = report::route(&mut output, layout, &rooms, &Err(NoRoute::Failed)).unwrap_err();
        assert!(output.is_empty() && error.to_string().contains("bug"));
    }
    let nowhere = Place::OUTSIDE.on(FloorId(7));
    assert_eq!(rooms.route(Place::OUTSIDE, nowhere), Err(NoRoute::UnknownFloor(FloorId(7))));
    assert_eq!(rooms.fewest_doors(nowhere, nowhere), None);
    assert!(rooms.check(nowhere).is_err());
}
