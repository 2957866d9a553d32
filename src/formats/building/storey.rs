//! One floor of a building, while its walls are opened and sealed.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::model::{Enclosure, Shaft, Shape};
use super::scale::Sizes;
use crate::base::error::Result;
use crate::base::limits::OUTLINE_WORK;
use crate::base::parallel;
use crate::base::sort::CompactSort;
use crate::geometry::{Bounds, BoxTree, Point, Polygon, Vector, crossing, surely_near};
use crate::plan::{RecordId, Role};

pub(super) struct Room {
    pub(super) outline: Polygon,
    pub(super) record: RecordId,
    pub(super) enclosure: Enclosure,
    pub(super) shaft: Option<Shaft>,
    /// Identifies the room across floors: a room that is on several has the same number on each.
    pub(super) identity: usize,
    /// Whether this polygon gets its feature's names. Only the feature's largest polygon does.
    pub(super) is_named: bool,
}

/// The polygon that a wall is an edge of. The polygon lies on the wall's left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Backing {
    /// The wall is a *bare line*, which is the edge of no room and no thick wall.
    Nothing,
    Room(u32),
    /// A polygon that is a thick wall.
    Solid(u32),
}

impl Backing {
    pub(super) fn room(self) -> Option<usize> {
        if let Self::Room(room) = self { Some(room as usize) } else { None }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    pub(super) ends: [Point; 2],
    pub(super) role: Role,
    pub(super) backing: Backing,
}

impl Wall {
    pub(super) fn line(ends: [Point; 2], role: Role) -> Self {
        Self { ends, role, backing: Backing::Nothing }
    }

    /// The point at a fraction of the wall's length. At 0 and 1, it is exactly the wall's end.
    pub(super) fn at(&self, share: f64) -> Point {
        if share >= 1.0 { self.ends[1] } else { self.ends[0].towards(self.ends[1], share) }
    }
}

/// A stretch to take out of a wall. `shares` are its ends, as fractions of the wall's length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub(super) wall: usize,
    pub(super) shares: [f64; 2],
}

/// What to take out of the walls, and what to add.
#[derive(Default)]
pub(super) struct Changes {
    pub(super) cuts: Vec<Cut>,
    pub(super) additions: Vec<Wall>,
}

impl Changes {
    pub(super) fn is_empty(&self) -> bool {
        self.cuts.is_empty() && self.additions.is_empty()
    }

    /// The walls after these changes. A piece that a cut leaves is dropped unless it is longer than
    /// `noise`.
    pub(super) fn apply(mut self, walls: &[Wall], noise: f64) -> Vec<Wall> {
        self.cuts
            .compact_sort_by(|a, b| a.wall.cmp(&b.wall).then(a.shares[0].total_cmp(&b.shares[0])));
        let mut cuts = self.cuts.iter().peekable();
        let mut kept = Vec::with_capacity(walls.len());
        for (index, wall) in walls.iter().enumerate() {
            let mut keep = |from: f64, to: f64| {
                let ends = [wall.at(from), wall.at(to)];
                if to - from >= 1.0 || (from < to && ends[0].distance(ends[1]) > noise) {
                    kept.push(Wall { ends, ..*wall });
                }
            };
            let mut done = 0.0;
            while let Some(&Cut { shares: [from, to], .. }) = cuts.next_if(|cut| cut.wall == index)
            {
                keep(done, from);
                done = to.max(done);
            }
            keep(done, 1.0);
        }
        kept.extend(self.additions);
        kept
    }
}

/// Counts comparisons against a limit, so that a file with very many overlapping outlines is
/// refused and does not hang the reader.
#[derive(Default)]
pub(super) struct WorkBudget(AtomicUsize);

impl WorkBudget {
    pub(super) fn spend(&self, steps: usize) -> Result<()> {
        OUTLINE_WORK.check(self.0.fetch_add(steps, Ordering::Relaxed).saturating_add(steps))
    }
}

