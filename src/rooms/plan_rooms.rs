//! The rooms of a plan.

use std::sync::Arc;

use super::area::{Ground, RoomId};
use super::areas::Areas;
use super::avoid::Avoid;
use super::door::Door;
use super::graph::RoomGraph;
use super::links::{self, Gateways, Link, ResolvedLink};
use super::room::Room;
use super::walking::Walking;
use super::{place, swallowed};
use crate::base::error::{Error, Result};
use crate::base::limits::PAIRED_ROOMS;
use crate::base::note::{self, Note};
use crate::base::spelling::Spelling;
use crate::geometry::Point;
use crate::graph::{AreaId, Connection, Digraph, Direction, Step};
use crate::plan::{FloorId, LinkKind, Place, Plan};

/// The rooms of a [`Plan`], found once and then asked many times.
///
/// ```
/// use fewdoors::{DoorKind, Place, Plan, Rooms};
///
/// let mut plan = Plan::new();
/// plan.add_wall([0., 0.], [6., 0.])?.add_wall([6., 0.], [3., 5.])?.add_wall([3., 5.], [0., 0.])?;
/// plan.add_door([2., 0.], [3., 0.], DoorKind::Plain)?;
/// let rooms = Rooms::new(&plan)?;
/// assert_eq!(rooms.fewest_doors(Place::OUTSIDE, Place::at([3., 2.])?), Some(1));
/// # Ok::<(), fewdoors::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rooms {
    /// The areas, links and gateways do not depend on what is avoided, so the copies that
    /// [`with`](Self::with) makes share them.
    pub(super) areas: Arc<Areas>,
    pub(super) links: Arc<Vec<ResolvedLink>>,
    pub(super) gateways: Arc<Gateways>,
    pub(super) graph: Arc<RoomGraph>,
    pub(super) walking: Walking,
}

/// As [`Rooms::new`], without a copy of the plan.
impl TryFrom<Plan> for Rooms {
    type Error = Error;

    fn try_from(plan: Plan) -> Result<Self> {
        let mut areas = Areas::new(plan)?;
        let (links, gateways) = links::find(&areas)?;
        let ends = links
            .iter()
            .filter(|link| link.kind.is_some() && !link.stands_free())
            .flat_map(|link| &link.ends);
        for end in ends.chain(&gateways.departures).chain(&gateways.arrivals) {
            areas.mark_as_room(end.area);
        }
        let graph = RoomGraph::new(&areas, &links, &[], None)?.into();
        let walking = Walking::default();
        Ok(Self {
            areas: areas.into(),
            links: links.into(),
            gateways: gateways.into(),
            graph,
            walking,
        })
    }
}

impl Rooms {
    /// Finds the rooms. For n segments, crossings and pairs that lie within the gap of each other,
    /// that takes about O(n log n) time.
    ///
    /// # Errors
    /// [`Error::Limit`] if there are too many crossings, or the plan is too
    /// wide for its details; [`Error::Precision`] if it is too far out for
    /// them; [`Error::Invalid`] if a link ends in solid ground.
    pub fn new(plan: &Plan) -> Result<Self> {
        Self::try_from(plan.clone())
    }

    /// Treats these doors and links as walls from now on. Those that were avoided before can be
    /// passed again. O(rooms + doors + links).
    ///
    /// # Errors
    /// [`Error::Invalid`] if the plan has no door with one of the ids.
    ///
    /// ```
    /// use fewdoors::{Avoid, DoorKind, MapReader, Rooms};
    ///
    /// let mut rooms = Rooms::new(&MapReader::new().read(&b"#####\n#A+B#\n#####"[..])?.plan)?;
    /// rooms.avoid(&[Avoid::Kind(DoorKind::Plain)])?;
    /// assert_eq!(rooms.fewest_doors(rooms.place("A")?, rooms.place("B")?), None);
    /// # Ok::<(), fewdoors::Error>(())
    /// ```
    pub fn avoid(&mut self, avoided: &[Avoid]) -> Result<()> {
        *self = self.with(avoided, self.walking)?;
        Ok(())
    }

