//! Where the marks of stairs, lifts and teleports lead.

use serde_json::{Value, json};

use super::scale::Scale;
use super::words::{floor_ahead, link_words};
use crate::draw::figure::Figure;
use crate::geometry::Point;
use crate::plan::FloorId;
use crate::rooms::Landing;

/// One for each end of a link within the map, and one for each link to another map.
pub(super) fn jumps(figure: &Figure<'_>, scale: Scale) -> Value {
    let rooms = figure.rooms;
    let mut jumps = Vec::new();
    for link in rooms.links().iter().filter(|link| !link.kind.is_walked()) {
        for [here, there] in [[0, 1], [1, 0]] {
            let is_backward = link.one_way && here == 1;
            let ahead = floor_ahead(rooms, [link.floors[here], link.floors[there]]);
            let mut words =
                link_words(link.kind, link.name.as_deref(), ahead.filter(|_| !is_backward));
            if is_backward {
                put!(words, " from {}, one way", ahead.unwrap_or("elsewhere on this floor"));
            }
            let [from, to] =
                [here, there].map(|end| pin(figure, scale, link.floors[end], link.ends[end]));
            jumps.push(json!({"from": from, "to": to, "words": words}));
        }
    }
    for (link, &end) in rooms.plan().links.departures.iter().zip(&rooms.gateways().departures) {
        if let Some(from) = pin_of_landing(figure, scale, end) {
            let words = link_words(link.kind, link.name.as_deref(), None);
            jumps.push(json!({"from": from, "to": {"map": link.map, "arrival": link.arrival}, "words": words}));
        }
    }
    jumps.into()
}

/// Where the links of other maps lead.
pub(super) fn arrivals(figure: &Figure<'_>, scale: Scale) -> Value {
    let arrivals = figure.rooms.gateways().arrivals.iter();
    arrivals.map(|&end| pin_of_landing(figure, scale, end)).collect()
}

fn pin(figure: &Figure<'_>, scale: Scale, floor: FloorId, point: Point) -> Value {
    json!({"floor": floor, "at": scale.pair(figure.panels[floor.index()].plan_to_panel(point))})
}

fn pin_of_landing(figure: &Figure<'_>, scale: Scale, end: Landing) -> Option<Value> {
    Some(pin(figure, scale, figure.rooms.areas()[end.area].floor, end.point?))
}
