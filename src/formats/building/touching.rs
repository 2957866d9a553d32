//! Opens the boundaries between rooms that touch, where those are not walls.

use super::model::{Enclosure, WallFace};
use super::storey::{Backing, Changes, Cut, Storey, Wall, share_along};
use crate::base::error::Result;
use crate::base::sort::{CompactSort, grouped_by_key};
use crate::base::union_find::UnionFind;
use crate::geometry::{Bounds, BoxTree, Point, Vector};
use crate::plan::Role;

/// A wall's face runs along a boundary if the sine of the angle between them is below this (about
/// 12°).
const PARALLEL: f64 = 0.2;

/// What is between any two rooms that touch for at least half a door's width.
#[derive(Clone, Copy)]
pub(super) enum Touching<'a> {
    Wall,
    Open,
    /// They are open, except along these faces of walls, and where a door shows that there is a
    /// wall.
    OpenBetween(&'a [WallFace]),
}

/// A straight piece of boundary between two rooms.
#[derive(Clone, Copy)]
struct SharedBoundary {
    /// The stretch to cut from each room's outline.
    cuts: [Cut; 2],
    /// The piece as it lies on each room's outline. Both lines run in the same direction.
    lines: [[Point; 2]; 2],
}

impl SharedBoundary {
    /// The part between two fractions of its length.
    fn part(self, [from, to]: [f64; 2]) -> Self {
        let narrowed = |Cut { wall, shares: [start, end] }, shares: [f64; 2]| Cut {
            wall,
            shares: shares.map(|share| start + (end - start) * share),
        };
        Self {
            cuts: [
                narrowed(self.cuts[0], [from, to]),
                narrowed(self.cuts[1], [1.0 - to, 1.0 - from]),
            ],
            lines: self.lines.map(|[start, end]| [from, to].map(|share| start.towards(end, share))),
        }
    }
}

impl Storey {
    /// Turns shared boundaries that are not walls into open boundaries. Whatever `touching` says,
    /// two open-sided rooms are open to each other unless a wall, or one of the points `doors`, is
    /// on their boundary. Returns the rooms that were opened.
    pub(super) fn open_shared(
        &mut self,
        touching: Touching<'_>,
        doors: &[Point],
    ) -> Result<Vec<usize>> {
        let is_open_sided = |room: usize| self.rooms[room].enclosure == Enclosure::OpenSided;
        let opens_any = !matches!(touching, Touching::Wall);
        let mut pairs = self.shared_boundaries(|room| opens_any || is_open_sided(room))?;
        if pairs.is_empty() {
            return Ok(Vec::new());
        }
        let door_tree = BoxTree::new(doors.iter().map(|&door| Bounds::around([door])));
        let has_door = |line: [Point; 2]| {
            let near = door_tree.meeting(Bounds::around(line).grown(self.sizes.gap()));
            near.into_iter().any(|door| doors[door].distance_to(line) <= self.sizes.gap() / 2.0)
        };
        if let Touching::OpenBetween(faces) = touching {
            let tree = BoxTree::new(faces.iter().map(|face| Bounds::around(face.line)));
            for (_, pieces) in &mut pairs {
                for piece in std::mem::take(pieces) {
                    pieces.extend(self.parts_between(piece, faces, &tree)?);
                }
            }
        }
        let mut changes = Changes::default();
        let mut opened = Vec::new();
        for (rooms, pieces) in &pairs {
            for stretch in self.stretches(pieces)? {
                let lines = || stretch.iter().map(|piece| piece.lines[0]);
                let length: f64 = lines().map(|[from, to]| from.distance(to)).sum();
                let is_open = (opens_any && length >= self.sizes.door / 2.0)
                    || (rooms.iter().all(|&room| is_open_sided(room))
                        && !lines().any(has_door)
                        && !self.has_drawn_wall(lines())?);
                if !is_open {
                    continue;
                }
                opened.extend(rooms);
                for piece in stretch {
                    let [own, facing] = piece.lines;
                    let role = self.walls[piece.cuts[0].wall].role;
                    changes.cuts.extend(piece.cuts);
                    changes.additions.push(Wall::line(own, role.opened()));
                    changes
                        .additions
                        .extend([0, 1].map(|end| Wall::line([own[end], facing[end]], Role::Fence)));
                }
            }
        }
        changes.additions.retain(|wall| wall.ends[0].distance(wall.ends[1]) > self.sizes.noise());
        self.change(changes);
        Ok(opened)
    }

