//! Seeded families of cases.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::random::Random;
use crate::error::{Error, Result};
use crate::judge::Case;
use crate::plan::Axis::{self, X, Y};
use crate::plan::{Cell, GridPlan, Stroke};
use crate::words::grouped;

/// The judges keep walls within 1..=199.
pub(super) const JUDGE_SIZE: i32 = 199;

/// A family of cases.
///
/// The size is the highest coordinate, except where a family says otherwise. Up to 199, which is
/// the default, those cases keep the judge's promises.
///
/// ```
/// use fewdoors::judge::{Generator, Method};
///
/// let case = Generator::Rings.cases(1, Some(7))?.next().unwrap();
/// assert_eq!(Method::Rooms.solve(&case)?, Some(3));
/// # Ok::<(), fewdoors::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Generator {
    /// A maze of unit walls with no loop. One passage in twenty is a door.
    Maze,
    /// Every cell is a room, and six edges in ten have a door.
    Lattice,
    /// Nested squares with one door each, around the target.
    Rings,
    /// A floor that is split again and again, with one or two doors in each new wall.
    Office,
    /// Forty long walls that cross inside a box.
    Sparse,
    /// Boxes and walls thrown together at any density. The default size is 12.
    Random,
    /// An office 10^9 wide. The size is its number of rooms, 1,000,000 by default.
    Campus,
    /// Walls that all cross. The size is their number each way, 100,000 by default.
    Weave,
}

impl Generator {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Maze,
        Self::Lattice,
        Self::Rings,
        Self::Office,
        Self::Sparse,
        Self::Random,
        Self::Campus,
        Self::Weave,
    ];

    /// Its name on the command line.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Maze => "maze",
            Self::Lattice => "lattice",
            Self::Rings => "rings",
            Self::Office => "office",
            Self::Sparse => "sparse",
            Self::Random => "random",
            Self::Campus => "campus",
            Self::Weave => "weave",
        }
    }

    /// An endless run of cases. The same seed gives the same cases on every platform.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the family has no case of that size.
    pub fn cases(self, seed: u64, size: Option<u32>) -> Result<impl Iterator<Item = Case>> {
        let (default, allowed) = self.sizes();
        let size = size.unwrap_or(default);
        if !allowed.contains(&size) {
            let (name, least, most) =
                (self.name(), allowed.start(), grouped((*allowed.end()).into()));
            return Err(Error::Invalid(format!(
                "the size of `{name}` has a limit: from {least} to {most}"
            )));
        }
        let mut random = Random::new(seed);
        Ok(std::iter::repeat_with(move || self.case(&mut random, size as i32)))
    }

    fn sizes(self) -> (u32, RangeInclusive<u32>) {
        let judge = JUDGE_SIZE as u32;
        match self {
            Self::Maze | Self::Lattice => (judge, 2..=3000),
            Self::Office => (judge, 2..=30_000),
            Self::Rings | Self::Sparse => (judge, 2..=5_000_000),
            Self::Random => (12, 2..=1_000_000),
            Self::Campus => (1_000_000, 1..=10_000_000),
            Self::Weave => (100_000, 2..=5_000_000),
        }
    }

    pub(super) fn case(self, random: &mut Random, size: i32) -> Case {
        match self {
            Self::Maze => maze(random, size),
            Self::Lattice => lattice(random, size, 60),
            Self::Rings => rings(random, size),
            Self::Office => office(random, size, (size * size / 99).max(4)),
            Self::Sparse => sparse(random, size),
            Self::Random => jumble(random, size),
            Self::Campus => office(random, 1_000_000_000, size),
            Self::Weave => weave(random, size),
        }
    }
}

/// A stroke on the line `across`, from `start` to `end` along it.
fn stroke(axis: Axis, across: i32, start: i32, end: i32) -> Stroke {
    let (x, y) = if axis == X { (start, across) } else { (across, start) };
    Stroke { x, y, axis, length: end - start }
}

/// The four walls of a rectangle.
pub(super) fn sides([left, low]: [i32; 2], [right, high]: [i32; 2]) -> [Stroke; 4] {
    [
        stroke(X, low, left, right),
        stroke(X, high, left, right),
        stroke(Y, left, low, high),
        stroke(Y, right, low, high),
    ]
}

fn door_in(random: &mut Random, wall: Stroke) -> Stroke {
    wall.unit(random.between(0, wall.length - 1))
}

fn target_inside(random: &mut Random, size: i32, walls: Vec<Stroke>, doors: Vec<Stroke>) -> Case {
    let target = Cell::new(random.between(1, size - 1).into(), random.between(1, size - 1).into());
    Case::new(GridPlan { walls, doors }, target)
}

fn without_repeats(mut doors: Vec<Stroke>) -> Vec<Stroke> {
    doors.sort_unstable_by_key(|door| (door.x, door.y, door.axis as u32));
    doors.dedup();
    doors
}

/// Every grid line within `1..=size`.
fn all_lines(size: i32) -> impl Iterator<Item = Stroke> {
    [Y, X].into_iter().flat_map(move |axis| (1..=size).map(move |line| stroke(axis, line, 1, size)))
}

