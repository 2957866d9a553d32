//! What differs from one question about a map to the next.

use serde::Deserialize;

use crate::base::error::Result;
use crate::plan::Place;
use crate::rooms::{Avoid, Rooms, Walking};

/// Where to start, what not to use, and how to walk. The default is the map's own start, with every
/// door open, and routes by doors.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Question {
    /// The place that routes start from, and that depths are counted from.
    pub start: Option<PlaceRef>,
    /// The doors and links that are treated as walls.
    pub avoid: Vec<Avoid>,
    /// How routes are chosen and measured.
    pub walking: Walking,
}

/// A place that can be given before its map is open. It is made from a [`Place`], or from any text
/// that [`Rooms::place`] takes, such as `"Kitchen"` or `"3,4@Upstairs"`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "String")]
pub struct PlaceRef(Given);

#[derive(Clone, Debug, PartialEq)]
enum Given {
    Text(String),
    Place(Place),
}

impl PlaceRef {
    pub(super) fn text(&self) -> Option<&str> {
        if let Given::Text(text) = &self.0 { Some(text) } else { None }
    }

    pub(super) fn on(&self, rooms: &Rooms) -> Result<Place> {
        match &self.0 {
            Given::Text(text) => rooms.place(text),
            Given::Place(place) => Ok(*place),
        }
    }
}

impl From<String> for PlaceRef {
    fn from(text: String) -> Self {
        Self(Given::Text(text))
    }
}

impl From<&str> for PlaceRef {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Place> for PlaceRef {
    fn from(place: Place) -> Self {
        Self(Given::Place(place))
    }
}