    /// For each pair of wanted rooms, the pieces of boundary that have one of them on each side.
    fn shared_boundaries(
        &self,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<Vec<([usize; 2], Vec<SharedBoundary>)>> {
        let touch = self.sizes.touch();
        let mut pairs = Vec::new();
        let room_of = |wall: &Wall| wall.backing.room().filter(|&room| is_wanted(room));
        for (index, wall) in self.walls.iter().enumerate() {
            let Some(room) = room_of(wall) else { continue };
            for facing in self.walls_near(&wall.ends, touch)? {
                let other = &self.walls[facing];
                let Some(neighbour) = room_of(other).filter(|&other| other > room) else {
                    continue;
                };
                // The two outlines run in opposite directions along a shared boundary.
                let [to, from] = other.ends.map(|end| share_along(wall.ends, end).clamp(0.0, 1.0));
                let own = [wall.at(from), wall.at(to)];
                if from < to
                    && own[0].distance(own[1]) > self.sizes.noise()
                    && own.iter().all(|end| end.distance_to(other.ends) <= touch)
                {
                    let [last, first] = own.map(|end| share_along(other.ends, end).clamp(0.0, 1.0));
                    let boundary = SharedBoundary {
                        cuts: [
                            Cut { wall: index, shares: [from, to] },
                            Cut { wall: facing, shares: [first, last] },
                        ],
                        lines: [own, [other.at(last), other.at(first)]],
                    };
                    pairs.push(([room, neighbour], boundary));
                }
            }
        }
        Ok(grouped_by_key(pairs))
    }

    /// The parts of a piece that none of the `faces` of walls runs along. `tree` has their boxes.
    /// A door with no wall beside it shows that the piece is a wall which the model lacks.
    fn parts_between(
        &self,
        piece: SharedBoundary,
        faces: &[WallFace],
        tree: &BoxTree,
    ) -> Result<Vec<SharedBoundary>> {
        let line @ [from, to] = piece.lines[0];
        let reach = self.sizes.slit() / 2.0;
        let near = tree.meeting(Bounds::around(line).grown(reach));
        self.work.spend(10 * near.len())?;
        let mut covered = vec![[1.0; 2]];
        let mut has_a_wall = false;
        for WallFace { line: face @ [start, end], is_door } in
            near.into_iter().map(|index| faces[index])
        {
            let [a, b] = face.map(|end| share_along(line, end).clamp(0.0, 1.0));
            let is_parallel = (end - start).unit().cross((to - from).unit()).abs() < PARALLEL;
            let is_beside = from.towards(to, f64::midpoint(a, b)).distance_to(face) <= reach;
            if is_parallel && is_beside && (a - b).abs() * from.distance(to) > self.sizes.noise() {
                covered.push([a.min(b), a.max(b)]);
                has_a_wall |= !is_door;
            }
        }
        if covered.len() > 1 && !has_a_wall {
            return Ok(Vec::new());
        }
        covered.compact_sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut parts = Vec::new();
        let mut done = 0.0;
        for [start, end] in covered {
            if (start - done) * from.distance(to) > self.sizes.noise() {
                parts.push(piece.part([done, start]));
            }
            done = end.max(done);
        }
        Ok(parts)
    }

    /// Groups the pieces that lie end to end.
    fn stretches<'a>(&self, pieces: &'a [SharedBoundary]) -> Result<Vec<Vec<&'a SharedBoundary>>> {
        self.work.spend(pieces.len().saturating_mul(pieces.len()))?;
        let mut sets = UnionFind::new(pieces.len());
        for (first, piece) in (0..).zip(pieces) {
            for (second, next) in (0..).zip(pieces) {
                if piece.lines[0][1].distance(next.lines[0][0]) <= 2.0 * self.sizes.touch() {
                    sets.join(first, second);
                }
            }
        }
        Ok(sets.grouped(pieces))
    }

    /// Whether a wall that is no room's outline runs along one of these lines.
    fn has_drawn_wall(&self, lines: impl Iterator<Item = [Point; 2]>) -> Result<bool> {
        let touch = self.sizes.touch();
        for line in lines {
            let runs_along = |wall: &Wall| {
                let [from, to] = wall.ends.map(|end| end.nearest_on(line));
                from.distance(to) > self.sizes.gap()
                    && [from, to].iter().all(|end| end.distance_to(wall.ends) <= touch)
            };
            let mut near = self.walls_near(&line, touch)?.into_iter().map(|wall| &self.walls[wall]);
            if near.any(|wall| !matches!(wall.backing, Backing::Room(_)) && runs_along(wall)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