fn maze(random: &mut Random, size: i32) -> Case {
    let index = |x: i32, y: i32| (y * (size + 1) + x) as usize;
    let mut seen = vec![false; index(size, size) + 1];
    let mut open = vec![[false; 2]; seen.len()];
    let mut doors = vec![stroke(X, 1, 1, 2)];
    let mut trail = vec![(1, 1)];
    while let Some(&(x, y)) = trail.last() {
        seen[index(x, y)] = true;
        let mut steps = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
        random.shuffle(&mut steps);
        let is_fresh =
            |&(x, y): &(i32, i32)| x.min(y) >= 1 && x.max(y) < size && !seen[index(x, y)];
        let Some(next) = steps.into_iter().find(is_fresh) else {
            trail.pop();
            continue;
        };
        let axis = if next.1 == y { Y } else { X };
        let passage = Stroke { x: x.max(next.0), y: y.max(next.1), axis, length: 1 };
        if random.percent(5) {
            doors.push(passage);
        } else {
            open[index(passage.x, passage.y)][axis as usize] = true;
        }
        trail.push(next);
    }
    let edges = all_lines(size).flat_map(Stroke::units);
    let walls = edges.filter(|edge| !open[index(edge.x, edge.y)][edge.axis as usize]).collect();
    target_inside(random, size, walls, doors)
}

pub(super) fn lattice(random: &mut Random, size: i32, door_percent: i32) -> Case {
    let doors =
        all_lines(size).flat_map(Stroke::units).filter(|_| random.percent(door_percent)).collect();
    target_inside(random, size, all_lines(size).collect(), doors)
}

fn rings(random: &mut Random, size: i32) -> Case {
    let mut plan = GridPlan::new();
    for low in 1..=size / 2 {
        let ring = sides([low; 2], [size + 1 - low; 2]);
        let wall = random.pick(&ring);
        plan.doors.push(door_in(random, wall));
        plan.walls.extend(ring);
    }
    let centre = i64::from(size + 1) / 2;
    Case::new(plan, Cell::new(centre, centre))
}

fn office(random: &mut Random, size: i32, rooms: i32) -> Case {
    let mut walls = sides([1; 2], [size; 2]).to_vec();
    let mut doors = vec![door_in(random, walls[0])];
    let mut spaces = VecDeque::from([([1; 2], [size; 2])]);
    while walls.len() < rooms as usize + 3
        && let Some((low, high)) = spaces.pop_front()
    {
        let cut = usize::from(high[0] - low[0] <= high[1] - low[1]);
        let quarter = (high[cut] - low[cut]) / 4;
        if quarter == 0 {
            continue;
        }
        let line = random.between(low[cut] + quarter, high[cut] - quarter);
        let wall = stroke([Y, X][cut], line, low[1 - cut], high[1 - cut]);
        let (mut first_high, mut second_low) = (high, low);
        (first_high[cut], second_low[cut]) = (line, line);
        spaces.extend([(low, first_high), (second_low, high)]);
        let (first, second) = (door_in(random, wall), door_in(random, wall));
        doors.push(first);
        doors.extend((random.percent(50) && second != first).then_some(second));
        walls.push(wall);
    }
    random.shuffle(&mut walls);
    random.shuffle(&mut doors);
    target_inside(random, size, walls, doors)
}

fn sparse(random: &mut Random, size: i32) -> Case {
    let mut walls = sides([1; 2], [size; 2]).to_vec();
    for _ in 0..40 {
        let (across, start) = (random.between(1, size), random.between(1, 1 + size * 3 / 10));
        let end = random.between(start + size / 2, size);
        walls.push(stroke(random.pick(&[X, Y]), across, start, end));
    }
    let doors =
        walls.iter().flat_map(|&wall| [wall; 12]).map(|wall| door_in(random, wall)).collect();
    target_inside(random, size, walls, without_repeats(doors))
}

fn jumble(random: &mut Random, size: i32) -> Case {
    let stretch = |random: &mut Random| {
        let start = random.between(1, size - 1);
        (start, random.between(start + 1, size))
    };
    let mut walls = Vec::new();
    if random.percent(70) {
        walls.extend(sides([1; 2], [size; 2]));
    }
    for _ in 0..random.between(0, 3 * size) {
        let ((left, right), (low, high)) = (stretch(random), stretch(random));
        let rectangle = sides([left, low], [right, high]);
        if random.percent(25) {
            walls.extend(rectangle);
        } else {
            walls.push(random.pick(&rectangle));
        }
    }
    let mut doors = Vec::new();
    for _ in 0..random.between(0, 3 * walls.len() as i32) {
        let wall = random.pick(&walls);
        doors.push(door_in(random, wall));
    }
    let mut doors = without_repeats(doors);
    random.shuffle(&mut doors);
    target_inside(random, size, walls, doors)
}

/// A staircase of doors leads from the near corner to the far one.
fn weave(random: &mut Random, lines: i32) -> Case {
    let pitch = (1_000_000_000 / lines).min(5000);
    let line = |index: i32| 1 + index * pitch;
    let far = line(lines - 1);
    let mut walls: Vec<_> =
        (0..lines).flat_map(|i| [X, Y].map(|axis| stroke(axis, line(i), 1, far))).collect();
    let mut steps = [X, Y].repeat(lines as usize - 2);
    random.shuffle(&mut steps);
    let (mut column, mut row) = (0, 0);
    let mut doors = vec![stroke(Y, 1, 2, 3)];
    for axis in steps {
        (column, row) = (column + i32::from(axis == Y), row + i32::from(axis == X));
        doors.push(door_in(random, Stroke { x: line(column), y: line(row), axis, length: pitch }));
    }
    random.shuffle(&mut walls);
    random.shuffle(&mut doors);
    Case::new(GridPlan { walls, doors }, Cell::new(i64::from(far) - 1, i64::from(far) - 1))
}
