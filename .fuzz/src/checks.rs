//! What must hold of any map.

use fewdoors::{Error, Picture, Place, Plan, Point, Rooms, RouteBy, Walking};

/// The findings and the pictures come out, with no number lost in them.
pub(crate) fn look_at(rooms: &Rooms) {
    let findings = rooms.check(rooms.start()).map(|report| report.findings).unwrap_or_default();
    assert!(findings.iter().all(|finding| finding.at.x.is_finite() && finding.at.y.is_finite()));
    if let Ok(picture) = Picture::new(rooms, rooms.start()) {
        let picture = picture.with_route_to(Place::OUTSIDE).with_findings(&findings);
        assert!(picture.html().ends_with("</html>\n"));
        assert!(!picture.svg().contains("(NaN") && picture.text(40, 20, true).ends_with('\n'));
    }
}

pub(crate) fn rooms(plan: &Plan) -> Option<Rooms> {
    Rooms::new(plan)
        .inspect_err(|error| assert!(!matches!(error, Error::Internal(_)), "{error}"))
        .ok()
}

/// The path of a route that has as many doors as the count says.
pub(crate) fn checked_path(rooms: &Rooms, from: Place, to: Place) -> Option<Vec<Point>> {
    let route = rooms.route(from, to).ok();
    assert_eq!(route.as_ref().map(|route| route.via.len() as u32), rooms.fewest_doors(from, to));
    route.inspect(|route| assert!(route.length.is_finite())).map(|route| route.path)
}

/// A room that has a walk out has a way out, and a route by distance leads wherever one by doors
/// does.
pub(crate) fn walk(rooms: &mut Rooms) {
    for way_out in rooms.ways_out().expect("the search does not fail") {
        assert!(way_out.distance.is_none_or(|far| far.is_finite() && way_out.count > Some(0)));
    }
    let mut walking = Walking::default();
    walking.by = RouteBy::Distance;
    rooms.set_walking(walking).expect("it has no length");
    for room in rooms.iter().take(4) {
        let doors =
            rooms.route(rooms.start(), room.place()).ok().map(|route| route.via.len() as u32);
        let fewest = rooms.fewest_doors(rooms.start(), room.place());
        assert!(doors.is_some() == fewest.is_some() && doors >= fewest);
    }
}

/// A map can be drawn, and routed to its first few rooms.
pub(crate) fn explore(plan: &Plan) {
    let Some(mut rooms) = rooms(plan) else { return };
    look_at(&rooms);
    for room in rooms.iter().take(4) {
        let _ = room.outline();
        checked_path(&rooms, rooms.start(), room.place());
    }
    walk(&mut rooms);
}
