//! What a picture shows of one floor, whatever its medium.
//!
//! Panel coordinates are in the plan's units of length, with y downward. A plan with whole
//! coordinates has whole coordinates here too.

use super::names::label;
use crate::check::Severity;
use crate::floor::{FaceId, Floor, Line, UNBOUNDED};
use crate::geometry::{Bounds, Point, Vector};
use crate::graph::AreaId;
use crate::plan::{Backdrop, FloorId, LinkKind, RecordId, Role, Sight};
use crate::rooms::{Door, Ground, Room, Rooms};

/// What an area is filled with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shade {
    Depth(u32),
    /// A position on the scale of a [`Shading`](super::shading::Shading), in thousandths.
    Value(u32),
    /// A room with no depth, or with no value in the shading.
    Unreachable,
    Solid,
}

impl Shade {
    pub(super) fn of_share(share: f64) -> Self {
        Self::Value((1000.0 * share).round() as u32)
    }

    /// The shade's position on the colour scale, from 0 to 1, if it is on the scale.
    pub(super) fn share(self, deepest: u32) -> Option<f64> {
        match self {
            Self::Depth(depth) => Some(f64::from(depth) / f64::from(deepest.max(1))),
            Self::Value(thousandths) => Some(f64::from(thousandths) / 1000.0),
            Self::Unreachable | Self::Solid => None,
        }
    }
}

/// An area as it is drawn.
#[derive(Clone)]
pub(super) struct AreaShape<'a> {
    pub(super) id: AreaId,
    /// `None` where it is shown as solid.
    pub(super) room: Option<Room<'a>>,
    pub(super) shade: Shade,
    /// The depth or other number that the area is shaded by, as the text of its label.
    pub(super) number: Option<String>,
    /// The outer ring, and then the holes.
    pub(super) rings: Vec<Vec<Point>>,
    /// A point well inside a room, and its distance from the walls.
    pub(super) centre: Point,
    pub(super) clearance: f64,
}

impl AreaShape<'_> {
    /// The horizontal distance from the centre to the nearest side, measured `below` the centre.
    pub(super) fn half_span(&self, below: f64) -> f64 {
        let sides = crossings(&self.rings, self.centre.y + below);
        sides.map(|x| (x - self.centre.x).abs()).fold(f64::INFINITY, f64::min)
    }
}

#[derive(Clone)]
pub(super) struct DoorShape<'a> {
    pub(super) door: &'a Door,
    pub(super) at: Point,
    pub(super) lines: Vec<[Point; 2]>,
    /// A point just beyond a one-way door.
    beyond: Option<Point>,
}

impl DoorShape<'_> {
    /// The unit vector in which a one-way door is passed.
    pub(super) fn heading(&self) -> Option<Point> {
        let across = self.along().unit().left();
        Some(across * across.dot(self.beyond? - self.at).signum())
    }

    /// The direction of the door's longest line.
    pub(super) fn along(&self) -> Point {
        let lines = self.lines.iter().map(|&[a, b]| b - a);
        lines.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default()
    }
}

/// Where stairs, a lift or a teleport start or end.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct LinkMark {
    pub(super) kind: LinkKind,
    pub(super) at: Point,
}

#[derive(Clone)]
pub(super) struct FindingMark {
    pub(super) number: usize,
    pub(super) severity: Severity,
    pub(super) at: Point,
    /// The line across a leak, or along a blocked door.
    pub(super) line: Option<[Point; 2]>,
}

/// Where a wall or a door ends.
#[derive(Clone)]
pub(super) struct WallEnd {
    pub(super) at: Point,
    /// Whether no other wall or door ends at the same point.
    pub(super) is_loose: bool,
}

/// What a floor shows of the route.
#[derive(Clone, Default)]
pub(super) struct RouteMarks {
    pub(super) start: Option<Point>,
    pub(super) paths: Vec<Vec<Point>>,
    /// The middle of each door that is passed, with its number along the route, from 1.
    pub(super) stops: Vec<(usize, Point)>,
    /// The ends of jumps. The end of one leg and the start of the next have the same letter.
    pub(super) hops: Vec<(char, Point)>,
    /// The end of the route, if it is on this floor. It is the end of the last of `paths`.
    pub(super) end: Option<Point>,
    /// A destination that has no route.
    pub(super) cut_off: Option<Point>,
}