pub(super) struct Storey {
    pub(super) sizes: Sizes,
    pub(super) rooms: Vec<Room>,
    pub(super) walls: Vec<Wall>,
    /// Whether some walls are not the outlines of rooms.
    pub(super) has_drawn_walls: bool,
    /// Whether the format gives every room an outline, so that all other ground is open ground.
    pub(super) outlines_every_room: bool,
    /// The points that name rooms.
    names: Vec<Point>,
    name_tree: BoxTree,
    room_tree: BoxTree,
    /// Built when first needed. A plan of lines whose doors all lie on walls never needs it.
    wall_tree: OnceLock<BoxTree>,
    pub(super) work: WorkBudget,
}

impl Storey {
    pub(super) fn new(rooms: Vec<Room>, walls: Vec<Wall>, sizes: Sizes) -> Self {
        let room_tree = BoxTree::new(rooms.iter().map(|room| room.outline.bounds));
        Self {
            sizes,
            has_drawn_walls: false,
            outlines_every_room: false,
            names: Vec::new(),
            name_tree: BoxTree::new([].into_iter()),
            wall_tree: OnceLock::new(),
            room_tree,
            rooms,
            walls,
            work: WorkBudget::default(),
        }
    }

    pub(super) fn set_names(&mut self, names: Vec<Point>) {
        self.name_tree = BoxTree::new(names.iter().map(|&at| Bounds::around([at])));
        self.names = names;
    }

