//! How a map is walked.

use serde::Deserialize;

use crate::base::error::{Error, Result};
use crate::base::limits::COORDINATE;
use crate::geometry::significant;
use crate::plan::Ruler;

/// The walk up or down the stairs of one floor, in metres.
const STAIRS: f64 = 7.0;

/// What a route has the least of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RouteBy {
    /// The fewest doors, then the fewest legs, and then the shortest walk.
    #[default]
    Doors,
    /// The shortest walk, whatever its doors.
    Distance,
}

/// How routes are chosen and measured. Lengths are in the map's [unit](crate::Rooms::unit).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Walking {
    /// What a route has the least of.
    pub by: RouteBy,
    /// The distance that stairs add for each floor. The default is 7 metres, in any real unit, and
    /// nothing on a map that has no real unit.
    pub stair_length: Option<f64>,
    /// Doors that are narrower than this are treated as walls. A door whose
    /// [`width`](crate::Door::width) is not known stays open.
    pub min_width: Option<f64>,
}

impl Walking {
    pub(super) fn checked(self) -> Result<Self> {
        for (what, length) in
            [("length of stairs", self.stair_length), ("least width", self.min_width)]
        {
            if let Some(length) =
                length.filter(|length| !(0.0..=COORDINATE as f64).contains(length))
            {
                return Err(Error::Invalid(format!(
                    "the {what} must be from 0 to the limit of 1e15, not {length:?}"
                )));
            }
        }
        Ok(self)
    }

    /// The distance that the stairs of one floor add.
    pub(crate) fn stairs(self, ruler: &Ruler) -> f64 {
        self.stair_length.or(ruler.metres.map(|metres| STAIRS / metres)).unwrap_or(0.0)
    }

    /// The same for a map with another ruler. Where the units cannot be compared, the numbers stay.
    pub(crate) fn converted(self, from: &Ruler, to: &Ruler) -> Self {
        let factor = from.in_units_of(to).unwrap_or(1.0);
        let convert = |length: f64| significant(length * factor, 9).min(COORDINATE as f64);
        Self {
            stair_length: self.stair_length.map(convert),
            min_width: self.min_width.map(convert),
            ..self
        }
    }
}
