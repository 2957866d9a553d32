//! The places that a route runs between.

use super::mesh::OUTSIDE;
use super::{Room, Rooms};
use crate::error::{Error, Result};
use crate::plan::Point;
use crate::words::clipped;

/// A point of a map, or the outside. A point exactly on a line belongs to the side of larger x,
/// and then of larger y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place(Option<Point>);

impl Place {
    /// All that lies around the map. In a dungeon, which has rock there, it is the entrance.
    pub const OUTSIDE: Self = Self(None);

    /// The place at a point.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless both coordinates are within ±10^15.
    pub fn at(point: impl Into<Point>) -> Result<Self> {
        Ok(Self(Some(point.into().checked()?)))
    }
}

impl Rooms {
    /// The place that `X,Y`, `outside` or one of the map's names stands for. A name may be in
    /// another letter case.
    ///
    /// # Errors
    /// [`Error::UnknownName`] with the nearest matches, [`Error::Invalid`] if several rooms have
    /// the name, or [`Error::OutOfRange`].
    pub fn place(&self, text: &str) -> Result<Place> {
        let text = text.trim();
        let number = |word: &str| word.trim().parse::<f64>().ok();
        if let Some((Some(x), Some(y))) = text.split_once(',').map(|(x, y)| (number(x), number(y)))
        {
            return Place::at([x, y]);
        }
        let (labels, lowercase) = (&self.plan.labels, text.to_lowercase());
        let named = |test: &dyn Fn(&str) -> bool| -> Vec<_> {
            (0..labels.len()).filter(|&i| test(&labels[i].name)).collect()
        };
        let mut matches = if text == "outside" { Vec::new() } else { named(&|name| name == text) };
        if matches.is_empty() {
            if lowercase == "outside" {
                return Ok(Place::OUTSIDE);
            }
            matches = named(&|name| name.to_lowercase() == lowercase);
        }
        let &first = matches.first().ok_or_else(|| self.unknown_name(text))?;
        if let Some(&other) =
            matches.iter().find(|&&other| self.label_regions[other] != self.label_regions[first])
        {
            let (name, here, there) = (clipped(text, 60), labels[first].at, labels[other].at);
            return Err(Error::Invalid(format!(
                "more than one room is named `{name}`; give a point, such as {here} or {there}"
            )));
        }
        Ok(Place(Some(labels[first].at)))
    }

    fn unknown_name(&self, text: &str) -> Error {
        let name = clipped(text, 60);
        let wanted = name.to_lowercase();
        let names = self
            .plan
            .labels
            .iter()
            .map(|label| clipped(&label.name, 60))
            .chain(["outside".to_owned()]);
        let likeness =
            |name: &str| f64::from(name.contains(&wanted)) + strsim::jaro_winkler(name, &wanted);
        let mut scored: Vec<_> = names.map(|name| (likeness(&name.to_lowercase()), name)).collect();
        scored.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        scored.dedup();
        Error::UnknownName {
            name,
            nearest: scored.into_iter().take(3).map(|(_, name)| name).collect(),
        }
    }

    /// Where to start if nothing else is said: the judge's start cell, a dungeon's entrance, or
    /// else the [`fallback_start`](Self::fallback_start), or else the outside.
    #[must_use]
    pub fn start(&self) -> Place {
        Place(self.plan.start.or_else(|| self.fallback_start().map(Room::at)))
    }

    /// The largest room with a door, if the map has no start of its own and no door leads in
    /// from outside. What is avoided makes no difference.
    #[must_use]
    pub fn fallback_start(&self) -> Option<Room<'_>> {
        let sides = || self.doorways.iter().map(|door| door.regions);
        if self.plan.start.is_some() || sides().any(|[a, b]| a == OUTSIDE && b != OUTSIDE) {
            return None;
        }
        let rooms = sides()
            .flatten()
            .filter(|&region| region != OUTSIDE)
            .filter_map(|region| self.room_of(region));
        rooms.max_by(|a, b| {
            a.area().unwrap_or(0.0).total_cmp(&b.area().unwrap_or(0.0)).then(b.id.cmp(&a.id))
        })
    }

    /// The centre of the target's cell, if the plan is a judge case.
    #[must_use]
    pub fn target(&self) -> Option<Place> {
        self.plan.target.map(|target| Place(Some(target)))
    }

    /// `None` for the open outside.
    pub(crate) fn point_of(&self, place: Place) -> Option<Point> {
        place.0.or(self.plan.start.filter(|_| self.plan.buried))
    }

    pub(crate) fn region_at(&self, place: Place) -> u32 {
        let triangle = |point| self.regions.mesh.locate(self.lattice.snap(point), 0);
        self.point_of(place).map_or(OUTSIDE, |point| self.regions.of(triangle(point)))
    }
}
