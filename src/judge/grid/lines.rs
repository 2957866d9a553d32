//! The walls and doors of one direction, sorted and merged for the sweep.

use crate::base::sort::starts_by_count;
use crate::plan::{Axis, GridPlan, Stroke};

/// A stretch of one grid line: y is the `line` of a horizontal stretch, and x of a vertical one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) line: i32,
    pub(super) start: i32,
    pub(super) end: i32,
}

/// Two integers in one word that sorts as the pair does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair(i64);

impl Pair {
    pub(super) fn new(major: i32, minor: i32) -> Self {
        Self(i64::from(major) << 32 | i64::from((minor ^ i32::MIN) as u32))
    }

    pub(super) fn major(self) -> i32 {
        (self.0 >> 32) as i32
    }

    pub(super) fn minor(self) -> i32 {
        self.0 as i32 ^ i32::MIN
    }
}

pub(super) struct Lines {
    /// Walls and doors together, by line and then start. No two on one line touch.
    pub(super) spans: Vec<Span>,
    /// The line and the start of each door, in order.
    pub(super) doors: Vec<Pair>,
}

impl Lines {
    pub(super) fn new(plan: &GridPlan, axis: Axis) -> Self {
        let along = |stroke: &&Stroke| stroke.axis == axis && stroke.length > 0;
        let key = |stroke: &Stroke| match axis {
            Axis::X => Pair::new(stroke.y, stroke.x),
            Axis::Y => Pair::new(stroke.x, stroke.y),
        };
        // Count first and allocate exactly, since the largest plans have no memory to spare.
        let [wall_count, door_count] =
            [&plan.walls, &plan.doors].map(|strokes| strokes.iter().filter(along).count());
        let (mut walls, mut doors) =
            (Vec::with_capacity(wall_count), Vec::with_capacity(door_count));
        walls.extend(
            plan.walls
                .iter()
                .filter(along)
                .map(|wall| [key(wall).major(), key(wall).minor(), wall.length]),
        );
        doors.extend(plan.doors.iter().filter(along).map(key));
        walls.sort_unstable_by_key(|&[line, start, _]| Pair::new(line, start));
        doors.sort_unstable();

        let mut spans: Vec<Span> = Vec::with_capacity(wall_count + door_count);
        let mut add = |key: Pair, length: i32| {
            let (line, start) = (key.major(), key.minor());
            match spans.last_mut() {
                Some(last) if last.line == line && last.end >= start => {
                    last.end = last.end.max(start + length);
                }
                _ => spans.push(Span { line, start, end: start + length }),
            }
        };
        let mut doors_left = doors.iter().peekable();
        for [line, start, length] in walls {
            let wall = Pair::new(line, start);
            while let Some(&door) = doors_left.next_if(|&&door| door < wall) {
                add(door, 1);
            }
            add(wall, length);
        }
        doors_left.for_each(|&door| add(door, 1));
        spans.shrink_to_fit();
        Self { spans, doors }
    }
}

/// The distinct x of the vertical spans. They cut the plane into vertical strips, or *slabs*, which
/// are numbered from 0 at the left.
#[derive(Clone, Debug)]
pub(super) struct Slabs {
    cuts: Vec<i32>,
    /// The x range is divided into buckets of width `1 << shift`. This is the index in `cuts` at
    /// which each bucket starts, so that a binary search need cover only one bucket.
    buckets: Vec<u32>,
    shift: u32,
}

const MOST_BUCKETS: usize = 1 << 21;

impl Slabs {
    pub(super) fn new(verticals: &[Span]) -> Self {
        let mut cuts: Vec<i32> = verticals.iter().map(|span| span.line).collect();
        cuts.dedup();
        cuts.shrink_to_fit();
        let low = cuts.first().copied().unwrap_or(0);
        let range = cuts.last().map_or(0, |high| high.abs_diff(low)) as usize;
        let shift = (range / (cuts.len().min(MOST_BUCKETS) + 1) + 1).ilog2();
        let buckets =
            starts_by_count(&cuts, (range >> shift) + 1, |cut| cut.abs_diff(low) >> shift);
        Self { cuts, buckets, shift }
    }

    pub(super) fn last(&self) -> usize {
        self.cuts.len()
    }

    /// The slab of the cells in column `x`, which is the number of cuts at or left of it.
    pub(super) fn of(&self, x: i32) -> usize {
        let Some(&low) = self.cuts.first().filter(|&&low| low <= x) else { return 0 };
        let bucket = (x.abs_diff(low) >> self.shift) as usize;
        let Some(&[from, to]) = self.buckets.get(bucket..bucket + 2) else { return self.last() };
        from as usize + self.cuts[from as usize..to as usize].partition_point(|&cut| cut <= x)
    }
}
