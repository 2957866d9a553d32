//! A place, as the viewer knows it.

use serde::{Deserialize, Serialize};

use crate::base::error::Result;
use crate::geometry::Point;
use crate::graph::AreaId;
use crate::plan::{FloorId, Place};
use crate::rooms::Rooms;

/// A place, with the area and the room that it lies in.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Spot {
    floor: u32,
    point: Option<[f64; 2]>,
    area: Option<u32>,
    room: Option<u32>,
}

impl Spot {
    /// Finds the area and the room of a place.
    #[must_use]
    pub fn of(rooms: &Rooms, place: Place) -> Self {
        let areas = rooms.areas();
        let floor = rooms.plan().floor_of(place).0;
        let unknown = Self { floor, point: None, area: None, room: None };
        areas.at(place).map_or(unknown, |area| Self::within(rooms, area, areas.point_of(place)))
    }

    pub(super) fn within(rooms: &Rooms, area: AreaId, point: Option<Point>) -> Self {
        let facts = rooms.areas()[area];
        let floor = facts.floor.0;
        let room = facts.id.map(|id| id.0);
        Self { floor, point: point.map(pair), area: Some(area.0), room }
    }

    /// The place itself.
    ///
    /// # Errors
    /// As [`Place::at`].
    pub fn place(self) -> Result<Place> {
        Ok(self.point.map_or(Ok(Place::OUTSIDE), Place::at)?.on(FloorId(self.floor)))
    }
}

pub(super) fn pair(point: Point) -> [f64; 2] {
    [point.x, point.y]
}
