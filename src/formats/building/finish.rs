//! The steps from what is drawn on a floor to its segments.

use std::collections::HashSet;

use super::door_box::{DoorBox, Form};
use super::doorways::{Doorways, Surveyed};
use super::drawn_floor::{DrawnFloor, DrawnPassage};
use super::model::{Building, Enclosure, Shape};
use super::scale::Sizes;
use super::storey::{Backing, Room, Storey, Wall};
use super::surroundings::Surroundings;
use super::touching::Touching;
use crate::base::error::Result;
use crate::geometry::{Bounds, Point, Vector};

/// A floor whose passages have been cut into its walls.
pub(super) struct FinishedFloor<'a> {
    /// The floor's rooms. The storey's own walls are out of date: use `walls`.
    pub(super) storey: Storey,
    pub(super) walls: Vec<Wall>,
    /// A point inside each of the storey's rooms. It is `None` for a room that is solid, or that
    /// smaller rooms cover.
    pub(super) points: Vec<Option<Point>>,
    pub(super) names: Vec<(&'a str, Point)>,
    pub(super) doors: Surveyed<'a>,
}

impl<'a> DrawnFloor<'a> {
    pub(super) fn finish(
        self,
        sizes: Sizes,
        building: &Building,
        floor: usize,
        is_main: bool,
    ) -> Result<FinishedFloor<'a>> {
        if self.has_only_lines() {
            return self.left_as_drawn(sizes);
        }
        let Self { rooms, walls, passages, names } = self;
        let mut storey = Storey::new(rooms, walls, sizes);
        storey.hollow_named_solids(names.iter().map(|&(_, at)| at))?;
        storey = storey.without_wings()?;
        storey.set_names(names.iter().map(|&(_, at)| at).collect());
        storey.has_drawn_walls = storey.walls.iter().any(|wall| wall.backing.room().is_none());
        storey.outlines_every_room = building.is_osm;
        let points = (0..storey.rooms.len()).map(|room| storey.point_in(room));
        let mut points: Vec<_> = points.collect::<Result<_>>()?;
        let fences = storey.slit_fences()?;
        let doors = passages.iter().filter(|drawn| drawn.passage.door.is_some());
        let doors: Vec<_> =
            doors.map(|door| Bounds::around(door.shape.points()).centre()).collect();
        let touching = match &building.modelled {
            _ if building.opens_touching => Touching::Open,
            Some(model) => Touching::OpenBetween(model.walls.get(floor).map_or(&[], Vec::as_slice)),
            None => Touching::Wall,
        };
        let opened = storey.open_shared(touching, &doors)?;

        let Doorways { mut changes, mut is_entered, surveyed } =
            Doorways::cut(&storey, &passages, is_main)?;
        for room in opened {
            is_entered[room] = true;
        }
        for (room, point) in points.iter_mut().enumerate() {
            if storey.rooms[room].enclosure == Enclosure::SolidIfShut && !is_entered[room] {
                *point = None;
            }
        }
        storey.open_shut_stairs(|room| points[room].filter(|_| !is_entered[room]))?;
        changes.additions.splice(..0, fences);
        let walls = changes.apply(&storey.walls, sizes.noise());
        Ok(FinishedFloor { storey, walls, points, names, doors: surveyed })
    }

    /// Finishes a floor of plain lines. Each door stays just as it is drawn, unless it lies beside
    /// a wall, and too far off for the gap to close it.
    fn left_as_drawn(self, sizes: Sizes) -> Result<FinishedFloor<'a>> {
        let Self { walls, passages, names, .. } = self;
        let mut storey = Storey::new(Vec::new(), walls, sizes);
        storey.has_drawn_walls = true;
        let mut beside_a_wall = Vec::new();
        let mut lines = Vec::with_capacity(passages.len());
        let shapes: Vec<_> = passages.iter().map(|drawn| drawn.shape).collect();
        let are_clear = storey.are_clear(&shapes);
        for (drawn @ DrawnPassage { shape, role, .. }, is_clear) in
            passages.iter().copied().zip(are_clear)
        {
            if is_clear && storey.lies_beside_a_wall(shape)? {
                beside_a_wall.push(drawn);
            } else {
                lines.extend(shape.edges().map(|ends| Wall::line(ends, role)));
            }
        }
        let Doorways { changes, surveyed, .. } = Doorways::cut(&storey, &beside_a_wall, true)?;
        let mut walls = changes.apply(&storey.walls, sizes.noise());
        walls.extend(lines);
        let storey = Storey::new(Vec::new(), Vec::new(), sizes);
        Ok(FinishedFloor { storey, walls, points: Vec::new(), names, doors: surveyed })
    }
}

impl Storey {
    /// Whether a wall runs beside a line, or beside where it would lead on to, at some distance.
    fn lies_beside_a_wall(&self, shape: &Shape) -> Result<bool> {
        let Some(&[from, .., to]) = shape.lines().next() else { return Ok(false) };
        let line = DoorBox::of_line([from, to], Form::Line);
        let beyond = line.width / 2.0 + self.sizes.reach();
        let around = Surroundings::new(self, line, self.sizes.reach())?;
        for x in [0.0, -beyond, beyond] {
            if around.section(x)?.is_some_and(|wall| wall.offset > self.sizes.gap() / 2.0) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Turns each solid polygon that has a name inside it into bare lines. However thin such a
    /// polygon is, it is a room and not a thick wall.
    fn hollow_named_solids(&mut self, names: impl Iterator<Item = Point>) -> Result<()> {
        let mut hollow = HashSet::new();
        for at in names {
            let near = self.nearest_walls(at, self.sizes.door)?;
            if let Some(&(_, Wall { ends, backing: Backing::Solid(solid), .. })) = near.first()
                && at.side_of(ends[0], ends[1]) > 0.0
                && !ends.contains(&at.nearest_on(ends))
            {
                hollow.insert(solid);
            }
        }
        for wall in &mut self.walls {
            if matches!(wall.backing, Backing::Solid(solid) if hollow.contains(&solid)) {
                wall.backing = Backing::Nothing;
            }
        }
        Ok(())
    }

    /// Trims overlapping outlines, and drops the *wings* from the rooms. A wing is a named polygon
    /// that only groups other rooms. Its outline stays, as bare lines.
    fn without_wings(mut self) -> Result<Self> {
        let are_wings = self.trim_overlaps()?;
        if !are_wings.contains(&true) {
            return Ok(self);
        }
        let mut rooms = Vec::new();
        let mut backings = Vec::new();
        for (room, is_wing) in self.rooms.into_iter().zip(are_wings) {
            if is_wing {
                backings.push(Backing::Nothing);
            } else {
                backings.push(Backing::Room(rooms.len() as u32));
                rooms.push(room);
            }
        }
        for wall in &mut self.walls {
            if let Some(room) = wall.backing.room() {
                wall.backing = backings[room];
            }
        }
        Ok(Self::new(rooms, self.walls, self.sizes))
    }
}

impl FinishedFloor<'_> {
    /// Each room, with a point in it.
    pub(super) fn rooms(&self) -> impl Iterator<Item = (&Room, Point)> {
        self.storey.rooms.iter().zip(&self.points).filter_map(|(room, at)| Some((room, (*at)?)))
    }
}
