//! The distances of routes, against a visibility graph.

use proptest::bool::weighted;
use proptest::prelude::*;
use proptest::sample::select;

use super::building::open_buildings;
use super::visibility::Visibility;
use crate::floor::IS_THINNED;
use crate::plan::Place;
use crate::rooms::{Rooms, RouteBy, Walking};
use crate::testing::{Motion, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn routes_are_as_short_as_on_a_visibility_graph(
        (building, spots) in open_buildings(),
        by in select(&[RouteBy::Doors, RouteBy::Distance][..]),
        stair_length in select(&[0.0, 2.5][..]),
        motion in Motion::any(),
        is_thinned in weighted(0.25),
    ) {
        IS_THINNED.set(is_thinned);
        let mut rooms = Rooms::new(&building.plan(motion))?;
        rooms.avoid(&building.avoided)?;
        rooms.set_walking(Walking { by, stair_length: Some(stair_length), min_width: None })?;
        let twin = Visibility::new(&building, &spots, by, stair_length);
        let outdoors: Vec<_> = (0..building.floors.len() as u32).filter_map(|floor| building.outdoors(floor)).collect();
        let place = |end: Option<usize>| end.map_or(Place::OUTSIDE, |end| building.place(spots[end], motion));
        let ends = [Some(0), Some(1), Some(2), None, Some(3), Some(4), Some(0), None, None, Some(1)];
        for pair in ends.windows(2) {
            let route = rooms.route(place(pair[0]), place(pair[1])).ok();
            let best = twin.best(pair[0], pair[1]);
            prop_assert_eq!(route.is_some(), best.is_some());
            let Some((route, best)) = route.zip(best) else { continue };
            let slack = 1e-6 * best.distance.max(0.1);
            // A thinned search has no proven bound. This one only catches a gross detour.
            let most = if is_thinned { 1.25 * best.distance } else { best.distance };
            prop_assert_eq!(route.is_approximate, is_thinned);
            prop_assert!(
                (best.distance - slack..=most + slack).contains(&route.distance),
                "{pair:?}: {route:?} is not {best:?}"
            );
            if by == RouteBy::Doors {
                prop_assert_eq!((route.via.len(), route.legs.len()), (best.doors, best.jumps + 1));
            }
            building.assert_walkable(&route, &outdoors, motion);
        }
    }
}
