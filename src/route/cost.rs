//! What a route counts before its distance, and which steps it may therefore take.
//!
//! A *jump* is a link that is not walked through, such as stairs or a teleport. Each jump starts a
//! new leg. A *hidden* jump joins two areas that only count as one room, such as a courtyard and
//! the outside. The way between those is not drawn, so even a route by distance takes as few as it
//! can.
//!
//! A step is *tight* if the least cost to its start, plus its own cost, is the least cost to its
//! end. For example, a door from an area 2 doors from the start to an area 3 doors from the start
//! is tight. Every chain of tight steps is a cheapest route, so the search for a walk may choose
//! freely among them.

use crate::graph::{AreaId, Direction, Step};
use crate::rooms::{Landing, Rooms, RouteBy};

/// The fields are compared in order. By distance, `doors` stays 0, and `jumps` counts the hidden
/// ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub(super) doors: u32,
    jumps: u32,
}

impl Cost {
    pub(super) fn after_step(self, by: RouteBy, rooms: &Rooms, step: Step) -> Self {
        match by {
            RouteBy::Doors => Self {
                doors: self.doors + step.doors,
                jumps: self.jumps + u32::from(landings(rooms, step).is_some()),
            },
            RouteBy::Distance => {
                Self { jumps: self.jumps + u32::from(is_hidden(rooms, step)), ..self }
            }
        }
    }

    /// The cost after a link to another map.
    pub(super) fn after_departure(self, by: RouteBy) -> Self {
        Self { jumps: self.jumps + u32::from(by == RouteBy::Doors), ..self }
    }
}

/// Where a step leaves the floor and where it lands, if it is a jump.
pub(super) fn landings(rooms: &Rooms, step: Step) -> Option<[Landing; 2]> {
    let link = rooms.link_of(step.connection)?;
    let [a, b] = link.ends;
    link.edges.is_empty().then_some(if a.area == step.from { [a, b] } else { [b, a] })
}

fn is_hidden(rooms: &Rooms, step: Step) -> bool {
    rooms.link_of(step.connection).is_some_and(|link| link.kind.is_none() && link.edges.is_empty())
}

/// The areas that an end of a route may be in. A point is in one. Open ground takes in all that
/// hidden jumps join to it, such as the porch of an upper entrance.
pub(super) fn areas_of(rooms: &Rooms, end: Landing) -> Vec<AreaId> {
    if end.point.is_some() {
        return vec![end.area];
    }
    let by_hidden_jumps = |step| is_hidden(rooms, step).then_some(0);
    let joined = rooms.graph().search(&[end.area], Direction::Forward, by_hidden_jumps);
    AreaId::all(joined.len()).filter(|&area| joined[area].is_some()).collect()
}