#[derive(Clone)]
pub(super) struct Panel<'a> {
    pub(super) rooms: &'a Rooms,
    pub(super) floor: FloorId,
    /// The floor's name, if the map has several floors; on a journey, the map's name too.
    pub(super) heading: Option<String>,
    /// The box that is shown. It is the same on all floors of a map, except in a close-up.
    pub(super) bounds: Bounds,
    /// The width of a usual door.
    pub(super) detail: f64,
    /// The greatest depth on any floor.
    pub(super) deepest: u32,
    /// The length of the longest number in any room.
    pub(super) digits: usize,
    /// The enclosed areas. The open ground is not among them.
    pub(super) areas: Vec<AreaShape<'a>>,
    /// `None` if the map is surrounded by rock.
    pub(super) open_ground: Option<Room<'a>>,
    /// Each wall, with how it affects sight.
    pub(super) walls: Vec<(Sight, [Point; 2])>,
    /// The lines across the narrow openings that count as closed.
    pub(super) patches: Vec<[Point; 2]>,
    /// The stretches of the map's edge that close some ground off.
    pub(super) fences: Vec<[Point; 2]>,
    /// Each of these walls can be crossed from its left.
    pub(super) one_way_walls: Vec<[Point; 2]>,
    pub(super) open_boundaries: Vec<[Point; 2]>,
    pub(super) doors: Vec<DoorShape<'a>>,
    /// The avoided doors. Their lines are among the walls too.
    pub(super) shut_doors: Vec<DoorShape<'a>>,
    pub(super) links: Vec<LinkMark>,
    pub(super) route_marks: RouteMarks,
    pub(super) findings: Vec<FindingMark>,
    /// `Some` only in a close-up.
    pub(super) wall_ends: Option<Vec<WallEnd>>,
    /// In a close-up, the panel as it was before.
    pub(super) before_cropping: Option<Box<Self>>,
    pub(super) shows_ids: bool,
    pub(super) backdrop: Option<&'a Backdrop>,
}

impl<'a> Panel<'a> {
    /// Collects the areas and lines of a floor. `doors` are that floor's doors in order of id, and
    /// `depths` are indexed by area.
    pub(super) fn new(
        rooms: &'a Rooms,
        floor: FloorId,
        doors: &[&'a Door],
        depths: &[Option<u32>],
    ) -> Self {
        let mut panel = Self {
            rooms,
            floor,
            heading: rooms.floor_name(floor).filter(|_| rooms.floors().len() > 1).map(label),
            bounds: Bounds::default(),
            detail: rooms.areas().detail(),
            deepest: 0,
            digits: 1,
            areas: Vec::new(),
            open_ground: rooms.room_of(rooms.areas().of(floor, UNBOUNDED)),
            walls: Vec::new(),
            patches: Vec::new(),
            wall_ends: None,
            before_cropping: None,
            shows_ids: false,
            backdrop: None,
            fences: Vec::new(),
            one_way_walls: Vec::new(),
            open_boundaries: Vec::new(),
            doors: Vec::new(),
            shut_doors: Vec::new(),
            links: Vec::new(),
            route_marks: RouteMarks::default(),
            findings: Vec::new(),
        };
        let is_enclosed =
            |&face: &FaceId| !rooms.areas().is_open_ground(rooms.areas().of(floor, face));
        let enclosed = panel.built().faces().filter(is_enclosed);
        panel.areas =
            enclosed.map(|face| panel.area(rooms.areas().of(floor, face), depths)).collect();
        let shape = |door: &'a Door| DoorShape {
            door,
            at: panel.plan_to_panel(door.at),
            lines: Vec::new(),
            beyond: panel.beyond(door),
        };
        let shut = rooms.avoided_doors().iter().filter(|door| door.floor == floor);
        let doors = doors.iter().copied().map(shape).collect();
        let shut_doors = shut.map(shape).collect();
        panel.doors = doors;
        panel.shut_doors = shut_doors;
        panel.built().drawn_lines().for_each(|line| panel.add_line(&line));
        panel
    }

    fn beyond(&self, door: &Door) -> Option<Point> {
        let areas = self.rooms.areas();
        let (edge, connection) = door.one_way.then(|| areas.middle_edge(door.id))??;
        Some(self.plan_to_panel(self.built().in_front_of(edge, areas[connection.ends[1]].face)?))
    }

