//! What a picture shows, whatever its medium.
//!
//! Its points are in the plan's units of length, with y downward. A plan with whole coordinates
//! has whole coordinates here too.

use crate::audit::Finding;
use crate::error::Result;
use crate::limits::PICTURE_PARTS;
use crate::plan::{Bounds, Point, Role};
use crate::rooms::mesh::OUTSIDE;
use crate::rooms::{Door, Ground, Place, Room, Rooms};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shade {
    Depth(u32),
    Unreachable,
    Solid,
}

pub(super) struct Area<'a> {
    /// `None` where it is shown as solid.
    pub(super) room: Option<Room<'a>>,
    pub(super) shade: Shade,
    pub(super) rings: Vec<Vec<Point>>,
    /// A point well inside a room, and its distance from the walls.
    pub(super) centre: Point,
    pub(super) clearance: f64,
}

pub(super) struct DoorShape<'a> {
    pub(super) door: &'a Door,
    pub(super) at: Point,
    pub(super) lines: Vec<[Point; 2]>,
}

pub(crate) struct Scene<'a> {
    pub(super) rooms: &'a Rooms,
    pub(crate) bounds: Bounds,
    /// The width of a usual door.
    pub(super) detail: f64,
    /// The closed areas. The outside is not among them.
    pub(super) areas: Vec<Area<'a>>,
    pub(super) outside: Shade,
    pub(super) deepest: u32,
    pub(super) walls: Vec<[Point; 2]>,
    pub(super) doors: Vec<DoorShape<'a>>,
    pub(super) start_room: Option<Room<'a>>,
    pub(super) start: Option<Point>,
    /// The route, and the middles of its doors.
    pub(super) path: Vec<Point>,
    pub(super) stops: Vec<Point>,
    /// A destination that has no route.
    pub(super) cut_off: Option<Point>,
    pub(super) findings: Vec<(Point, Finding)>,
    from: Place,
    /// The point of the lattice that is (0, 0) here.
    origin: Point,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(rooms: &'a Rooms, from: Place) -> Result<Self> {
        PICTURE_PARTS.check(rooms.regions.all.len() + rooms.doors().len())?;
        let (depths, start_region) = (rooms.region_depths(from), rooms.region_at(from));
        let shade = |region: u32| match (depths[region as usize], rooms.ground[region as usize]) {
            (Some(depth), _) => Shade::Depth(depth),
            (None, Ground::Room) => Shade::Unreachable,
            (None, _) => Shade::Solid,
        };
        let mut scene = Self {
            rooms,
            bounds: Bounds::default(),
            detail: rooms.detail * rooms.lattice.step,
            areas: Vec::new(),
            outside: shade(OUTSIDE),
            deepest: depths.iter().flatten().copied().max().unwrap_or(0),
            walls: Vec::new(),
            doors: Vec::new(),
            start_room: rooms.room_of(start_region),
            start: None,
            path: Vec::new(),
            stops: Vec::new(),
            cut_off: None,
            findings: Vec::new(),
            from,
            origin: rooms.lattice.snap(rooms.plan.bounds().low),
        };
        scene.areas = (1..rooms.regions.all.len() as u32)
            .map(|region| scene.area(region, shade(region)))
            .collect();
        scene.add_lines();
        scene.bounds = Bounds::around(
            rooms
                .regions
                .mesh
                .network
                .segments()
                .flat_map(|line| line.ends)
                .map(|end| scene.of_steps(end)),
        );
        scene.start = rooms.point_of(from).map(|point| scene.of_plan(point));
        scene.take_in(scene.start);
        Ok(scene)
    }

    fn of_steps(&self, steps: Point) -> Point {
        let step = self.rooms.lattice.step;
        (steps - self.origin)
            .scaled(Point::new(step, if self.rooms.plan.y_down { step } else { -step }))
    }

    pub(crate) fn of_plan(&self, point: Point) -> Point {
        self.of_steps(self.rooms.lattice.steps(point))
    }

    fn area(&self, region: u32, shade: Shade) -> Area<'a> {
        let room = self.rooms.room_of(region).filter(|_| shade != Shade::Solid);
        let (centre, clearance) =
            room.map(|_| self.rooms.regions.centre(region)).unwrap_or_default();
        let mut rings = self.rooms.regions.outline(region);
        rings.iter_mut().flatten().for_each(|corner| *corner = self.of_steps(*corner));
        Area {
            room,
            shade,
            rings,
            centre: self.of_steps(centre),
            clearance: clearance * self.rooms.lattice.step,
        }
    }

    /// Patches, tips and avoided doors are all drawn as the walls that they count as.
    fn add_lines(&mut self) {
        let (rooms, network) = (self.rooms, &self.rooms.regions.mesh.network);
        self.doors = rooms
            .doors()
            .iter()
            .map(|door| DoorShape { door, at: self.of_plan(door.at), lines: Vec::new() })
            .collect();
        for (index, &edge) in network.edges.iter().enumerate() {
            let line = network.line(edge).map(|end| self.of_steps(end));
            let is_repeat = matches!(edge.role, Role::Leaf(_))
                && index > 0
                && network.edges[index - 1].ends == edge.ends;
            match self.doors.get_mut(rooms.open.of_edge[index] as usize) {
                Some(door) => door.lines.push(line),
                None if is_repeat => {}
                None => self.walls.push(line),
            }
        }
    }

    /// Widens the view to hold some points, but not so far that the map would shrink to a speck.
    fn take_in(&mut self, points: impl IntoIterator<Item = Point>) {
        let is_empty = self.walls.is_empty() && self.doors.is_empty();
        let nearby = self.bounds.grown(if is_empty {
            f64::INFINITY
        } else {
            self.bounds.longer_side().max(10.0 * self.detail)
        });
        let spots = points.into_iter().map(|point| Bounds::around([point]));
        self.bounds = spots.filter(|&spot| nearby.meets(spot)).fold(self.bounds, Bounds::with);
    }

    pub(super) fn add_route(&mut self, to: Place) {
        let Ok(route) = self.rooms.roomy_route(self.from, to) else {
            self.cut_off = self.rooms.point_of(to).map(|point| self.of_plan(point));
            return self.take_in(self.cut_off);
        };
        self.path = route.path.iter().map(|&point| self.of_plan(point)).collect();
        self.stops = route.via.iter().map(|door| self.of_plan(door.at)).collect();
        self.start = self.path.first().copied();
        self.take_in(self.path.clone());
    }

    pub(super) fn add_findings(&mut self, findings: &[Finding]) {
        self.findings =
            findings.iter().map(|finding| (self.of_plan(finding.at), finding.clone())).collect();
    }

    /// The legs of the route, cut off where they leave `view`.
    pub(super) fn legs_within(&self, view: Bounds) -> impl Iterator<Item = [Point; 2]> {
        self.path.windows(2).filter_map(move |leg| {
            let (from, along) = (leg[0], leg[1] - leg[0]);
            let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
            for (start, speed, low, high) in [
                (from.x, along.x, view.low.x, view.high.x),
                (from.y, along.y, view.low.y, view.high.y),
            ] {
                let (a, b) = ((low - start) / speed, (high - start) / speed);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            }
            (enter < leave).then(|| [from + along * enter, from + along * leave])
        })
    }

    pub(super) fn has(&self, shade: Shade) -> bool {
        self.areas.iter().any(|area| area.shade == shade)
            || (shade == Shade::Solid && self.outside == shade)
    }
}

/// The x at which a level line crosses the edges of some rings.
pub(super) fn crossings(rings: &[Vec<Point>], y: f64) -> impl Iterator<Item = f64> {
    let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    edges
        .filter(move |(a, b)| (a.y <= y) != (b.y <= y))
        .map(move |(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
}
