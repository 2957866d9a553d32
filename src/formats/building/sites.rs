//! Tells the buildings of a campus apart, and fences them off from each other.
//!
//! Off the main floor, ground that is not drawn may be a corridor that the plan leaves out. Between
//! two buildings it is only air. A building's *site* is the ground within 5 m of its walls on any
//! floor, and all that this encloses. So walls that are over 10 m apart are on different sites.
//!
//! The ground is cut into square cells, and a set of cells is kept as *runs* along their rows.

use super::finish::FinishedFloor;
use super::scale::Sizes;
use crate::base::sort::CompactSort;
use crate::base::union_find::UnionFind;
use crate::geometry::{Point, Vector};
use crate::plan::FloorId;

/// How far a site reaches beyond its walls, in metres.
const MARGIN: f64 = 5.0;

/// The side of a cell, in metres.
const CELL: f64 = 0.5;

/// Cells are made larger if the walls would cross more than this many.
const MOST_CELLS: f64 = 500_000.0;

/// The cells of one row from `start` up to, but not including, `end`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    row: i64,
    start: i64,
    end: i64,
}

pub(super) struct Site {
    /// A point within the fence, and outside the walls.
    pub(super) yard: Point,
    pub(super) fence: Vec<[Point; 2]>,
}

pub(super) struct Sites {
    cell: f64,
    /// Sorted, each with the index of its site.
    runs: Vec<(Run, usize)>,
    pub(super) all: Vec<Site>,
}