    /// Whether a wanted name lies within a room's length of a point, with no wall between them.
    pub(super) fn sees_a_name(
        &self,
        from: Point,
        is_wanted: impl Fn(Point) -> bool,
    ) -> Result<bool> {
        let near = self.name_tree.meeting(Bounds::around([from]).grown(self.sizes.metres(12.0)));
        self.work.spend(10 * near.len())?;
        for name in near.into_iter().map(|name| self.names[name]).filter(|&at| is_wanted(at)) {
            let mut walls = self.walls_near(&[from, name], 0.0)?.into_iter();
            if walls.all(|wall| crossing([from, name], self.walls[wall].ends).is_none()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn change(&mut self, changes: Changes) {
        if !changes.is_empty() {
            self.walls = changes.apply(&self.walls, self.sizes.noise());
            self.wall_tree.take();
        }
    }

    fn wall_tree(&self) -> &BoxTree {
        let boxes = self.walls.iter().map(|wall| Bounds::around(wall.ends));
        self.wall_tree.get_or_init(|| BoxTree::new(boxes))
    }

    /// The walls within `reach` of the box around some points, and some that are farther.
    pub(super) fn walls_near(&self, points: &[Point], reach: f64) -> Result<Vec<usize>> {
        let found = self.wall_tree().meeting(Bounds::around(points.iter().copied()).grown(reach));
        // The caller's work on each wall costs far more than one comparison.
        self.work.spend(10 * found.len()).map(|()| found)
    }

    /// The walls within `reach` of a point, each with its distance, the nearest first.
    pub(super) fn nearest_walls(&self, point: Point, reach: f64) -> Result<Vec<(f64, Wall)>> {
        let walls = self.walls_near(&[point], reach)?.into_iter().map(|wall| self.walls[wall]);
        let measured = walls.map(|wall| (point.distance_to(wall.ends), wall));
        let mut near: Vec<_> = measured.filter(|&(distance, _)| distance <= reach).collect();
        near.compact_sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(near)
    }

    /// The nearest point on any wall, if that is within the gap.
    pub(super) fn nearest_point(&self, point: Point) -> Result<Option<Point>> {
        let near = self.nearest_walls(point, self.sizes.gap())?;
        Ok(near.first().map(|(_, wall)| point.nearest_on(wall.ends)))
    }

    /// For each shape, whether no wall is within the gap of any of its points. Where many walls
    /// crowd a point, the answer is no, so that the cost stays small.
    pub(super) fn are_clear(&self, shapes: &[&Shape]) -> Vec<bool> {
        const CROWD: usize = 64;
        const SHAPES_AT_ONCE: usize = 1024;
        let gap = self.sizes.gap();
        let reach = 0.9 * gap;
        let is_clear = |point: Point| {
            let mut count = 0;
            !self.wall_tree().any(Bounds::around([point]).grown(gap), |wall| {
                count += 1;
                count > CROWD || point.distance_to(self.walls[wall].ends) <= reach
            })
        };
        // Most doors start on a wall, and a grid finds those far sooner than the tree does.
        let starts: Vec<_> =
            shapes.iter().map(|shape| shape.points().next().unwrap_or_default()).collect();
        let walls: Vec<_> = self.walls.iter().map(|wall| wall.ends).collect();
        let on_a_wall = surely_near(&starts, &walls, reach);
        let shapes: Vec<_> = shapes.iter().zip(on_a_wall).collect();
        parallel::map_in_batches(&shapes, SHAPES_AT_ONCE, |&(shape, is_on_a_wall)| {
            !is_on_a_wall && shape.points().all(is_clear)
        })
        .collect()
    }

    /// Whether a line crosses a wall, or ends within the gap of one.
    pub(super) fn meets_a_wall(&self, line: [Point; 2]) -> Result<bool> {
        let gap = self.sizes.gap();
        let mut walls = self.walls_near(&line, gap)?.into_iter().map(|wall| self.walls[wall].ends);
        Ok(walls.any(|wall| {
            line.iter().any(|end| end.distance_to(wall) <= gap) || crossing(line, wall).is_some()
        }))
    }

    pub(super) fn rooms_near(&self, bounds: Bounds) -> Result<Vec<usize>> {
        let found = self.room_tree.meeting(bounds);
        self.work.spend(10 * found.len()).map(|()| found)
    }

    /// Compares two rooms by area. If the areas are equal, the earlier room counts as the smaller.
    pub(super) fn is_smaller(&self, room: usize, than: usize) -> bool {
        (self.rooms[room].outline.area, room) < (self.rooms[than].outline.area, than)
    }

    /// The smallest room that holds a point.
    pub(super) fn room_at(&self, point: Point) -> Result<Option<usize>> {
        let mut smallest = None;
        for room in self.rooms_near(Bounds::around([point]))? {
            let outline = &self.rooms[room].outline;
            self.work.spend(outline.corners_near(Bounds::around([point])))?;
            if smallest.is_none_or(|other| self.is_smaller(room, other)) && outline.holds(point) {
                smallest = Some(room);
            }
        }
        Ok(smallest)
    }

    /// A point well inside a room, and in no smaller room. `None` if no such point is found, as
    /// when smaller rooms cover it. The middles of the spans along a few horizontal lines are
    /// tried.
    pub(super) fn point_in(&self, room: usize) -> Result<Option<Point>> {
        /// The lines to try, as fractions of the room's height. They are not round numbers, so that
        /// a line seldom runs along a wall.
        const ROWS: [f64; 9] = [0.503, 0.307, 0.701, 0.397, 0.601, 0.193, 0.809, 0.071, 0.929];
        let bounds = self.rooms[room].outline.bounds;
        let mut best = None;
        let mut best_clearance = 0.0;
        // The symbol for stairs is drawn at this point, so keep it off the middle, where the room's
        // label goes.
        let mut rows = ROWS;
        if self.rooms[room].shaft.is_some() {
            rows.swap(0, 6);
        }
        for y in rows.map(|share| bounds.low.towards(bounds.high, share).y) {
            let row = Bounds::around([Point::new(bounds.low.x, y), Point::new(bounds.high.x, y)]);
            let mut xs = Vec::new();
            for other in self.rooms_near(row)? {
                self.work.spend(self.rooms[other].outline.corners_near(row))?;
                xs.extend(self.rooms[other].outline.crossings(row));
            }
            xs.compact_sort_by(f64::total_cmp);
            for two in xs.windows(2) {
                let at = Point::new(f64::midpoint(two[0], two[1]), y);
                let half = (two[1] - two[0]) / 2.0;
                if half <= best_clearance || self.room_at(at)? != Some(room) {
                    continue;
                }
                let enough = self.sizes.door / 2.0;
                let clearance =
                    self.nearest_walls(at, enough)?.first().map_or(enough, |near| near.0);
                if clearance >= enough {
                    return Ok(Some(at));
                } else if clearance > best_clearance {
                    best = Some(at);
                    best_clearance = clearance;
                }
            }
        }
        Ok(best)
    }
}

/// Projects a point on to a line, as a fraction of the distance from `a` to `b`. The result may be
/// below 0 or above 1.
pub(super) fn share_along([a, b]: [Point; 2], point: Point) -> f64 {
    (point - a).dot(b - a) / (b - a).dot(b - a)
}
