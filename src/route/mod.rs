//! A path that can be walked, through the fewest doors.

mod clearance;
mod funnel;
#[cfg(test)]
mod tests;

use clearance::{Clearance, ROOMY, TAUT};

use crate::graph::{Bfs, NONE, RoomGraph};
use crate::plan::{Point, significant};
use crate::rooms::mesh::{OUTSIDE, Side};
use crate::rooms::{Door, Ground, Place, Room, Rooms};

/// A way between two places through the fewest doors, and a short one among those.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// The doors, in the order in which they are passed.
    pub via: Vec<Door>,
    /// A line that touches no wall and crosses just those doors. It ends a hair off a place that
    /// lies exactly on a wall, and a short way beyond the door for the outside.
    pub path: Vec<Point>,
    /// The length of the path, in metres on a geographic plan.
    pub length: f64,
}

/// What cuts two places off from each other.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NoRoute {
    /// One of them is in rock.
    #[error("the point {0} is in solid ground")]
    InSolidGround(Point),
    /// No door would help.
    #[error("walls or solid ground cut the two places off, with no door between them")]
    Walls,
    /// There is a route through doors that are avoided.
    #[error("only avoided doors cut the two places off")]
    AvoidedDoors,
}

impl Rooms {
    /// A route between two places. O(n log n) in the segments of the rooms on the way.
    ///
    /// # Errors
    /// What cuts the places off, if there is no route.
    ///
    /// ```
    /// use fewdoors::{MapReader, Rooms};
    ///
    /// let rooms = Rooms::new(&MapReader::new().read(&b"#######\n#A+.+B#\n#######"[..])?.plan)?;
    /// let route = rooms.route(rooms.place("A")?, rooms.place("B")?)?;
    /// assert_eq!((route.via.len(), route.length), (2, 4.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn route(&self, from: Place, to: Place) -> Result<Route, NoRoute> {
        self.route_with(TAUT, from, to)
    }

    /// A route as a picture shows it: the same way, but wider round the corners.
    pub(crate) fn roomy_route(&self, from: Place, to: Place) -> Result<Route, NoRoute> {
        self.route_with(ROOMY, from, to)
    }

    fn route_with(&self, clearance: Clearance, from: Place, to: Place) -> Result<Route, NoRoute> {
        let (points, regions) = (
            [from, to].map(|place| self.point_of(place)),
            [from, to].map(|place| self.region_at(place)),
        );
        for (point, region) in points.into_iter().zip(regions) {
            if self.ground[region as usize] == Ground::Rock {
                return Err(NoRoute::InSolidGround(point.unwrap_or_default()));
            }
        }
        let depths_from = |region: u32| {
            let mut flood = Bfs::default();
            flood.run(&self.open.graph, region, None);
            flood.depth
        };
        let doors_left = depths_from(regions[1]);
        if doors_left[regions[0] as usize] == NONE {
            return Err(self.obstacle(regions));
        }
        let from = points[0].unwrap_or_else(|| self.doorstep(&doors_left, points[1]));
        let to = points[1].unwrap_or_else(|| self.doorstep(&depths_from(regions[0]), Some(from)));
        self.walk([from, to], &doors_left, clearance).ok_or(NoRoute::Walls)
    }

    fn obstacle(&self, [from, to]: [u32; 2]) -> NoRoute {
        let mut all_doors = RoomGraph::default();
        all_doors.rebuild(self.regions.all.len(), self.doorways.iter().map(|door| door.regions));
        Bfs::default()
            .run(&all_doors, from, Some(to))
            .map_or(NoRoute::Walls, |_| NoRoute::AvoidedDoors)
    }

    /// Whether a side is an open door into a room with a lower depth.
    fn leads_closer(&self, side: Side, depths: &[u32]) -> bool {
        let [here, there] = self.regions.beside(side).map(|region| depths[region as usize]);
        there < here
            && self.regions.mesh.edge(side).is_some_and(|edge| self.open.of_edge[edge] != NONE)
    }

    /// The point that stands for the outside: in front of the nearest of the best doors.
    fn doorstep(&self, depths: &[u32], other_end: Option<Point>) -> Point {
        let (mesh, lattice) = (&self.regions.mesh, self.lattice);
        let target = lattice.snap(other_end.unwrap_or_default());
        let distance = |side: Side| mesh.middle(side).distance(target);
        let doors = self.regions.sides(OUTSIDE).filter(|&side| self.leads_closer(side, depths));
        let Some(door) = doors.min_by(|&a, &b| distance(a).total_cmp(&distance(b))) else {
            return other_end.or(self.room_of(OUTSIDE).map(Room::at)).unwrap_or_default();
        };
        let ([a, b], middle) = (mesh.line(door), mesh.middle(door));
        let steps = std::iter::successors(Some(self.detail), |step| Some(step / 2.0))
            .take_while(|&step| step > 2.0);
        let mut points =
            steps.map(|step| lattice.point(middle + (b - a).unit().left() * step, step / 50.0));
        let is_clear = |point: &Point| {
            mesh.walk(door.triangle(), [middle, lattice.snap(*point)], |_| false).is_some()
        };
        points.find(is_clear).or(self.room_of(OUTSIDE).map(Room::at)).unwrap_or_default()
    }

    fn walk(&self, ends: [Point; 2], doors_left: &[u32], clearance: Clearance) -> Option<Route> {
        let mesh = &self.regions.mesh;
        let [(start, first), (goal, last)] = ends.map(|end| self.foothold(end));
        let may_cross =
            |side: Side| mesh.edge(side).is_none() || self.leads_closer(side, doors_left);
        let (corridor, bends) = funnel::search(mesh, start, goal, may_cross)?;

        let mut path = first;
        path.extend(clearance::waypoints(self, start.1, &corridor, &bends, clearance));
        path.extend(last.into_iter().rev());
        let doors = corridor.iter().filter_map(|&side| mesh.edge(side));
        Some(Route {
            via: doors
                .map(|edge| self.open.doors[self.open.of_edge[edge] as usize].clone())
                .collect(),
            length: significant(
                path.windows(2).fold(0.0, |sum, leg| sum + self.plan.distance(leg[0], leg[1])),
                9,
            ),
            path,
        })
    }

    /// Where the search starts for one end of the path: a point strictly inside a triangle, and
    /// that triangle. Also the points that the path shows for that end, from the end inward.
    fn foothold(&self, end: Point) -> ((Point, u32), Vec<Point>) {
        let (mesh, lattice) = (&self.regions.mesh, self.lattice);
        let point = lattice.snap(end);
        let triangle = mesh.locate(point, 0);
        let mut inside = point;
        let hair = (self.detail * 1e-4).min(1e-4 / lattice.step);
        if Side::of(triangle)
            .map(|side| mesh.line(side))
            .iter()
            .any(|&[a, b]| point.side_of(a, b) == 0.0)
        {
            let towards =
                |corner: Point| (corner - point).unit() * corner.distance(point).min(hair);
            inside = mesh
                .corners(triangle)
                .into_iter()
                .fold(point, |sum, corner| sum + towards(corner) * 0.25);
        }
        let shown = if mesh.touches_edge(triangle, point) {
            vec![lattice.point(inside, 0.0)]
        } else if lattice.steps(end).distance(point) > self.detail {
            // The end lies beyond the horizon, and was drawn in to it.
            vec![end, lattice.point(point, 1.0)]
        } else {
            vec![end]
        };
        ((inside, triangle), shown)
    }
}