impl Sites {
    /// The sites of the buildings, if there are several, and a door off the main floor may lead to
    /// open ground. If the main floor has rooms, only those count there: its other lines may be
    /// paths or boundaries, which run from one building to the next.
    pub(super) fn of(floors: &[FinishedFloor<'_>], main: FloorId, sizes: Sizes) -> Option<Self> {
        let mut others = floors.iter().enumerate().filter(|(index, _)| *index != main.index());
        others.find(|(_, FinishedFloor { storey, doors, .. })| {
            storey.rooms.is_empty() || storey.has_drawn_walls || !doors.doorsteps.is_empty()
        })?;
        let mut walls = Vec::new();
        for (index, FinishedFloor { storey, walls: own, .. }) in floors.iter().enumerate() {
            if index == main.index() && !storey.rooms.is_empty() {
                walls.extend(storey.rooms.iter().flat_map(|room| room.outline.edges()));
            } else {
                walls.extend(own.iter().map(|wall| wall.ends));
            }
        }
        Some(Self::around(&walls, sizes)).filter(|sites| sites.all.len() > 1)
    }

    pub(super) fn around(walls: &[[Point; 2]], sizes: Sizes) -> Self {
        let length: f64 = walls.iter().map(|[a, b]| a.distance(*b)).sum();
        let cell = sizes.metres(CELL).max(length / MOST_CELLS);
        let crossed = walls.iter().flat_map(|wall| crossed(wall.map(|end| end * cell.recip())));
        let radius = (sizes.metres(MARGIN) / cell).round().max(1.0) as i64;
        let crossed = merged(crossed.collect());
        let runs = filled(merged(crossed.iter().flat_map(|&run| grown(run, radius)).collect()));
        let mut campus = Self { cell, runs: Vec::new(), all: Vec::new() };
        for own in connected(&runs, 1).grouped(runs.iter().copied()) {
            campus.runs.extend(own.iter().map(|&run| (run, campus.all.len())));
            let yard = Point::new(own[0].start as f64 + 0.5, own[0].row as f64 + 0.5) * cell;
            let fence = border(&own).into_iter().map(|line| line.map(|end| end * cell)).collect();
            campus.all.push(Site { yard, fence });
        }
        campus.runs.compact_sort();
        campus
    }

    /// The index of the site that a point near a wall is on.
    pub(super) fn at(&self, point: Point) -> usize {
        let [column, row] = [point.x, point.y].map(|value| (value / self.cell).floor() as i64);
        let after = self.runs.partition_point(|(run, _)| (run.row, run.start) <= (row, column));
        self.runs[after.saturating_sub(1)].1
    }
}

/// The cells that a line crosses, in units of cells.
fn crossed([a, b]: [Point; 2]) -> impl Iterator<Item = Run> {
    let [low, high] = if a.y <= b.y { [a, b] } else { [b, a] };
    (low.y.floor() as i64..=high.y.floor() as i64).map(move |row| {
        let x_at = |y: f64| low.x + (high.x - low.x) * (y - low.y) / (high.y - low.y);
        let from = if row as f64 > low.y { x_at(row as f64) } else { low.x };
        let to = if ((row + 1) as f64) < high.y { x_at((row + 1) as f64) } else { high.x };
        Run { row, start: from.min(to).floor() as i64, end: from.max(to).floor() as i64 + 1 }
    })
}

/// The cells within `radius` of a run.
fn grown(Run { row, start, end }: Run, radius: i64) -> impl Iterator<Item = Run> {
    (-radius..=radius).map(move |up| {
        let aside = (radius * radius - up * up).isqrt();
        Run { row: row + up, start: start - aside, end: end + aside }
    })
}

/// The same cells, as sorted runs that do not touch.
fn merged(mut runs: Vec<Run>) -> Vec<Run> {
    runs.sort_unstable();
    runs.dedup_by(|next, kept| {
        let touches = next.row == kept.row && next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    runs
}

/// Joins the sorted runs that overlap on neighbouring rows, or would if one were `slack` longer.
fn connected(runs: &[Run], slack: i64) -> UnionFind {
    let mut sets = UnionFind::new(runs.len());
    for (index, run) in (0..).zip(runs) {
        let first =
            runs.partition_point(|next| (next.row, next.end + slack) <= (run.row + 1, run.start));
        let above = (first as u32..).zip(&runs[first..]);
        for (other, _) in
            above.take_while(|(_, next)| next.row == run.row + 1 && next.start < run.end + slack)
        {
            sets.join(index, other);
        }
    }
    sets
}

/// Merged runs, with the holes among them filled in.
fn filled(mut runs: Vec<Run>) -> Vec<Run> {
    let mut gaps = Vec::new();
    for row in runs.chunk_by(|a, b| a.row == b.row) {
        let mut start = i64::MIN;
        for run in row {
            gaps.push(Run { row: run.row, start, end: run.start });
            start = run.end;
        }
        gaps.push(Run { row: row[0].row, start, end: i64::MAX });
    }
    let mut sets = connected(&gaps, 0);
    let has_row = |row: i64| runs.binary_search_by_key(&row, |run| run.row).is_ok();
    let mut is_outside = vec![false; gaps.len()];
    for (index, gap) in (0..).zip(&gaps) {
        let is_endless = gap.start == i64::MIN || gap.end == i64::MAX;
        is_outside[sets.find(index) as usize] |=
            is_endless || !has_row(gap.row - 1) || !has_row(gap.row + 1);
    }
    let holes = (0..).zip(gaps).filter(|&(index, _)| !is_outside[sets.find(index) as usize]);
    runs.extend(holes.map(|(_, hole)| hole));
    merged(runs)
}

/// The lines between merged runs and the cells around them.
fn border(runs: &[Run]) -> Vec<[Point; 2]> {
    let point = |(y, x): (i64, i64)| Point::new(x as f64, y as f64);
    let sides =
        runs.iter().flat_map(|run| [run.start, run.end].map(|x| [(run.row, x), (run.row + 1, x)]));
    let mut lines: Vec<_> = sides.collect();
    // Along the line between two rows, the border starts and stops at each end of a run of either.
    let mut corners = lines.concat();
    corners.compact_sort();
    lines.extend(corners.as_chunks().0.iter().filter(|[from, to]| from != to));
    lines.into_iter().map(|line| line.map(point)).collect()
}
