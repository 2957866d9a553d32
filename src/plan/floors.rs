//! The floors of a plan, and the links between places on them.

use super::drawn::Plan;
use super::parts::{FloorPlan, Geometry};
use super::{Anchor, FloorId, LinkKind, Place, PlanLink};
use crate::base::error::{Error, Result};
use crate::base::limits::{FLOORS, LINKS};
use crate::base::select::folded;
use crate::base::words::clipped;
use crate::geometry::Point;

impl Plan {
    /// An empty plan of these floors, the lowest first. The open ground of the `main` one is the
    /// outside, and walls, doors and names go there until [`on_floor`](Self::on_floor) is called.
    ///
    /// # Errors
    /// [`Error::Invalid`] if `main` is not one of the floors or two floors have the same name,
    /// [`Error::Limit`] past 1,000 floors.
    ///
    /// ```
    /// use fewdoors::{FloorId, LinkKind, Place, Plan, Rooms};
    ///
    /// let (yard, loft) = (FloorId(0), FloorId(1));
    /// let mut plan = Plan::with_floors(&["Yard", "Loft"], yard)?;
    /// plan.on_floor(loft)?;
    /// plan.add_wall([0., 0.], [6., 0.])?.add_wall([6., 0.], [3., 5.])?.add_wall([3., 5.], [0., 0.])?;
    /// let (foot, top) = (Place::at([3., -1.])?, Place::at([3., 1.])?.on(loft));
    /// plan.add_link(LinkKind::Stairs, foot, top)?;
    /// assert_eq!(Rooms::new(&plan)?.fewest_doors(Place::OUTSIDE, top), Some(0));
    /// # Ok::<(), fewdoors::Error>(())
    /// ```
    pub fn with_floors(names: &[impl AsRef<str>], main: FloorId) -> Result<Self> {
        FLOORS.check(names.len())?;
        let geometry = Geometry { floors: Vec::new(), main, ..Geometry::default() };
        let mut plan = Self { geometry, ..Self::new() };
        for name in names.iter().map(|name| name.as_ref().trim()) {
            if plan.floor_named(name).is_some() {
                return Err(Error::Invalid(format!(
                    "two floors are named `{}`",
                    clipped(name, 60)
                )));
            }
            plan.geometry
                .floors
                .push(FloorPlan { name: Some(name.to_owned()), ..FloorPlan::default() });
        }
        plan.on_floor(main)?;
        Ok(plan)
    }

    /// Chooses the floor that later walls, doors and names are added to.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the plan has no such floor.
    pub fn on_floor(&mut self, floor: FloorId) -> Result<&mut Self> {
        self.current_floor = self.checked_floor(floor)?;
        Ok(self)
    }

    /// Joins the rooms at two places both ways, at no cost.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a floor that the plan lacks, for [`LinkKind::Open`], or for
    /// [`LinkKind::OneWay`], which is [a wall](Self::add_one_way_wall). [`Error::Limit`] past
    /// 100,000 links.
    pub fn add_link(&mut self, kind: LinkKind, a: Place, b: Place) -> Result<&mut Self> {
        self.link_places(kind, [a, b], false)
    }

    /// Adds a link that leads from one place to another at no cost, and not back.
    ///
    /// # Errors
    /// As [`add_link`](Self::add_link).
    pub fn add_one_way_link(
        &mut self,
        kind: LinkKind,
        from: Place,
        to: Place,
    ) -> Result<&mut Self> {
        self.link_places(kind, [from, to], true)
    }

    fn link_places(
        &mut self,
        kind: LinkKind,
        ends: [Place; 2],
        is_one_way: bool,
    ) -> Result<&mut Self> {
        if kind.is_walked() {
            return Err(Error::Invalid(format!(
                "a link of the kind {} is a line, not two places",
                kind.name()
            )));
        }
        for end in ends {
            self.checked_floor(self.floor_of(end))?;
        }
        self.push_link(PlanLink {
            kind,
            name: None,
            ends: ends.map(Anchor::Place),
            is_one_way,
            length: None,
        })?;
        Ok(self)
    }

    pub(crate) fn push_link(&mut self, link: PlanLink) -> Result<()> {
        LINKS.check(self.links.all.len() + 1)?;
        self.links.all.push(link);
        Ok(())
    }

    pub(crate) fn checked_floor(&self, floor: FloorId) -> Result<FloorId> {
        if floor.index() < self.geometry.floors.len() {
            Ok(floor)
        } else {
            Err(Error::Invalid(format!("the map has no floor {}", floor.0)))
        }
    }

    pub(crate) fn floor_ids(&self) -> impl ExactSizeIterator<Item = FloorId> + use<> {
        (0..self.geometry.floors.len() as u32).map(FloorId)
    }

    pub(crate) fn floor_name(&self, floor: FloorId) -> Option<&str> {
        self.geometry.floors.get(floor.index())?.name.as_deref()
    }

    /// The floor of this name, in any letter case.
    pub(crate) fn floor_named(&self, name: &str) -> Option<FloorId> {
        let wanted = folded(name);
        self.floor_ids()
            .find(|&floor| self.floor_name(floor).is_some_and(|name| folded(name) == wanted))
    }

    pub(crate) fn floor_of(&self, place: Place) -> FloorId {
        place.floor.unwrap_or(self.geometry.main)
    }

    /// The place at `point` on `floor`, or that floor's open ground if there is no point. The main
    /// floor is always stored as `None`, so that `==` works on the results.
    pub(crate) fn place(&self, point: Option<Point>, floor: FloorId) -> Place {
        Place { point, floor: (floor != self.geometry.main).then_some(floor) }
    }

    /// A point as a user would type it: `3,4`, or `3,4@Loft` if the plan has several floors.
    pub(crate) fn spelled(&self, point: Point, floor: FloorId) -> String {
        match self.floor_name(floor) {
            Some(name) if self.geometry.floors.len() > 1 => {
                format!("{point}@{}", clipped(name, 60))
            }
            _ => point.to_string(),
        }
    }
}
