//! A route that may pass through several maps.

use std::sync::Arc;

use super::found::{NoRoute, Route, Stage};
use crate::plan::{Art, Place};
use crate::rooms::Rooms;

/// A route through the maps of one input, or the reason why there is none: what
/// [`View::journey`](crate::View::journey) gives. It is chosen as a [`Route`](crate::Route) is.
#[derive(Debug)]
pub struct Journey {
    pub(crate) stages: Result<Vec<Stage>, NoRoute>,
    /// The map of the start, and then the other maps on the way. The destination's is among them.
    pub(crate) maps: Vec<Visited>,
    pub(crate) from: Place,
    /// The index of the destination's map, and the place there.
    pub(crate) to: (usize, Place),
}

/// A map that a journey passes through.
#[derive(Debug)]
pub(crate) struct Visited {
    pub(crate) index: usize,
    /// Its name, or else its number from 1.
    pub(crate) name: String,
    pub(crate) rooms: Rooms,
    pub(crate) art: Option<Arc<Art>>,
}

impl Journey {
    /// The parts of the route, in order.
    ///
    /// # Errors
    /// The reason why there is no route.
    pub fn stages(&self) -> Result<&[Stage], NoRoute> {
        self.stages.as_deref().map_err(|&cause| cause)
    }

    /// How many doors the route has, or `None` if there is no route.
    #[must_use]
    pub fn doors(&self) -> Option<usize> {
        Some(self.stages().ok()?.iter().map(|stage| stage.route.via.len()).sum())
    }

    /// The route of each stage, with more clearance at its corners, and the position of its map.
    pub(crate) fn roomy_routes(&self) -> Result<Vec<(usize, Route)>, NoRoute> {
        let mut routes = Vec::new();
        let mut from = self.from;
        for stage in self.stages().unwrap_or_default() {
            let link_end = |end: usize| {
                let link = stage.onward.as_ref()?;
                Some(Place { point: Some(link.ends[end]), floor: Some(link.floors[end]) })
            };
            let route =
                self.map_of(stage).rooms.roomy_route(from, link_end(0).unwrap_or(self.to.1))?;
            routes.push((self.position_of(stage.map), route));
            from = link_end(1).unwrap_or(from);
        }
        Ok(routes)
    }

    /// The position in `maps` of the map of this index.
    pub(crate) fn position_of(&self, map: usize) -> usize {
        self.maps.iter().position(|visited| visited.index == map).unwrap_or(0)
    }

    pub(crate) fn map_of(&self, stage: &Stage) -> &Visited {
        &self.maps[self.position_of(stage.map)]
    }
}
