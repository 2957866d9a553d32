//! A uniform grid of points, which finds those that lie along a line.

use std::ops::RangeInclusive;

use super::{Bounds, Point, Vector, narrowed};
use crate::base::parallel;
use crate::base::sort::{sorted_by_count, starts_by_count};

/// The search gives up after so many steps for each point and line.
const STEPS_EACH: usize = 64;

/// With fewer lines than this, a second thread is not worth its overhead.
const MANY_LINES: usize = 10_000;

/// For each point, whether it was found within `reach` of a line. O(points + lines).
///
/// A grid is slow where the points are bunched, or where many lines cross all of it. The search
/// then stops early, so `false` means only that the point needs a closer look.
pub(crate) fn surely_near(points: &[Point], lines: &[[Point; 2]], reach: f64) -> Vec<bool> {
    let grid = PointGrid::new(points);
    let (first, second) = lines.split_at(lines.len() / 2);
    let (first, second) = parallel::both(
        lines.len() > MANY_LINES,
        || grid.mark(first, reach),
        || grid.mark(second, reach),
    );
    first.into_iter().zip(second).map(|(a, b)| a || b).collect()
}

/// Square cells, about as many as there are points, and numbered row by row.
struct PointGrid {
    bounds: Bounds,
    /// The side of a cell.
    pitch: f64,
    columns: usize,
    /// Each point with its index, sorted by cell.
    points: Vec<(Point, usize)>,
    /// Where each cell starts in `points`.
    starts: Vec<u32>,
}

impl PointGrid {
    fn new(points: &[Point]) -> Self {
        let bounds = Bounds::around(points.iter().copied());
        let size = bounds.size();
        let count = points.len().max(1) as f64;
        let pitch = (size.x * size.y / count).sqrt().max(bounds.longer_side() / count).max(1e-300);
        let [columns, rows] = [size.x, size.y].map(|length| (length / pitch) as usize + 1);
        let cell = |&(point, _): &(Point, usize)| {
            let Point { x, y } = point - bounds.low;
            ((y / pitch) as usize * columns + (x / pitch) as usize) as u32
        };
        let points: Vec<_> = points.iter().copied().zip(0..).collect();
        let starts = starts_by_count(&points, columns * rows, cell);
        let points = sorted_by_count(&points, columns * rows, cell);
        Self { bounds, pitch, columns, points, starts }
    }

    /// [`surely_near`], on one thread.
    fn mark(&self, lines: &[[Point; 2]], reach: f64) -> Vec<bool> {
        let mut are_near = vec![false; self.points.len()];
        let mut steps_left = STEPS_EACH * (self.points.len() + lines.len());
        for &line in lines {
            for row in self.along(line, reach) {
                let Some(fewer) = steps_left.checked_sub(1 + row.len()) else { return are_near };
                steps_left = fewer;
                for &(point, index) in row {
                    are_near[index] |= point.distance_to(line) <= reach;
                }
            }
        }
        are_near
    }

    /// The rows or the columns that a span meets. It is measured from the grid's low corner, and
    /// the grid has this `size` along it.
    fn cells(&self, [a, b]: [f64; 2], reach: f64, size: f64) -> Option<RangeInclusive<usize>> {
        let [low, high] = [(a.min(b) - reach).max(0.0), (a.max(b) + reach).min(size)];
        (low <= high).then(|| (low / self.pitch) as usize..=(high / self.pitch) as usize)
    }

    /// For each row that a line passes, the points of the cells that are within `reach` of the
    /// line.
    fn along(&self, line: [Point; 2], reach: f64) -> impl Iterator<Item = &[(Point, usize)]> {
        let [from, to] = line.map(|end| end - self.bounds.low);
        let size = self.bounds.size();
        let rows = self
            .cells([from.x, to.x], reach, size.x)
            .and_then(|_| self.cells([from.y, to.y], reach, size.y));
        let in_row = move |row: usize| {
            let bottom = row as f64 * self.pitch;
            let band = [bottom - reach, bottom + self.pitch + reach];
            let shares = narrowed([0.0, 1.0], [from.y, to.y], band)?;
            let columns =
                self.cells(shares.map(|share| from.towards(to, share).x), reach, size.x)?;
            let start = |column: usize| self.starts[row * self.columns + column] as usize;
            Some(&self.points[start(*columns.start())..start(columns.end() + 1)])
        };
        rows.into_iter().flatten().map(move |row| in_row(row).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn point() -> impl Strategy<Value = Point> {
        (-20..20, -20..20).prop_map(|(x, y)| Point::new(f64::from(x), f64::from(y)))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        /// So few lines cannot make the search give up.
        #[test]
        fn it_agrees_with_measuring_every_pair(
            points in prop::collection::vec(point(), 0..80),
            lines in prop::collection::vec([point(), point()], 0..12),
            (reach, height) in (0.01..3.0, prop::sample::select(vec![0.0, 0.1, 1.0])),
        ) {
            let points: Vec<_> = points.iter().map(|at| Point::new(at.x, at.y * height)).collect();
            let is_near = |at: &Point| lines.iter().any(|&line| at.distance_to(line) <= reach);
            let expected: Vec<_> = points.iter().map(is_near).collect();
            prop_assert_eq!(surely_near(&points, &lines, reach), expected);
        }
    }
}