    fn built(&self) -> &'a Floor {
        self.rooms.areas().floor(self.floor)
    }

    pub(super) fn is_close_up(&self) -> bool {
        self.wall_ends.is_some()
    }

    /// Whether a finding is ringed. In a close-up, a ring would hide the very leak or door that is
    /// to be seen.
    pub(super) fn has_ring(&self, finding: &FindingMark) -> bool {
        !self.is_close_up() || finding.line.is_none()
    }

    /// Flips y if the plan's y points up, since a panel's points down.
    pub(super) fn upright(&self, point: Point) -> Point {
        point.scaled(Point::new(1.0, if self.rooms.plan().units.y_down { 1.0 } else { -1.0 }))
    }

    /// Converts a point of the plan to panel coordinates.
    pub(super) fn plan_to_panel(&self, point: Point) -> Point {
        self.upright(self.built().drawn_point(point))
    }

    fn area(&self, area: AreaId, depths: &[Option<u32>]) -> AreaShape<'a> {
        let facts = self.rooms.areas()[area];
        let shade = match (depths[area], facts.ground) {
            (Some(depth), _) => Shade::Depth(depth),
            (None, Ground::Room) => Shade::Unreachable,
            (None, _) => Shade::Solid,
        };
        let room = self.rooms.room_of(area).filter(|_| shade != Shade::Solid);
        let (centre, clearance) =
            room.map(|_| self.built().drawn_centre(facts.face)).unwrap_or_default();
        let mut rings = self.built().drawn_outline(facts.face);
        rings.iter_mut().flatten().for_each(|corner| *corner = self.upright(*corner));
        let number = depths[area].map(|depth| depth.to_string());
        AreaShape { id: area, room, shade, number, rings, centre: self.upright(centre), clearance }
    }

    /// Files an edge of the mesh under the kind of line that it is drawn as. What cannot be passed
    /// is drawn as a wall: an avoided door or link, and the tip of a door that pokes through a
    /// wall.
    fn add_line(&mut self, line: &Line) {
        let [a, b] = line.ends.map(|end| self.upright(end));
        let connection = self.rooms.connection_at(self.floor, line.edge);
        match connection.and_then(|connection| self.rooms.door_of(connection)) {
            Some(door) => {
                let shape = self.doors.partition_point(|shape| shape.door.id < door.id);
                self.doors[shape].lines.push([a, b]);
            }
            None => match line.role {
                // A plan with no edge is a building, whose fences only close the ends of thick
                // walls. Those are not drawn.
                Role::Fence if self.rooms.plan().ground.edge.is_none() => {}
                Role::Open(_) if !self.rooms.avoids(LinkKind::Open) => {
                    self.open_boundaries.push([a, b]);
                }
                Role::Fence => self.fences.push([a, b]),
                Role::OneWay(RecordId::DOOR_CELL_EXIT) => {}
                // Flipping y swaps left and right, so a flipped wall is reversed.
                Role::OneWay(_) if !self.rooms.avoids(LinkKind::OneWay) => {
                    self.one_way_walls.push(if self.rooms.plan().units.y_down {
                        [a, b]
                    } else {
                        [b, a]
                    });
                }
                Role::Patch(_) => self.patches.push([a, b]),
                Role::Leaf(_) => {
                    self.walls.push((Sight::Opaque, [a, b]));
                    if let Some(id) = self.rooms.avoided_door_at(self.floor, line.edge) {
                        let shape = self.shut_doors.partition_point(|shape| shape.door.id < id);
                        self.shut_doors[shape].lines.push([a, b]);
                    }
                }
                role => self.walls.push((self.rooms.plan().sight(role), [a, b])),
            },
        }
    }

    /// Every line that bounds an area.
    pub(super) fn lines(&self) -> impl Iterator<Item = [Point; 2]> {
        let doors = self.doors.iter().flat_map(|door| &door.lines);
        self.walls
            .iter()
            .map(|(_, wall)| wall)
            .chain(&self.patches)
            .chain(doors)
            .chain(&self.fences)
            .chain(&self.one_way_walls)
            .chain(&self.open_boundaries)
            .copied()
    }

    /// The straight stretches of the route, cut off where they leave `view`.
    pub(super) fn route_segments_within(&self, view: Bounds) -> impl Iterator<Item = [Point; 2]> {
        let segments = self.route_marks.paths.iter().flat_map(|path| path.windows(2));
        segments.filter_map(move |segment| clip_line(view, [segment[0], segment[1]]))
    }

    pub(super) fn has(&self, shade: Shade) -> bool {
        self.areas.iter().any(|area| area.shade == shade)
            || (shade == Shade::Solid && self.open_ground.is_none())
    }
}

/// Each x at which the horizontal line at `y` crosses an edge of the rings.
pub(super) fn crossings(rings: &[Vec<Point>], y: f64) -> impl Iterator<Item = f64> {
    rings.iter().flat_map(move |ring| crate::geometry::crossings(ring, y))
}

/// Clips a line to `view`, by the Liang-Barsky algorithm. `None` if no part of it is in view.
pub(super) fn clip_line(view: Bounds, [from, to]: [Point; 2]) -> Option<[Point; 2]> {
    let along = to - from;
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (start, speed, low, high) in
        [(from.x, along.x, view.low.x, view.high.x), (from.y, along.y, view.low.y, view.high.y)]
    {
        let (a, b) = ((low - start) / speed, (high - start) / speed);
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    (enter < leave).then(|| [from + along * enter, from + along * leave])
}