    /// Sets how routes are chosen and measured from now on. O(rooms + doors + links).
    ///
    /// # Errors
    /// [`Error::Invalid`] unless each length is from 0 to 10^15.
    ///
    /// ```
    /// use fewdoors::{MapReader, Rooms, RouteBy, Walking};
    ///
    /// let grid = b"#######\n#A+.+B#\n#.###.#\n#.....#\n#######";
    /// let mut rooms = Rooms::new(&MapReader::new().read(&grid[..])?.plan)?;
    /// let (from, to) = (rooms.place("A")?, rooms.place("B")?);
    /// assert_eq!(rooms.route(from, to)?.via.len(), 0);
    /// let mut walking = Walking::default();
    /// walking.by = RouteBy::Distance;
    /// rooms.set_walking(walking)?;
    /// assert_eq!(rooms.route(from, to)?.via.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_walking(&mut self, walking: Walking) -> Result<()> {
        *self = self.with(self.avoided(), walking)?;
        Ok(())
    }

    /// The same rooms, with just these doors and links treated as walls, and walked in this way.
    pub(crate) fn with(&self, avoided: &[Avoid], walking: Walking) -> Result<Self> {
        let mut rooms = Self { walking: walking.checked()?, ..self.clone() };
        if !self.shuts(avoided, walking) {
            rooms.graph =
                RoomGraph::new(&self.areas, &self.links, avoided, walking.min_width)?.into();
        }
        Ok(rooms)
    }

    /// Whether these rooms already have just those doors and links shut.
    pub(crate) fn shuts(&self, avoided: &[Avoid], walking: Walking) -> bool {
        self.avoided() == avoided && self.walking.min_width == walking.min_width
    }

    /// The unit of distances and widths, in the plural, if it is known. It is the one that a
    /// Foundry scene or a plan's coordinate system gives, such as `feet`; `metres` for a plan in
    /// degrees; and otherwise that of the file's coordinates, such as `pixels`.
    #[must_use]
    pub fn unit(&self) -> Option<String> {
        self.areas.plan.ruler().unit
    }

    /// Joins two places both ways, as stairs that the plan does not have. O(rooms + doors + links).
    ///
    /// # Errors
    /// [`Error::Invalid`] if either place is in solid ground, or on a floor that the plan lacks.
    pub fn link(&mut self, a: Place, b: Place) -> Result<()> {
        let ends = [links::landing(&self.areas, a)?, links::landing(&self.areas, b)?];
        for end in ends {
            Arc::make_mut(&mut self.areas).mark_as_room(end.area);
        }
        Arc::make_mut(&mut self.links).push(ResolvedLink::between(Some(LinkKind::Stairs), ends));
        self.graph =
            RoomGraph::new(&self.areas, &self.links, &self.graph.avoided, self.walking.min_width)?
                .into();
        Ok(())
    }

    /// Notes on what was found in a building, and on spaces that may be meant as rooms but do not
    /// count as rooms, such as one that is narrower than the gap. They are in the form of
    /// [`Map::notes`](crate::Map::notes).
    #[must_use]
    pub fn notes(&self) -> Vec<String> {
        note::messages(self.typed_notes(Spelling::default()))
    }

    pub(crate) fn typed_notes(&self, spelling: Spelling) -> Vec<Note> {
        [self.notes_on_building(spelling), swallowed::notes(&self.areas, spelling)].concat()
    }

    /// Whether two points are within the [gap](Plan::gap) of each other.
    #[must_use]
    pub fn are_near(&self, a: impl Into<Point>, b: impl Into<Point>) -> bool {
        self.areas.plan.distance(a.into(), b.into()) <= self.areas.plan.gap
    }

    /// Every floor, the lowest first.
    #[must_use]
    pub fn floors(&self) -> impl ExactSizeIterator<Item = FloorId> + use<> {
        self.areas.plan.floor_ids()
    }

    /// The floor of this name, in any letter case.
    ///
    /// # Errors
    /// [`Error::Invalid`], which lists the floors.
    pub fn floor(&self, name: &str) -> Result<FloorId> {
        self.areas
            .plan
            .floor_named(name)
            .ok_or_else(|| place::unknown_floor(&self.areas.plan, name))
    }

    /// A floor's name. Only a plan's sole floor may have none.
    #[must_use]
    pub fn floor_name(&self, floor: FloorId) -> Option<&str> {
        self.areas.plan.floor_name(floor)
    }

    /// The place that `X,Y`, `outside`, `room:ID` or one of the map's names stands for, perhaps
    /// with `@FLOOR` after it. Names may differ in letter case, spacing, quotes and the composition
    /// of accents, and are found on any floor. `X Y`, `(X, Y)` and a symbol that occurs once in a
    /// text grid serve too.
    ///
    /// # Errors
    /// [`Error::UnknownName`] with the nearest matches,
    /// [`Error::Invalid`] if several rooms have the name or there is no
    /// such floor or room, or [`Error::OutOfRange`].
    pub fn place(&self, text: &str) -> Result<Place> {
        place::parse(&self.areas, text)
    }

    /// Where to start if nothing else is said: the judge's start cell, a dungeon's entrance, or
    /// else the [`fallback_start`](Self::fallback_start), or else the outside.
    #[must_use]
    pub fn start(&self) -> Place {
        self.fallback_start()
            .map_or(Place { point: self.areas.plan.places.start, floor: None }, Room::place)
    }

    /// The room to start in when the outside is of no use: the map has no start of its own, and no
    /// door leads in from outside. Otherwise `None`.
    ///
    /// It is the largest room with a door, on the main floor if that floor has such a room. A door
    /// with one room on both sides counts only if the map has no other: it may be a mere scrap that
    /// pokes into rock. What is avoided makes no difference.
    #[must_use]
    pub fn fallback_start(&self) -> Option<Room<'_>> {
        let areas = &self.areas;
        let main = areas.plan.geometry.main;
        let by_links = |step: Step| (step.doors == 0).then_some(0);
        let outdoors = self.graph_with_every_door(&[]).search(
            &[areas.outside()],
            Direction::Forward,
            by_links,
        );
        let leads_in = |Connection { ends: [from, to], is_directed, .. }| {
            outdoors[from] != outdoors[to] && (!is_directed || outdoors[from].is_some())
        };
        if areas.plan.places.start.is_some() || areas.door_connections().any(leads_in) {
            return None;
        }
        let joins_two = |[a, b]: [AreaId; 2]| areas.representative(a) != areas.representative(b);
        let any_joins_two = areas.door_sides().any(joins_two);
        let rooms = areas
            .door_sides()
            .filter(|&sides| joins_two(sides) || !any_joins_two)
            .flatten()
            .filter(|&area| outdoors[area].is_none())
            .filter_map(|area| self.room_of(area));
        let size = |room: Room<'_>| room.area().unwrap_or(0.0);
        rooms.max_by(|&a, &b| {
            (a.floor() == main)
                .cmp(&(b.floor() == main))
                .then(size(a).total_cmp(&size(b)))
                .then(b.id().cmp(&a.id()))
        })
    }

    /// The centre of the target's cell, if the plan is a judge case.
    #[must_use]
    pub fn target(&self) -> Option<Place> {
        self.areas.plan.places.target.map(|target| Place { point: Some(target), floor: None })
    }

    /// Every room in order of id: the outside, those with a door or a name, then the rest.
    pub fn iter(&self) -> impl Iterator<Item = Room<'_>> {
        self.areas.by_id.iter().filter_map(|&area| self.room_of(area))
    }

    /// The room with this id, if there is one.
    #[must_use]
    pub fn room(&self, id: RoomId) -> Option<Room<'_>> {
        self.room_of(*self.areas.by_id.get(id.0 as usize)?)
    }

    /// The room that holds a place. `None` in rock, in a sliver between walls, or on a floor that
    /// the plan lacks.
    #[must_use]
    pub fn room_at(&self, place: Place) -> Option<Room<'_>> {
        self.room_of(self.areas.at(place)?)
    }

    pub(crate) fn room_of(&self, area: AreaId) -> Option<Room<'_>> {
        Room::of(&self.areas, &self.graph, area)
    }

    /// The doors that are not [avoided](Self::avoid), in order of id.
    #[must_use]
    pub fn doors(&self) -> &[Door] {
        self.graph.doors(&self.areas)
    }

    /// The links that are not [avoided](Self::avoid).
    #[must_use]
    pub fn links(&self) -> &[Link] {
        &self.graph.listed_links
    }

    /// The fewest doors from one place to another, or `None` if there is no way.
    /// O(rooms + doors + links).
    #[must_use]
    pub fn fewest_doors(&self, from: Place, to: Place) -> Option<u32> {
        self.area_depths(from)[self.areas.at(to)?]
    }

    /// The fewest doors from a place to every room, indexed by room id. O(rooms + doors + links).
    #[must_use]
    pub fn depths(&self, from: Place) -> Vec<Option<u32>> {
        let mut depths = vec![None; self.areas.by_id.len()];
        for (area, depth) in self.areas.all.iter().zip(self.area_depths(from)) {
            if let (Some(RoomId(id)), Some(depth)) = (area.id, depth) {
                let least: &mut Option<u32> = &mut depths[id as usize];
                *least = Some(least.map_or(depth, |other| other.min(depth)));
            }
        }
        depths
    }

    /// The [`depths`](Self::depths) from each room in turn, as a square table whose rows and
    /// columns are room ids. It ends at the last room that is not [bare](Room::is_bare).
    ///
    /// # Errors
    /// [`Error::Limit`] past 15,000 rooms.
    pub fn door_counts(&self) -> Result<impl ExactSizeIterator<Item = Vec<Option<u32>>>> {
        let count =
            self.iter().filter(|room| !room.is_bare()).last().map_or(0, |room| room.id().0 + 1);
        PAIRED_ROOMS.check(count)?;
        Ok((0..count).map(move |id| {
            let mut row =
                self.room(RoomId(id)).map_or_else(Vec::new, |room| self.depths(room.place()));
            row.resize(count as usize, None);
            row
        }))
    }

    pub(crate) fn area_depths(&self, from: Place) -> Vec<Option<u32>> {
        let start = self.areas.at(from).filter(|&area| self.areas.all[area].ground != Ground::Rock);
        self.graph.digraph.depths(start.as_slice(), Direction::Forward)
    }

    /// The graph with every door, avoided or not, and every link whose kind is not in `avoided`.
    pub(crate) fn graph_with_every_door(&self, avoided: &[Avoid]) -> Digraph {
        let doors = self.areas.door_connections();
        let links = self.links.iter().filter(|link| !link.is_among(avoided, &self.areas));
        let links = links.map(ResolvedLink::connection);
        Digraph::new(self.areas.all.len(), doors.chain(links).collect())
    }
}
